package auth_test

import (
	"context"
	"encoding/base64"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "github.com/countersign/countersign/gen/countersign/v1"
	"github.com/countersign/countersign/internal/auth"
	"github.com/countersign/countersign/internal/auth/authtest"
)

// identify makes a call that any role may, and returns who the guard says made it.
func identify(ctx context.Context, guard *auth.Guard, authorization string) (caller *pb.Caller, err error) {
	ctx = metadata.NewIncomingContext(ctx, metadata.Pairs("authorization", authorization))
	info := &grpc.UnaryServerInfo{FullMethod: pb.AssistantService_GetSession_FullMethodName}
	_, err = guard.Unary(ctx, &pb.GetSessionRequest{}, info, func(ctx context.Context, _ any) (any, error) {
		caller = auth.Caller(ctx)
		return &pb.GetSessionResponse{}, nil
	})
	return caller, err
}

func wantCode(t *testing.T, guard *auth.Guard, token string, want codes.Code) {
	t.Helper()
	if _, err := identify(t.Context(), guard, "Bearer "+token); status.Code(err) != want {
		t.Fatalf("got %v, want %v", err, want)
	}
}

type clock struct{ ahead atomic.Int64 }

func (c *clock) now() time.Time          { return time.Now().Add(time.Duration(c.ahead.Load())) }
func (c *clock) advance(d time.Duration) { c.ahead.Add(int64(d)) }

func TestBadTokensAreRefusedAndTheLogSaysWhy(t *testing.T) {
	provider, clock := authtest.Start(t), &clock{}
	guard := newGuard(t, provider.Config(), clock.now)
	with := func(name string, value any) string {
		return "Bearer " + provider.Sign(authtest.Claims{"roles": "agent", name: value})
	}
	agent, officer := strings.Split(provider.Token("al", "agent"), "."), strings.Split(provider.Token("al", "compliance"), ".")
	if _, err := identify(t.Context(), guard, "bearer "+strings.Join(agent, ".")); err != nil {
		t.Fatalf("a good token: %v", err)
	}
	defer slog.SetDefault(slog.Default())
	for name, c := range map[string]struct{ header, cause string }{
		"empty":                   {"Bearer ", "malformed"},
		"not a token":             {"Bearer abc", "malformed"},
		"another scheme":          {"Basic " + strings.Join(agent, "."), "malformed"},
		"expired":                 {with("exp", time.Now().Add(-time.Minute).Unix()), "expired"},
		"no expiry":               {with("exp", nil), "malformed"},
		"not valid yet":           {with("nbf", time.Now().Add(time.Hour).Unix()), "not_yet_valid"},
		"another audience":        {with("aud", "payroll"), "audience"},
		"another issuer":          {with("iss", "https://payroll.example"), "issuer"},
		"no subject":              {with("sub", ""), "no_subject"},
		"a customer as a number":  {with("customer_id", 7), "customer_claim"},
		"an empty customer":       {with("customer_id", ""), "customer_claim"},
		"oversized":               {with("padding", strings.Repeat("x", 64<<10)), "malformed"},
		"changed after signing":   {"Bearer " + agent[0] + "." + officer[1] + "." + agent[2], "signature"},
		"unsigned":                {"Bearer " + base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + agent[1] + ".", "malformed"},
		"signed with a stray key": {"Bearer " + authtest.Start(t).Sign(authtest.Claims{"iss": provider.Config().Issuer, "roles": "agent"}), "signature"},
	} {
		var log strings.Builder
		slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
		clock.advance(11 * time.Second) // A cause is not logged twice in quick succession.
		if caller, err := identify(t.Context(), guard, c.header); status.Code(err) != codes.Unauthenticated {
			t.Errorf("%s: got %v, %v; want Unauthenticated", name, caller, err)
		}
		if got := log.String(); !strings.Contains(got, "cause="+c.cause) || strings.Contains(got, "payroll") || strings.Contains(got, "eyJ") {
			t.Errorf("%s: the log has %q", name, got)
		}
	}
}

