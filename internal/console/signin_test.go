package console

import (
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/auth/authtest"
)

func secretFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func settings(t *testing.T) Config {
	return Config{
		URL: "https://console.example", ClientID: authtest.ClientID,
		ClientSecretFile: secretFile(t, "\uFEFF"+authtest.ClientSecret+"\r\n"), SessionKeyFile: secretFile(t, strings.Repeat("k", minKeyBytes)),
	}
}

// person has a browser's cookies, and a clock that can be moved.
type person struct {
	t        *testing.T
	provider *authtest.Provider
	signIn   *signIn
	cookies  map[string]*http.Cookie
	later    time.Duration
}

func newPerson(t *testing.T) *person {
	p := &person{t: t, provider: authtest.Start(t), cookies: map[string]*http.Cookie{}}
	var err error
	if p.signIn, err = newSignIn(settings(t), p.provider.Config(), func() time.Time { return time.Now().Add(p.later) }); err != nil {
		t.Fatal(err)
	}
	return p
}

// visit returns where the browser is sent next.
func (p *person) visit(address string, serve func(*visit) error) (string, error) {
	w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(p.t.Context(), http.MethodGet, address, http.NoBody)
	for _, cookie := range p.cookies {
		r.AddCookie(cookie)
	}
	_ = r.ParseForm()
	err := serve(&visit{w: w, r: r, ctx: r.Context(), log: slog.New(slog.DiscardHandler)})
	for _, line := range w.Header().Values("Set-Cookie") {
		cookie, _ := http.ParseSetCookie(line)
		if p.cookies[cookie.Name] = cookie; cookie.MaxAge < 0 {
			delete(p.cookies, cookie.Name)
		}
		if !cookie.Secure || !cookie.HttpOnly || len(line) > 4096 {
			p.t.Errorf("the cookie %s is open to others, or too long", cookie.Name)
		}
	}
	return w.Header().Get("Location"), err
}

// authorize goes as far as the provider's reply, whose address it returns. The form's values come before the request's own.
func (p *person) authorize(back string, form url.Values) string {
	address, err := p.visit("/auth/start?back="+url.QueryEscape(back), p.signIn.start)
	if err != nil {
		p.t.Fatal(err)
	}
	request, _ := http.NewRequestWithContext(p.t.Context(), http.MethodPost, address, strings.NewReader(form.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	reply, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer reply.Body.Close()
	return reply.Header.Get("Location")
}

func (p *person) token() (token string, code codes.Code) {
	_, err := p.visit("/", func(v *visit) error {
		credentials, err := p.signIn.identify(v)
		token = strings.Join(credentials.Get("authorization"), "")
		return err
	})
	return token, status.Code(err)
}

func TestASessionIsRenewedUntilItEnds(t *testing.T) {
	for name, end := range map[string]func(*person){
		"the provider ends it":  func(p *person) { p.provider.Revoke() },
		"the shift is over":     func(p *person) { p.later = sessionLifetime },
		"the person signs out":  func(p *person) { _, _ = p.visit("/auth/end", p.signIn.end) },
		"the cookie is altered": func(p *person) { p.cookies["__Host-countersign_session_1"].Value += "AAAA" },
	} {
		t.Run(name, func(t *testing.T) {
			p := newPerson(t)
			manyGroups := url.Values{"user": {"u"}, "roles": {strings.Repeat("group ", 500)}}
			if back, err := p.visit(p.authorize("/inbox?page=2", manyGroups), p.signIn.finish); err != nil || back != "/inbox?page=2" {
				t.Fatal(back, err)
			}
			first, _ := p.token()
			p.later = time.Hour
			p.provider.Down.Store(true)
			if _, code := p.token(); code != codes.Unavailable {
				t.Errorf("with the provider down: %v", code)
			}
			p.provider.Down.Store(false)
			for range 2 {
				if renewed, code := p.token(); code != codes.OK || renewed == first {
					t.Fatalf("the token was not renewed: %v", code)
				}
			}
			end(p)
			if _, code := p.token(); code != codes.Unauthenticated {
				t.Errorf("afterwards: %v", code)
			}
		})
	}
}

func TestATabThatLosesTheRaceToRenewStaysSignedIn(t *testing.T) {
	p := newPerson(t)
	if _, err := p.visit(p.authorize("/", url.Values{"user": {"u"}}), p.signIn.finish); err != nil {
		t.Fatal(err)
	}
	first, _ := p.token()
	p.later = time.Hour - renewBefore + time.Second
	before := maps.Clone(p.cookies)
	if renewed, _ := p.token(); renewed == first {
		t.Fatal("the token was not renewed")
	}
	p.cookies = before
	if token, code := p.token(); token != first {
		t.Errorf("with a refresh token that is spent: %v", code)
	}
}

func TestAReplyToAnotherSignInIsRefused(t *testing.T) {
	for _, field := range []string{"state", "nonce", "code_challenge"} {
		p := newPerson(t)
		_, err := p.visit(p.authorize("/", url.Values{"user": {"u"}, field: {"another's"}}), p.signIn.finish)
		if _, code := p.token(); status.Code(err) != codes.Unauthenticated || code != codes.Unauthenticated {
			t.Errorf("with another %s: %v, and then %v", field, err, code)
		}
	}
}

func TestNobodyIsSentToAnotherSite(t *testing.T) {
	for _, back := range []string{"https://other.example", "//other.example", `/\other.example`, "/%2Fother.example", "///other.example", "/\t/other.example", "javascript:x", ""} {
		if got := local(back); got[0] != '/' || strings.HasPrefix(got, "//") || strings.ContainsAny(got, "\\\t") {
			t.Errorf("%q leads to %q", back, got)
		}
	}
}

func TestMistakesInTheSettingsAreNamed(t *testing.T) {
	for want, mistake := range map[string]func(*Config){
		"are all needed":     func(c *Config) { c.SessionKeyFile = "" },
		"with no path":       func(c *Config) { c.URL += "/console" },
		"has no TLS":         func(c *Config) { c.URL = "http://console.example" },
		"at least 32":        func(c *Config) { c.SessionKeyFile = secretFile(t, "short") },
		"client_secret_file": func(c *Config) { c.ClientSecretFile += "-gone" },
		"trace_url":          func(c *Config) { c.TraceURL = "https://jaeger.example" },
	} {
		cfg := settings(t)
		mistake(&cfg)
		if _, err := New(cfg, Deps{Auth: &auth.Config{}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
