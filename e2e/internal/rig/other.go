package rig

import "testing"

// StartProcess starts any other program, and waits until it listens at addr. It ends with the test.
func StartProcess(t testing.TB, name, addr string, env []string, command ...string) *Process {
	t.Helper()
	p := newProcess(t, name, addr, env, command...)
	p.Start()
	return p
}
