package export

import (
	"fmt"
	"slices"
	"strings"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/program"
	"rea/internal/native/proto"
)

// The loader runs some functions before and after all others. This file brings in those that the unit depends on.

const (
	// nearby is how far apart two addresses may be in one object. Stripped data does not say where objects end.
	nearby = 4096
	// mostSurveyed bounds the functions that are followed from one initialiser to see what it touches.
	mostSurveyed = 256
	// mostUnproven bounds the functions that a file's initialisers may reach, if they are to be exported just in case.
	mostUnproven = 256
)

// A startupFunction is an initialiser or a finaliser, with what it can reach.
type startupFunction struct {
	fn       program.Function
	touches  []uint64 // writable addresses
	imports  []string
	reaches  int // functions
	included bool
	// isCallback says that it is one of Windows for threads, and needsRuntime that it cannot run in the unit.
	isCallback, needsRuntime bool
	doubtful                 bool // the unit may depend on it, though nothing shows that it does
}

// findStartup lists the functions at some addresses, but for those that a compiler adds to every file.
func (u *unit) findStartup(entries []uint64) (found []*startupFunction) {
	for _, entry := range entries {
		s := &startupFunction{fn: proto.Destination(u.decompiler.Program.FunctionAt(entry))}
		if !s.fn.Exists() || s.fn.Import() != nil {
			continue
		}
		u.survey(s)
		if len(s.touches)+len(s.imports) > 0 && !s.isCompilers() {
			found = append(found, s)
		}
	}
	return found
}

// isCompilers recognises the functions of crtbegin.o and crti.o, which the rebuilt program has of its own.
func (s *startupFunction) isCompilers() bool {
	isHook := func(name string) bool {
		return strings.HasPrefix(name, "_ITM_") || name == "__gmon_start__" || name == "__cxa_finalize"
	}
	return slices.ContainsFunc(s.imports, isHook) && len(s.imports) <= 4
}

// onlyStartsStreams recognises the initialiser that <iostream> adds to each source file.
func (s *startupFunction) onlyStartsStreams() bool {
	const ownData = 2 // the ios_base::Init object, and __dso_handle
	isOther := func(name string) bool {
		return !strings.HasPrefix(name, "_ZNSt8ios_base4Init") && name != "__cxa_atexit"
	}
	return s.startsStreams() && !slices.ContainsFunc(s.imports, isOther) && len(s.touches) <= ownData
}

func (s *startupFunction) startsStreams() bool {
	return slices.Contains(s.imports, "_ZNSt8ios_base4InitC1Ev")
}

func (u *unit) survey(s *startupFunction) {
	p := u.decompiler.Program
	reached := []program.Function{s.fn}
	for ; s.reaches < min(len(reached), mostSurveyed); s.reaches++ {
		for _, code := range reached[s.reaches].Ranges() {
			for _, r := range p.ReferencesFrom(code.Start, code.End) {
				slot := u.image.RelocationAt(r.To)
				switch callee := proto.Destination(p.FunctionAt(r.To)); {
				case callee.Exists() && callee.Import() != nil:
					s.noteImport(callee.Import())
				case callee.Exists():
					if len(reached) <= mostSurveyed && !slices.Contains(reached, callee) {
						reached = append(reached, callee)
					}
				case slot != nil && slot.Import >= 0:
					s.noteImport(&u.image.Imports[slot.Import])
				case slot != nil && u.isWritable(slot.Target): // a global that another library could replace
					s.touches = append(s.touches, slot.Target)
				case u.isWritable(r.To):
					s.touches = append(s.touches, r.To)
				}
			}
		}
	}
	slices.Sort(s.touches)
	s.touches = slices.Compact(s.touches)
}

func (s *startupFunction) noteImport(imported *image.Import) {
	if !slices.Contains(s.imports, imported.Name) {
		s.imports = append(s.imports, imported.Name)
	}
}

func (u *unit) isWritable(address uint64) bool {
	s, segment := u.image.SectionAt(address), u.image.SegmentAt(address)
	return holdsData(s) && !s.Constant && segment != nil && segment.Writable
}

