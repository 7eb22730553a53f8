FAULTS := FAULTS_LONG=1 go test ./e2e/faults -count=1 -v -timeout 30m -run

.PHONY: faults faults-cluster faults-sentinel needs-redis

faults: needs-redis ## Send 10,000 requests while processes, links and a single Redis fail. FAULTS_SEED picks another run.
	$(FAULTS) TestSingle

faults-cluster: needs-redis ## Send 10,000 requests through failovers of a six-node Redis Cluster, with and without wait_replicas.
	$(FAULTS) TestCluster

faults-sentinel: needs-redis ## Send 2,000 requests through Sentinel failovers.
	$(FAULTS) TestSentinel

needs-redis:
	@command -v redis-server >/dev/null || { echo 'This needs redis-server 7.2 or later on PATH.'; exit 1; }
