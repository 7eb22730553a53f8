package console

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
	"golang.org/x/sync/singleflight"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/bank/bankfile"
	"github.com/countersign/countersign/internal/platform/lists"
	"github.com/countersign/countersign/internal/platform/rpcerr"
)

const (
	callbackPath = "/auth/callback"
	minKeyBytes  = 32

	sessionCookie = "session"
	attemptCookie = "attempt"
	// A session lasts a long shift. Within it, the provider is asked again whenever the access token runs out.
	sessionLifetime = 12 * time.Hour
	attemptLifetime = 10 * time.Minute
	renewBefore     = 30 * time.Second
)

// signIn is OpenID Connect's authorization code flow, with PKCE.
type signIn struct {
	cfg            Config
	issuer, secret string
	client         *http.Client
	jar            jar
	now            func() time.Time

	provider atomic.Pointer[oidc.Provider]
	// renewals keeps a page's requests from each spending the one refresh token.
	renewals singleflight.Group
}

// attempt ties the provider's reply to the browser that asked.
type attempt struct{ State, Nonce, Verifier, Back string }

type session struct {
	Name, AccessToken, RefreshToken string
	Expiry                          time.Time
}

func newSignIn(cfg Config, provider auth.Config, now func() time.Time) (*signIn, error) {
	site, err := url.Parse(cfg.URL)
	switch {
	case cfg.URL == "" || cfg.ClientID == "" || cfg.SessionKeyFile == "":
		return nil, errors.New("url, client_id and session_key_file are all needed")
	case err != nil || site.Host == "" || strings.TrimSuffix(cfg.URL, "/") != site.Scheme+"://"+site.Host:
		return nil, fmt.Errorf("url %q is not an address such as https://countersign.bank.example, with no path", cfg.URL)
	case site.Scheme != "https" && site.Hostname() != "localhost" && !net.ParseIP(site.Hostname()).IsLoopback():
		return nil, fmt.Errorf("url %s has no TLS, and its cookies would hold tokens", cfg.URL)
	}
	s := &signIn{cfg: cfg, issuer: provider.Issuer, now: now}
	key, err := readSecret("session_key_file", cfg.SessionKeyFile)
	if err != nil {
		return nil, err
	}
	if len(key) < minKeyBytes {
		return nil, fmt.Errorf("session_key_file needs at least %d characters; `openssl rand -hex 32` makes some", minKeyBytes)
	}
	if s.jar, err = newJar(key, site.Scheme == "https", now); err != nil {
		return nil, err
	}
	if s.secret, err = readSecret("client_secret_file", cfg.ClientSecretFile); err != nil {
		return nil, err
	}
	s.client, err = provider.Client()
	return s, err
}

func readSecret(setting, path string) (string, error) {
	if path == "" {
		return "", nil
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", setting, err)
	}
	text, err := bankfile.Text(setting, raw)
	return strings.TrimSpace(text), err
}

// flow discovers the provider when it is first needed.
func (s *signIn) flow(v *visit) (*oauth2.Config, error) {
	if s.provider.Load() == nil {
		provider, err := oidc.NewProvider(s.calling(v), s.issuer)
		if err != nil {
			return nil, providerFault(v, err)
		}
		s.provider.Store(provider)
	}
	return &oauth2.Config{
		ClientID: s.cfg.ClientID, ClientSecret: s.secret, Endpoint: s.provider.Load().Endpoint(),
		RedirectURL: strings.TrimSuffix(s.cfg.URL, "/") + callbackPath, Scopes: lists.Union([]string{oidc.ScopeOpenID, "profile"}, s.cfg.Scopes...),
	}, nil
}

// calling returns a context for calls to the provider. They are bounded by the client, and may serve several requests.
func (s *signIn) calling(v *visit) context.Context {
	return oidc.ClientContext(context.WithoutCancel(v.ctx), s.client)
}

func signInAgain(cause string) error {
	return rpcerr.New(pb.ErrorReason_ERROR_REASON_UNAUTHENTICATED, cause)
}

// providerFault tells the provider's refusal from its outage, which signs nobody out.
func providerFault(v *visit, err error) error {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.Response.StatusCode < http.StatusInternalServerError {
		return signInAgain(fmt.Sprintf("the identity provider refused (%s); sign in again", cmp.Or(refusal.ErrorCode, refusal.Response.Status)))
	}
	v.log.WarnContext(v.ctx, "the identity provider cannot be used for signing in", "error", err)
	return status.Error(codes.Unavailable, "the identity provider cannot be reached; try again shortly")
}

