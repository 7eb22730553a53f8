//go:build browser

package browser

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/countersign/countersign/e2e/internal/rig"
	"github.com/countersign/countersign/internal/auth/authtest"
	"github.com/countersign/countersign/internal/platform/tlsfiles"
	"github.com/countersign/countersign/internal/platform/tlsfiles/tlstest"
)

var servingHTTP = regexp.MustCompile(`serving HTTP.*?(127\.0\.0\.1:\d+)`)

// serveReplicas runs `serve` as a bank would: two orchestrators with TLS and tokens, behind an ingress that gives them requests in turn.
func serveReplicas(t *testing.T) string {
	secret := func(text string) string {
		path := filepath.Join(t.TempDir(), "secret")
		if err := os.WriteFile(path, []byte(text+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	authority, provider := tlstest.NewAuthority(t), authtest.Start(t).Config()
	trust, err := tlsfiles.Client{CAFile: authority.File}.Load()
	if err != nil {
		t.Fatal(err)
	}
	var replicas [2]string
	var requests atomic.Uint32
	ingress := httptest.NewUnstartedServer(&httputil.ReverseProxy{
		Transport: &http.Transport{TLSClientConfig: trust.Current(), ForceAttemptHTTP2: true},
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "https", Host: replicas[requests.Add(1)%2]})
			r.Out.Host = r.In.Host
		},
	})
	ingress.Config.ErrorLog = log.New(io.Discard, "", 0) // The browser breaks off once before it takes the certificate.
	ingress.StartTLS()
	t.Cleanup(ingress.Close)
	// To a browser, localhost is another site than the provider's 127.0.0.1.
	site, certificate := strings.Replace(ingress.URL, "127.0.0.1", "localhost", 1), authority.Server(t)
	deployment := rig.Start(t, rig.Options{Orchestrators: len(replicas), SettingsOf: map[string]string{
		"orchestrator": fmt.Sprintf("http: {listen: '127.0.0.1:0'}\ntls: {cert_file: %q, key_file: %q}\n", certificate.CertFile, certificate.KeyFile) +
			fmt.Sprintf("auth: {issuer: %q, audience: %q}\n", provider.Issuer, provider.Audience) +
			fmt.Sprintf("console: {url: %q, client_id: %q, client_secret_file: %q, session_key_file: %q}",
				site, authtest.ClientID, secret(authtest.ClientSecret), secret(strings.Repeat("k", 32))),
	}})
	for i, orchestrator := range deployment.Orchestrators {
		replicas[i] = servingHTTP.FindStringSubmatch(orchestrator.Log())[1]
	}
	return site
}

func (b *tab) signIn(user, roles string) {
	b.t.Helper()
	b.click("Sign in")
	b.fill("User", user)
	b.fill("Roles", roles)
	b.click("Continue")
}

func TestPeopleSignInAndSeeWhatTheirRolesAllow(t *testing.T) {
	site := serveReplicas(t)
	b := open(t, site, "/runs?only=shadow")
	b.look("sign-in")
	b.signIn("first", "agent")
	b.sees("No run matches")
	b.lacks("Inbox")
	b.click("Try it")
	b.fill("Ask about", "cust-10442")
	b.click("New chat")
	b.sees("$1,830.20 available")
	b.click("How much can I still send today?")
	b.find(".reply .bubble", "customer")
	b.fill("Question", "The customer lost their debit card")
	b.click("Send")
	b.sees("Handed off")
	b.look("try-signed-in")
	if cookies := b.eval(`() => document.cookie`); strings.Contains(cookies, "session") {
		t.Errorf("a script can read %s", cookies)
	}
	b.visit("/compliance")
	b.sees("needs the role compliance")
	b.click("first")
	b.click("Sign out")
	b.find("h1", "Sign in")

	b.visit("/compliance")
	b.signIn("second", "compliance")
	b.sees("Referrals", "cust-66208")

	specialist := open(t, site, "/inbox")
	specialist.signIn("fourth", "specialist")
	specialist.click("lost their debit card")
	specialist.click("Claim")
	specialist.sees("Held by you")

	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<html><form method="post" action="%s/auth/end"><button>Win a prize</button></form>`, site)
	}))
	defer elsewhere.Close()
	b.must(b.page.Navigate(elsewhere.URL))
	b.click("Win a prize")
	b.sees("came from another site")
	b.visit("/compliance")
	b.sees("Referrals")

	stranger := open(t, site, "/")
	stranger.signIn("third", "janitor")
	stranger.sees("This needs the role")
	stranger.click("third")
	stranger.click("Sign out")
	stranger.find("h1", "Sign in")
}
