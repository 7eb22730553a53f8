global:
  scrape_interval: 10s
  evaluation_interval: 10s
rule_files: [/etc/prometheus/rules/rules.yaml]
scrape_configs:
  - job_name: countersign
    # Each name resolves to all of its replicas, in Kubernetes and in Compose.
    dns_sd_configs:
      - names: [orchestrator, account, policy, regulatory, gateway]
        type: A
        port: 9464
        refresh_interval: 10s
    relabel_configs:
      - {source_labels: [__meta_dns_name], target_label: service}
