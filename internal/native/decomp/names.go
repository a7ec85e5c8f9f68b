package decomp

import (
	"fmt"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"rea/internal/format/image"
	"rea/internal/native/program"
	"rea/internal/native/types/ctype"
)

// maxIdentifier keeps a demangled template from filling the screen.
const maxIdentifier = 96

// spellOut keeps what punctuation says in a C++ name, and drops the standard libraries' inline namespaces.
var spellOut = strings.NewReplacer(
	"::__cxx11::", "::",
	"::__1::", "::",
	"::~", "::destroy_",
	"operator<<", "operator_shl",
	"operator>>", "operator_shr",
	"operator==", "operator_eq",
	"operator!=", "operator_ne",
	"operator[]", "operator_index",
	"operator()", "operator_call",
	"operator=", "operator_assign",
)

// Identifier makes any name a C identifier. Letters of every script stay.
func Identifier(name string) string {
	var s strings.Builder
	gap, length := false, 0
	for _, r := range spellOut.Replace(name) {
		if !ctype.InIdentifier(r) {
			gap = true
			continue
		}
		if gap && length > 0 {
			s.WriteByte('_')
			length++
		}
		s.WriteRune(r)
		gap = false
		length++
		if length >= maxIdentifier {
			break
		}
	}
	return ctype.Usable(s.String())
}

// ImportName returns the name by which pseudocode knows an import. No other import, function or object has it.
func (d *Decompiler) ImportName(symbol string) string {
	d.identifiers()
	if name := d.importNames[symbol]; name != "" {
		return name
	}
	return symbolIdentifier(symbol)
}

// nameImports numbers the imports whose identifiers are taken. Those that are spelled as in the file choose first.
func (d *Decompiler) nameImports() {
	d.importNames = map[string]string{}
	taken := map[string]int{}
	for _, imported := range d.Program.Image.Imports {
		if Identifier(imported.Name) == imported.Name && !strings.HasPrefix(imported.Name, "_Z") {
			taken[imported.Name] = 1
		}
	}
	for _, imported := range d.Program.Image.Imports {
		stem := symbolIdentifier(imported.Name)
		if stem == imported.Name || d.importNames[imported.Name] != "" {
			continue
		}
		name := stem
		for taken[name] > 0 || d.names[name] > 0 {
			taken[stem]++
			name = fmt.Sprintf("%s_%d", stem, taken[stem])
		}
		d.importNames[imported.Name] = name
		taken[name] = 1
	}
}

// symbolIdentifier returns the C name of a symbol as the linker spells it.
func symbolIdentifier(symbol string) string {
	if plain, err := demangle.ToString(symbol, demangle.NoParams, demangle.NoTemplateParams); err == nil {
		// Overloads share a plain name, so a few digits of the mangled one tell them apart.
		var hash uint32
		for _, c := range []byte(symbol) {
			hash = hash*31 + uint32(c)
		}
		return fmt.Sprintf("%s_%03x", Identifier(plain), hash&0xfff)
	}
	// glibc's headers turn sscanf into __isoc99_sscanf.
	return Identifier(strings.TrimPrefix(strings.TrimPrefix(symbol, "__isoc99_"), "__isoc23_"))
}

// identifiers counts how many of the program's functions and objects have each C name.
func (d *Decompiler) identifiers() map[string]int {
	d.namesOnce.Do(func() {
		d.names = map[string]int{}
		for _, fn := range d.Program.Functions() {
			if !borrowsName(fn) && fn.Symbol() != "" || fn.Name() == "main" {
				d.names[Identifier(fn.Name())]++
			}
		}
		var last *image.Symbol
		for i, s := range d.Program.Image.Symbols {
			if s.Kind == image.Object && (last == nil || last.Address != s.Address) {
				last = &d.Program.Image.Symbols[i]
				d.names[Identifier(d.Program.DataName(s.Address))]++
			}
		}
		d.nameImports()
	})
	return d.names
}

func (d *Decompiler) defines(name string) bool { return d.identifiers()[name] > 0 }

// unique returns a name as an identifier, with the address added if others have it too, as static functions may.
func (d *Decompiler) unique(name string, address uint64) string {
	identifier := Identifier(name)
	if d.identifiers()[identifier] > 1 {
		return fmt.Sprintf("%s_%x", identifier, address)
	}
	return identifier
}

// givenName returns the C name of what the user has named.
// Names such as a.b and a-b give one identifier, so the address tells them apart.
func (d *Decompiler) givenName(notes Annotations, address uint64) string {
	given := notes.Name(address)
	name := Identifier(given)
	if name != given && (d.defines(name) || notes.Bearers(name) > 1) {
		return fmt.Sprintf("%s_%x", name, address)
	}
	return name
}

// FunctionName returns the C name of fn.
func (d *Decompiler) FunctionName(fn program.Function, notes Annotations) string {
	switch {
	case notes != nil && notes.Name(fn.Entry()) != "":
		return d.givenName(notes, fn.Entry())
	case borrowsName(fn):
		return fmt.Sprintf("%s_%x", Identifier(fn.Name()), fn.Entry())
	}
	return d.unique(fn.Name(), fn.Entry())
}

// borrowsName reports whether fn is a stub that is named after what it jumps to.
func borrowsName(fn program.Function) bool {
	isNamedThunk := fn.Thunk().Exists() && !fn.Exported() && fn.Name() == fn.Thunk().Name()
	return fn.Import() != nil || isNamedThunk
}
