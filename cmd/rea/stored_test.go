//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"rea/internal/fixture"
)

// A machine is a state directory of its own, which stands for another person's computer.
type machine struct {
	t     *testing.T
	state string
}

func newMachine(t *testing.T) machine { return machine{t, t.TempDir()} }

// run returns the output and the warnings of a command that must succeed.
func (m machine) run(args ...string) string {
	m.t.Helper()
	command := reaCommand(m.t, args...)
	command.Env = append(command.Env, "REA_STATE_DIR="+m.state)
	output, err := command.CombinedOutput()
	if err != nil {
		m.t.Errorf("rea %q: %v\n%s", args, err, output)
	}
	return string(output)
}

func TestCommandsThatRunAtOnceLoseNothing(t *testing.T) {
	parallel(t)
	path, directory := compile(t, fixture.GCC, shop).full, t.TempDir()
	snapshot, workspace := filepath.Join(directory, "shared.json"), filepath.Join(directory, "work")
	functions := []string{"main", "checkout", "usage", "complain", "verify_licence", "computeShippingCost"}
	var running sync.WaitGroup
	for _, function := range functions {
		m := newMachine(t)
		running.Go(func() { m.run("set-comment", path, function, "about "+function, "--snapshot", snapshot) })
		running.Go(func() { m.run("read-bytes", path, function, "--workspace", workspace) })
	}
	running.Wait()
	notes := newMachine(t).run("list-annotations", path, "--snapshot", snapshot)
	for _, function := range functions {
		wantIn(t, notes, "about "+function)
	}
	saved := strings.Count(string(fixture.Read(t, snapshot)), `"operation":"set_comment"`)
	if saved != len(functions) {
		t.Errorf("the snapshot has %d of %d records", saved, len(functions))
	}
	wantIn(t, rea(t, "evidence-export", workspace, filepath.Join(t.TempDir(), "b.json"), "--json"), fmt.Sprintf(`"records":%d`, len(functions)))
	if left, _ := os.ReadDir(directory); len(left) != 2 {
		t.Errorf("the directory holds %v", left)
	}
}

func TestServersThatRestoredOneSnapshotBothAddToIt(t *testing.T) {
	parallel(t)
	path, snapshot := compile(t, fixture.GCC, shop).full, filepath.Join(t.TempDir(), "shared.json")
	newMachine(t).run("inspect", path, "--snapshot", snapshot)
	var clients []client
	for _, function := range []string{"main", "usage"} {
		fixture.Setenv(t, "REA_STATE_DIR", t.TempDir())
		c := connect(t, nil)
		c.reply("open_binary", `{"path":%q,"snapshot_path":%q}`, path, snapshot)
		c.reply("set_comment", `{"address":%q,"comment":"about %[1]s"}`, function)
		clients = append(clients, c)
	}
	for _, c := range clients {
		c.reply("close_binary", `{"snapshot_path":%q,"overwrite":true}`, snapshot)
	}
	wantIn(t, newMachine(t).run("list-annotations", path, "--snapshot", snapshot), "about main", "about usage")
}

func TestADisagreementKeepsBothSidesAndSaysSo(t *testing.T) {
	parallel(t)
	path := compile(t, fixture.GCC, shop).full
	for name, c := range map[string]struct {
		first, second []string
		theirs, mine  string
	}{
		"comment":  {[]string{"set-comment", path, "main", "long analysis"}, []string{"set-comment", path, "main", "to do"}, "long analysis", "to do"},
		"name":     {[]string{"set-address-name", path, "usage", "help_text"}, []string{"set-address-name", path, "usage", "banner"}, "help_text", "banner"},
		"type":     {[]string{"define-native-data-types", path, "struct p { int wide; };"}, []string{"define-native-data-types", path, "struct p { char narrow; };"}, "wide", "narrow"},
		"bookmark": {[]string{"set-bookmark", path, "main", "begin"}, []string{"set-bookmark", path, "main", "end"}, "begin", "end"},
	} {
		t.Run(name, func(t *testing.T) {
			snapshot := filepath.Join(t.TempDir(), "shared.json")
			first, second := newMachine(t), newMachine(t)
			first.run(append(c.first, "--snapshot", snapshot)...)
			second.run(c.second...)
			for range 2 {
				wantIn(t, second.run("inspect", path, "--snapshot", snapshot), "warning: Conflict", c.theirs, c.mine)
			}
			wantIn(t, second.run("list-annotations", path), c.mine)
			for _, m := range []machine{first, newMachine(t)} {
				seen := m.run("list-annotations", path, "--snapshot", snapshot)
				wantIn(t, seen, c.theirs)
				wantNotIn(t, seen, c.mine, "Conflict")
			}
		})
	}
}

