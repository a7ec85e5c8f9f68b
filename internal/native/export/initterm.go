package export

import (
	"slices"

	"rea/internal/format/image"
	"rea/internal/native/program"
)

// No table of a Windows file lists its initialisers. The C runtime's start-up code gives _initterm the two ends of
// a list, which the linker has gathered from the sections .CRT$XC*. The loader only runs callbacks for threads.

const linkedRuntimeLimitation = "The file's C runtime is linked in, and is not set up. So its initialisers are not run."

// findWindowsStartup returns the callbacks for threads that the loader runs, and then the initialisers.
func (u *unit) findWindowsStartup(loaded []*startupFunction) []*startupFunction {
	callbacks := slices.DeleteFunc(loaded, (*startupFunction).isMinGWs)
	for _, s := range callbacks {
		s.isCallback = true
	}
	found := u.findStartup(u.listedInitialisers())
	if len(found) > 0 && found[0].preparesRuntime() {
		found = found[1:]
	}
	all := append(callbacks, found...)
	importsRuntime := slices.ContainsFunc(u.image.Imports, func(i image.Import) bool { return i.Name == "_initterm" })
	for _, s := range all {
		s.needsRuntime = !importsRuntime
	}
	return all
}

// isMinGWs recognises the callbacks with which MinGW's runtime keeps the destructors of thread-locals.
func (s *startupFunction) isMinGWs() bool {
	const mostReached = 4
	return s.reaches <= mostReached && slices.Contains(s.imports, "InitializeCriticalSection") &&
		slices.Contains(s.imports, "TlsGetValue")
}

// preparesRuntime recognises the first initialiser of a program, which the rebuilt one has of its own.
func (s *startupFunction) preparesRuntime() bool {
	const mostReached = 8
	isItsImport := func(name string) bool {
		return name == "_set_new_mode" || name == "__getmainargs" || name == "__wgetmainargs"
	}
	return s.reaches <= mostReached && slices.ContainsFunc(s.imports, isItsImport)
}

// listedInitialisers returns the functions of the first list that has a null at each end, both of which one call is given.
// The runtime's other lists have that form too, and follow this one.
func (u *unit) listedInitialisers() []uint64 {
	p, word := u.decompiler.Program, uint64(u.image.PointerSize)
	for _, s := range u.image.Sections {
		if s.Code {
			continue
		}
		for _, first := range p.ReferencesTo(s.Start, s.End) {
			if first.Kind != program.TakesAddr || first.To%word != 0 {
				continue
			}
			if entries, isList := u.listAt(first); isList {
				return entries
			}
		}
	}
	return nil
}

func (u *unit) listAt(first program.Reference) (entries []uint64, isList bool) {
	const nearBytes, longestList = 16, 1 << 20
	p, word := u.decompiler.Program, uint64(u.image.PointerSize)
	isNull := func(address uint64) bool {
		value, inFile := u.image.Pointer(address)
		return inFile && value == 0 && u.image.RelocationAt(address) == nil
	}
	if !isNull(first.To) {
		return nil, false
	}
	near := p.ReferencesFrom(first.From-nearBytes, first.From+nearBytes)
	last := slices.IndexFunc(near, func(r program.Reference) bool {
		return r.Kind == program.TakesAddr && r.To > first.To && r.To-first.To < longestList && isNull(r.To)
	})
	if last < 0 {
		return nil, false
	}
	for at := first.To; at < near[last].To; at += word {
		if entry, _ := u.image.Pointer(at); p.FunctionAt(entry).Exists() {
			entries = append(entries, entry)
		} else if !isNull(at) {
			return nil, false
		}
	}
	return entries, entries != nil || near[last].To == first.To+word
}

// registerAtExit stands for _register_onexit_function. A library keeps what it gives atexit in a table
// of its own, which only its entry point would set up and run.
const registerAtExit = `int atexit(void (*)(void));
static int %s(void *table, void (*function)(void)) { return atexit(function); }
`

// processAttach calls a callback for threads as the loader does when it has mapped the file.
const processAttach = "((void (%s*)(void *, uint32_t, void *))%s)(NULL, 1, NULL)"

func (u *unit) callbackConvention() string {
	if u.decompiler.Program.Platform.C.CalleesMayPop {
		return "__attribute__((stdcall)) "
	}
	return ""
}
