apiVersion: v1
kind: Service
metadata:
  name: core
spec:
  selector: {app.kubernetes.io/name: core}
  ports: [{name: http, port: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: core
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: core}
  template:
    metadata:
      labels: {app.kubernetes.io/name: core}
    spec:
      containers:
        - name: server
          image: countersign:dev
          args: [serve, core, --config, /etc/countersign/settings.yaml]
          readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2}
          lifecycle:
            preStop: {sleep: {seconds: 10}} # Until no node sends it new connections.
          resources:
            requests: {cpu: 20m, memory: 64Mi}
            limits: {memory: 256Mi}
          volumeMounts:
            - {name: settings, mountPath: /etc/countersign, readOnly: true}
      volumes:
        - name: settings
          configMap: {name: core}