func TestOneNameForTwoAddressesIsAConflict(t *testing.T) {
	parallel(t)
	b, snapshot := compile(t, fixture.GCC, shop), filepath.Join(t.TempDir(), "shared.json")
	newMachine(t).run("set-address-name", b.full, "usage", "helper", "--snapshot", snapshot)
	second := newMachine(t)
	second.run("set-address-name", b.full, "complain", "helper")
	wantIn(t, second.run("procedure-address", b.full, "helper", "--snapshot", snapshot), b.address("complain"), "Conflict")
	wantIn(t, newMachine(t).run("procedure-address", b.full, "helper", "--snapshot", snapshot), b.address("usage"))
}

func TestOnesOwnEditsReachTheSnapshotWithoutAConflict(t *testing.T) {
	parallel(t)
	path, snapshot, m := compile(t, fixture.GCC, shop).full, filepath.Join(t.TempDir(), "work.json"), newMachine(t)
	output := m.run("set-comment", path, "main", "first", "--snapshot", snapshot) +
		m.run("set-comment", path, "usage", "doomed", "--snapshot", snapshot) +
		m.run("define-native-data-types", path, "struct p { int before; };", "--snapshot", snapshot) +
		m.run("set-comment", path, "main", "second", "--snapshot", snapshot) +
		m.run("set-comment", path, "main", "third") +
		m.run("define-native-data-types", path, "struct p { long after; };") +
		m.run("set-comment", path, "usage", "", "--snapshot", snapshot)
	wantNotIn(t, output, "Conflict")
	seen := newMachine(t).run("list-annotations", path, "--snapshot", snapshot)
	wantIn(t, seen, "third", "after")
	wantNotIn(t, seen, "doomed", "before")

	// A machine that has lost its annotations gets them back, and takes none from the snapshot.
	lost, _ := filepath.Glob(filepath.Join(m.state, "annotations", "*.json"))
	if len(lost) != 1 || os.Remove(lost[0]) != nil {
		t.Fatalf("the annotations are in %q", lost)
	}
	for range 2 {
		wantIn(t, m.run("list-annotations", path, "--snapshot", snapshot), "third", "after")
	}
}

func TestALinkedAnnotationFileOrSnapshotIsWrittenThrough(t *testing.T) {
	parallel(t)
	path := compile(t, fixture.GCC, shop).full
	for _, link := range []string{"ln -s", "ln"} {
		m, kept := newMachine(t), t.TempDir()
		m.run("set-comment", path, "main", "first", "--snapshot", filepath.Join(m.state, "work.json"))
		fixture.Shell(t, m.state, fmt.Sprintf(`for f in annotations/*.json work.json; do mv $f %s; %s %[1]s/${f#*/} $f; done`, kept, link))
		m.run("set-comment", path, "usage", "second", "--snapshot", filepath.Join(m.state, "work.json"))
		files, _ := filepath.Glob(filepath.Join(kept, "*"))
		for _, file := range files {
			wantIn(t, string(fixture.Read(t, file)), "first", "second")
		}
		if len(files) != 2 {
			t.Errorf("%s: %q", link, files)
		}
	}
}

func TestReadingAWorkspaceWritesNothing(t *testing.T) {
	parallel(t)
	path, workspace := compile(t, fixture.GCC, shop).full, filepath.Join(t.TempDir(), "work")
	bundle := filepath.Join(t.TempDir(), "bundle.json")
	view := `{"source":{"kind":"retained-evidence","evidence_id":"ev_0"},"view":{"kind":"summary"}}`
	for _, command := range [][]string{{"list-unknowns"}, {"reset-investigation"}, {"export-evidence-bundle", bundle}, {"inspect-analysis-view", view}, {"decompile", path, "nonesuch"}} {
		e := execute(t, "", append(command, "--workspace", workspace)...)
		if _, err := os.Stat(workspace); e.status == 0 || err == nil {
			t.Fatalf("%s gave status %d, or made the workspace", command[0], e.status)
		}
	}
	for _, pattern := range []string{"coupon", "basket"} {
		rea(t, "search", path, pattern, "--workspace", workspace)
	}
	fixture.Shell(t, workspace, "truncate -s -30 journal.jsonl; rm lock")
	journal := filepath.Join(workspace, "journal.jsonl")
	damaged := fixture.Read(t, journal)
	e := execute(t, "", "evidence-export", workspace, bundle, "--json")
	wantIn(t, e.stdout, `"records":1`, "were left out")
	wantIn(t, e.stderr+execute(t, "", "list-unknowns", "--workspace", workspace).stderr, "warning: The last")
	if left, _ := os.ReadDir(workspace); len(left) != 1 || !bytes.Equal(fixture.Read(t, journal), damaged) {
		t.Errorf("reading changed the workspace, which holds %v", left)
	}
	c := connect(t, nil, "--workspace", workspace)
	wantIn(t, string(c.reply("binary_session", `{}`)), "set aside in", `"evidence_records":1`)
	wantIn(t, rea(t, "list-unknowns", "--workspace", workspace, "--json"), `"total":0`)
}

