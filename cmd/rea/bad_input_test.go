package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"rea/internal/base/fault"
	"rea/internal/fixture"
)

func TestABadFileNamesItsCauseAndLeavesTheTargetOpen(t *testing.T) {
	parallel(t)
	good := compile(t, fixture.GCC, shop).full
	data := fixture.Read(t, good)
	patched := func(at int, with string) string {
		return fixture.Write(t, "patched", string(data[:at])+with+string(data[at+len(with):]))
	}
	c := open(t, good)
	for _, x := range []struct {
		path  string
		code  fault.Code
		cause string
	}{
		{good + "me", fault.TargetUnavailable, "does not exist"},
		{filepath.Dir(good), fault.TargetUnavailable, "is a directory"},
		{fixture.Write(t, "empty", ""), fault.UnsupportedTarget, "empty"},
		{fixture.Write(t, "notes", "just some text\n"), fault.UnsupportedTarget, "not an ELF"},
		{fixture.Write(t, "cut", string(data[:200])), fault.Truncated, "truncated"},
		{patched(4, "\x09"), fault.UnsupportedTarget, "corrupt"},
		{patched(18, "\xf3\x00"), fault.UnsupportedTarget, "unsupported CPU"},
		{"relative/path", fault.InvalidRequest, "absolute"},
	} {
		if e := c.failure("open_binary", `{"path":%q}`, x.path); e.Code != x.code || !strings.Contains(e.Message, x.cause) || e.Remediation.Action == "" {
			t.Errorf("want %s saying %q, got %+v", x.code, x.cause, e)
		}
	}
	wantIn(t, string(c.reply("search_procedures", `{"pattern":"checkout"}`)), `"value":"checkout"`)
}

func TestAWrongArgumentIsNamedWithWhatWasMeant(t *testing.T) {
	parallel(t)
	c := open(t, compile(t, fixture.GCC, shop).full)
	for _, x := range []struct{ tool, arguments, want string }{
		{"procedure_pseudo_code", `{"procedure":"chekout"}`, "Did you mean checkout?"},
		{"procedure_pseudo_code", `{"procedure":"0x1"}`, "in no function"},
		{"procedure_pseudo_code", `{"address":"main"}`, "did you mean procedure?"},
		{"procedure_pseudo_code", `{"procedure":"main","start_line":9999}`, "is past line"},
		{"procedure_pseudo_code", `{"procedure":"main","document":"other"}`, "Choose one of program"},
		{"search_strings", `{"query":"x"}`, "did you mean pattern?"},
		{"search_strings", `{"pattern":"a(?=b)","mode":"regex"}`, "RE2"},
		{"search_bytes", `{"pattern":"?? ??"}`, "fixes no bit"},
		{"read_bytes", `{"address":4096}`, "must be of type string"},
		{"address_to_file_offset", `{"address":"0xdead0000"}`, "unmapped"},
		{"locate_feature", `{"query":"  "}`, "blank"},
	} {
		e := c.failure(x.tool, "%s", x.arguments)
		if said := e.Message + " " + e.Remediation.Action; e.Code != fault.InvalidRequest || !strings.Contains(said, x.want) {
			t.Errorf("%s %s: %s: %s", x.tool, x.arguments, e.Code, said)
		}
	}
}

func TestDamagedFilesNeverEndTheServer(t *testing.T) {
	parallel(t)
	data := fixture.Read(t, compile(t, fixture.GCC, shop).stripped)
	random := rand.New(rand.NewPCG(1, 2))
	c, path := connect(t, nil), filepath.Join(t.TempDir(), "damaged")
	for range 60 {
		damaged := slices.Clone(data)
		for range 24 {
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		}
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if text, _ := c.try("locate_feature", `{"path":%q,"query":"licence"}`, path); bytes.Contains(text, []byte(fault.ExecutionFailure)) {
			t.Errorf("%s", text)
		}
	}
}

func TestOddBytesInANameStayText(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, shop)
	path := fixture.Write(t, "odd", strings.ReplaceAll(string(fixture.Read(t, b.full)), "checkout", "a\x1b[2J\xff/z"))
	c := open(t, path)
	name := result[string](c, "address_name", `{"address":%q}`, b.address("checkout"))
	if got := result[string](c, "procedure_address", `{"procedure":%q}`, name); got != b.address("checkout") {
		t.Errorf("%q came back as %s", name, got)
	}
	out := filepath.Join(t.TempDir(), "out")
	for _, args := range [][]string{
		{"list-procedures", path}, {"list-procedures", path, "--json"}, {"find", path, "not valid"}, {"function", path, "main"},
		{"instructions", path, "main"}, {"decompile", path, name}, {"decompile-all", path, out},
	} {
		if text := rea(t, args...); strings.Contains(text, "\x1b") || !utf8.ValidString(text) {
			t.Errorf("rea %s printed raw bytes: %q", args[0], text)
		}
	}
	if files, _ := filepath.Glob(filepath.Join(out, "functions", "*_a_*2J*_z.c")); len(files) != 1 {
		t.Errorf("the function's file is %v", files)
	}
}

func TestAPathologicalFunctionGetsAnAnswerAndSparesTheRest(t *testing.T) {
	parallel(t)
	// Jumps at random among many live variables: irreducible, and dense with merges.
	const labels, variables = 3000, 64
	random := rand.New(rand.NewPCG(5, 6))
	var source strings.Builder
	source.WriteString(shop + "KEEP int tangle(void) {\n")
	for v := range variables {
		fmt.Fprintf(&source, "int v%d = sink;\n", v)
	}
	for label := range labels {
		fmt.Fprintf(&source, "l%d: v%d += v%d; if (sink) goto l%d;\n", label, random.IntN(variables), random.IntN(variables), random.IntN(labels))
	}
	source.WriteString("return v0; }\n")
	type item struct {
		Status      string   `json:"status"`
		Code        string   `json:"pseudocode"`
		Limitations []string `json:"limitations"`
	}
	batch := result[struct {
		Items []item `json:"items"`
	}](open(t, fixture.ARM64.Compile(t, source.String(), "-O0")), "batch_decompile", `{"addresses":["tangle","checkout"]}`)
	tangle, checkout := batch.Items[0], batch.Items[1]
	if tangle.Status != "ok" || !strings.Contains(tangle.Code, "tangle") || strings.Count(tangle.Code, "\n") < labels && len(tangle.Limitations) == 0 {
		t.Errorf("want all of the function, or a limitation that says why not; got %s, %d bytes, %v", tangle.Status, len(tangle.Code), tangle.Limitations)
	}
	wantIn(t, checkout.Code, "verify_licence(")
}
