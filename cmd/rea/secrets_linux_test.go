package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/evidence"
	"rea/internal/fixture"
	"rea/internal/live/process"
)

func TestACapturedRunShowsNoSecret(t *testing.T) {
	parallel(t)
	fixture.Setenv(t, "DEPLOY_TOKEN", "SECRET-inherited-4")
	fixture.Setenv(t, "REA_MCP_TOKEN", "SECRET-server-9")
	w, work := watch(t), t.TempDir()
	given := `,"environment":{"DB_PASSWORD":"SECRET two/words","LANG":"C","SERVICE":"redis://:SECRET7url@cache/0"}`
	run := func(text, more string) string {
		return w.ask("capture_process_scenario", "%s", script(text, given+more))
	}

	wantIn(t, run(`env | sort | grep -E '^(DEPLOY|DB_|LANG=|SERVICE|REA_MCP_TOKEN)' | tr '\n' ' '`, ""),
		`DB_PASSWORD=[redacted:1] DEPLOY_TOKEN=[redacted:3] LANG=C SERVICE=redis://:[redacted:2]@cache/0 "`, `"LANG":"C"`)
	for _, text := range []string{
		`printf %.4s "$DEPLOY_TOKEN"; sleep 0.05; echo "${DEPLOY_TOKEN#????}"`,
		`printf '%075d%s\n' 0 "$DEPLOY_TOKEN"`,
		`echo "$DEPLOY_TOKEN" | grep --color=always inh`,
		`printf '%050d:%s' 0 "$DB_PASSWORD" | base64; printf %s "$DB_PASSWORD" | od -An -tx1 | tr -d ' '`,
		`printf '\033[1;7H%s\033[1;1H%.6s' "${DB_PASSWORD#??????}" "$DB_PASSWORD" | tr -d S; sh -c 'sleep 0.05' "$DB_PASSWORD"`,
	} {
		run(text, "")
	}
	wantIn(t, run(`echo "0123456789$DEPLOY_TOKEN"`, `,"limits":{"output_bytes":17}`), `"0123456789[redacted:`)
	wantIn(t, run(`printf 'Passphrase: '; read x; echo "<$x>"`, `,"events":[{"type":"input","after_output":": ","data":"SECRET typed\r"}]`), `<[redacted:`)
	files := run(`printf %s "$DB_PASSWORD" >a; touch "$DEPLOY_TOKEN"; ln -s "$DEPLOY_TOKEN" c; printf plain >d`,
		fmt.Sprintf(`,"working_directory":%q,"filesystem_observation_paths":["."]`, work))
	wantIn(t, files, evidence.SHA256([]byte("plain")))
	if strings.Contains(files, evidence.SHA256([]byte("SECRET two/words"))) {
		t.Error("the digest of a file gives its password away")
	}
	const arguments = `{"executable":"echo","arguments":["--api-key","SECRET-a","--password=SECRET b","https://u:SECRET3c@a.example/","--id","7f3a9c2e"]%s}`
	wantIn(t, w.ask("capture_process_scenario", arguments, ""), "--api-key [redacted:1] --password=[redacted:2] https://u:[redacted:3]@a.example/ --id 7f3a9c2e")
	w.ask("capture_process_scenario", arguments, `,"dry_run":true`)
	w.ask("capture_process_scenario", arguments, `,"detail":"summary"`)
	wantIn(t, w.ask("capture_process_scenario", `{"executable":"curl --token SECRET-77"}`), "not found")
	wantIn(t, w.ask("capture_process_scenario", `{"executable":"sh","environment":{"A=SECRET":""}}`), "cannot be set")
	w.finish()

	shown := rea(t, "capture-process", "--include-secrets", "--", "sh", "-c", `echo "$DEPLOY_TOKEN, ${REA_MCP_TOKEN-unset}"`)
	wantIn(t, shown, "SECRET-inherited-4, unset")
}

func TestAProgramsOwnStringsAreNotHiddenInItsOutput(t *testing.T) {
	parallel(t)
	const source = `#include <stdio.h>
		int main(void) { printf("usage: a --password <password>\nbad token: expired\npassword=op3n-s3same\ntoken=%s%d\n", "made", 4711 * 4711); }`
	output := rea(t, "capture-process", "--", fixture.GCC.Compile(t, source))
	wantIn(t, output, "--password <password>", "bad token: expired", "password=op3n-s3same", "token=[redacted:1]")
}