func TestAPipeInPlaceOfStoredWorkIsRefused(t *testing.T) {
	parallel(t)
	path, m := compile(t, fixture.GCC, shop).full, newMachine(t)
	m.run("set-comment", path, "main", "first")
	fixture.Shell(t, m.state, `mkfifo journal.jsonl snapshot.json; f=$(ls annotations/*.json); rm $f; mkfifo $f`, "mkfifo")
	wantIn(t, execute(t, "", "list-unknowns", "--workspace", m.state).stderr, "not a regular file")
	wantIn(t, execute(t, "", "inspect", path, "--workspace", m.state).stderr, "not a regular file")
	wantIn(t, execute(t, "", "inspect", path, "--snapshot", filepath.Join(m.state, "snapshot.json")).stderr, "pipe")
	fixture.Setenv(t, "REA_STATE_DIR", m.state)
	wantIn(t, execute(t, "", "decompile", path, "main").stderr, "not a regular file")
}

func TestOnAFullDiskTheReplySaysWhatWasStored(t *testing.T) {
	parallel(t)
	path, shell := compile(t, fixture.GCC, shop).full, fixture.Need(t, "sh")
	// A limit on the size of files, here 512 bytes, fails a write as a full disk does.
	limited := func(args ...string) *exec.Cmd {
		return fixture.Command(t, shell, append([]string{"-c", `ulimit -f 1; exec "$0" "$@"`, binary}, args...)...)
	}
	c := attach(t, nil, &mcp.CommandTransport{Command: limited("mcp", "--workspace", t.TempDir())})
	stored := c.record("set_comment", `{"path":%q,"address":"main","comment":"short"}`, path)
	wantIn(t, strings.Join(stored.Limitations, "\n"), "took effect, but its record could not be retained")
	_ = c.failure("set_comment", `{"address":"usage","comment":%q}`, strings.Repeat("long ", 200))
	output, err := limited("set-comment", path, "checkout", "brief", "--snapshot", filepath.Join(t.TempDir(), "s.json")).CombinedOutput()
	if err == nil {
		t.Error("a snapshot that was not written is no success")
	}
	wantIn(t, string(output), "set_comment took effect, but", "was not written")
	notes := rea(t, "list-annotations", path)
	wantIn(t, notes, "short", "brief")
	wantNotIn(t, notes, "long")
}

func TestASharedSnapshotSurvivesWhateverTheSessionDidMeanwhile(t *testing.T) {
	parallel(t)
	path, other := compile(t, fixture.GCC, shop).full, speaker(t, "another greeting")
	for name, meanwhile := range map[string]func(c client, state, snapshot string){
		"another target became current": func(c client, _, _ string) { c.greetingOf(other) },
		"the target was opened again": func(c client, _, _ string) {
			c.reply("open_binary", `{"path":%q}`, other)
			c.reply("open_binary", `{"path":%q}`, path)
		},
		"the annotations were moved away": func(_ client, state, _ string) { fixture.Shell(t, state, "rm annotations/*.json") },
		"only another target is left": func(c client, _, snapshot string) {
			c.reply("open_binary", `{"path":%q}`, other)
			wantIn(t, c.failure("close_binary", `{"snapshot_path":%q,"overwrite":true}`, snapshot).Message, "the snapshot is of")
			c.reply("open_binary", `{"path":%q}`, path)
		},
	} {
		t.Run(name, func(t *testing.T) {
			snapshot, colleague, state := filepath.Join(t.TempDir(), "shared.json"), newMachine(t), t.TempDir()
			colleague.run("set-comment", path, "main", "before", "--snapshot", snapshot)
			fixture.Setenv(t, "REA_STATE_DIR", state)
			c := connect(t, nil)
			c.reply("open_binary", `{"path":%q,"snapshot_path":%q}`, path, snapshot)
			colleague.run("set-comment", path, "usage", "during", "--snapshot", snapshot)
			meanwhile(c, state, snapshot)
			c.reply("close_binary", `{"snapshot_path":%q,"overwrite":true}`, snapshot)
			wantIn(t, newMachine(t).run("list-annotations", path, "--snapshot", snapshot), "before", "during")
		})
	}
}

func TestAPipedSnapshotHoldsTheRecordsOfTheCallsBeforeIt(t *testing.T) {
	parallel(t)
	replies := piped(t, [][2]string{
		{"open_binary", fmt.Sprintf(`{"path":%q}`, compile(t, fixture.GCC, shop).full)},
		{"procedure_pseudo_code", `{"procedure":"main"}`},
		{"list_strings", `{}`},
		{"close_binary", fmt.Sprintf(`{"snapshot_path":%q}`, filepath.Join(t.TempDir(), "s.json"))},
	})
	wantIn(t, replies[3], `"evidence_records":2`)
}
