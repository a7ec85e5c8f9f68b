package setup

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rea/internal/fault"
	"rea/internal/tool"
	"rea/internal/tools/guide"
)

// A Host is the user's machine, and the server to register on it.
type Host struct {
	Home, System string
	Getenv       func(string) string
	Command      string // the absolute path of the executable
	State        string // the state directory
	Catalog      *tool.Catalog
}

// What a change does.
const (
	Create    = "create"
	Update    = "update"
	Remove    = "remove"
	Unchanged = "unchanged"
	Refused   = "refused"
)

// A Change is what a plan does to one file.
type Change struct {
	Subject string `json:"subject"` // a client's ID, skill or data
	Path    string `json:"path"`
	Action  string `json:"action"`
	Note    string `json:"note,omitzero"`
	Backup  string `json:"backup,omitzero"`
	apply   func() (backup string, err error)
}

// A Plan lists changes before any is made.
type Plan []Change

// Has reports whether some change has one of these actions.
func (p Plan) Has(actions ...string) bool {
	return slices.ContainsFunc(p, func(c Change) bool { return slices.Contains(actions, c.Action) })
}

// Apply makes the changes. One that fails becomes Refused, and the others go ahead.
func (p Plan) Apply() {
	for i := range p {
		c := &p[i]
		if c.Action == Unchanged || c.Action == Refused {
			continue
		}
		var err error
		if c.Backup, err = c.apply(); err != nil {
			c.Action, c.Note = Refused, err.Error()
		}
	}
}

// Options choose what Install does. An empty Families or Profile keeps what an entry has.
type Options struct {
	Clients  []string // by default those detected
	Families string   // "all" removes a scope
	Profile  string
	Skill    bool
}

func (h Host) choose(ids []string) (chosen []client, err error) {
	for _, id := range ids {
		if !slices.Contains(ClientIDs(), id) {
			return nil, fault.Argument("client", "there is no client %q", id).Try("Choose among %s.", strings.Join(ClientIDs(), ", "))
		}
	}
	for _, c := range clients {
		if slices.Contains(ids, c.ID) || ids == nil && c.detected(h) {
			chosen = append(chosen, c)
		}
	}
	return chosen, nil
}

// editing plans a change to a client's file. The edit is made again when it is applied,
// because a running client may have rewritten the file while the user read the plan.
func (h Host) editing(c client, action string, edit func(*config) (note string, err error)) Change {
	change := Change{Subject: c.ID, Path: c.file(h), Action: action}
	edited := func() (f *config, note string, err error) {
		if f, err = c.load(h); err == nil {
			note, err = edit(f)
		}
		return f, note, err
	}
	f, note, err := edited()
	switch change.Note = note; {
	case err != nil:
		change.Action, change.Note = Refused, err.Error()
	case !f.changed():
		change.Action = Unchanged
	case f.original == nil:
		change.Action = Create
	}
	change.apply = func() (string, error) {
		f, _, err := edited()
		if err != nil {
			return "", err
		}
		return replace(change.Path, f.original, f.bytes())
	}
	return change
}

// Install plans to register the server and install the skill.
func (h Host) Install(o Options) (plan Plan, err error) {
	asked := map[string]string{tool.FamiliesVariable: o.Families, tool.CatalogVariable: o.Profile}
	if o.Families == "all" {
		delete(asked, tool.FamiliesVariable)
	}
	if _, err := h.Catalog.ProfileFrom(func(name string) string { return asked[name] }); err != nil {
		return nil, err
	}
	chosen, err := h.choose(o.Clients)
	if err != nil {
		return nil, err
	}
	if len(chosen) == 0 {
		return nil, fault.New(fault.InvalidRequest, "no MCP client was found under %s", h.Home).Try("Name one with --client: %s.", strings.Join(ClientIDs(), ", "))
	}
	for _, c := range chosen {
		plan = append(plan, h.editing(c, Update, func(f *config) (string, error) { return h.register(c, f, o) }))
	}
	if o.Skill {
		for _, path := range h.skillFiles(chosen) {
			plan = append(plan, installSkill(path))
		}
	}
	return plan, nil
}

// launch returns the members that start the server.
func (h Host) launch(c client) []member {
	if c.joined {
		return slices.Concat(c.fixed, []member{{"command", []string{h.Command, "mcp"}}})
	}
	return slices.Concat(c.fixed, []member{{"command", h.Command}, {"args", []string{"mcp"}}})
}

// commandLine returns the program and arguments that an entry starts.
func (c client) commandLine(f *config) (words []string) {
	for _, name := range []string{"command", "args"} {
		list, isList := f.get(c.at(name)).([]any)
		if !isList {
			list = []any{f.get(c.at(name))}
		}
		for _, item := range list {
			if word, ok := item.(string); ok {
				words = append(words, word)
			}
		}
	}
	return words
}

