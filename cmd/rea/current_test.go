package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/base/fault"
	"rea/internal/fixture"
	"rea/internal/tools"
)

// speaker builds a program whose function speak prints text.
func speaker(t *testing.T, text string) string {
	return fixture.GCC.Compile(t, fmt.Sprintf(`int puts(const char *); int speak(void) { return puts(%q); } int main(void) { return speak(); }`, text))
}

// twoSpeakers returns a directory, and an archive of it, that hold the programs a and b.
func twoSpeakers(t *testing.T) (directory, archive string) {
	directory, archive = t.TempDir(), filepath.Join(t.TempDir(), "app.tar")
	fixture.Shell(t, directory, fmt.Sprintf("cp %s a; cp %s b; tar cf %s a b", speaker(t, "apple greeting"), speaker(t, "banana greeting"), archive), "tar")
	return directory, archive
}

func (c client) greeting() string {
	c.t.Helper()
	return string(c.record("search_strings", `{"pattern":"greeting"}`).Result)
}

func (c client) greetingOf(path string) string {
	c.t.Helper()
	return string(c.record("search_strings", `{"path":%q,"pattern":"greeting"}`, path).Result)
}

func TestAfterASearchTheBestHitsFileIsCurrent(t *testing.T) {
	parallel(t)
	first := speaker(t, "first greeting")
	directory, archive := twoSpeakers(t)
	for _, container := range []string{archive, directory} {
		c := connect(t, nil)
		c.reply("locate_feature", `{"path":%q,"query":"first greeting"}`, first)
		c.reply("locate_feature", `{"path":%q,"query":"banana greeting"}`, container)
		wantIn(t, c.greeting(), "banana")
		wantIn(t, string(c.reply("binary_session", `{}`)), `"document":"b"`)
		wantIn(t, c.record("inspect_binary_layout", `{}`).Subject.LocalPath, "/b")
		wantIn(t, string(c.reply("list_artifact", `{}`)), `"total":2`)
		c.reply("search_code", `{"path":%q,"pattern":"apple"}`, container)
		wantIn(t, c.greeting(), "apple")
		c.reply("locate_feature", `{"document":%q,"query":"first"}`, first)
		wantIn(t, c.greeting(), "first")

		c.reply("locate_feature", `{"path":%q,"query":"zzyzx"}`, container)
		wantIn(t, c.failure("search_strings", `{"pattern":"greeting"}`).Message, "is a container")
	}
}

func TestAnOpenContainerIsNeverMistakenForAnEarlierProgram(t *testing.T) {
	parallel(t)
	_, archive := twoSpeakers(t)
	c := open(t, speaker(t, "first greeting"))
	c.reply("open_binary", `{"path":%q,"keep_open":true}`, archive)
	wantIn(t, c.failure("search_strings", `{"pattern":"greeting"}`).Message, "is a container")
	// Each search is of the whole container, though the one before it chose a file.
	for _, fruit := range []string{"banana", "apple"} {
		c.reply("locate_feature", `{"query":%q}`, fruit)
		wantIn(t, c.greeting(), fruit)
	}
	wantIn(t, string(c.reply("list_artifact", `{}`)), "app.tar", `"total":2`)
}

// piped sends calls without waiting for their replies, and returns those in the same order.
func piped(t *testing.T, calls [][2]string) []string {
	script := initialize + "\n"
	for i, call := range calls {
		script += fmt.Sprintf(`{"jsonrpc":"2.0","id":"c%d","method":"tools/call","params":{"name":%q,"arguments":%s}}`+"\n", i, call[0], call[1])
	}
	replies := make([]string, len(calls))
	for line := range strings.Lines(execute(t, script, "mcp").stdout) {
		var i int
		if _, err := fmt.Sscanf(fmt.Sprint(decode[map[string]any](t, []byte(line))["id"]), "c%d", &i); err == nil {
			replies[i] = line
		}
	}
	return replies
}

func TestPipedCallsWaitForTheSearchThatChoosesTheirTarget(t *testing.T) {
	parallel(t)
	first := speaker(t, "first greeting")
	_, archive := twoSpeakers(t)
	replies := piped(t, [][2]string{
		{"open_binary", fmt.Sprintf(`{"path":%q}`, first)},
		{"inspect_binary_layout", `{"detail":"complete"}`},
		{"locate_feature", fmt.Sprintf(`{"path":%q,"query":"banana"}`, archive)},
		{"search_strings", `{"pattern":"greeting"}`},
		{"locate_feature", `{"query":"apple"}`},
		{"search_strings", `{"pattern":"greeting","document":"a"}`},
	})
	wantIn(t, replies[1], first)
	wantIn(t, replies[3], "banana greeting")
	wantIn(t, replies[5], "apple greeting")
}

