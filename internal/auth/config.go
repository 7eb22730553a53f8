package auth

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"slices"

	pb "github.com/countersign/countersign/gen/countersign/v1"
)

// Config names the identity provider and says how to read its tokens.
type Config struct {
	// Issuer is the provider's URL, exactly as its tokens give it.
	Issuer   string `yaml:"issuer"`
	Audience string `yaml:"audience"`
	// RolesClaim holds a list of names, or names with spaces between them. Dots reach
	// into a nested claim, as in realm_access.roles. The default is roles.
	RolesClaim string `yaml:"roles_claim"`
	// Roles gives the provider's names for each role. When it is set, only those names count.
	Roles map[string][]string `yaml:"roles"`
	// NameClaim stands for the subject, which is seldom a name that colleagues know, in the tokens that have it.
	NameClaim string `yaml:"name_claim"`
	// CustomerClaim ties a token that has it to one customer. The default is customer_id.
	CustomerClaim string `yaml:"customer_claim"`
	// CAFile holds the authority of the provider's certificate, where the system does not know it.
	CAFile string `yaml:"ca_file"`
	// AllowHTTP permits an issuer without TLS beyond loopback. Whoever can alter that traffic can forge tokens.
	AllowHTTP bool `yaml:"allow_http"`
}

func (c Config) check() error {
	issuer, err := url.Parse(c.Issuer)
	switch {
	case c.Issuer == "" || c.Audience == "":
		return errors.New("issuer and audience are both needed")
	case err != nil || issuer.Host == "" || issuer.Scheme != "https" && issuer.Scheme != "http":
		return fmt.Errorf("issuer %q is not an https URL", c.Issuer)
	case issuer.Scheme == "http" && !c.AllowHTTP && issuer.Hostname() != "localhost" && !net.ParseIP(issuer.Hostname()).IsLoopback():
		return fmt.Errorf("issuer %s has no TLS; use https, or set allow_http", c.Issuer)
	}
	return nil
}

// grants maps each of the provider's names to the roles that it gives.
func (c Config) grants() (map[string][]pb.Role, error) {
	ours := map[string][]pb.Role{}
	for _, role := range everyone {
		ours[roleName(role)] = []pb.Role{role}
	}
	if len(c.Roles) == 0 {
		return ours, nil
	}
	theirs := map[string][]pb.Role{}
	for role, names := range c.Roles {
		if ours[role] == nil {
			return nil, fmt.Errorf("roles: %q is not one of %v", role, slices.Sorted(maps.Keys(ours)))
		}
		for _, name := range names {
			theirs[name] = append(theirs[name], ours[role]...)
		}
	}
	return theirs, nil
}
