apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: countersign-audit
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
