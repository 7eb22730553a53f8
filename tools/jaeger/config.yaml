# Jaeger for one machine: traces in memory, and three ports on loopback. Its defaults would open the query ports to all.
receivers:
  otlp:
    protocols:
      grpc:
        endpoint: ${env:JAEGER_OTLP:-127.0.0.1:4317}
exporters:
  jaeger_storage_exporter:
    trace_storage: traces
extensions:
  jaeger_storage:
    backends:
      traces:
        memory:
          max_traces: 20000
  jaeger_query:
    storage:
      traces: traces
    http:
      endpoint: ${env:JAEGER_QUERY:-127.0.0.1:16686}
    grpc:
      endpoint: 127.0.0.1:0
service:
  extensions: [jaeger_storage, jaeger_query]
  pipelines:
    traces:
      receivers: [otlp]
      exporters: [jaeger_storage_exporter]
  telemetry:
    metrics:
      level: none
    logs:
      level: warn
