# The example bank, with no tokens and no TLS. Anyone who can reach a pod can use it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: countersign-sandbox
resources:
  - ../base
  - backing
  - audit.yaml
configMapGenerator:
  - name: countersign-settings
    files: [orchestrator.yaml=settings.yaml, services.yaml=settings.yaml]
  - name: countersign-tracing
    literals: ["OTEL_EXPORTER_OTLP_ENDPOINT=http://jaeger:4317"]
patches:
  - path: small.yaml
    target: {kind: Deployment, labelSelector: app.kubernetes.io/part-of=countersign}
  - path: one-node.yaml
