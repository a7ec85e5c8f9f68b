package export

import (
	"fmt"

	"rea/internal/native/csyntax"
)

// unseenArguments is how many more bytes a thunk hands on after a record, since the code does not show where that ends.
const unseenArguments = 512

// entryThunk returns the assembly that stands in for a public function whose callers say where its result goes, when the
// size of that result is unknown. The C then takes the address as a plain parameter, which is not where those callers put it.
// label is what gives the C function another symbol. Both are "" for any other function.
func (u *unit) entryThunk(def *definition) (label, assembly string) {
	hidden := def.HiddenResult
	if !def.public || hidden == nil || def.ResultRoom != nil {
		return "", ""
	}
	platform := u.decompiler.Program.Platform
	symbol := platform.SymbolPrefix + def.Name
	body := symbol + ".body"
	stackSize := hidden.StackSize
	if n := len(def.Params); n > 0 && def.Params[n-1].Type.IsRecord() {
		stackSize += unseenArguments
	}
	code := platform.C.ResultThunk(body, hidden.IntegersBefore, stackSize)
	if code == "" || def.Variadic {
		u.limitations.add("Its callers pass the address of its result where C cannot take it, so it only works when called from the exported code.", def.Name)
		return "", ""
	}
	text := fmt.Sprintf(".text\n.p2align 4\n.globl %[1]s\n%[1]s:\n%[2]s", symbol, code)
	return fmt.Sprintf(" __asm__(%s) __attribute__((used))", csyntax.Quote(body)), fmt.Sprintf("__asm__(%s);\n", csyntax.Quote(text))
}
