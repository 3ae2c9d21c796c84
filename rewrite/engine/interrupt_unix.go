//go:build unix

package engine

import (
	"os"
	"syscall"
)

// detached gives the engine a session of its own. In a mere background group, a
// helper that prompts on the terminal would be stopped for ever instead of failing.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// interrupt signals the whole group, as a terminal does, to reach an engine behind a wrapper script.
func interrupt(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGINT) }
