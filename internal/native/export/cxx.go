package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rea/internal/format/image"
	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// A unit is C++ if one of its functions catches, is noexcept, or needs an object built in place.
// Its statements stay those of C, which g++ takes under -fpermissive.

// asCXX returns the whole file, given what follows its preamble. That ends the C linkage, after its prototypes.
func (u *unit) asCXX(code string) string {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return !ctype.InIdentifier(r) }) {
		words[word] = true
	}
	var renamed strings.Builder
	for _, keyword := range cxxKeywords {
		if words[keyword] {
			fmt.Fprintf(&renamed, "#define %[1]s %[1]s_\n", keyword)
		}
	}
	// A C compiler would take minutes over the errors in a large file.
	const onlyCXX = "#ifndef __cplusplus\n#error This file is C++.\n#else\n"
	head := firstLineOfCXX + onlyCXX + preamble + u.caughtTypes()
	if u.buildsInPlace {
		head += inPlaceMacro
	}
	return head + "\nextern \"C\" {\n" + renamed.String() + code + "#endif\n"
}

// A caughtType is a class that stands for the type of some catch clauses.
type caughtType struct {
	image.CaughtType
	tag    string
	source string // the address of the original's type_info
}

var notInTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^A-Za-z0-9]+`) })

// adoptCatches gives each catch clause of a function a type that the unit can declare.
// The original's cannot be, since only its name is known. So each gets a class with no members, whose
// type_info is a copy of the original's, and which therefore catches just the same.
func (u *unit) adoptCatches(def *definition) {
	csyntax.WalkStmts(def.Body, func(s *csyntax.Stmt) {
		if s.Kind != csyntax.Try || s.Cases[0].Catch.Form != csyntax.PlainCatch {
			return
		}
		u.isCXX = true
		for _, c := range s.Cases {
			if c.Catch.TakesAll() {
				continue
			}
			if c.Catch.IsPointer {
				takeAddressOfObject(c.Body, c.Catch.Name)
			}
			c.Catch = &csyntax.Catch{Type: "image_type::" + u.standIn(c.Catch), Name: c.Catch.Name}
		}
	})
}

// takeAddressOfObject rewrites e as &e, where a clause that caught a pointer now has a reference.
// The runtime binds that reference to the pointer's value.
func takeAddressOfObject(body []*csyntax.Stmt, name string) {
	if name == "" {
		return
	}
	done := false // a clause names its object once, ahead of any clause inside it
	csyntax.WalkExprs(body, func(e *csyntax.Expr) {
		if !done && e.Kind == csyntax.Cast && e.X.Symbol != nil && e.X.Symbol.Helper == csyntax.CaughtObject {
			e.X, done = &csyntax.Expr{Kind: csyntax.Prefix, Op: "&", Type: e.Type, X: e.X}, true
		}
	})
}

func (u *unit) standIn(c *csyntax.Catch) string {
	if i := slices.IndexFunc(u.caught, func(known caughtType) bool { return known.CaughtType == c.Caught }); i >= 0 {
		return u.caught[i].tag
	}
	original := image.Relocation{Kind: image.Internal, Target: c.Caught.Address, Import: -1}
	for i := range u.image.Imports {
		if &u.image.Imports[i] == c.Caught.Import {
			original = image.Relocation{Kind: image.External, Import: int32(i)}
		}
	}
	words := strings.Trim(notInTag().ReplaceAllString(c.Type, "_"), "_0123456789")
	t := caughtType{CaughtType: c.Caught, tag: fmt.Sprintf("%s_%d", words, len(u.caught)+1), source: u.pointerText(original)}
	u.caught = append(u.caught, t)
	return t.tag
}

// caughtTypes declares the stand-ins. Each has a virtual function that is defined nowhere, so the compiler expects
// its type_info from elsewhere. Four words hold all that a catch clause's type_info is asked.
func (u *unit) caughtTypes() string {
	if len(u.caught) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("\n// Each of these catches what the original's type of that name does.\nnamespace image_type {\n")
	for _, t := range u.caught {
		fmt.Fprintf(&out, "struct %s { virtual void elsewhere(); };\n", t.tag)
		symbol := fmt.Sprintf("_ZTIN10image_type%d%sE", len(t.tag), t.tag)
		fmt.Fprintf(&out, "void *type_of_%s[4] __asm__(%q) __attribute__((weak, visibility(\"hidden\")));\n", t.tag, symbol)
	}
	return out.String() + "}\n"
}

// copyCaughtTypes fills those in before any other code runs.
func (u *unit) copyCaughtTypes() string {
	if len(u.caught) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("__attribute__((constructor(101))) static void copy_caught_types(void) {\n")
	for _, t := range u.caught {
		fmt.Fprintf(&out, "  __builtin_memcpy(image_type::type_of_%[1]s, %[2]s, sizeof image_type::type_of_%[1]s);\n", t.tag, t.source)
	}
	return out.String() + "}\n"
}

// keepRuntimeApart renames the imports that g++ declares on its own, with other types, when it compiles a catch.
func (u *unit) keepRuntimeApart() {
	rename := func(s *csyntax.Symbol) {
		if s.Import != nil && s.Name == s.Import.Name && (s.Name == "__cxa_begin_catch" || s.Name == "__cxa_end_catch") {
			s.Name += "_"
		}
	}
	for _, s := range u.imports {
		rename(s)
	}
	for _, def := range u.functions {
		for _, s := range def.Symbols {
			rename(s)
		}
	}
}

// cxxKeywords are names that C allows, and C++ does not.
var cxxKeywords = strings.Fields(`char16_t char32_t char8_t class co_await co_return co_yield concept const_cast consteval
	constinit decltype delete dynamic_cast explicit export friend mutable namespace new operator private protected
	public reinterpret_cast requires static_cast template this throw typeid typename using virtual`)
