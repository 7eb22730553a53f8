# What sets each Deployment apart. The rest is in every-deployment.yaml.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: orchestrator
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: orchestrator}
  template:
    metadata:
      labels: {app.kubernetes.io/name: orchestrator}
    spec:
      containers:
        - name: countersign
          args: [serve, orchestrator, --config, /etc/countersign/settings/orchestrator.yaml]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: account
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: account}
  template:
    metadata:
      labels: {app.kubernetes.io/name: account}
    spec:
      containers:
        - name: countersign
          args: [serve, account, --config, /etc/countersign/settings/services.yaml]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: policy
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: policy}
  template:
    metadata:
      labels: {app.kubernetes.io/name: policy}
    spec:
      containers:
        - name: countersign
          args: [serve, policy, --config, /etc/countersign/settings/services.yaml]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: regulatory
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: regulatory}
  template:
    metadata:
      labels: {app.kubernetes.io/name: regulatory}
    spec:
      containers:
        - name: countersign
          args: [serve, regulatory, --config, /etc/countersign/settings/services.yaml]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: gateway}
    spec:
      containers:
        - name: countersign
          args: [serve, gateway, --config, /etc/countersign/settings/services.yaml]
