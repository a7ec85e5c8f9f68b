package bridge

import (
	"context"
	"encoding/binary"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rea/internal/analysis"
	"rea/internal/lang/dotnet"
)

// An addon has "hash" at 0x10, and functions at 0x100, 0x200 and 0x300.
type addon struct {
	analysis.Program // what is not asked for is nil
	word             int
	bytes            []byte
	references       []analysis.Reference
}

func (a addon) Header() analysis.Header { return analysis.Header{WordSize: a.word} }

func (a addon) Segments(context.Context) ([]analysis.Region, error) {
	return []analysis.Region{{Stored: uint64(len(a.bytes))}}, nil
}

func (a addon) Read(_ context.Context, at analysis.Address, length int) ([]byte, error) {
	return a.bytes[at:][:length], nil
}

func (a addon) Procedures(context.Context) ([]analysis.Procedure, error) {
	return []analysis.Procedure{{Entry: 0x100}, {Entry: 0x200}, {Entry: 0x300, Name: "addon::Hash(napi_env)"}}, nil
}

func (a addon) Containing(_ context.Context, at analysis.Address) (*analysis.Procedure, error) {
	if at < 0x100 || at >= 0x400 {
		return nil, nil
	}
	return &analysis.Procedure{Entry: at &^ 0xff}, nil
}

func (a addon) ReferencesTo(_ context.Context, to analysis.Range) ([]analysis.Reference, error) {
	return slices.DeleteFunc(slices.Clone(a.references), func(r analysis.Reference) bool { return !to.Contains(r.To) }), nil
}

func (a addon) ReferencesFrom(context.Context, analysis.Range) ([]analysis.Reference, error) {
	return a.references, nil
}

func TestAnExportOfAnAddonIsTiedToItsFunction(t *testing.T) {
	const descriptor = 0x40
	inTable := []analysis.Reference{{From: descriptor, To: 0x10, Kind: analysis.Points}}
	inCall := []analysis.Reference{
		{From: 0x310, To: 0x200, Kind: analysis.TakesAddress},
		{From: 0x340, To: 0x10, Kind: analysis.TakesAddress},
		{From: 0x348, To: 0x100, Kind: analysis.TakesAddress},
	}
	for _, c := range []struct {
		name       string
		word       int
		references []analysis.Reference
		want       analysis.Address
	}{
		{"a descriptor", 8, inTable, 0x200},
		{"a descriptor of 32 bits", 4, inTable, 0x200},
		{"the nearest function in a call", 8, inCall, 0x100},
		{"its name", 8, nil, 0x300},
	} {
		a := addon{word: c.word, bytes: make([]byte, 0x80), references: c.references}
		copy(a.bytes[0x10:], "hash")
		binary.LittleEndian.PutUint32(a.bytes[descriptor+2*c.word:], 0x200)
		program := analysis.Bind(a)
		got, err := AddonExport(t.Context(), &program, a.bytes, "hash")
		if err != nil || got == nil || got.Entry != c.want {
			t.Errorf("%s: %+v, %v; want %s", c.name, got, err, c.want)
		}
	}
}

func TestAPInvokeIsLookedForOnlyAroundItsAssembly(t *testing.T) {
	var asked []string
	beside := Beside(filepath.FromSlash("/app/bin/a.dll"), func(path string) (analysis.Input, error) {
		asked = append(asked, filepath.ToSlash(path))
		if filepath.Base(path) == "libbroken.so" {
			return analysis.Input{Path: path, Data: []byte("text")}, nil
		}
		return analysis.Input{}, fs.ErrNotExist
	})
	if _, why := beside.Find(dotnet.Import{Library: "../../etc/z"}); why != "../../etc/z is not shipped beside the assembly." {
		t.Errorf("a missing library: %s", why)
	}
	if !slices.Contains(asked, "/app/bin/runtimes/linux-x64/native/libz.so") {
		t.Errorf("it looked only in %q", asked)
	}
	for _, path := range asked {
		if !strings.HasPrefix(path, "/app/bin/") {
			t.Errorf("it looked in %s", path)
		}
	}
	if _, why := beside.Find(dotnet.Import{Library: "broken"}); !strings.HasPrefix(why, "libbroken.so cannot be read") {
		t.Errorf("a damaged library: %s", why)
	}
}

func TestAPInvokeIsVerifiedByNames(t *testing.T) {
	const exactSpelling, unicode = 1, 4
	exports := &Symbols{Library: "libz.so.1", AllExports: true}
	exports.Add("_crc@8", "0x10")
	exports.Add("openW", "0x20")
	for _, c := range []struct {
		declared        dotnet.Import
		status, address string
	}{
		{dotnet.Import{Library: "z.dll", Name: "crc"}, Verified, "0x10"},
		{dotnet.Import{Library: "z", Name: "open", Flags: unicode}, Verified, "0x20"},
		{dotnet.Import{Library: "z", Name: "open", Flags: unicode | exactSpelling}, Contradicted, ""},
		{dotnet.Import{Library: "other", Name: "crc"}, Inferred, "0x10"},
		{dotnet.Import{Library: "z", Name: "#7"}, Unresolved, ""},
	} {
		if got := Verify(c.declared, []*Symbols{exports}); got.Status != c.status || got.Address != c.address {
			t.Errorf("%+v: %+v, want %s at %q", c.declared, got, c.status, c.address)
		}
	}
}