func TestEveryToolThatReadsATargetTakesItsPath(t *testing.T) {
	parallel(t)
	for _, declared := range tools.Catalog(version).Tools {
		if declared.Needs != 0 && declared.Input().Member("path") == nil {
			t.Errorf("%s takes no path", declared.Name)
		}
	}
	directory, archive := twoSpeakers(t)
	c := connect(t, nil)
	byPath := c.record("procedure_pseudo_code", `{"path":%q,"procedure":"speak"}`, archive+"!/b")
	wantIn(t, string(byPath.Result)+c.greeting(), `puts(\"banana`, `"value":"banana`)
	if byOpening := open(t, directory+"/b").record("procedure_pseudo_code", `{"procedure":"speak"}`); byOpening.ID != byPath.ID {
		t.Error("the same question has two records")
	}
	wantIn(t, c.failure("list_strings", `{"path":%q}`, archive).Message, "is a container")
	wantIn(t, c.failure("list_strings", `{"path":%q,"document":"b"}`, archive).Message, "both name a target")
	wantIn(t, c.greeting(), "banana")

	raw := fixture.Write(t, "triple.bin", "\x8d\x04\x7f\xc3")
	c.reply("open_binary", `{"path":%q,"format":"raw-binary","architecture":"x86_64","entry_point":"0x0"}`, raw)
	wantIn(t, result[string](c, "procedure_pseudo_code", `{"path":%q,"procedure":"0x0"}`, raw), "* 3")
}

func TestARebuiltFileGivesItsNewCodeOrANotice(t *testing.T) {
	parallel(t)
	older, newer := speaker(t, "older greeting"), speaker(t, "newer greeting")
	for name, rebuild := range map[string]string{
		"in place":               "cat NEW >p; tar cf x p",
		"by a rename":            "cp NEW q; mv q p; tar cf y p; mv y x",
		"with its size and time": "cp -p p p0; cp -p x x0; cat NEW >p; tar cf x p; touch -r p0 p; touch -r x0 x",
	} {
		for _, member := range []string{"p", "x!/p"} {
			directory := t.TempDir()
			fixture.Shell(t, directory, "cp "+older+" p; tar cf x p", "tar")
			path := directory + "/" + member
			c := open(t, path)
			before := c.record("procedure_pseudo_code", `{"procedure":"speak"}`)
			fixture.Shell(t, directory, "touch p x")
			if again := c.record("procedure_pseudo_code", `{"procedure":"speak"}`); again.ID != before.ID {
				t.Errorf("%s: a new time alone gave %q", member, again.Limitations)
			}
			fixture.Shell(t, directory, strings.ReplaceAll(rebuild, "NEW", newer))
			for _, call := range [][2]string{{"procedure_pseudo_code", `{"procedure":"speak"}`}, {"locate_feature", `{"query":"greeting"}`}, {"binary_session", `{}`}, {"analyze_function", `{"procedure":"speak"}`}} {
				if reply := c.reply(call[0], "%s", call[1]); !strings.Contains(string(reply), "has changed on disk") {
					t.Errorf("%s, rebuilt %s: %s gave no notice", member, name, call[0])
				}
			}
			after := c.record("procedure_pseudo_code", `{"path":%q,"procedure":"speak"}`, path)
			wantIn(t, string(after.Result), "newer")
			wantNotIn(t, strings.Join(after.Limitations, ""), "changed")
		}
	}
}

func TestAMemberOfASearchedContainerIsReadAsItIsNow(t *testing.T) {
	parallel(t)
	directory, archive := twoSpeakers(t)
	c := connect(t, nil)
	c.reply("locate_feature", `{"path":%q,"query":"banana"}`, archive)
	fixture.Shell(t, directory, "cp a b; tar cf "+archive+" a b")
	wantIn(t, c.greetingOf(archive+"!/b"), "apple")
}

func TestAnEvictedTargetComesBackAsItWas(t *testing.T) {
	parallel(t)
	program, directory := fixture.Read(t, speaker(t, "some greeting")), t.TempDir()
	c := connect(t, nil)
	var paths []string
	var first string
	for i := range 12 {
		paths = append(paths, filepath.Join(directory, fmt.Sprint("p", i)))
		if err := os.WriteFile(paths[i], append(program, byte(i)), 0o600); err != nil {
			t.Fatal(err)
		}
		if i == 2 {
			c.reply("open_binary", `{"path":%q,"keep_open":true}`, paths[i])
		}
		c.reply("goto_address", `{"path":%q,"address":"speak"}`, paths[i])
		if i == 0 {
			first = c.record("procedure_pseudo_code", `{"procedure":"speak"}`).ID
		}
	}
	fixture.Shell(t, directory, "rm p1 p2")
	if again := c.record("procedure_pseudo_code", `{"document":"p0","procedure":"speak"}`); again.ID != first {
		t.Error("the answer changed")
	}
	wantIn(t, result[string](c, "current_procedure", `{"document":"p0"}`), "speak")
	if e := c.failure("list_strings", `{"document":"p1"}`); e.Code != fault.ArtifactChanged {
		t.Errorf("an evicted target that is gone gave %+v", e)
	}
	wantIn(t, string(c.reply("list_strings", `{"document":"p2"}`)), "some greeting", "has changed on disk")
}

func TestReloadingTheViewerShowsARebuiltFile(t *testing.T) {
	parallel(t)
	directory, newer := t.TempDir(), speaker(t, "newer greeting")
	for _, member := range []string{"p", "x!/p"} {
		fixture.Shell(t, directory, "cp "+speaker(t, "older greeting")+" p; tar cf x p", "tar")
		path := directory + "/" + member
		v := view(t, strings.TrimSuffix(path, "!/p"))
		wantIn(t, v.call("list_strings", path, `{}`), "older greeting")
		fixture.Shell(t, directory, "cp "+newer+" p; tar cf x p")
		wantIn(t, v.call("list_strings", path, `{}`), "has changed on disk")
		v.send("POST", "/api/open", fmt.Sprintf(`{"path":%q}`, path))
		wantIn(t, v.call("list_strings", path, `{}`), "newer greeting")
	}
}