// environment returns an entry's variables, as ProfileFrom reads them.
func (c client) environment(f *config) func(string) string {
	return func(name string) string {
		text, _ := f.get(c.variable(name)).(string)
		return text
	}
}

// register brings the entry up to date, and leaves whatever else the user put in it.
func (h Host) register(c client, f *config, o Options) (note string, err error) {
	if slices.ContainsFunc([]string{"url", "httpUrl", "serverUrl"}, func(name string) bool { return f.get(c.at(name)) != nil }) {
		return "", errors.New("its entry rea names a URL; remove that entry to register a local server")
	}
	members := h.launch(c)
	if old := c.commandLine(f); len(old) > 2 && old[1] == "mcp" {
		// The user has added flags, such as --workspace.
		list := &members[len(members)-1].value
		*list = append((*list).([]string), old[2:]...)
	}
	for _, m := range c.defaults {
		if f.get(c.at(m.name)) == nil {
			members = append(members, m)
		}
	}
	for _, m := range members {
		if err := f.put(c.at(m.name), m.value); err != nil {
			return "", err
		}
	}
	for _, v := range []struct{ name, value, unset string }{{tool.FamiliesVariable, o.Families, "all"}, {tool.CatalogVariable, o.Profile, "full"}} {
		if v.value == v.unset {
			err = cmp.Or(err, f.put(c.variable(v.name), nil))
		} else if v.value != "" {
			err = cmp.Or(err, f.put(c.variable(v.name), v.value))
		}
	}
	if err != nil {
		return "", err
	}
	profile, err := h.Catalog.ProfileFrom(c.environment(f))
	if err != nil {
		return "", err
	}
	listed := len(h.Catalog.Under(profile).Initial())
	if c.maxTools == 0 || listed <= c.maxTools {
		return "", nil
	}
	families, count := h.fitting(profile, c.maxTools)
	if o.Families != "" || count == 0 {
		return fmt.Sprintf("these %d tools are more than the %d that %s takes", listed, c.maxTools, c.Name), nil
	}
	return fmt.Sprintf("%s takes %d tools, so it gets %d of the %d: the families %s", c.Name, c.maxTools, count, listed, families),
		f.put(c.variable(tool.FamiliesVariable), families)
}

// fitting returns the most useful families of a profile that together have at most limit tools.
func (h Host) fitting(profile tool.Profile, limit int) (families string, count int) {
	allowed := profile.Families
	profile.Families = nil
	for _, family := range slices.Concat([]tool.Family{tool.Session, tool.Enhanced, tool.Application, tool.Direct, tool.Artifact, tool.Native, tool.Firmware}, h.Catalog.Families()) {
		if slices.Contains(profile.Families, family) || allowed != nil && !slices.Contains(allowed, family) {
			continue
		}
		wider := profile
		wider.Families = append(slices.Clone(profile.Families), family)
		n := len(h.Catalog.Under(wider).Initial())
		if n > limit {
			break // the room that is left serves the client's other servers better than a lesser family
		}
		profile, count = wider, n
	}
	return tool.JoinFamilies(profile.Families), count
}

func (h Host) skillFiles(of []client) (paths []string) {
	for _, c := range of {
		if path := filepath.Join(c.skillDirectory(h), guide.SkillName, guide.SkillFile); !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func installSkill(path string) Change {
	change := Change{Subject: "skill", Path: path, Action: Update}
	old, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		change.Action = Create
	case err != nil:
		change.Action, change.Note = Refused, err.Error()
	case string(old) == guide.Skill:
		change.Action = Unchanged
	}
	change.apply = func() (string, error) { return replace(path, old, []byte(guide.Skill)) }
	return change
}

// Uninstall plans to remove the registrations of the named clients, or of all with the skill.
func (h Host) Uninstall(ids []string, purge bool) (plan Plan, err error) {
	chosen, err := h.choose(ids)
	if err != nil {
		return nil, err
	}
	for _, c := range chosen {
		plan = append(plan, h.editing(c, Remove, func(f *config) (string, error) { return "", f.put(c.at(), nil) }))
	}
	// Only the empty directory goes with a file, since the user may keep other things beside it.
	deleting := func(subject, path string, remove func(string) error) {
		plan = append(plan, Change{Subject: subject, Path: path, Action: Remove, apply: func() (string, error) {
			err := remove(path)
			_ = os.Remove(filepath.Dir(path))
			return "", err
		}})
	}
	for _, path := range h.skillFiles(clients) {
		// Another program's skill may have the same name.
		if content, _ := os.ReadFile(path); ids == nil && bytes.Contains(content, []byte("\n# Reverse engineering with rea")) {
			deleting("skill", path, os.Remove)
		}
	}
	if annotations := filepath.Join(h.State, "annotations"); purge && h.State != "" && exists(annotations) {
		deleting("data", annotations, os.RemoveAll)
	}
	return plan, nil
}
