package crash

import (
	"bytes"
	"slices"
	"strings"
)

// Startup returns the arguments and the environment that the process began with, if the core has them.
//
// The kernel puts them at the top of the stack as strings, followed by the program's path. Nothing there
// separates the two lists, so the environment is taken to be the last strings that have the form NAME=value.
func (c *Core) Startup() (arguments, environment []string) {
	const longest = 8 << 20 // the kernel's limit is below this
	at := slices.IndexFunc(c.segments, func(s segment) bool { return c.pathAddress-s.start < uint64(len(s.data)) })
	if at < 0 || c.pathAddress == 0 {
		return nil, nil
	}
	end := int(c.pathAddress - c.segments[at].start)
	stack := bytes.TrimSuffix(c.segments[at].data[max(end-longest, 0):end], []byte{0})
	// An argument may be empty, so it takes several zeros to show the padding below the first.
	padding := bytes.LastIndex(stack, make([]byte, 4))
	all := strings.Split(string(bytes.TrimLeft(stack[padding+1:], "\x00")), "\x00")
	first := len(all)
	for first > 1 && strings.Contains(all[first-1], "=") && !strings.HasPrefix(all[first-1], "-") {
		first--
	}
	return all[:first], all[first:]
}
