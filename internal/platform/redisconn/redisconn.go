// Package redisconn connects to Redis: a single server, Sentinel or Cluster.
package redisconn

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/extra/redisotel/v9"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
	"go.opentelemetry.io/otel/trace"

	"github.com/countersign/countersign/internal/platform/telemetry"
	"github.com/countersign/countersign/internal/platform/tlsfiles"
)

const (
	// dialAttempts is one, as go-redis also retries the whole command: with its
	// default of five, a caller would wait seconds to hear that Redis is down.
	dialAttempts = 1
	dialTimeout  = 5 * time.Second
	// Naming a buffer gives pipelines a pool of their own, so that background work, such as the renewal of leases,
	// never queues behind the commands of a burst of requests.
	pipelineBufferBytes, pipelineConnections = 32 << 10, 32
)

// Config says where Redis is.
type Config struct {
	// URL is redis://[USER[:PASSWORD]@]HOST:PORT[/DB], or rediss:// for TLS, with go-redis's options.
	// With master_name=NAME it names a Sentinel. addr=HOST:PORT adds a Sentinel or, without master_name, a Cluster node.
	URL string `yaml:"url"`
	// Cluster says that a URL with one address is the way into a Cluster.
	Cluster bool `yaml:"cluster"`
	// PasswordFile holds the password of the servers that keep the data.
	PasswordFile         string `yaml:"password_file"`
	SentinelPasswordFile string `yaml:"sentinel_password_file"`
	// TLS turns TLS on, with an authority or a client certificate of its own.
	TLS *tlsfiles.Client `yaml:"tls"`
	// TracerProvider, when set, gets a span for each command, without keys or arguments.
	TracerProvider trace.TracerProvider `yaml:"-"`
}

// String gives the address alone, so that printing a Config shows no password.
func (c Config) String() string {
	address, err := parseURL(c.URL)
	if err != nil {
		return "(invalid Redis URL)"
	}
	return address.Scheme + "://" + address.Host + address.Path
}

// LogValue keeps passwords out of structured logs.
func (c Config) LogValue() slog.Value { return slog.StringValue(c.String()) }

// Open returns a client that heeds its callers' deadlines. It connects on the first command.
func Open(cfg Config) (redis.UniversalClient, error) {
	quietLibrary()
	client, err := open(cfg)
	if err != nil {
		return nil, fmt.Errorf("redis: %w", err)
	}
	if telemetry.Records(cfg.TracerProvider) {
		err := redisotel.InstrumentTracing(client, redisotel.WithTracerProvider(childrenOnly{cfg.TracerProvider}),
			redisotel.WithDBStatement(false), redisotel.WithCallerEnabled(false), redisotel.WithDialFilter(true))
		if err != nil {
			return nil, errors.Join(err, client.Close())
		}
	}
	return client, nil
}

// access is what a connection needs beyond its URL.
type access struct {
	password, sentinelPassword string
	dial                       func(ctx context.Context, network, addr string) (net.Conn, error) // nil for go-redis's own
}

func open(cfg Config) (redis.UniversalClient, error) {
	address, err := parseURL(cfg.URL)
	if err != nil {
		return nil, err
	}
	var a access
	if a.password, err = readPassword(cfg.PasswordFile); err != nil {
		return nil, err
	}
	if a.sentinelPassword, err = readPassword(cfg.SentinelPasswordFile); err != nil {
		return nil, err
	}
	if cfg.TLS != nil {
		source, err := cfg.TLS.Load()
		if err != nil {
			return nil, err
		}
		a.dial = func(ctx context.Context, network, addr string) (net.Conn, error) {
			dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: dialTimeout}, Config: source.Current()}
			return dialer.DialContext(ctx, network, addr)
		}
	}
	switch query := address.Query(); {
	case query.Has("master_name") && cfg.Cluster:
		return nil, errors.New("master_name is for Sentinel, and cannot go with cluster")
	case query.Has("master_name"):
		return a.openSentinel(cfg.URL)
	case query.Has("addr") || cfg.Cluster:
		return a.openCluster(cfg.URL)
	default:
		return a.openSingle(cfg.URL)
	}
}

func (a access) openSingle(address string) (redis.UniversalClient, error) {
	o, err := redis.ParseURL(address)
	if err != nil {
		return nil, err
	}
	o.Password, o.Dialer = cmp.Or(a.password, o.Password), a.dial
	o.ContextTimeoutEnabled, o.DialerRetries = true, cmp.Or(o.DialerRetries, dialAttempts)
	o.PipelineReadBufferSize, o.PipelinePoolSize = pipelineBufferBytes, pipelineConnections
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return redis.NewClient(o), nil
}

func (a access) openSentinel(address string) (redis.UniversalClient, error) {
	o, err := redis.ParseFailoverURL(address)
	if err != nil {
		return nil, err
	}
	o.Password, o.Dialer = cmp.Or(a.password, o.Password), a.dial
	o.SentinelPassword = cmp.Or(a.sentinelPassword, o.SentinelPassword)
	o.ContextTimeoutEnabled, o.DialerRetries = true, cmp.Or(o.DialerRetries, dialAttempts)
	o.PipelineReadBufferSize, o.PipelinePoolSize = pipelineBufferBytes, pipelineConnections
	return redis.NewFailoverClient(o), nil
}

func (a access) openCluster(address string) (redis.UniversalClient, error) {
	o, err := redis.ParseClusterURL(address)
	if err != nil {
		return nil, err
	}
	o.Password, o.Dialer = cmp.Or(a.password, o.Password), a.dial
	o.ContextTimeoutEnabled, o.DialerRetries = true, cmp.Or(o.DialerRetries, dialAttempts)
	o.PipelineReadBufferSize, o.PipelinePoolSize = pipelineBufferBytes, pipelineConnections
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	return redis.NewClusterClient(o), nil
}

// parseURL quotes nothing of a bad URL. A password with an unescaped /, ? or # spills
// into the host and the path, which go-redis's errors would print.
func parseURL(text string) (*url.URL, error) {
	address, err := url.Parse(text)
	if err != nil || !strings.Contains(text, "://") || strings.Contains(address.Path+address.RawQuery+address.Fragment, "@") {
		return nil, errors.New("the URL must look like redis://HOST:PORT, with any special character of a password percent-encoded")
	}
	return address, nil
}

func readPassword(file string) (string, error) {
	if file == "" {
		return "", nil
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return "", fmt.Errorf("password file: %w", err)
	}
	password := strings.TrimRight(strings.TrimPrefix(string(content), "\ufeff"), "\r\n")
	if password == "" {
		return "", fmt.Errorf("password file %s is empty", file)
	}
	return password, nil
}

// quietLibrary sends go-redis's own log to slog. Its lines repeat errors that callers get anyway.
var quietLibrary = sync.OnceFunc(func() { redis.SetLogger(debugLog{}) })

type debugLog struct{}

func (debugLog) Printf(ctx context.Context, format string, args ...any) {
	slog.DebugContext(ctx, fmt.Sprintf(format, args...))
}
