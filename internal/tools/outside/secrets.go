package outside

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"rea/internal/base/fault"
	"rea/internal/live/capture/redact"
	"rea/internal/live/crash"
	"rea/internal/session"
)

// debuggeeSecrets are those that a debugged process was handed, in its environment and arguments.
// Nothing else is hidden: the rest of its memory is what a debugger is for.
type debuggeeSecrets struct {
	mu       sync.Mutex
	redactor *redact.Redactor
}

// learn notes the secrets of a session that is about to start, and returns its arguments without them.
func (k *debuggeeSecrets) learn(in startInput, program string) (arguments []string) {
	k.redactor = in.Redactor()
	k.redactor.Inherit(os.Environ())
	switch {
	case in.Include:
	case in.PID != 0:
		// Whoever may not read these may not attach either, and GDB then says so.
		line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", in.PID))
		environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", in.PID))
		k.redactor.Process(strings.Split(string(line), "\x00"), strings.Split(string(environment), "\x00"))
	case in.Core != "":
		if core := readCore(in.Core); core != nil {
			k.redactor.Process(core.Startup())
		}
	}
	return k.redactor.Arguments(program, in.Arguments)
}

// readCore leaves it to GDB to say what is wrong with a file.
func readCore(path string) *crash.Core {
	file, err := session.ReadFile(path)
	if err != nil {
		return nil
	}
	core, _ := crash.ReadCore(file.Data)
	return core
}

// command notes the secrets that a command hands to the program.
func (k *debuggeeSecrets) command(line string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	words := strings.Fields(line)
	switch {
	case len(words) > 2 && words[0] == "set" && strings.HasPrefix(words[1], "env"):
		_, assignment, _ := strings.Cut(line, words[1])
		assignment = strings.TrimSpace(assignment)
		if end := strings.IndexAny(assignment, "= "); end > 0 {
			k.redactor.Variable(assignment[:end], strings.TrimLeft(assignment[end:], "= "))
		}
	case len(words) > 2 && words[0] == "set" && words[1] == "args", len(words) > 1 && startsProgram(words[0]):
		for i := range words {
			words[i] = strings.Trim(words[i], `"'`)
		}
		k.redactor.Arguments("", words)
	}
}

func (k *debuggeeSecrets) hide(text string) string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.redactor.Known(text)
}

func (k *debuggeeSecrets) hideInError(err error) error {
	e := *fault.From(err)
	e.Message = k.hide(e.Message)
	return &e
}
