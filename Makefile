# `make demo` and `make test` need only Go. The other targets build their tools into bin/.

BUF_VERSION := v1.75.0
GRPC_PLUGIN_VERSION := v1.6.2
GATEWAY_VERSION := v2.34.0
LINT_VERSION := v2.15.0

VALIDATE_PROTO := .cache/proto/buf/validate/validate.proto
GENERATORS := bin/buf bin/protoc-gen-go bin/protoc-gen-go-grpc bin/protoc-gen-grpc-gateway bin/protoc-gen-openapiv2 $(VALIDATE_PROTO)
# The linter caches findings with absolute paths, so checkouts must not share a cache.
LINT_CACHE := $(CURDIR)/.cache/lint
INSTALL := GOBIN=$(CURDIR)/bin go install
# Go records the commit by itself, but not in a worktree or under -buildvcs=false.
COMMIT := $(shell git describe --always --dirty --abbrev=12 --exclude='*' 2>/dev/null)
STAMP := -X github.com/countersign/countersign/cmd/countersign/internal/cli.commit=$(COMMIT)

.DELETE_ON_ERROR:
.PHONY: demo build test learn gen gen-check lint help

demo: build ## Answer one question in the sandbox.
	bin/countersign ask --customer cust-99281 --at 2026-12-15T16:00:00Z \
		'Can I send $$15,000 to my contractor in Germany today?'

build: ## Build bin/countersign.
	go build -ldflags='$(STAMP)' -o bin/ ./cmd/countersign

test: ## Run the tests.
	go test work

learn: ## Learn the embedded classifiers anew from their examples.
	go test ./internal/english/inquiry ./internal/english/risk -run TestLearnedModelsAreCurrent -learn

gen: $(GENERATORS) ## Regenerate gen/ and the JSON routes from proto/.
	bin/buf format --write proto
	bin/buf generate

gen-check: $(GENERATORS) ## Fail if what is generated is out of date.
	rm -rf .cache/generated
	bin/buf generate --output .cache/generated
	diff -r gen .cache/generated/gen
	diff -r internal/doors/routes .cache/generated/internal/doors/routes

lint: bin/buf bin/golangci-lint $(VALIDATE_PROTO) ## Run buf lint, go vet and golangci-lint.
	bin/buf lint
	bin/buf format --diff --exit-code proto
	go vet work
	GOLANGCI_LINT_CACHE=$(LINT_CACHE) bin/golangci-lint run ./... ./e2e/...

help: ## List the targets.
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 18

bin/buf:
	$(INSTALL) github.com/bufbuild/buf/cmd/buf@$(BUF_VERSION)

bin/protoc-gen-go:
	go build -o bin/ google.golang.org/protobuf/cmd/protoc-gen-go

bin/protoc-gen-go-grpc:
	$(INSTALL) google.golang.org/grpc/cmd/protoc-gen-go-grpc@$(GRPC_PLUGIN_VERSION)

bin/protoc-gen-grpc-gateway bin/protoc-gen-openapiv2:
	$(INSTALL) github.com/grpc-ecosystem/grpc-gateway/v2/$(@F)@$(GATEWAY_VERSION)

bin/golangci-lint:
	$(INSTALL) github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(VALIDATE_PROTO):
	mkdir -p $(@D)
	GOWORK=off go -C tools run ./validateproto > $@

include $(wildcard make/*.mk)
