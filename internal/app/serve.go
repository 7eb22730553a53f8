package app

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"github.com/countersign/countersign/internal/platform/rpc"
	"github.com/countersign/countersign/internal/platform/telemetry"
	"github.com/countersign/countersign/sandbox/corebank"
)

// Serve runs one service until ctx ends, and then stops it in order.
func Serve(ctx context.Context, service string, settings Settings) error {
	if err := settings.check(service); err != nil {
		return err
	}
	log := telemetry.Logger(os.Stderr, settings.LogLevel).With("service", service)
	slog.SetDefault(log)
	var at time.Time
	if settings.ClockOffset != 0 {
		at = time.Now().Add(time.Duration(settings.ClockOffset))
		log.WarnContext(ctx, "the clock is offset", "now", at)
	}
	p, err := newProcess(ctx, telemetry.Config{SingleService: true}, log, at)
	if err != nil {
		return err
	}
	addr, err := p.startAlone(ctx, service, settings)
	if err != nil {
		return errors.Join(err, p.Stop(ctx))
	}
	if settings.InsecureNoAuth {
		log.WarnContext(ctx, "insecure_no_auth is set")
	}
	log.InfoContext(ctx, "serving", "address", addr)
	defer log.InfoContext(ctx, "stopped")
	return p.Wait(ctx, settings.StopTimeout)
}

func (p *process) startAlone(ctx context.Context, service string, settings Settings) (addr string, err error) {
	var bank fs.FS
	if service != Account && service != Gateway {
		if bank, err = OpenBank(settings.Bank); err != nil {
			return "", err
		}
	}
	if _, err := p.serveMetrics(ctx, settings.MetricsListen); err != nil {
		return "", err
	}
	if service == Core {
		core, err := corebank.New(bank, p.now, "")
		if err != nil {
			return "", err
		}
		return p.serveHTTP(ctx, core, settings.Listen)
	}

	server, err := p.newServer(ctx, service, settings)
	if err != nil {
		return "", err
	}
	if err := p.add(ctx, server, service, bank, settings); err != nil {
		return "", err
	}
	if service == Orchestrator {
		front := frontDoors{Config: settings.HTTP, console: settings.Console, tls: settings.TLS, auth: settings.Auth, guard: settings.Orchestrator.Guard}
		if settings.Auth == nil && settings.HTTP.Listen != "" {
			front.customers = exampleCustomers(bank, p.now)
		}
		httpAddr, err := p.serveDoors(ctx, server, front)
		if err != nil {
			return "", err
		}
		if httpAddr != "" {
			p.log.InfoContext(ctx, "serving HTTP", "address", httpAddr)
		}
	}
	if addr, _, err = p.serveGRPC(ctx, server, settings.Listen); err != nil || settings.ProbeListen == "" {
		return addr, err
	}
	probes, err := listen(ctx, settings.ProbeListen)
	if err != nil {
		return "", err
	}
	go func() { p.fail(server.ServeProbes(probes)) }()
	return addr, nil
}

// exampleCustomers lists those of a bank's customers.yaml, which a real bank does not have.
func exampleCustomers(bank fs.FS, now func() time.Time) []string {
	core, err := corebank.New(bank, now, "")
	if err != nil {
		return nil
	}
	return core.CustomerIDs()
}

func (p *process) newServer(ctx context.Context, service string, settings Settings) (*rpc.Server, error) {
	cfg := rpc.ServerConfig{
		TracerProvider: p.telemetry.Tracer(service), Logger: p.log,
		TLS: settings.TLS, StopPause: settings.StopPause, MaxConnectionAge: settings.MaxConnectionAge,
	}
	if service != Orchestrator {
		return rpc.NewServer(cfg)
	}
	cfg.Deadline = callDeadline(settings.Orchestrator)
	guard, err := guardFor(ctx, settings.Auth)
	if err != nil {
		return nil, err
	}
	return rpc.NewServer(guarded(cfg, guard))
}

func (p *process) add(ctx context.Context, server *rpc.Server, service string, bank fs.FS, settings Settings) error {
	switch service {
	case Account:
		return p.addAccount(server, settings.Account)
	case Policy:
		return p.addPolicy(ctx, server, bank)
	case Regulatory:
		return p.addRegulatory(ctx, server, settings.Regulatory, bank, settings.Redis)
	case Gateway:
		return p.addGateway(server, settings.Gateway)
	}
	rdb, err := p.addOrchestrator(ctx, server, settings.Orchestrator, bank, settings.Redis, settings.Services)
	if err == nil {
		p.warnOfEviction(ctx, rdb)
	}
	return err
}
