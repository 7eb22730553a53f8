# Fills the bank's volume.
apiVersion: batch/v1
kind: Job
metadata:
  name: bank
spec:
  template:
    spec:
      restartPolicy: Never
      securityContext: {runAsNonRoot: true, fsGroup: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: countersign
          image: countersign:dev
          args: [init, /bank/current]
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          volumeMounts: [{name: bank, mountPath: /bank}]
      volumes: [{name: bank, persistentVolumeClaim: {claimName: countersign-bank}}]
---
# The identity provider is two static files. Prometheus can serve those, which spares the cluster another image.
apiVersion: v1
kind: Pod
metadata:
  name: issuer
  labels: {app.kubernetes.io/name: issuer}
spec:
  securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
  containers:
    - name: server
      image: prom/prometheus:v3.5.0
      args: [--config.file=/dev/null, --storage.tsdb.path=/data, --web.user-assets=/files]
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      volumeMounts: [{name: files, mountPath: /files}, {name: data, mountPath: /data}]
  volumes:
    - {name: data, emptyDir: {}}
    - name: files
      configMap:
        name: issuer
        items: [{key: discovery, path: .well-known/openid-configuration}, {key: keys, path: keys}]
---
apiVersion: v1
kind: Service
metadata:
  name: issuer
spec:
  selector: {app.kubernetes.io/name: issuer}
  ports: [{port: 9090}]
---
# The stand-ins are not on port 443.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-stand-ins
spec:
  podSelector:
    matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [orchestrator, account]}]
  policyTypes: [Egress]
  egress: [{ports: [{port: 8080}, {port: 9090}]}]
