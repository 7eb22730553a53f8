package auth

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	lru "github.com/hashicorp/golang-lru/v2"
	"google.golang.org/grpc/metadata"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

const (
	maxTokenBytes = 32 << 10
	cachedTokens  = 10_000
)

// tokens turns bearer tokens into identities.
type tokens struct {
	provider                             *provider
	rolesClaim, nameClaim, customerClaim string
	grants                               map[string][]pb.Role
	now                                  func() time.Time
	// verified spares a signature check on each call. It holds hashes, not tokens.
	verified *lru.Cache[[sha256.Size]byte, verifiedToken]
}

type verifiedToken struct {
	*identity
	by *oidc.IDTokenVerifier
}

// New returns a guard that requires an OIDC token. It fails only on a mistake in cfg:
// while the provider has not been reached, every call is refused as UNAVAILABLE.
func New(ctx context.Context, cfg Config, now func() time.Time) (*Guard, error) {
	t, err := newTokens(ctx, cfg, now)
	if err != nil {
		return nil, fmt.Errorf("auth: %w", err)
	}
	t.provider.discover() // So that a wrong issuer shows in the log before anyone calls.
	return newGuard(t.identify, now), nil
}

func newTokens(ctx context.Context, cfg Config, now func() time.Time) (t *tokens, err error) {
	if err := cfg.check(); err != nil {
		return nil, err
	}
	t = &tokens{rolesClaim: cmp.Or(cfg.RolesClaim, "roles"), nameClaim: cmp.Or(cfg.NameClaim, "sub"), customerClaim: cmp.Or(cfg.CustomerClaim, "customer_id"), now: now}
	if t.grants, err = cfg.grants(); err != nil {
		return nil, err
	}
	if t.provider, err = newProvider(ctx, cfg, now); err != nil {
		return nil, err
	}
	t.verified, err = lru.New[[sha256.Size]byte, verifiedToken](cachedTokens)
	return t, err
}

func (t *tokens) identify(ctx context.Context) (*identity, error) {
	raw, err := bearerToken(ctx)
	if err != nil {
		return nil, err
	}
	verifier, err := t.provider.verifier(ctx)
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256([]byte(raw))
	if known, ok := t.verified.Get(key); ok && known.by == verifier && t.now().Before(known.expires) {
		return known.identity, nil
	}
	token, err := verifier.Verify(ctx, raw)
	if err != nil {
		return nil, refusalOf(ctx, err)
	}
	id, err := t.read(token)
	if err != nil {
		return nil, err
	}
	t.verified.Add(key, verifiedToken{id, verifier})
	return id, nil
}

func bearerToken(ctx context.Context) (string, error) {
	headers := metadata.ValueFromIncomingContext(ctx, "authorization")
	if len(headers) == 0 {
		return "", unauthenticated("no_token", "a bearer token is needed")
	}
	scheme, token, _ := strings.Cut(headers[0], " ")
	if len(headers) > 1 || !strings.EqualFold(scheme, "Bearer") || len(token) > maxTokenBytes {
		return "", unauthenticated("malformed", `send one authorization header, of the form "Bearer TOKEN"`)
	}
	return strings.TrimSpace(token), nil
}

func (t *tokens) read(token *oidc.IDToken) (*identity, error) {
	var claims map[string]any
	if err := token.Claims(&claims); err != nil || token.Subject == "" {
		return nil, unauthenticated("no_subject", "the token has no subject")
	}
	var roles []pb.Role
	granted, _ := claim(claims, t.rolesClaim)
	for _, name := range names(granted) {
		roles = append(roles, t.grants[name]...)
	}
	slices.Sort(roles)
	named, _ := claim(claims, t.nameClaim)
	name, _ := named.(string)
	id := &identity{caller: &pb.Caller{Subject: cmp.Or(name, token.Subject), Roles: slices.Compact(roles)}, expires: token.Expiry}
	if customer, present := claim(claims, t.customerClaim); present {
		if id.customer, _ = customer.(string); id.customer == "" {
			return nil, unauthenticated("customer_claim", "the token's "+t.customerClaim+" claim must be a customer ID, as a string")
		}
		// Staff RPCs name runs and tickets, not customers, so they could not be held to this one.
		id.caller.Roles = slices.DeleteFunc(id.caller.Roles, func(role pb.Role) bool { return role != channel })
	}
	return id, nil
}

// claim prefers a claim of exactly that name, since some providers name theirs by URL, dots and all.
func claim(claims map[string]any, name string) (any, bool) {
	if value, ok := claims[name]; ok {
		return value, true
	}
	outer, inner, _ := strings.Cut(name, ".")
	if nested, ok := claims[outer].(map[string]any); ok {
		return claim(nested, inner)
	}
	return nil, false
}

func names(value any) []string {
	if text, ok := value.(string); ok {
		return strings.Fields(text)
	}
	items, _ := value.([]any)
	var found []string
	for _, item := range items {
		if name, ok := item.(string); ok {
			found = append(found, name)
		}
	}
	return found
}
