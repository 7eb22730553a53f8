# The production overlay on one small node, with stand-ins for the bank's systems. The test adds Secrets and settings.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../../../deploy/kubernetes/production
  - ../../../../deploy/kubernetes/sandbox/backing
  - stand-ins.yaml
configMapGenerator:
  - name: countersign-tracing
    behavior: replace
    literals: ["OTEL_EXPORTER_OTLP_ENDPOINT=http://jaeger:4317"]
patches:
  - path: redis.yaml
  - target: {kind: Namespace}
    patch: |
      {kind: Namespace, metadata: {name: every, labels: {countersign/caller: "true", countersign/monitor: "true"}}}
  - target: {kind: PersistentVolumeClaim}
    patch: |
      - {op: replace, path: /spec/accessModes, value: [ReadWriteOnce]}
      - {op: replace, path: /spec/resources/requests/storage, value: 1Gi}
  - target: {kind: Deployment, labelSelector: app.kubernetes.io/part-of=countersign}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests, value: {cpu: 20m, memory: 64Mi}}
  # The number of pods must hold still while they are counted.
  - target: {kind: HorizontalPodAutoscaler}
    patch: |
      - {op: copy, from: /spec/minReplicas, path: /spec/maxReplicas}
