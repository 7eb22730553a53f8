CONSOLE ?= 127.0.0.1:8080

.PHONY: console console-test console-bench

console: build ## Serve the console, with a day of activity in it. CONSOLE is the address; SANDBOX_FLAGS are passed on.
	bin/countersign sandbox --activity --listen 127.0.0.1:0 --http $(CONSOLE) $(SANDBOX_FLAGS)

console-test: ## Do each role's work in a browser. Needs Chromium. SCREENSHOTS names a folder for a picture of every page.
	go test -tags browser -count=1 ./e2e/browser $(if $(SCREENSHOTS),-screenshots '$(abspath $(SCREENSHOTS))')

console-bench: needs-redis ## Time the console's pages with 10,000 open tickets and a day of 200,000 runs.
	go test ./orchestrator -run '^$$' -v -bench ConsolePages -benchtime 30x
