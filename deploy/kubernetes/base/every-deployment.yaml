apiVersion: apps/v1
kind: Deployment
metadata:
  name: every
  labels: {app.kubernetes.io/part-of: countersign}
spec:
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  minReadySeconds: 5
  template:
    metadata:
      labels: {app.kubernetes.io/part-of: countersign}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # Or a Service named redis would set REDIS_PORT, and so on.
      terminationGracePeriodSeconds: 120 # The preStop sleep, then stop_timeout.
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch # Or each start would make every audit file writable.
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: countersign
          image: countersign:dev
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: probes, containerPort: 50052}
            - {name: metrics, containerPort: 9464}
          env:
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - {name: OTEL_RESOURCE_ATTRIBUTES, value: k8s.pod.name=$(POD_NAME)}
          envFrom:
            - configMapRef: {name: countersign-tracing, optional: true}
          startupProbe: {grpc: {port: 50052}, periodSeconds: 2, timeoutSeconds: 2, failureThreshold: 60}
          readinessProbe: {grpc: {port: 50052}, periodSeconds: 5, timeoutSeconds: 3}
          livenessProbe: {grpc: {port: 50052}, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 6}
          lifecycle:
            # A pod that has left DNS goes on serving until its callers know its successor:
            # 30 s between gRPC's look-ups, 30 s in the cluster's DNS cache, and a margin.
            preStop: {sleep: {seconds: 65}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: settings, mountPath: /etc/countersign/settings, readOnly: true}
      volumes:
        - name: settings
          configMap: {name: countersign-settings}
