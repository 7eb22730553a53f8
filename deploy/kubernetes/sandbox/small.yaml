apiVersion: apps/v1
kind: Deployment
metadata:
  name: every
spec:
  replicas: 2
  template:
    spec:
      containers:
        - name: countersign
          env:
            - {name: GOMEMLIMIT, value: 220MiB}
          resources:
            requests: {cpu: 20m, memory: 64Mi}
            limits: {memory: 256Mi}
