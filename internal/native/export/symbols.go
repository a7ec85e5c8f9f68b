package export

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rea/internal/format/image"
)

// Other files bind to an ELF file's dynamic symbols. A program's libraries do too: they call its hooks,
// and share the statics of its inline functions. This file keeps those symbols.

var plainSymbol = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`) })

// The rebuilt program has its own of these, from the compiler's start-up files and the linker.
var toolchainSymbol = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(main|_start|_init|_fini|(__)?data_start|_IO_stdin_used|_fp_hw|_dl_.*|__libc_csu_.*)$`)
})

func (u *unit) isProgram() bool {
	return slices.ContainsFunc(u.functions, func(def *definition) bool { return def.public && def.fn.Name() == "main" })
}

// reachSymbols adds all that a program offers its libraries. Any other unit keeps the symbols of the functions that were asked for.
func (u *unit) reachSymbols() {
	if u.image.Format != image.ELF {
		return
	}
	keepsAll := u.isProgram()
	kept := map[string]bool{}
	for _, s := range u.image.Symbols {
		if !s.Exported || s.Resolves || !plainSymbol().MatchString(s.Name) || toolchainSymbol().MatchString(s.Name) {
			continue
		}
		if kept[s.Name] {
			continue // another version of it
		}
		fn := u.decompiler.Program.FunctionAt(s.Address)
		_, isCopied := u.image.CopyHolding(s.Address)
		switch def := u.byEntry[s.Address]; {
		case s.Kind == image.Function && fn.Exists() && fn.Import() == nil && (keepsAll || def != nil && def.public):
			u.reach(fn)
		case s.Kind == image.Object && keepsAll && !isCopied && holdsData(u.image.SectionAt(s.Address)):
			u.include(s.Address)
		default:
			continue
		}
		kept[s.Name] = true
		u.symbols = append(u.symbols, s)
	}
}

// publishSymbols makes a function public if its C name is one of its symbols.
func (u *unit) publishSymbols() {
	for _, s := range u.symbols {
		if def := u.byEntry[s.Address]; s.Kind == image.Function && def.Name == s.Name {
			def.public = true
		}
	}
}

// aliases defines the other symbols.
func (u *unit) aliases() string {
	taken := map[string]bool{}
	for _, def := range u.functions {
		taken[def.Name] = true
	}
	var out strings.Builder
	for i, s := range u.symbols {
		target := u.dataParts[s.Address]
		if s.Kind == image.Function {
			target = u.byEntry[s.Address].Name
		}
		if target != "" && !taken[s.Name] {
			fmt.Fprintf(&out, "extern __typeof__(%s) image_symbol_%d __asm__(%q) __attribute__((alias(%[1]q)));\n", target, i, s.Name)
		}
	}
	if out.Len() == 0 {
		return ""
	}
	const comment = "// The original's symbols, for other files to bind to.\n"
	if u.isCXX { // which would drop an object whose type has no name
		return comment + "extern \"C\" {\n" + out.String() + "}\n"
	}
	return comment + out.String()
}

// objectAddresses returns those of the data that keeps a symbol, in order.
func (u *unit) objectAddresses() (addresses []uint64) {
	for _, s := range u.symbols {
		if s.Kind == image.Object {
			addresses = append(addresses, s.Address)
		}
	}
	return slices.Compact(addresses)
}

// pinned returns the label of a function that an alias may name, since C++ could otherwise give it another.
func (u *unit) pinned(def *definition) string {
	if !slices.ContainsFunc(u.symbols, def.hasSymbol) {
		return ""
	}
	return fmt.Sprintf(" __asm__(%q)", def.Name)
}

func (def *definition) hasSymbol(s image.Symbol) bool {
	return s.Kind == image.Function && s.Address == def.fn.Entry()
}
