apiVersion: v1
kind: Service
metadata:
  name: jaeger
spec:
  selector: {app.kubernetes.io/name: jaeger}
  ports: [{name: otlp, port: 4317}, {name: query, port: 16686}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: jaeger
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: jaeger}
  template:
    metadata:
      labels: {app.kubernetes.io/name: jaeger}
    spec:
      containers:
        - name: server
          image: jaegertracing/jaeger:2.12.0
          args: [--set, extensions.jaeger_storage.backends.some_storage.memory.max_traces=5000]
          env:
            - {name: JAEGER_LISTEN_HOST, value: 0.0.0.0}
          readinessProbe: {tcpSocket: {port: 4317}, periodSeconds: 2}
          resources:
            requests: {cpu: 20m, memory: 128Mi}
            limits: {memory: 1Gi}
