//go:build unix && !linux

package child

import "syscall"

func attributes(spec Spec) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Setctty: spec.Terminal}
}

// Signal sends a signal to the program's process group, as a terminal would.
func (p *Process) Signal(signal syscall.Signal) error { return syscall.Kill(-p.PID, signal) }
