apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

configMapGenerator:
  - name: countersign-rules
    files: [rules.yaml]
  - name: countersign-dashboard
    files: [dashboard.json]
    options:
      # Grafana's sidecar finds a dashboard by this label, and would show an old copy beside a renamed one.
      labels: {grafana_dashboard: "1"}
      disableNameSuffixHash: true
