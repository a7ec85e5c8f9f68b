package main

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rea/internal/base/fault"
	"rea/internal/fixture"
)

func TestShortCommandsPrintTextForPeople(t *testing.T) {
	parallel(t)
	path := compile(t, fixture.GCC, shop).full
	for want, args := range map[string][]string{
		"elf, x86_64":            {"inspect", path},
		"libc.so":                {"analyze", path},
		"called by    main":      {"function", path, "checkout"},
		"verify_licence":         {"instructions", path, "--procedure", "checkout"},
		"out of stock":           {"search", path, "STOCK"},
		"call  checkout+":        {"xrefs", path, "complain"},
		"through the table at 0": {"trace", path, "declined"},
		"7f 45 4c 46":            {"read-bytes", path, "file-offset:0", "0x10"},
	} {
		wantIn(t, rea(t, args...), want)
	}
}

func TestDecompilePrintsPlainCode(t *testing.T) {
	parallel(t)
	path := compile(t, fixture.GCC, shop).full
	code := rea(t, "decompile", path, "checkout")
	if code != result[string](open(t, path), "procedure_pseudo_code", `{"procedure":"checkout"}`) {
		t.Errorf("the command adds to the code:\n%s", code)
	}
	if regexp.MustCompile(`(?m)^\s*(/\* )?(0x[0-9a-f]+|\d+\s)`).MatchString(code) {
		t.Errorf("lines carry addresses or numbers:\n%s", code)
	}
	coloured := rea(t, "decompile", path, "checkout", "--color=always")
	if plain := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, ""); plain == coloured || plain != code {
		t.Errorf("colour is missing or changes the text:\n%s", coloured)
	}
}

func TestASuggestedCommandRunsAsPrinted(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, shop)
	path := fixture.Write(t, "it's $a shop", string(fixture.Read(t, b.full)))
	_, next, _ := strings.Cut(rea(t, "find", path, "licence", "--limit=1"), "More: rea ")
	output, err := fixture.Command(t, fixture.Need(t, "sh"), "-c", `"$0" `+next, binary).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", next, err, output)
	}
	wantIn(t, string(output), "2. usage")
}

func TestAFailureExitsWithOneAndSaysWhatToDo(t *testing.T) {
	parallel(t)
	path := compile(t, fixture.GCC, shop).full
	for want, args := range map[string][]string{
		"Did you mean checkout?": {"decompile", path, "chekout"},
		"PROCEDURE is missing":   {"decompile", path},
		"one operand too many":   {"find", path, "two", "words"},
		"unknown flag":           {"find", "--nope"},
		"Did you mean this? fin": {"fnid"},
		"must be at least 1000":  {"find", path, "x", "--max-tokens=5"},
	} {
		if e := execute(t, "", args...); e.status != 1 || e.stdout != "" || !strings.Contains(e.stderr, want) {
			t.Errorf("rea %q: %+v", args, e)
		}
		if e := decode[fault.Error](t, []byte(execute(t, "", append(args, "--json")...).stdout)); e.Code != fault.InvalidRequest {
			t.Errorf("rea %q --json: %+v", args, e)
		}
	}
}

func TestASavedRecordIsPagedUnlessItWasChanged(t *testing.T) {
	parallel(t)
	saved := rea(t, "list-strings", compile(t, fixture.GCC, shop).full, "--json")
	view := func(record string) exit {
		path := fixture.Write(t, "record.json", record)
		return execute(t, `{"source":{"kind":"evidence-file","path":"`+path+`"},"view":{"kind":"native-inventory"}}`, "inspect-analysis-view", "-", "--json")
	}
	wantIn(t, view(saved).stdout, "out of stock", `"exhausted":true`)
	wantIn(t, view(strings.Replace(saved, "out of stock", "all in stock", 1)).stdout, string(fault.EvidenceMismatch))
}

func readTree(t *testing.T, directory string) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(directory, "functions", "*.c"))
	files := map[string]string{}
	for _, path := range append(paths, filepath.Join(directory, "decompile-index.json")) {
		files[filepath.Base(path)] = string(fixture.Read(t, path))
	}
	return files
}

