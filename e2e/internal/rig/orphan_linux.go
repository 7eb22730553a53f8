package rig

import "syscall"

// diesWithTest covers a test that times out, which runs no clean-up.
func diesWithTest() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
