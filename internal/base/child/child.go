// Package child owns every process that rea starts, and sees that none outlives its use.
//
// On Linux a program runs under a keeper: a copy of this executable that adopts every orphaned
// descendant, and kills them all when asked or when rea itself dies. Elsewhere there is only the
// process group, which a descendant can leave.
package child

import (
	"os"
	"os/exec"
	"time"
)

// A Spec says what to start. No shell is involved, so its strings stay data.
type Spec struct {
	Path string
	Args []string // without the program's name
	Env  []string // nil inherits ours. The token of our HTTP server is left out either way
	Dir  string
	// Each of these may be nil, for the null device. The caller closes its copies.
	Stdin, Stdout, Stderr *os.File
	// Terminal makes Stdin, a pseudo-terminal, the controlling terminal of a new session.
	Terminal bool
	// Tidy gives a program with something to undo a SIGINT and a moment before the keeper kills it, even if rea has died.
	Tidy bool
}

// An Exit is how a process ended.
type Exit struct {
	Code   int // -1 if it did not exit by itself
	Signal int
}

// A Member is a running process of a tree.
type Member struct {
	PID, Parent, Group, Session int
	Command                     string
}

// A Process is a started program with all that it starts in turn. Call Stop once it is not needed.
type Process struct {
	PID    int
	exited chan struct{}
	exit   Exit
	platform
}

// Exited is closed once the program itself has ended. Its descendants may still run.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Wait returns how the program ended, once it has.
func (p *Process) Wait() Exit {
	<-p.exited
	return p.exit
}

// killPatience is how long killed processes get to go. Only one stuck in the kernel needs more.
const killPatience = 10 * time.Second

// Stop asks the program to end, waits for at most grace, and then kills the whole tree.
// It returns an error unless all are seen to be gone. It may be called again.
func (p *Process) Stop(grace time.Duration) error {
	if grace > 0 && p.terminate() == nil {
		select {
		case <-p.exited:
		case <-time.After(grace):
		}
	}
	return p.kill()
}

// connect leaves out the streams that are nil, which an interface would hide from exec.
func connect(command *exec.Cmd, spec Spec) {
	if spec.Stdin != nil {
		command.Stdin = spec.Stdin
	}
	if spec.Stdout != nil {
		command.Stdout = spec.Stdout
	}
	if spec.Stderr != nil {
		command.Stderr = spec.Stderr
	}
}
