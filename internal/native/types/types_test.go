package types_test

import (
	"fmt"
	"slices"
	"testing"

	"rea/internal/format/image"
	"rea/internal/native/nativetest"
	"rea/internal/native/program"
	"rea/internal/native/types"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// linked returns a program whose first function has the given symbols.
func linked(t *testing.T, libraries []string, names ...string) *program.Program {
	t.Helper()
	img := nativetest.Image(t, nativetest.One(image.X8664, "c3 ; ret"))
	img.Libraries = libraries
	symbol := img.Symbols[0]
	img.Symbols = nil
	for _, symbol.Name = range names {
		img.Symbols = append(img.Symbols, symbol)
	}
	p, err := program.Analyze(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func answers(s decl.Source) (all []string) {
	trusts := map[decl.Trust]string{decl.Stated: "stated", decl.Recorded: "recorded", decl.Customary: "customary", decl.Presumed: "presumed"}
	for _, f := range s.Functions(nativetest.CodeAt) {
		all = append(all, fmt.Sprintf("%s, %s: %s", f.Origin, trusts[f.Trust], f.Type))
	}
	return slices.Compact(all)
}

func TestALibraryNameCountsOnlyWhereTheLibraryMayBe(t *testing.T) {
	const fopen = "FILE *(char *path, char *mode)"
	shared := []string{"libc.so.6"}
	for name, c := range map[string]struct {
		program *program.Program
		want    []string
	}{
		"a static program":                {linked(t, nil, "fopen"), []string{"library, presumed: " + fopen}},
		"beside a reserved alias":         {linked(t, nil, "_IO_new_fopen", "fopen"), []string{"library, recorded: " + fopen}},
		"a program that imports its libc": {linked(t, shared, "fopen"), nil},
		"a name that no library has":      {linked(t, nil, "open_the_door"), nil},
	} {
		if got := answers(types.Of(c.program)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestTheUserComesFirstAndEachAnswerNamesItsSource(t *testing.T) {
	own := &ctype.Type{Kind: ctype.Func, Elem: ctype.VoidType}
	sources := types.Of(linked(t, nil, "main")).Under(func(address uint64) *ctype.Type {
		return map[uint64]*ctype.Type{nativetest.CodeAt: own, nativetest.VariablesAt: ctype.Float64}[address]
	})
	want := []string{
		"user, stated: void (void)", "start-up code, customary: int (void)", "start-up code, customary: int (int argc, char **argv)",
		"start-up code, customary: int (int argc, char **argv, char **envp)",
	}
	if got := answers(sources); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if g := sources.Global(nativetest.VariablesAt); g.Origin != decl.User || g.Type != ctype.Float64 || sources.Global(nativetest.CodeAt) != nil {
		t.Errorf("got %+v", g)
	}
	if sources.Import("strlen").Origin != decl.Library || sources.Import("unheard_of") != nil {
		t.Error("imports come from the library's table, and from nowhere else")
	}
}