// reachStartup adds the initialisers and finalisers that the functions so far may depend on. A whole program depends
// on them all. So may any code that has state, its own or a library's, and it gets them all if they are few.
// Otherwise it gets those that touch data near its own, and the first to set up the C++ streams that it uses.
func (u *unit) reachStartup() {
	needs := u.startupNeeds()
	all := slices.Concat(u.initialisers, u.finalisers)
	reached := 0
	for _, s := range all {
		if !s.onlyStartsStreams() {
			reached += s.reaches
		}
	}
	for _, s := range all {
		startsStreams := needs.streams && s.startsStreams()
		mayMatter := needs.hasState && !s.onlyStartsStreams()
		switch {
		case s.needsRuntime:
			s.doubtful = mayMatter && slices.ContainsFunc(s.touches, needs.isNear)
		case needs.all, startsStreams, mayMatter && (reached <= mostUnproven || slices.ContainsFunc(s.touches, needs.isNear)):
			s.included = true
			needs.streams = needs.streams && !startsStreams
			u.reach(s.fn)
		default:
			s.doubtful = mayMatter
		}
	}
}

// noteStartupLeftOut says so if the unit might need an initialiser that it lacks.
func (u *unit) noteStartupLeftOut() {
	const text = "The file has too many initialisers and finalisers to export them all. Those that touch no data near " +
		"the exported code's are left out; name one to export it, and call it yourself."
	for _, s := range slices.Concat(u.initialisers, u.finalisers) {
		if s.doubtful && s.needsRuntime {
			u.limitations.add(linkedRuntimeLimitation, s.fn.Name())
		} else if s.doubtful && !s.included {
			u.limitations.add(text, s.fn.Name())
		}
	}
}

// startupNeeds is what the exported functions show of their need for initialisers.
type startupNeeds struct {
	all, streams bool
	hasState     bool     // they use writable data or a library
	data         []uint64 // the writable addresses, in order
}

func (n *startupNeeds) isNear(address uint64) bool {
	i, _ := slices.BinarySearch(n.data, max(address, nearby)-nearby)
	return i < len(n.data) && n.data[i] <= address+nearby
}

func (u *unit) startupNeeds() (n startupNeeds) {
	n.all = u.isProgram()
	for _, def := range u.functions {
		for _, s := range def.Symbols {
			switch {
			case s.Import != nil:
				n.hasState = true
				n.streams = n.streams || isStream(s.Import.Name)
			case s.Kind == csyntax.Data && holdsData(u.image.SectionAt(s.Address)):
				n.data = append(n.data, u.writableFrom(s.Address)...)
			}
		}
	}
	slices.Sort(n.data)
	n.hasState = n.hasState || len(n.data) > 0
	return n
}

// writableFrom returns the writable addresses among one that the code uses, and those that are stored just after it.
func (u *unit) writableFrom(address uint64) []uint64 {
	const tableSize = 256
	all := []uint64{address}
	for _, r := range u.image.RelocationsIn(address, address+tableSize) {
		if r.Kind == image.Internal {
			all = append(all, r.Target)
		}
	}
	return slices.DeleteFunc(all, func(a uint64) bool { return !u.isWritable(a) })
}

func isStream(symbol string) bool {
	switch symbol {
	case "_ZSt3cin", "_ZSt4cout", "_ZSt4cerr", "_ZSt4clog", "_ZSt4wcin", "_ZSt5wcout", "_ZSt5wcerr", "_ZSt5wclog":
		return true
	}
	return false
}

// startup returns the functions that have the loader call those that are included, in the original's order.
func (u *unit) startup() string {
	caller := func(head, call string, functions []*startupFunction) string {
		var body strings.Builder
		for _, s := range functions {
			if s.included && s.isCallback {
				fmt.Fprintf(&body, "  "+processAttach+";\n", u.callbackConvention(), u.byEntry[s.fn.Entry()].Name)
			} else if s.included {
				fmt.Fprintf(&body, "  "+call+";\n", u.byEntry[s.fn.Entry()].Name)
			}
		}
		if body.Len() == 0 {
			return ""
		}
		return head + " {\n" + body.String() + "}\n"
	}
	return caller("__attribute__((constructor)) static void run_initialisers(int argc, char **argv, char **envp)",
		"((void (*)(int, char **, char **))%s)(argc, argv, envp)", u.initialisers) +
		caller("__attribute__((destructor)) static void run_finalisers(void)", "((void (*)(void))%s)()", u.finalisers)
}