func (s *signIn) start(v *visit) error {
	flow, err := s.flow(v)
	if err != nil {
		return err
	}
	begun := attempt{State: rand.Text(), Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier(), Back: local(v.Field("back"))}
	if err := s.jar.put(v, attemptCookie, begun, s.now().Add(attemptLifetime)); err != nil {
		return err
	}
	var options []oauth2.AuthCodeOption
	for name, value := range s.cfg.Parameters {
		options = append(options, oauth2.SetAuthURLParam(name, value))
	}
	return v.goTo(flow.AuthCodeURL(begun.State, append(options, oidc.Nonce(begun.Nonce), oauth2.S256ChallengeOption(begun.Verifier))...))
}

func (s *signIn) finish(v *visit) error {
	var begun attempt
	if _, ok := s.jar.get(v, attemptCookie, &begun); !ok || v.Field("state") != begun.State {
		return signInAgain("this sign-in is too old, or was not begun in this browser")
	}
	s.jar.drop(v, attemptCookie)
	if refusal := v.Field("error"); refusal != "" {
		return signInAgain(fmt.Sprintf("the identity provider refused (%.60s)", refusal))
	}
	flow, err := s.flow(v)
	if err != nil {
		return err
	}
	token, err := flow.Exchange(s.calling(v), v.Field("code"), oauth2.VerifierOption(begun.Verifier))
	if err != nil {
		return providerFault(v, err)
	}
	name, err := s.nameIn(v, token, begun.Nonce)
	if err != nil {
		v.log.WarnContext(v.ctx, "an ID token was refused", "error", err)
		return signInAgain("the identity provider's reply is not valid here")
	}
	if err := s.jar.put(v, sessionCookie, sessionOf(name, token), s.now().Add(sessionLifetime)); err != nil {
		return err
	}
	return v.goTo(begun.Back)
}

// nameIn checks the ID token, and returns what it calls the person. Their roles are the API's to read.
func (s *signIn) nameIn(v *visit, token *oauth2.Token, nonce string) (string, error) {
	raw, _ := token.Extra("id_token").(string)
	id, err := s.provider.Load().Verifier(&oidc.Config{ClientID: s.cfg.ClientID, Now: s.now}).Verify(s.calling(v), raw)
	if err != nil {
		return "", err
	}
	if id.Nonce != nonce {
		return "", errors.New("it is for another sign-in")
	}
	var claims struct {
		Name     string `json:"name"`
		Username string `json:"preferred_username"`
	}
	err = id.Claims(&claims)
	return cmp.Or(claims.Name, claims.Username, id.Subject), err
}

func sessionOf(name string, token *oauth2.Token) session {
	return session{Name: name, AccessToken: token.AccessToken, RefreshToken: token.RefreshToken, Expiry: token.Expiry}
}

// identify returns the person's token for the API, renewed if it is about to run out.
func (s *signIn) identify(v *visit) (metadata.MD, error) {
	var current session
	until, ok := s.jar.get(v, sessionCookie, &current)
	if !ok {
		return nil, signInAgain("use your work account to open the console")
	}
	if current.RefreshToken != "" && !current.Expiry.IsZero() && current.Expiry.Sub(s.now()) < renewBefore {
		renewed, err := s.renew(v, current)
		if err == nil {
			current, err = renewed, s.jar.put(v, sessionCookie, renewed, until)
		}
		// Another tab may just have spent the refresh token on another replica, so the old token serves while it lasts.
		if err != nil && !s.now().Before(current.Expiry) {
			return nil, err
		}
	}
	v.Name = current.Name
	return metadata.Pairs("authorization", "Bearer "+current.AccessToken), nil
}

func (s *signIn) renew(v *visit, old session) (session, error) {
	flow, err := s.flow(v)
	if err != nil {
		return session{}, err
	}
	token, err, _ := s.renewals.Do(old.RefreshToken, func() (any, error) {
		return flow.TokenSource(s.calling(v), &oauth2.Token{RefreshToken: old.RefreshToken}).Token()
	})
	if err != nil {
		return session{}, providerFault(v, err)
	}
	return sessionOf(old.Name, token.(*oauth2.Token)), nil
}

func (s *signIn) end(v *visit) error {
	s.jar.drop(v, sessionCookie)
	return v.goTo("/")
}
