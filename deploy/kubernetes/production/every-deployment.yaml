apiVersion: apps/v1
kind: Deployment
metadata:
  name: every
spec:
  template:
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/part-of: countersign}
          matchLabelKeys: [pod-template-hash]
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/part-of: countersign}
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: countersign
          env:
            - {name: GOMEMLIMIT, value: 900MiB} # Below the limit, so that Go collects before the kernel kills.
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {cpu: "2", memory: 1Gi}
          volumeMounts:
            - {name: tls, mountPath: /etc/countersign/tls, readOnly: true}
