# Replace every name under bank.example, here and in the two settings files. docs/deploy.md lists the Secrets to create.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: countersign
resources:
  - ../base
  - volumes.yaml
  - autoscaling.yaml
  - disruption.yaml
  - network.yaml
images:
  - {name: countersign, newName: registry.bank.example/countersign, newTag: dev}
configMapGenerator:
  - name: countersign-settings
    files: [orchestrator.yaml=settings-orchestrator.yaml, services.yaml=settings-services.yaml]
  - name: countersign-tracing
    literals:
      - OTEL_EXPORTER_OTLP_ENDPOINT=https://traces.bank.example:4317
      - OTEL_TRACES_SAMPLER=parentbased_traceidratio
      - OTEL_TRACES_SAMPLER_ARG=0.1
patches:
  - path: every-deployment.yaml
    target: {kind: Deployment}
  - path: each-deployment.yaml
