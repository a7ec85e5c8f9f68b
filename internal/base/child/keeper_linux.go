package child

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	keeperName              = "rea-keeper"
	withPipes, withTerminal = "pipes", "terminal"
	tidily                  = "tidy" // with pipes
	tidyPatience            = 3 * time.Second
	reportFile, leashFile   = 3, 4
	// keptPrefix hides the program's environment from the keeper, whose runtime would obey GODEBUG and the like.
	keptPrefix = "KEPT_"
)

// Taking over here, before main, lets any executable that links this package be its own keeper.
func init() {
	if len(os.Args) >= 3 && os.Args[0] == keeperName {
		keep(os.Args[1], os.Args[2:])
		syscall.Exit(0)
	}
}

// keep runs a program, reports its process ID and then its exit, and returns when it has no descendant left.
func keep(mode string, args []string) {
	syscall.CloseOnExec(reportFile)
	syscall.CloseOnExec(leashFile)
	report := os.NewFile(reportFile, "report")
	// Caught signals, unlike ignored ones, are back to their defaults in the program.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	environment := os.Environ()
	for i := range environment {
		environment[i] = strings.TrimPrefix(environment[i], keptPrefix)
	}
	var pid int
	err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	if err == nil {
		pid, err = syscall.ForkExec(args[0], args, &syscall.ProcAttr{
			Env: environment, Files: []uintptr{0, 1, 2}, Sys: &syscall.SysProcAttr{Setsid: true, Setctty: mode == withTerminal},
		})
	}
	errno, _ := errors.AsType[syscall.Errno](err)
	fmt.Fprintln(report, pid, int(errno))
	for _, stream := range []*os.File{os.Stdin, os.Stdout, os.Stderr} {
		stream.Close()
	}
	exited := make(chan struct{})
	noteExit := sync.OnceFunc(func() { close(exited) })
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(leashFile, "leash"))
		if mode == tidily && pid > 0 {
			askToEnd(pid, exited)
		}
		for ; ; time.Sleep(2 * time.Millisecond) {
			for _, m := range descendants(os.Getpid()) {
				_ = syscall.Kill(m.PID, syscall.SIGKILL)
			}
		}
	}()
	for {
		var status syscall.WaitStatus
		switch ended, err := syscall.Wait4(-1, &status, syscall.WALL, nil); {
		case errors.Is(err, syscall.ECHILD):
			return
		case ended == pid && (status.Exited() || status.Signaled()):
			fmt.Fprintln(report, status.ExitStatus(), max(int(status.Signal()), 0))
			noteExit()
		}
	}
}

func askToEnd(pid int, exited <-chan struct{}) {
	select {
	case <-exited:
		return
	default:
		_ = syscall.Kill(pid, syscall.SIGINT)
	}
	select {
	case <-exited:
	case <-time.After(tidyPatience):
	}
}

// descendants lists the living processes below root, parents first.
func descendants(root int) (found []Member) {
	entries, _ := os.ReadDir("/proc")
	children, dead := map[int][]Member{}, map[int]bool{}
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The name, in brackets, may hold anything.
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		m, state := Member{PID: pid}, ""
		if _, err := fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &m.Parent, &m.Group, &m.Session); err == nil {
			// A leader that has ended looks dead while its other threads run.
			if state == "Z" {
				threads, _ := os.ReadDir("/proc/" + entry.Name() + "/task")
				dead[pid] = len(threads) <= 1
			}
			children[m.Parent] = append(children[m.Parent], m)
		}
	}
	found = children[root]
	for i := 0; i < len(found); i++ {
		line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", found[i].PID))
		found[i].Command = strings.ReplaceAll(strings.TrimRight(string(line), "\x00"), "\x00", " ")
		found = append(found, children[found[i].PID]...)
		delete(children, found[i].PID) // a reused ID must not make a cycle
	}
	return slices.DeleteFunc(found, func(m Member) bool { return dead[m.PID] })
}
