package account_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/countersign/countersign/internal/banktest"
	"github.com/countersign/countersign/sandbox"
	"github.com/countersign/countersign/services/account"
)

func TestProbeFindsEachKindOfFault(t *testing.T) {
	core := guarded(t)
	when := func(faulty func(*http.Request) bool, oldNew ...string) http.HandlerFunc {
		return func(w http.ResponseWriter, req *http.Request) {
			if faulty(req) {
				rewritten(core, oldNew...)(w, req)
			} else {
				core.ServeHTTP(w, req)
			}
		}
	}
	var reads atomic.Int32
	secondRead := func(*http.Request) bool { return reads.Add(1) == 2 }
	shortHistory := func(req *http.Request) bool { return req.FormValue("since") < "2026-09" }
	decodesTwice := func(w http.ResponseWriter, req *http.Request) {
		req.URL.RawQuery = strings.ReplaceAll(req.URL.RawQuery, "%26", "&")
		core.ServeHTTP(w, req)
	}
	for _, test := range []struct {
		core http.Handler
		want []string
	}{
		{core, nil},
		{rewritten(core, "fee_cents", "fee"), []string{"the customer is served whole and in time"}},
		{rewritten(core, "T16:00:00Z", "T11:00:00Z"), []string{"as_of is within a minute of this clock"}},
		{when(secondRead, "T05:00:00Z", "T05:00:01Z"), []string{"a second read gives the same facts"}},
		{when(shortHistory, "TRF-7001", "TRF-7000"), []string{"asking for more history changes none of the recent"}},
		{rewritten(core, "unknown_customer", "not_found"), []string{"an unknown customer gets 404 unknown_customer", "a customer ID is taken as text"}},
		{http.HandlerFunc(decodesTwice), []string{"a customer ID is taken as text"}},
		{banktest.Core(t, sandbox.NovaBank()), []string{"a call without the token is refused"}},
		{rewritten(core, `"tier"`, `"risk":9,"tier"`), []string{"nothing is served beyond the contract"}},
		{rewritten(core, "4225075", "4225076"), []string{"the available balance is the current one less holds"}},
	} {
		cfg := serve(t, test.core)
		cfg.Token = "secret"
		results, err := account.Probe(t.Context(), cfg, customer, banktest.Clock)
		must(t, err)
		var failed []string
		for _, result := range results {
			if result.Err != nil {
				failed = append(failed, result.Check)
			}
		}
		if diff := cmp.Diff(test.want, failed); diff != "" {
			t.Errorf("%s%v", diff, results)
		}
	}
}