func TestDecompileAllResumesToTheSameBytesOnAnyNumberOfCores(t *testing.T) {
	parallel(t)
	b := compile(t, fixture.GCC, shop)
	whole, resumed := filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "out")
	fixture.Setenv(t, "GOMAXPROCS", "4")
	rea(t, "decompile-all", b.full, whole)
	fixture.Setenv(t, "GOMAXPROCS", "1")
	wantIn(t, rea(t, "decompile-all", b.full, resumed, "--limit=3"), "remain")

	// Leave what a kill would: a file cut short, and half a line in the journal.
	written, _ := filepath.Glob(filepath.Join(resumed, "functions", "*.c"))
	if len(written) != 3 {
		t.Fatalf("a limit of 3 wrote %v", written)
	}
	journal := filepath.Join(resumed, "decompile-journal.jsonl")
	for path, size := range map[string]int{written[0]: 3, journal: len(fixture.Read(t, journal)) - 20} {
		if err := os.Truncate(path, int64(size)); err != nil {
			t.Fatal(err)
		}
	}
	wantIn(t, execute(t, "", "decompile-all", b.full, resumed).stderr, "not empty")
	wantIn(t, execute(t, "", "decompile-all", b.stripped, resumed, "--resume").stderr, "not written for this target")
	wantIn(t, rea(t, "decompile-all", b.full, resumed, "--resume", "--json"), `"skipped":1`, `"remaining":0`, `"failed":0`)
	if got, want := readTree(t, resumed), readTree(t, whole); len(want) < 7 || !maps.Equal(got, want) {
		t.Errorf("the resumed tree has %d files and differs from the whole one, which has %d", len(got), len(want))
	}
}

func TestMachineFormatsCarryResultsAndErrors(t *testing.T) {
	parallel(t)
	path := compile(t, fixture.GCC, shop).full
	wantIn(t, rea(t, "search", path, "declined", "--format", "toon", "--filter-output", "normalized_result.value"), "normalized_result[1]{value}:\n  card was declined\n")
	wantIn(t, rea(t, "search", path, "declined", "--format", "jsonl"), `"value":"card was declined"}`+"\n"+`{"$rea":"jsonl/v1"`)
	for want, args := range map[string][]string{
		"code: invalid_request\n":     {"decompile", path, "nonesuch", "--format", "yaml", "--filter-output", "evidence_id"},
		`"type":"error","ok":false`:   {"decompile", "--nonesuch", "--format=jsonl"},
		"the reply has no nonesuch":   {"inspect", path, "--filter-output", "nonesuch"},
		`there is no format "sonnet"`: {"inspect", path, "--format", "sonnet"},
	} {
		if e := execute(t, "", args...); e.status != 1 || !strings.Contains(e.stdout+e.stderr, want) {
			t.Errorf("%q: %+v", args, e)
		}
	}
}

func TestSetupChangesNothingWithoutConsent(t *testing.T) {
	parallel(t)
	home := t.TempDir()
	run := func(status int, want string, args ...string) {
		t.Helper()
		command := reaCommand(t, append(args, "--json")...)
		command.Env = []string{"HOME=" + home}
		if output, _ := command.Output(); command.ProcessState.ExitCode() != status || !strings.Contains(string(output), want) {
			t.Errorf("%q: %v: %s", args, command.ProcessState, output)
		}
	}
	run(1, "no MCP client was found", "setup")
	run(0, `"status":"planned"`, "setup", "--client", "codex", "--dry-run")
	run(1, `"status":"needs_confirmation"`, "setup", "--client", "codex")
	run(1, "not a family", "setup", "--client", "codex", "--tool-families", "nonesuch", "--yes")
	if left, _ := os.ReadDir(home); len(left) > 0 {
		t.Errorf("it wrote %v", left)
	}
	run(0, `"action":"create"`, "setup", "--client", "codex", "--yes")
	run(0, `"name":"codex","state":"aligned"`, "doctor")
	run(1, `"name":"target","state":"invalid"`, "doctor", "--target", home)
	run(0, `"action":"remove"`, "uninstall", "-y")
	run(0, `"name":"codex","state":"missing"`, "doctor")
	run(0, `"id":"builtin"`, "providers")
	run(0, `"session":["binary_session"`, "capabilities")
	run(0, "bash completion", "completions", "bash")
}

func TestAnArgumentOfTheWrongTypeIsNotRepeatedWhereItMayBeASecret(t *testing.T) {
	parallel(t)
	const secret = "Zq8made7up"
	c := connect(t, nil)
	complaints := c.failure("capture_process_scenario", `{"executable":"sh","environment":["TOKEN=%s"],"arguments":"--password %[1]s"}`, secret).Message +
		execute(t, "", "capture-process", "--environment", "TOKEN="+secret, "sh").stderr +
		execute(t, "", "capture-process", "--environment", `{"TOKEN":"`+secret, "sh").stderr
	wantIn(t, complaints, "environment must be of type object, not an array", "--environment: neither", "--environment: invalid JSON")
	wantNotIn(t, complaints, secret)
}
