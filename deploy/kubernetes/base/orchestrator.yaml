apiVersion: apps/v1
kind: Deployment
metadata:
  name: orchestrator
spec:
  template:
    spec:
      containers:
        - name: countersign
          # A wrong Redis address or password halts a rollout. A later outage restarts nothing.
          startupProbe: {grpc: {service: redis}, initialDelaySeconds: 5}
          volumeMounts:
            - {name: audit, mountPath: /var/lib/countersign/audit}
      volumes:
        - name: audit
          persistentVolumeClaim: {claimName: countersign-audit}
