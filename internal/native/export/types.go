package export

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// standardName matches the typedefs of the headers that the file includes.
var standardName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(__.*|size_t|ptrdiff_t|wchar_t|va_list|bool|u?int(_fast|_least)?(8|16|32|64|ptr|max)_t)$`)
})

// A typeWriter defines the tags and typedefs behind a set of types, each before its uses.
type typeWriter struct {
	model                ctype.DataModel
	forward, definitions strings.Builder
	declared, defined    map[string]bool
	pending              []*ctype.Type
}

// need makes t usable: in full, or only as something to point to.
func (w *typeWriter) need(t *ctype.Type, complete bool) {
	switch {
	case t == nil:
	case t.IsRecord():
		w.record(t, complete)
	case t.Kind == ctype.Int && t.Size == 16 && t.Name == "":
		if !w.declared[t.String()] {
			w.declared[t.String()] = true
			fmt.Fprintf(&w.forward, "typedef %s __int128 %s;\n", map[bool]string{true: "signed", false: "unsigned"}[t.Signed], t)
		}
	case t.Name != "":
		plain := *t
		plain.Name = ""
		w.need(&plain, complete)
		if !w.declared[t.Name] && (!standardName().MatchString(t.Name) || strings.HasPrefix(t.Name, "__")) {
			w.declared[t.Name] = true
			// The C library's own typedefs may already be defined, with another spelling.
			if strings.HasPrefix(t.Name, "__") {
				fmt.Fprintf(&w.definitions, "#define %[1]s %[1]s_\n", t.Name)
			}
			fmt.Fprintf(&w.definitions, "typedef %s;\n", plain.Declare(t.Name))
		}
	default:
		w.need(t.Elem, t.Kind == ctype.Array)
		for _, p := range t.Params {
			w.need(p.Type, false)
		}
	}
}

func (w *typeWriter) record(t *ctype.Type, complete bool) {
	name := t.String()
	if !w.declared[name] {
		w.declared[name], w.pending = true, append(w.pending, t)
		w.forward.WriteString(name + ";\n")
	}
	if !complete || w.defined[name] || t.Size == 0 {
		return
	}
	w.defined[name] = true
	for _, f := range t.Fields {
		w.need(f.Type, true)
	}
	var p csyntax.Printer
	p.Record(t, w.model)
	w.definitions.WriteString(p.String())
}

func (u *unit) typeDefinitions() string {
	w := &typeWriter{model: u.model, declared: map[string]bool{}, defined: map[string]bool{}}
	for _, s := range u.imports {
		w.need(u.libraryType(s), false)
	}
	for _, def := range u.functions {
		w.need(def.Type(), false)
		csyntax.WalkExprs(def.Body, func(e *csyntax.Expr) { w.need(e.Type, false) })
		csyntax.WalkStmts(def.Body, func(s *csyntax.Stmt) {
			for _, v := range s.Vars {
				w.need(v.Type, false)
			}
		})
	}
	for ; len(w.pending) > 0; w.pending = w.pending[1:] {
		w.record(w.pending[0], true)
	}
	return w.forward.String() + w.definitions.String()
}

// libraryType returns the known type of an imported function, or nil.
func (u *unit) libraryType(s *csyntax.Symbol) *ctype.Type {
	if sig := u.prototypes.Import(s.Import.Name).Declared; sig != nil && s.Kind == csyntax.Code {
		return sig.Type
	}
	return nil
}

func (u *unit) importDeclarations() string {
	var out strings.Builder
	for _, s := range u.imports {
		if s.Import.Name == "_register_onexit_function" && s.Kind != csyntax.Data {
			fmt.Fprintf(&out, registerAtExit, s.Name)
			continue
		}
		if s.Import.Weak {
			out.WriteString("__attribute__((weak)) ")
		}
		sig := u.prototypes.Import(s.Import.Name).Declared
		switch {
		case s.Import.Kind == image.ThreadLocal:
			fmt.Fprintf(&out, "extern __thread char %s[]", s.Name)
		case s.Kind == csyntax.Data:
			fmt.Fprintf(&out, "extern char %s[]", s.Name)
		case sig == nil:
			fmt.Fprintf(&out, "void %s(void)", s.Name)
		case sig.Stdcall && u.decompiler.Program.Platform.C.CalleesMayPop:
			out.WriteString("__attribute__((stdcall)) " + sig.Type.Declare(s.Name))
		default:
			out.WriteString(sig.Type.Declare(s.Name))
		}
		out.WriteString(u.assemblerLabel(s) + ";\n")
	}
	if strings.Contains(out.String(), " SYMBOL(") {
		return symbolMacro + out.String()
	}
	return out.String()
}
