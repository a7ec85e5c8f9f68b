package child

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

func attributes(Spec) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// Signal can only kill here: the program, and the descendants whose parents still run.
func (p *Process) Signal(signal syscall.Signal) error {
	select {
	case <-p.exited:
		return os.ErrProcessDone
	default:
	}
	if signal != syscall.SIGKILL {
		return errors.ErrUnsupported
	}
	taskkill := exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.PID))
	taskkill.Env = Environ()
	if taskkill.Run() == nil {
		return nil
	}
	return p.command.Process.Kill()
}
