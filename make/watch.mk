# One release of Jaeger 2, by the versions of its image and of its Go module.
JAEGER_IMAGE := jaegertracing/jaeger:2.12.0
JAEGER_MODULE_VERSION := v1.75.0
JAEGER_PACKAGE := github.com/jaegertracing/jaeger/cmd/jaeger

.PHONY: jaeger jaeger-test monitoring-test

jaeger: build ## Serve a sandbox whose traces go to Jaeger. SANDBOX_FLAGS are passed on.
	@JAEGER_IMAGE=$(JAEGER_IMAGE) tools/jaeger/sandbox.sh $(SANDBOX_FLAGS)

jaeger-test: bin/jaeger ## Find a repaired run of five processes in a real Jaeger. Needs redis-server.
	COUNTERSIGN_JAEGER=$(CURDIR)/bin/jaeger go test -count=1 -v -run 'Jaeger|Exported' ./e2e/watch

monitoring-test: ## Test the rules and the dashboard's queries. Needs promtool and prometheus.
	promtool check rules deploy/monitoring/rules.yaml
	promtool test rules deploy/monitoring/rules_test.yaml
	COUNTERSIGN_PROMETHEUS=prometheus go test -count=1 -v -run Prometheus ./e2e/watch

# `go install` refuses Jaeger's go.mod, so it is built as a tool of an empty module.
bin/jaeger:
	@echo 'Building Jaeger, which takes about 8 minutes on 2 cores.'
	rm -rf .cache/jaeger && mkdir -p .cache/jaeger
	cd .cache/jaeger && export GOWORK=off && go mod init jaeger && \
		go get -tool $(JAEGER_PACKAGE)@$(JAEGER_MODULE_VERSION) && go build -o $(CURDIR)/$@ $(JAEGER_PACKAGE)
