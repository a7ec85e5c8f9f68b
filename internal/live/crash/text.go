package crash

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A Mention is a frame as some program printed it. Any part may be missing.
type Mention struct {
	Address *uint64 // in the process
	Module  string
	Symbol  string
	// Offset is from Symbol if there is one, else from the module's start.
	Offset *uint64
	// Base is where some part of the module was mapped.
	Base    *uint64
	Returns bool // as in Frame
}

// A Report is what a pasted crash says.
type Report struct {
	Signal       string
	FaultAddress *uint64
	Frames       []Mention
}

const hexadecimal = `(?:0x)?[0-9a-fA-F]+`

// The ways of printing a frame, the most telling first: the kernel's log, glibc's backtrace,
// the sanitizers, Android's tombstones, systemd-coredump, GDB, Windows, and a bare address.
var forms = sync.OnceValue(func() (compiled []*regexp.Regexp) {
	for _, form := range []string{
		`\bip[ :](?P<address>H) sp[ :].* in (?P<module>[^\[]+)\[(?:(?P<offset>H),)?(?P<base>H)\+`,
		`(?P<module>[^\s(]+)\((?P<symbol>[^+()]*)\+(?P<offset>H)\) ?\[(?P<address>H)\]`,
		`#\d+ +(?P<address>H) .*\((?P<module>[^()+]+?) ?\+ ?(?P<offset>H)\)`,
		`#\d+ +pc (?P<offset>H) +(?P<module>\S+)`,
		`#\d+ +(?P<address>0x[0-9a-f]+) in (?P<symbol>[^\s(]+)(?:.* from (?P<module>\S+))?`,
		`^#\d+ +(?P<symbol>[A-Za-z_][^\s(]*) \(`,
		`(?P<module>[\w.-]+\.(?i:exe|dll|so[.\d]*)) ?\+ ?(?P<offset>0x[0-9a-fA-F]+)`,
		`^(?P<symbol>[A-Za-z_][\w:.]*) ?\+ ?(?P<offset>0x[0-9a-fA-F]+)$`,
		`^(?:#\d+ +|\S*\[|(?i:pc|rip|eip)[ =:]+)?(?P<address>0x[0-9a-fA-F]+|[0-9a-fA-F]{4,16})\b\]?(?: in \?\? \(\))?$`,
	} {
		compiled = append(compiled, regexp.MustCompile(strings.ReplaceAll(form, "H", hexadecimal)))
	}
	return compiled
})

var (
	signalName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\bSIG(?:SEGV|BUS|ILL|FPE|ABRT|TRAP|SYS)\b|\bSEGV\b|(?i:segfault|segmentation fault)`)
	})
	faultAddress = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:segfault at|fault addr|on (?:unknown )?address) (` + hexadecimal + `)\b`)
	})
)

func parseHex(text string) *uint64 {
	value, err := strconv.ParseUint(strings.TrimPrefix(text, "0x"), 16, 64)
	if err != nil {
		return nil
	}
	return &value
}

// ReadReport finds the frames in pasted text, and passes over the other lines.
func ReadReport(text string) (r Report) {
	if r.Signal = signalName().FindString(text); r.Signal != "" && !strings.HasPrefix(r.Signal, "SIG") {
		r.Signal = "SIGSEGV"
	}
	if found := faultAddress().FindStringSubmatch(text); found != nil {
		r.FaultAddress = parseHex(found[1])
	}
	for line := range strings.Lines(text) {
		for _, form := range forms() {
			found := form.FindStringSubmatch(strings.TrimSpace(line))
			if found == nil || len(r.Frames) == maxFrames {
				continue
			}
			part := func(name string) string {
				if i := form.SubexpIndex(name); i > 0 {
					return found[i]
				}
				return ""
			}
			m := Mention{parseHex(part("address")), part("module"), strings.TrimPrefix(part("symbol"), "??"), parseHex(part("offset")), parseHex(part("base")), len(r.Frames) > 0}
			r.Frames = append(r.Frames, m)
			break
		}
	}
	return r
}
