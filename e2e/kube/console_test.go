package kube

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/countersign/countersign/internal/platform/tlsfiles"
)

// browser has one person's cookies, and sends each request to the next orchestrator, as an ingress would.
type browser struct {
	*http.Client
	site string
}

func (s *site) browser(t *testing.T) browser {
	var replicas []string
	for _, pod := range s.pods(t, "app.kubernetes.io/name=orchestrator") {
		replicas = append(replicas, s.forward(t, pod, "http"))
	}
	transport := &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
		replicas = append(replicas[1:], replicas[0])
		return new(net.Dialer).DialContext(ctx, network, replicas[0])
	}}
	b := browser{&http.Client{Transport: transport, Jar: must(cookiejar.New(nil))(t), Timeout: patience}, "http://orchestrator:8080"}
	b.CheckRedirect = func(next *http.Request, _ []*http.Request) error {
		if next.URL.Hostname() != "orchestrator" {
			return http.ErrUseLastResponse
		}
		return nil
	}
	if s.Secured {
		transport.TLSClientConfig = must(tlsfiles.Client{CAFile: filepath.Join(s.dir, "public-ca.crt")}.Load())(t).Current()
		b.site = "https://orchestrator:8080"
	}
	return b
}

// forward returns an address on loopback that leads to a pod's port until the test ends.
func (s *site) forward(t *testing.T, pod, port string) string {
	cmd := exec.CommandContext(t.Context(), "kubectl", "--namespace", s.Namespace, "port-forward", "--address=127.0.0.1", pod, ":"+port)
	out := must(cmd.StdoutPipe())(t)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	return regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(must(bufio.NewReader(out).ReadString('\n'))(t))
}

// want gets a page, or posts a form if there is one, and checks the status and some words.
func (b browser) want(t *testing.T, path string, form url.Values, code int, words string) (string, http.Header) {
	t.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request := must(http.NewRequestWithContext(t.Context(), method, b.site+path, strings.NewReader(form.Encode())))(t)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := b.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	page := string(must(io.ReadAll(response.Body))(t))
	if response.StatusCode != code || !strings.Contains(page, words) {
		t.Fatalf("%s gives %d, and must give %d and %q:\n%s", path, response.StatusCode, code, words, page)
	}
	return page, response.Header
}

// worksInTheConsole follows exercise, whose ticket it takes up.
func (s *site) worksInTheConsole(t *testing.T) {
	b := s.browser(t)
	wrong := url.Values{"customer": {customer}, "question": {"What is the fee for an international wire?"}, "draft": {"The fee for an international wire is $12."}}
	page, _ := b.want(t, "/try/ask", wrong, http.StatusOK, "<mark>$12</mark>")
	b.want(t, regexp.MustCompile(`/static/\w+/console\.js`).FindString(page), nil, http.StatusOK, "addEventListener")
	b.want(t, "/runs", nil, http.StatusOK, "Older runs")
	b.want(t, "/insights", nil, http.StatusOK, "Passed at once")

	page, _ = b.want(t, "/inbox", nil, http.StatusOK, "I want to talk to a person.")
	ticket := regexp.MustCompile(`/inbox/TKT[\w-]+`).FindString(page)
	b.want(t, ticket+"/claim", url.Values{}, http.StatusOK, "Held by you")
	b.want(t, ticket+"/reply", url.Values{"reply": {"The fee for an international wire is $35."}, "then": {"send"}}, http.StatusOK, "The reply is sent")

	b.want(t, "/compliance", nil, http.StatusForbidden, "needs the role compliance")
	b.want(t, "/auth/role", url.Values{"role": {"compliance"}, "back": {"/compliance"}}, http.StatusOK, "Possible matches")
}

// asksPeopleToSignIn stops short of a token, which a provider made of static files cannot give.
func (s *site) asksPeopleToSignIn(t *testing.T) {
	b := s.browser(t)
	b.want(t, "/inbox", nil, http.StatusUnauthorized, "/auth/start")
	_, header := b.want(t, "/auth/start", nil, http.StatusSeeOther, issuer)
	sent := must(url.Parse(header.Get("Location")))(t).Query()
	if sent.Get("client_id") != "countersign-console" || sent.Get("redirect_uri") != "https://countersign.bank.example/auth/callback" {
		t.Errorf("the provider is sent %v", sent)
	}
	// The provider's reply is only read by a pod that can open the other's cookie.
	b.want(t, "/auth/callback?error=access_denied&state="+sent.Get("state"), nil, http.StatusUnauthorized, "refused (access_denied)")
}
