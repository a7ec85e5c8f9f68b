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
	// mostCallsDeep bounds how far an initialiser's calls are followed to see what it touches.
	mostCallsDeep = 4
)

// A startupFunction is an initialiser or a finaliser, with what it can reach.
type startupFunction struct {
	fn       program.Function
	touches  []uint64 // writable addresses
	imports  []string
	included bool
}

// findStartup lists the functions at some addresses, but for those that a compiler adds to every file.
func (u *unit) findStartup(entries []uint64) (found []*startupFunction) {
	// What Windows lists are callbacks for threads. Its initialisers are called by the C runtime's own code.
	if u.image.Format == image.PE {
		return nil
	}
	for _, entry := range entries {
		s := &startupFunction{fn: proto.Destination(u.decompiler.Program.FunctionAt(entry))}
		if !s.fn.Exists() || s.fn.Import() != nil {
			continue
		}
		u.survey(s, s.fn, map[program.Function]bool{}, mostCallsDeep)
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

func (u *unit) survey(s *startupFunction, fn program.Function, seen map[program.Function]bool, depth int) {
	if imported := fn.Import(); imported != nil {
		s.noteImport(imported)
		return
	}
	if seen[fn] || depth == 0 {
		return
	}
	seen[fn] = true
	p := u.decompiler.Program
	for _, code := range fn.Ranges() {
		for _, r := range p.ReferencesFrom(code.Start, code.End) {
			slot := u.image.RelocationAt(r.To)
			switch callee := proto.Destination(p.FunctionAt(r.To)); {
			case callee.Exists():
				u.survey(s, callee, seen, depth-1)
			case slot != nil && slot.Import >= 0:
				s.noteImport(&u.image.Imports[slot.Import])
			case u.isWritable(r.To):
				s.touches = append(s.touches, r.To)
			}
		}
	}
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

// reachStartup adds the initialisers and finalisers that the functions so far depend on. A whole program depends
// on them all. Other code does on those that touch its data, and on the first to set up the C++ streams that it uses.
func (u *unit) reachStartup() {
	var used []uint64
	isProgram, usesStreams := false, false
	for _, def := range u.functions {
		isProgram = isProgram || def.public && def.fn.Name() == "main"
		for _, s := range def.Symbols {
			switch {
			case s.Kind == csyntax.Data && s.Import != nil:
				usesStreams = usesStreams || isStream(s.Import.Name)
			case s.Kind == csyntax.Data && holdsData(u.image.SectionAt(s.Address)):
				used = append(used, u.writableFrom(s.Address)...)
			}
		}
	}
	slices.Sort(used)
	isUsed := func(address uint64) bool {
		i, _ := slices.BinarySearch(used, max(address, nearby)-nearby)
		return i < len(used) && used[i] <= address+nearby
	}
	for _, s := range slices.Concat(u.initialisers, u.finalisers) {
		startsStreams := usesStreams && slices.Contains(s.imports, "_ZNSt8ios_base4InitC1Ev")
		if isProgram || startsStreams || slices.ContainsFunc(s.touches, isUsed) {
			s.included = true
			usesStreams = usesStreams && !startsStreams
			u.reach(s.fn)
		}
	}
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
			if s.included {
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
