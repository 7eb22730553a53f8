# What a bank already has: core banking, Redis, traces and metrics.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - core.yaml
  - redis.yaml
  - jaeger.yaml
  - prometheus.yaml
  - ../../../monitoring
configMapGenerator:
  - name: core
    files: [settings.yaml]
  - name: prometheus
    files: [prometheus.yml=prometheus-config.yaml]
patches:
  - path: restricted.yaml
    target: {kind: Deployment|StatefulSet}
