package export

import (
	"fmt"
	"slices"
	"strings"

	"rea/internal/native/csyntax"
	"rea/internal/native/types/ctype"
)

// A function that may pass on arguments which it does not name gets a parameter for each place where one may be.
// more_args is then a macro that lists them. It is padded to one length, so that one more macro can list their types.
// What finds no register goes on the stack, where the next argument would be, and is ignored if there is none.

// These are how many words of the stack are passed on, where arguments start in registers and where they do not.
const stackWordsAfterRegisters, stackWordsAlone = 6, 16

// furtherSupport is what such functions need besides. A compiler takes the stack parameters for the function's own,
// and would overwrite them for a tail call, although the caller may have passed fewer.
const furtherSupport = `#ifdef __clang__
#define KEEPS_ITS_STACK __attribute__((disable_tail_calls))
#else
#define KEEPS_ITS_STACK __attribute__((optimize("wrapv", "no-strict-aliasing", "no-optimize-sibling-calls")))
#endif
`

// opaqueHelper hides which function a call reaches, so that the compiler places its arguments as the call's type says.
const opaqueHelper = "static inline void *opaque_(void *volatile function) { return function; }\n"

// furtherLengths returns how many words and floats more_args lists.
func (u *unit) furtherLengths() (words, floats int) {
	conv := u.decompiler.Program.Platform.C
	switch {
	case conv.StackOnly():
		return stackWordsAlone, 0
	case conv.Positional:
		return len(conv.IntArgs) + stackWordsAfterRegisters, 0
	}
	return len(conv.IntArgs) + stackWordsAfterRegisters, len(conv.FloatArgs)
}

// addFurtherParams gives each function the parameters that it passes on unnamed, and returns what the unit needs for them.
func (u *unit) addFurtherParams() string {
	var support strings.Builder
	if slices.ContainsFunc(u.functions, func(def *definition) bool { return len(def.passedOn()) > 0 }) {
		words, floats := u.furtherLengths()
		types := slices.Concat(slices.Repeat([]string{"intptr_t"}, words), slices.Repeat([]string{"double"}, floats))
		fmt.Fprintf(&support, "#define %s %s\n%s", ctype.MoreParameters, strings.Join(types, ", "), furtherSupport)
	}
	for _, def := range u.functions {
		u.extend(def)
	}
	for _, def := range u.functions {
		if slices.ContainsFunc(def.Symbols, func(s *csyntax.Symbol) bool { return s.GivenMore }) {
			return support.String() + opaqueHelper
		}
	}
	return support.String()
}

func (def *definition) passedOn() (all []*csyntax.PassedOn) {
	for _, s := range def.Symbols {
		if s.PassedOn != nil {
			all = append(all, s.PassedOn)
		}
	}
	return all
}

// wordsOf returns the words that a name stands for, as many as its macro has room for.
func (u *unit) wordsOf(p *csyntax.PassedOn) []int {
	words := slices.Clone(p.Words)
	length, _ := u.furtherLengths()
	for next := p.FirstOnStack; p.Stack && len(words) < length; next++ {
		words = append(words, next)
	}
	return words
}

func (u *unit) extend(def *definition) {
	lastWord, lastFloat := -1, -1
	for _, p := range def.passedOn() {
		lastWord = slices.Max(append(u.wordsOf(p), lastWord))
		lastFloat = slices.Max(append(slices.Clone(p.Floats), lastFloat))
	}
	registers := len(u.decompiler.Program.Platform.C.IntArgs)
	word := &ctype.Type{Kind: ctype.Int, Size: u.image.PointerSize, Signed: true, Name: "intptr_t"}
	for i := def.Unnamed.Register; i <= lastWord; i++ {
		if i < registers || i >= def.Unnamed.Stack {
			def.Params = append(def.Params, &csyntax.Var{Name: wordName(i), Type: word})
		}
	}
	for i := def.Unnamed.Float; i <= lastFloat; i++ {
		def.Params = append(def.Params, &csyntax.Var{Name: floatName(i), Type: ctype.Float64})
	}
	def.takesStack = lastWord >= registers
}

func wordName(i int) string  { return fmt.Sprintf("word%d_", i+1) }
func floatName(i int) string { return fmt.Sprintf("float%d_", i+1) }

// furtherView returns the body of the macro for a name such as more_args.
func (u *unit) furtherView(p *csyntax.PassedOn) string {
	words, floats := u.furtherLengths()
	list := slices.Concat(slices.Repeat([]string{"(intptr_t)0"}, words), slices.Repeat([]string{"0.0"}, floats))
	for at, i := range u.wordsOf(p) {
		list[at] = wordName(i)
	}
	for at, i := range p.Floats {
		list[words+at] = floatName(i)
	}
	return " " + strings.Join(list, ", ")
}
