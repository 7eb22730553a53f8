package kube

import (
	"crypto/rand"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/countersign/countersign/internal/auth/authtest"
	"github.com/countersign/countersign/internal/platform/tlsfiles/tlstest"
)

// issuer is where testdata/production serves the identity provider's two documents.
const issuer = "http://issuer:9090/user"

func TestProduction(t *testing.T) {
	s := newSite(t, "testdata/production")
	s.Secured = true
	s.writeCertificates(t)
	s.writeIdentity(t)
	s.writeSettings(t)
	s.write(t, "password", rand.Text())
	s.write(t, "session-key", rand.Text()+rand.Text())
	s.deploy(t)
	s.exercise(t)
	t.Run("the console asks people to sign in", s.asksPeopleToSignIn)
	t.Run("a caller needs a token", func(t *testing.T) {
		if out := s.start(t, "ask", "--token-file=", "--customer", customer, "What is my balance?").output(t); !strings.Contains(out, "bearer token") {
			t.Errorf("got %s", out)
		}
	})
}

// writeCertificates uses two authorities, as a bank would: one between the services, and one towards callers.
func (s *site) writeCertificates(t *testing.T) {
	issue := func(authority *tlstest.Authority, file, name string) {
		pair := authority.Client(t, name) // It is good for serving under that name too.
		s.write(t, file+".crt", read(t, pair.CertFile))
		s.write(t, file+".key", read(t, pair.KeyFile))
	}
	inner, public := tlstest.NewAuthority(t), tlstest.NewAuthority(t)
	for _, name := range append([]string{"redis"}, services...) {
		issue(inner, name, name)
	}
	issue(public, "public", "orchestrator")
	s.write(t, "ca.crt", read(t, inner.File))
	s.write(t, "public-ca.crt", read(t, public.File))
}

// writeIdentity copies a provider's discovery document and keys, and has it sign a token for their new address.
func (s *site) writeIdentity(t *testing.T) {
	provider := authtest.Start(t)
	local := provider.Config().Issuer
	for file, path := range map[string]string{"discovery": "/.well-known/openid-configuration", "keys": "/keys"} {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, local+path, nil))(t)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		s.write(t, file, strings.ReplaceAll(string(must(io.ReadAll(response.Body))(t)), local, issuer))
		response.Body.Close()
	}
	s.write(t, "token", provider.Sign(authtest.Claims{"iss": issuer, "roles": []string{"specialist"}}))
}

// writeSettings takes the overlay's own, with the stand-ins in place of the bank's systems and no rate limit.
func (s *site) writeSettings(t *testing.T) {
	standIns := strings.NewReplacer(
		"https://login.bank.example", issuer+"\n  allow_http: true",
		"https://core.bank.example", "http://core:8080\n  allow_http: true",
		"redis.bank.example:6379", "redis:6379\n  tls: {ca_file: /etc/countersign/tls/ca.crt}",
		"wait_replicas: 1", "wait_fsync: true", // The stand-in is a single server.
		"\norchestrator:\n", "\norchestrator:\n  requests_per_minute: 0\n",
	)
	for _, name := range []string{"orchestrator.yaml", "services.yaml"} {
		s.write(t, name, standIns.Replace(read(t, "../../deploy/kubernetes/production/settings-"+name)))
	}
}
