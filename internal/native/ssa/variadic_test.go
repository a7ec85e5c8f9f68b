package ssa_test

import "testing"

// void f(const char *format, ...) { va_start(list, format); vprintf(format, list); }
func TestAVaListPointsAtTheUnnamedArguments(t *testing.T) {
	code := x86(`
		8d 44 24 08       ; lea eax, [esp+8]
		50                ; push eax
		ff 74 24 08       ; push dword [esp+8]
		ff 15 00 40 40 00 ; call [0x404000]
		83 c4 08          ; add esp, 8
		c3                ; ret`)
	code = importing(code, "vprintf")
	gives(t, "resolveVariadic", code, "VaArea[0x0]")
}

func TestANamedParameterIsNotInTheVaList(t *testing.T) {
	code := x86(`
		8d 44 24 04       ; lea eax, [esp+4]
		50                ; push eax
		ff 15 00 40 40 00 ; call [0x404000]
		83 c4 04          ; add esp, 4
		c3                ; ret`)
	code = importing(code, "time")
	keeps(t, "resolveVariadic", code, "Store4(&-4, &4)")
}
