package mangled

import (
	"fmt"
	"strings"
	"testing"

	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// spell writes an outline as a parameter list. A ? follows what may be absent.
func spell(o *decl.Outline) string {
	if o == nil {
		return "none"
	}
	var parts []string
	hidden := func(name string, p decl.Presence) {
		if p != decl.Never {
			parts = append(parts, name+map[decl.Presence]string{decl.Perhaps: "?"}[p])
		}
	}
	hidden("room", o.Room)
	hidden("this", o.Object)
	for range o.Leading {
		parts = append(parts, "bases?")
	}
	for _, t := range o.Params {
		if t == nil {
			parts = append(parts, "class")
		} else {
			parts = append(parts, t.String())
		}
	}
	for range o.Trailing {
		parts = append(parts, "bases?")
	}
	if o.Variadic {
		parts = append(parts, "...")
	}
	text := "(" + strings.Join(parts, ", ") + ")"
	if o.Result != nil {
		text += " " + o.Result.String()
	}
	if o.Pops {
		text += fmt.Sprintf(" pops, thiscall %v", o.ObjectInRegister)
	}
	return text
}

var (
	unix64 = Source{Model: ctype.ModelOf(8, false)}
	win64  = Source{Model: ctype.ModelOf(8, true)}
	win32  = Source{Model: ctype.ModelOf(4, true)}
)

var outlines = []struct {
	source       Source
	symbol, want string
}{
	{unix64, "_Z1fv", "(room?)"},
	{unix64, "_Z1fibPKcRdf", "(room?, int, bool, char *, void *, float)"},
	{unix64, "_ZN1A1fEm", "(room?, this?, uint64_t)"},
	{unix64, "_ZNK1A1fE1B", "(room?, this, class)"},
	{unix64, "_ZN1AC1Ei", "(this, int)"},
	{unix64, "_ZN1AD2Ev", "(this, bases?)"},
	{unix64, "_ZN1AaSERKS_", "(room?, this, void *)"},
	{unix64, "_ZThn8_N1A1fEi", "(room?, this, int)"},
	{unix64, "_ZNSt3__14stoiEPKcz", "(room?, char *, ...)"},
	{unix64, "_Z4packIJlfPcEEiDpT_", "(int64_t, float, char *) int"},
	{unix64, "_Z4packIJEEiDpT_", "() int"},
	{unix64, "_Z1fIdET_S0_", "(double) double"},
	{unix64, "_Z1fDv4_f", "none"},
	{unix64, "_Z1fii.isra.0", "none"},
	{unix64, "_ZN1A5countE", "none"},
	{unix64, "_ZN4core3fmt5write17h0123456789abcdefE", "none"},
	{unix64, "?f@@YAHH@Z", "none"},
	{win64, "?f@@YAXXZ", "() void"},
	{win64, "?f@@YANHPEBD0_N@Z", "(int, char *, char *, bool) double"},
	{win64, "?f@A@@QEBA?AVB@@V2@@Z", "(room, this, class)"},
	{win64, "?f@A@@SA?AUB@@W4E@@@Z", "(room?, int64_t)"},
	{win64, "??0A@@QEAA@AEBV0@@Z", "(this, void *, bases?)"},
	{win64, "??1A@@UEAA@XZ", "(this)"},
	{win64, "?log@@YAHPEBDZZ", "(char *, ...) int"},
	{win64, "?each@@YAXP6AHPEAD@Z0M@Z", "(void *, char *, float) void"},
	{win64, "??6?$basic_ostream@DU?$char_traits@D@std@@@std@@QEAAAEAV01@_J@Z", "(this, int64_t) void *"},
	{win64, "??$get@H$02@@YAHAEAY02H@Z", "(void *) int"},
	{win64, "?count@A@@2HA", "none"},
	{win64, "?f@@YAH0@Z", "none"},
	{win32, "?f@A@@QAEHH@Z", "(this, int) int pops, thiscall true"},
	{win32, "?f@@YGXN@Z", "(double) void pops, thiscall false"},
	{win32, "?f@@YIXH@Z", "none"},
	{win32, "_ZN1A1fEi", "none"},
}

func TestSymbolsGiveParameters(t *testing.T) {
	for _, c := range outlines {
		if got := spell(c.source.Outline(c.symbol)); got != c.want {
			t.Errorf("%s gives %s, want %s", c.symbol, got, c.want)
		}
	}
}

func FuzzOutline(f *testing.F) {
	for _, c := range outlines {
		f.Add(c.symbol)
	}
	f.Fuzz(func(t *testing.T, symbol string) {
		o := win64.Outline(symbol)
		if o == nil {
			return
		}
		for _, param := range o.Params {
			if param != nil && !param.IsScalar() {
				t.Errorf("%s has a parameter of type %s", symbol, param)
			}
		}
	})
}