func TestRunsAreComparedByTheirHiddenValues(t *testing.T) {
	parallel(t)
	directory := t.TempDir()
	record := func(name, word string, flags ...string) string {
		path := filepath.Join(directory, name)
		events := fmt.Sprintf(`{"type":"input","data":"%s\r","sensitive":true}`, word)
		rea(t, append(append([]string{"capture-process", "--evidence_output", path, "--events", events}, flags...), "--", "/bin/sh", "-c", `read x; echo "got $x"`)...)
		return path
	}
	first, same, other := record("first", "walrus"), record("same", "walrus", "--include-secrets"), record("other", "badger")
	fixture.Setenv(t, "REA_STATE_DIR", t.TempDir())
	elsewhere := record("elsewhere", "walrus")
	oldWalrus, _ := filepath.Abs("testdata/secrets/unsealed-walrus.json")
	oldBadger, _ := filepath.Abs("testdata/secrets/unsealed-badger.json")
	c := connect(t, nil)
	for pair, want := range map[[2]string]string{
		{first, same}: process.Unchanged, {first, other}: process.Changed, {first, elsewhere}: process.Unknown,
		{oldWalrus, oldBadger}: process.Unknown, {oldWalrus, first}: process.Unknown,
	} {
		got := result[process.Comparison](c, "compare_process_captures", `{"left":{"kind":"evidence-file","path":%q},"right":{"kind":"evidence-file","path":%q}}`, pair[0], pair[1])
		if got.Status != want || got.Terminal != want || got.Interaction != want {
			t.Errorf("%q: %+v, want %s", pair, got, want)
		}
	}
	key, err := os.ReadFile(filepath.Join(fixture.Getenv(t, "REA_STATE_DIR"), "sealing.key"))
	if err != nil || strings.Contains(string(fixture.Read(t, elsewhere)), string(key)) {
		t.Errorf("the key is missing, or is in the record: %v", err)
	}
}

func TestDebuggersAndCrashesShowNoSecret(t *testing.T) {
	parallel(t)
	program := fixture.GCC.Compile(t, `#include <stdlib.h>
		const char *own = "password=op3n-s3same";
		int main(int argc, char **argv) { return *(volatile int *)(long)argc; }`)
	fixture.Setenv(t, "ONLY_IN_CORE_TOKEN", "SECRET-core-51")
	core, _ := dump(t, program, "--token", "SECRET-argument-"+strings.Repeat("7a", 40))
	sleeper := exec.Command("sleep", "60")
	sleeper.Env = []string{"API_KEY=SECRET-attached-8"}
	if err := sleeper.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = sleeper.Process.Kill()
		_ = sleeper.Wait()
	})
	fixture.Setenv(t, "ONLY_IN_CORE_TOKEN", "")
	fixture.Setenv(t, "DEPLOY_TOKEN", "SECRET-inherited-4")
	fixture.Setenv(t, "REA_MCP_TOKEN", "SECRET-server-9")
	w := watch(t)
	const environment = `"print *(char **)environ@4", "x/400s *(char **)environ"`
	session := func(arguments string, args ...any) string {
		defer w.ask("close_gdb_session", "{}")
		return w.ask("start_gdb_session", arguments, args...)
	}
	wantIn(t, session(`{"path":%q,"arguments":["--password","SECRET one"],"commands":["set environment A_KEY = SECRET-set-22","show environment A_KEY",
		"show environment DEPLOY_TOKEN","show environment REA_MCP_TOKEN","show args","continue","print (char *)own"]}`, program),
		"A_KEY = [redacted:", "DEPLOY_TOKEN = [redacted:", "not defined", "password=op3n-s3same")
	wantIn(t, session(`{"path":%q,"core":%q,"commands":[%s]}`, program, core, environment), "[redacted:")
	w.ask("inspect_recorded_crash", `{"core":%q}`, core)
	w.ask("inspect_recorded_crash", `{"executable":%q,"text":%q}`, program, `#0  0x0000555555555139 in main (password=0x7ffe10 "SECRET text") at a.c:3`)
	// Where processes may not be traced, the reply is GDB's refusal.
	if reply := session(`{"pid":%d,"commands":["print **(char ***)&environ"]}`, sleeper.Process.Pid); !strings.Contains(reply, "ptrace") {
		wantIn(t, reply, "API_KEY=[redacted:1]")
	}
	w.finish()
	wantIn(t, rea(t, "debug-with-gdb", program, "show environment DEPLOY_TOKEN", "--include-secrets"), "SECRET-inherited-4")
}
