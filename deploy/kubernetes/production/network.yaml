# Whatever is not listed is refused, in both directions. What lies outside the cluster is named by port alone: add your addresses.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: every-service
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: countersign}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {countersign/monitor: "true"}}}]
      ports: [{port: metrics}]
  egress:
    - to: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}}]
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - ports: [{port: 4317}] # Traces.
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: orchestrator
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: orchestrator}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {countersign/caller: "true"}}}]
      ports: [{port: grpc}]
  egress:
    - to: [{podSelector: {matchLabels: {app.kubernetes.io/part-of: countersign}}}]
      ports: [{port: 50051}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-orchestrator
spec:
  podSelector:
    matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [account, policy, regulatory, gateway]}]
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchLabels: {app.kubernetes.io/name: orchestrator}}}]
      ports: [{port: grpc}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-redis
spec:
  podSelector:
    matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [orchestrator, regulatory]}]
  policyTypes: [Egress]
  egress:
    - ports: [{port: 6379}, {port: 26379}]
---
# The identity provider, core banking, sanctions lists and models, in the order of the names below.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: to-https
spec:
  podSelector:
    matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [orchestrator, account, regulatory, gateway]}]
  policyTypes: [Egress]
  egress:
    - ports: [{port: 443}]
