package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/tools/guide"
)

func TestAnEditedSkillIsNeverLost(t *testing.T) {
	h, withSkill := machine(t), Options{Clients: []string{"codex"}, Skill: true}
	path := applied(h.Install(withSkill))[1].Path
	edited := guide.Skill + "\nMy own step.\n"
	plan, err := h.Uninstall(nil, true)
	place(t, path, edited) // while the plan is shown
	applied(plan, err)
	if plan := applied(h.Uninstall(nil, true)); plan.Has(Remove, Refused) || string(fixture.Read(t, path)) != edited {
		t.Errorf("%+v", plan)
	}
	change := applied(h.Install(withSkill))[1]
	applied(h.Uninstall(nil, true))
	if exists(path) || string(fixture.Read(t, change.Backup)) != edited || !strings.Contains(change.Note, "edited") {
		t.Errorf("%+v", change)
	}
}

func TestTheSkillOfAnotherReleaseIsOurs(t *testing.T) {
	current := guide.Skill
	defer func() { guide.Skill = current }()
	h, withSkill := machine(t), Options{Clients: []string{"codex"}, Skill: true}
	for _, guide.Skill = range []string{"# First\n", "# Second\n"} {
		if change := applied(h.Install(withSkill))[1]; change.Backup != "" || change.Note != "" {
			t.Errorf("%+v", change)
		}
	}
	guide.Skill = current
	path := place(t, h.skillFiles([]client{named("codex")})[0], "# Second\r\n")
	if applied(h.Uninstall(nil, false)); exists(filepath.Dir(path)) {
		t.Error("it stayed")
	}
}

func TestPurgingLeavesWhatIsNotOurs(t *testing.T) {
	h := machine(t)
	// The user keeps the annotations under version control, behind a link.
	kept, link := filepath.Join(h.Home, "notes"), filepath.Join(h.State, "annotations")
	key := strings.Repeat("0f", 32) + "-arm64-100000000"
	ours := place(t, filepath.Join(kept, key+".json"), "{}")
	others := []string{link, place(t, filepath.Join(h.State, "todo.txt"), "")}
	for _, name := range []string{"README.md", "a.json", ".git/HEAD", key + ".json.bak", key + "-2.json", "old/" + key + ".json"} {
		others = append(others, place(t, filepath.Join(kept, name), "mine"))
	}
	if err := os.Symlink(kept, link); err != nil {
		t.Skip(err)
	}
	if plan := applied(h.Uninstall(nil, true)); exists(ours) || !strings.Contains(plan[0].Note, "6 of its 7") {
		t.Errorf("%+v", plan)
	}
	for _, path := range others {
		if !exists(path) {
			t.Errorf("%s is gone", path)
		}
	}
}

func TestAnotherProgramsEntryStays(t *testing.T) {
	for _, entry := range []string{`{"url":"http://127.0.0.1:1/mcp"}`, `{"command":"npx","args":["-y","other","mcp"]}`} {
		h, content := machine(t), `{"mcpServers":{"rea":`+entry+`}}`
		path := place(t, named("cursor").file(h), content)
		if plan := applied(h.Uninstall(nil, false)); string(fixture.Read(t, path)) != content || plan[0].Note == "" {
			t.Errorf("%+v", plan)
		}
	}
}
