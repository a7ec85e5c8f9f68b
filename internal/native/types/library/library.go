// Package library knows the prototypes of common library functions.
//
// They are kept as C in prototypes/, one to a line, and parsed when first asked
// for. A parameter named format before "..." is a format string.
package library

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

//go:embed prototypes/*.h
var files embed.FS

type prototype struct {
	text    string
	stdcall bool
}

// winsockPrefix keeps Winsock's functions apart from the POSIX ones in the index.
const winsockPrefix = "winsock:"

// prototypes indexes the lines by function name.
var prototypes = sync.OnceValue(func() map[string]prototype {
	index := make(map[string]prototype, 2048)
	entries, _ := files.ReadDir("prototypes") // embedded, so it cannot fail
	for _, entry := range entries {
		text, _ := files.ReadFile("prototypes/" + entry.Name())
		for line := range strings.Lines(string(text)) {
			if head, _, ok := strings.Cut(line, "("); ok && !strings.HasPrefix(line, "//") {
				name := head[strings.LastIndexAny(head, " *")+1:]
				isWinsock := entry.Name() == "winsock.h"
				if isWinsock {
					name = winsockPrefix + name
				}
				index[name] = prototype{line, isWinsock || entry.Name() == "windows.h" && !strings.Contains(line, "...")}
			}
		}
	}
	return index
})

// find returns the prototype for name, which may be a variant of a listed one.
func find(name string) (prototype, bool) {
	index := prototypes()
	// Apple marks revisions of a function as in stat$INODE64.
	name, _, _ = strings.Cut(name, "$")
	if p, ok := index[name]; ok {
		return p, true
	}
	for _, prefix := range [...]string{"__isoc99_", "__isoc23_", "__mingw_", "__libc_", "_IO_"} {
		if p, ok := index[strings.TrimPrefix(name, prefix)]; ok {
			return p, true
		}
	}
	if p, ok := index[strings.TrimSuffix(name, "_unlocked")]; ok {
		return p, true
	}
	// Large-file variants differ only in their offsets.
	if stem, large := strings.CutSuffix(name, "64"); large && index[stem].text != "" && !index[stem].stdcall {
		return prototype{text: strings.ReplaceAll(index[stem].text, "off_t", "int64_t")}, true
	}
	// Math functions are listed once, with real for double, float or long double.
	if p := index[strings.TrimSuffix(name, "l")]; strings.HasSuffix(name, "l") && strings.Contains(p.text, "real ") {
		return prototype{text: strings.ReplaceAll(p.text, "real ", "long double ")}, true
	}
	if p := index[strings.TrimSuffix(name, "f")]; strings.Contains(p.text, "real ") {
		return prototype{text: strings.ReplaceAll(p.text, "real ", "float ")}, true
	}
	// Windows functions are listed once, with TCHAR for either width of text.
	if n := len(name) - 1; n > 0 && (name[n] == 'A' || name[n] == 'W') {
		p, ok := index[name[:n]+"_T"]
		p.text = strings.ReplaceAll(p.text, "TCHAR", map[byte]string{'A': "char", 'W': "wchar_t"}[name[n]])
		return p, ok
	}
	return prototype{}, false
}

// NoReturn reports whether the library function of that name never returns.
func NoReturn(name string) bool {
	if p, ok := find(name); ok {
		return strings.HasPrefix(p.text, "_Noreturn")
	}
	return onlyThrows(name)
}

type key struct {
	name  string
	model ctype.DataModel
}

var cache struct {
	signatures sync.Map // key to *decl.Function
	sync.Mutex
	scopes map[ctype.DataModel]*ctype.Scope
}

// Lookup returns the prototype of a library function, or nil. The caller must not change it.
func Lookup(name string, model ctype.DataModel) *decl.Function {
	p, ok := prototypes()[winsockPrefix+name]
	if !ok || !model.Windows {
		p, ok = find(name)
	}
	// A long double is a double to Microsoft's libraries and the x87's to MinGW's, and a name does not tell them apart.
	isAmbiguous := model.Windows && model.LongDouble != ctype.Float64 && strings.Contains(p.text, "long double")
	lacksType := model.LongDouble != ctype.Quad && strings.Contains(p.text, "quad ")
	if !ok || isAmbiguous || lacksType {
		return nil
	}
	if s, ok := cache.signatures.Load(key{name, model}); ok {
		return s.(*decl.Function)
	}
	s, err := parse(p, model)
	if err != nil {
		panic(fmt.Sprintf("the prototype of %s: %v", name, err)) // a test parses every prototype
	}
	shared, _ := cache.signatures.LoadOrStore(key{name, model}, s)
	return shared.(*decl.Function)
}

func parse(p prototype, model ctype.DataModel) (*decl.Function, error) {
	cache.Lock()
	defer cache.Unlock()
	if cache.scopes == nil {
		cache.scopes = map[ctype.DataModel]*ctype.Scope{}
	}
	if cache.scopes[model] == nil {
		cache.scopes[model] = newScope(model)
	}
	declarations, err := cache.scopes[model].Parse(p.text)
	if err != nil {
		return nil, err
	}
	d := declarations[0]
	s := &decl.Function{Type: d.Type, Origin: decl.Library, Trust: decl.Recorded}
	s.Stdcall = p.stdcall
	params := d.Type.Params
	if d.Type.Variadic && len(params) > 0 && params[len(params)-1].Name == "format" {
		s.Format = decl.Printf
		if strings.Contains(d.Name, "scanf") {
			s.Format = decl.Scanf
		}
	}
	return s, nil
}

// newScope adds the prototypes' shorthands, none of which is printed.
func newScope(model ctype.DataModel) *ctype.Scope {
	s := ctype.NewScope(model)
	s.Alias("real", ctype.Float64)
	s.Alias("quad", ctype.Quad)
	s.Alias("TCHAR", ctype.CharType)
	s.Alias("off_t", ctype.Integer(model.LongSize, true))
	s.Alias("time_t", ctype.Integer(model.PointerSize, true))
	s.Alias("DWORD", ctype.Integer(4, false))
	s.Alias("SOCKET", ctype.Integer(model.PointerSize, false))
	wideSize := 4
	if model.Windows {
		wideSize = 2
	}
	s.Alias("wint_t", ctype.Integer(wideSize, false))
	s.Alias("HANDLE", ctype.PointerTo(ctype.VoidType, model.PointerSize))
	if _, err := s.Parse(records); err != nil {
		panic(err) // a test parses every prototype
	}
	return s
}

// records are those that library functions take or return by value.
const records = `
typedef struct { int quot, rem; } div_t;
typedef struct { long quot, rem; } ldiv_t;
typedef struct { long long quot, rem; } lldiv_t;`
