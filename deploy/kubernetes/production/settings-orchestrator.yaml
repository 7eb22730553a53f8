listen: :50051
probe_listen: :50052
metrics_listen: :9464
max_connection_age: 25s # gRPC looks a name up again only when a connection ends.

tls:
  cert_file: /etc/countersign/public-tls/tls.crt
  key_file: /etc/countersign/public-tls/tls.key
auth:
  issuer: https://login.bank.example
  audience: countersign
  # name_claim: upn # Or the console shows who holds a ticket by the token's `sub`.
http:
  listen: :8080 # It has the same TLS.
console:
  url: https://countersign.bank.example
  client_id: countersign-console
  client_secret_file: /etc/countersign/console/client-secret
  session_key_file: /etc/countersign/console/session-key

bank: /var/lib/countersign/bank/current
redis:
  url: rediss://redis.bank.example:6379
  password_file: /etc/countersign/redis/password
services:
  account: dns:///account:50051
  policy: dns:///policy:50051
  regulatory: dns:///regulatory:50051
  gateway: dns:///gateway:50051
  tls:
    ca_file: /etc/countersign/tls/ca.crt
    cert_file: /etc/countersign/tls/tls.crt
    key_file: /etc/countersign/tls/tls.key

orchestrator:
  audit_dir: /var/lib/countersign/audit
  # Redis needs a replica of every master. On servers of your own, wait_fsync may stand with it or in its place.
  wait_replicas: 1
  # webhooks:
  #   receivers:
  #     - {name: help-desk, url: https://desk.bank.example/hooks, role: specialist, secret_file: /etc/countersign/webhooks/help-desk}
