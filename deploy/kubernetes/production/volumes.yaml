# Every orchestrator writes here. The storage class must have hard links and fsync, as NFS does.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: countersign-audit
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 100Gi}
---
# The bank's folder, under current/. It is no ConfigMap: OFAC's lists outgrow one, and their age is their files' time.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: countersign-bank
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
