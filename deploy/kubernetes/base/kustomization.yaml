# The five services. An overlay adds the ConfigMap countersign-settings and the claim countersign-audit.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - deployments.yaml
  - services.yaml
patches:
  - path: every-deployment.yaml
    target: {kind: Deployment}
  - path: orchestrator.yaml
