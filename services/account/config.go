package account

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"time"
)

const (
	defaultTimeout     = 2 * time.Second
	defaultHistoryDays = 93
	// minHistoryDays holds the longest calendar month, and the hour that a change of clocks adds to it.
	minHistoryDays = 32
	maxHistoryDays = 3660
)

// Config says how to reach core banking. Only URL is needed.
type Config struct {
	// URL is the base to which the contract's paths are added.
	URL string `yaml:"url"`
	// TokenFile holds the bearer token. It is read again when the token is refused, and every minute.
	TokenFile string `yaml:"token_file"`
	// TokenEnv names an environment variable that holds the bearer token.
	TokenEnv string `yaml:"token_env"`
	// Token is the bearer token itself, for programs. A settings file cannot hold it.
	Token string `yaml:"-"`
	// CAFile holds the PEM certificates to trust in place of the system's.
	CAFile string `yaml:"ca_file"`
	// CertFile and KeyFile are a client certificate. All three files are read for each new connection.
	CertFile string `yaml:"cert_file"`
	KeyFile  string `yaml:"key_file"`
	// AllowHTTP permits an http:// URL whose host is not loopback.
	AllowHTTP bool `yaml:"allow_http"`
	// Timeout bounds the reading of one snapshot, all pages included. The default is 2 s.
	Timeout time.Duration `yaml:"timeout"`
	// HistoryDays is how far back transfers are read. The default is 93.
	HistoryDays int `yaml:"history_days"`
}

func (c Config) historyDays() int { return cmp.Or(c.HistoryDays, defaultHistoryDays) }

func (c Config) checkBounds() error {
	if days := c.historyDays(); days < minHistoryDays || days > maxHistoryDays {
		return fmt.Errorf("history_days is %d, and must be from %d to %d", days, minHistoryDays, maxHistoryDays)
	}
	if c.Timeout < 0 {
		return errors.New("timeout is negative")
	}
	return nil
}

// baseURL never repeats the URL in an error, as it might hold a password.
func (c Config) baseURL() (*url.URL, error) {
	base, err := url.Parse(c.URL)
	switch {
	case err != nil || base.Hostname() == "" || (base.Scheme != "http" && base.Scheme != "https"):
		return nil, errors.New("url must be like https://core.example/countersign")
	case base.User != nil || base.RawQuery != "" || base.Fragment != "":
		return nil, errors.New("url must have no user, query or fragment")
	case base.Scheme == "http" && c.CAFile+c.CertFile+c.KeyFile != "":
		return nil, errors.New("certificates need an https:// url")
	case base.Scheme == "http" && !c.AllowHTTP && !isLoopback(base.Hostname()):
		return nil, errors.New("url would carry accounts in the clear: use https://, or set allow_http")
	}
	return base, nil
}

func isLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return host == "localhost" || (err == nil && addr.IsLoopback())
}
