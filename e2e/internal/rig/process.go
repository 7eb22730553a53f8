package rig

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	// patience is long, as it only ends a test that has failed already.
	patience     = 2 * time.Minute
	pollEvery    = 25 * time.Millisecond
	logTailLines = 15
)

// Process is a program that a test started, and may stop and start again at the same address.
// Its methods are for the test's own goroutine.
type Process struct {
	Name string
	Addr string
	// MetricsAddr serves /metrics. Redis has none.
	MetricsAddr string

	t       testing.TB
	command []string
	env     []string
	logFile string

	running *exec.Cmd
	exited  chan struct{}
}

// newProcess returns a process that has not started, and that ends with the test.
func newProcess(t testing.TB, name, addr string, env []string, command ...string) *Process {
	p := &Process{Name: name, Addr: addr, t: t, command: command, env: env, logFile: filepath.Join(t.TempDir(), name+".log")}
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() && testing.Verbose() {
			t.Logf("the end of the log of %s:\n%s", name, p.logTail())
		}
	})
	return p
}

// Start starts a process that is not running, and waits until it listens.
func (p *Process) Start() {
	p.t.Helper()
	p.launch()
	p.awaitListening()
}

func (p *Process) launch() {
	log, err := os.OpenFile(p.logFile, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		p.t.Fatal(err)
	}
	defer log.Close()
	cmd := exec.CommandContext(p.t.Context(), p.command[0], p.command[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = append(os.Environ(), p.env...), log, log, diesWithTest()
	if err := cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
	exited := make(chan struct{})
	p.running, p.exited = cmd, exited
	go func() {
		_ = cmd.Wait() // Its outcome is in cmd.ProcessState.
		close(exited)
	}()
}

func (p *Process) awaitListening() {
	p.t.Helper()
	Await(p.t, p.Name+" to listen", func() error {
		if !p.Running() {
			p.t.Fatalf("%s ended with %v:\n%s", p.Name, p.running.ProcessState, p.logTail())
		}
		conn, err := new(net.Dialer).DialContext(p.t.Context(), "tcp", p.Addr)
		if err != nil {
			return err
		}
		return conn.Close()
	})
}

// Running reports whether the process has started and not ended. A paused one is running.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return p.running != nil
	}
}

// PID is that of the latest start.
func (p *Process) PID() int { return p.running.Process.Pid }

// Kill sends SIGKILL, and waits for the end.
func (p *Process) Kill() {
	if p.Running() {
		p.signal(syscall.SIGKILL)
		<-p.exited
	}
}

// Terminate sends SIGTERM, waits for the end, and returns an error unless the exit status is 0.
func (p *Process) Terminate() error {
	p.signal(syscall.SIGTERM)
	select {
	case <-p.exited:
	case <-time.After(patience):
		return fmt.Errorf("%s did not end after SIGTERM:\n%s", p.Name, p.logTail())
	}
	if state := p.running.ProcessState; !state.Success() {
		return fmt.Errorf("%s ended with %v:\n%s", p.Name, state, p.logTail())
	}
	return nil
}

// Pause sends SIGSTOP.
func (p *Process) Pause() { p.signal(syscall.SIGSTOP) }

// Resume sends SIGCONT.
func (p *Process) Resume() { p.signal(syscall.SIGCONT) }

func (p *Process) signal(signal os.Signal) {
	if err := p.running.Process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
		p.t.Fatalf("%s: %v", p.Name, err)
	}
}

// Log returns all that the process has printed, over all its starts.
func (p *Process) Log() string {
	text, err := os.ReadFile(p.logFile)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func (p *Process) logTail() string {
	lines := strings.SplitAfter(p.Log(), "\n")
	return strings.Join(lines[max(len(lines)-logTailLines, 0):], "")
}

// Await tries until there is no error, and fails the test after two minutes.
func Await(t testing.TB, what string, try func() error) {
	t.Helper()
	err := try()
	for deadline := time.Now().Add(patience); err != nil && time.Now().Before(deadline); err = try() {
		time.Sleep(pollEvery)
	}
	if err != nil {
		t.Fatalf("waiting for %s: %v", what, err)
	}
}
