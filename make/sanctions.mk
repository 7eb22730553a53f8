.PHONY: sanctions-report

sanctions-report: ## Measure name matching on OFAC's list. Needs ../shared/data.
	go test -tags report -count=1 -v -run Report -bench . -benchtime 20000x ./services/regulatory/internal/lists