func TestRolesAreReadAsProvidersWriteThem(t *testing.T) {
	provider := authtest.Start(t)
	groups := map[string][]string{"agent": {"Help Desk"}, "auditor": {"Help Desk", "risk"}}
	for _, c := range []struct {
		claim  string
		roles  map[string][]string
		claims authtest.Claims
	}{
		{"", nil, authtest.Claims{"roles": []any{"auditor", 7, "agent", "agent", "cook"}}},
		{"scope", nil, authtest.Claims{"scope": "openid agent auditor", "roles": "compliance"}},
		{"realm_access.roles", nil, authtest.Claims{"realm_access": map[string]any{"roles": []string{"agent", "auditor"}}}},
		{"https://bank.example/roles", nil, authtest.Claims{"https://bank.example/roles": []string{"agent", "auditor"}}},
		{"groups", groups, authtest.Claims{"groups": []string{"Help Desk", "compliance"}}},
	} {
		config := provider.Config()
		config.RolesClaim, config.Roles = c.claim, c.roles
		caller, err := identify(t.Context(), newGuard(t, config, time.Now), "Bearer "+provider.Sign(c.claims))
		if !slices.Equal(caller.GetRoles(), []pb.Role{pb.Role_ROLE_AGENT, pb.Role_ROLE_AUDITOR}) {
			t.Errorf("%v: roles are %v (%v), want agent and auditor", c.claims, caller.GetRoles(), err)
		}
	}
}

func TestACallerIsNamedByTheClaimThatIsSet(t *testing.T) {
	provider := authtest.Start(t)
	token := provider.Sign(authtest.Claims{"sub": "00u1", "roles": "agent", "login": "al"})
	for nameClaim, want := range map[string]string{"": "00u1", "login": "al", "absent": "00u1"} {
		config := provider.Config()
		config.NameClaim = nameClaim
		if caller, err := identify(t.Context(), newGuard(t, config, time.Now), "Bearer "+token); caller.GetSubject() != want {
			t.Errorf("by %q the caller is %v (%v), want %s", nameClaim, caller, err, want)
		}
	}
}

func TestARememberedTokenStillExpires(t *testing.T) {
	provider, clock := authtest.Start(t), &clock{}
	guard := newGuard(t, provider.Config(), clock.now)
	token := provider.Sign(authtest.Claims{"roles": "agent", "exp": time.Now().Add(5 * time.Minute).Unix()})
	wantCode(t, guard, token, codes.OK)
	clock.advance(6 * time.Minute)
	wantCode(t, guard, token, codes.Unauthenticated)
}

func TestAnOutageOfTheProviderLetsNoOneIn(t *testing.T) {
	provider, clock := authtest.Start(t), &clock{}
	provider.Down.Store(true)
	guard, token := newGuard(t, provider.Config(), clock.now), provider.Token("al", "agent")
	wantCode(t, guard, token, codes.Unavailable)

	provider.Down.Store(false)
	wantCode(t, guard, token, codes.OK)

	provider.Down.Store(true)
	clock.advance(20 * time.Minute)
	wantCode(t, guard, provider.Token("bo", "agent"), codes.OK) // Its key is known.
	provider.ReplaceKey()
	wantCode(t, guard, provider.Token("cy", "agent"), codes.Unavailable)
}

func TestAWithdrawnKeyStopsWorking(t *testing.T) {
	provider, clock := authtest.Start(t), &clock{}
	guard, old := newGuard(t, provider.Config(), clock.now), provider.Token("al", "agent")
	wantCode(t, guard, old, codes.OK)
	provider.ReplaceKey()
	clock.advance(20 * time.Minute)
	for range 1000 { // The keys are read again in the background.
		if _, err := identify(t.Context(), guard, "Bearer "+old); err != nil {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	wantCode(t, guard, old, codes.Unauthenticated)
	wantCode(t, guard, provider.Token("al", "agent"), codes.OK)
}

func TestMistakesInTheConfig(t *testing.T) {
	for want, config := range map[string]auth.Config{
		"issuer and audience": {Issuer: "https://id.example"},
		"not an https URL":    {Issuer: "id.example", Audience: "a"},
		"has no TLS":          {Issuer: "http://id.example", Audience: "a"},
		`"admin" is not one`:  {Issuer: "https://id.example", Audience: "a", Roles: map[string][]string{"admin": {"x"}}},
		"no-such.pem":         {Issuer: "https://id.example", Audience: "a", CAFile: "no-such.pem"},
	} {
		if _, err := auth.New(t.Context(), config, time.Now); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", config, err, want)
		}
	}
}
