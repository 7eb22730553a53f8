//go:build !linux

package rig

import "syscall"

func diesWithTest() *syscall.SysProcAttr { return nil }
