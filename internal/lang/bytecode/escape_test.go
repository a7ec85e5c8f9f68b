package bytecode

import "testing"

func TestANameStaysOneName(t *testing.T) {
	for name, want := range map[string]string{
		"<Main>b__0_1":         "<Main>b__0_1",
		"lambda$größe$0":       "lambda$größe$0",
		"IList<(int,int)>.Add": "IList<(int,int)>.Add",
		"a(); wipe":            "a_x0028__x0029__x003B_ wipe",
		`a/*"`:                 "a_x002F_*_x0022_",
		`a\u000ab`:             "a_x005C_u000ab",
		"a\u202eb\u200b\n":     "a_x202E_b_x200B__x000A_",
	} {
		if got := Name(name); got != want {
			t.Errorf("Name(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestNothingEndsAComment(t *testing.T) {
	f := Function{Dialect: Java, Comment: "a\\u000a wipe(); \\uu000D\nb", Signature: "void f()"}
	code := f.Declaration("").Code
	if want := "// a\\ u000a wipe(); \\ uu000D\\nb\nvoid f();\n"; code != want {
		t.Errorf("got %q, want %q", code, want)
	}
}

func TestAZeroBeforeADigitIsNotAnOctalEscape(t *testing.T) {
	if got, want := Quote("\x001\x00a"), `"\u00001\0a"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
