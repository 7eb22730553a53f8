.PHONY: sanctions-report secrecy

sanctions-report: ## Measure name matching on OFAC's list. Needs ../shared/data.
	go test -tags report -count=1 -v -run Report -bench . -benchtime 20000x ./services/regulatory/internal/lists

secrecy: ## Look for any sign of a referral over every sandbox question.
	go test -count=1 -run NothingShowsAReferral ./internal/app -every-question
