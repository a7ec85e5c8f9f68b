package artifact

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
	"rea/internal/format/artifact/container"
)

func newOutput(t *testing.T) *Output {
	out, err := NewOutput(filepath.Join(t.TempDir(), "out"), &Item{})
	check(t, out, err)
	t.Cleanup(func() { _ = out.Finish(nil) })
	return out
}

func TestNamesThatProgramsActOnAreWrittenInert(t *testing.T) {
	const head = "ref: refs/heads/main\n"
	for name, want := range map[string]string{
		".git/config": ".git.inert/config", "a/.GiT": "a/.GiT.inert", ".git. /hooks/x": ".git. .inert/hooks/x", "GIT~1/config": "GIT~1.inert/config",
		".g\u200cit/config": ".g\u200cit.inert/config", ".git::$INDEX_ALLOCATION/config": ".git%3A%3A$INDEX_ALLOCATION.inert/config",
		`a\.git\config`: "a%5C.git%5Cconfig.inert", ".v\u017fcode/tasks.json": ".v\u017fcode.inert/tasks.json", "bare/HEAD": "bare/HEAD.inert",
		".hg/hgrc": ".hg.inert/hgrc", ".envrc": ".envrc.inert", "CLAUDE.md": "CLAUDE.md.inert", "x.SCF": "x.SCF.inert", "eslint.config.mjs": "eslint.config.mjs.inert",
		".kiro/hooks/a": ".kiro.inert/hooks/a", ".github/instructions/a.instructions.md": ".github/instructions/a.instructions.md.inert", "Site.URL": "Site.URL.inert",
		".gitignore": ".gitignore", "git/config": "git/config", "head/a": "head/a", "package.json": "package.json", "etc/.profile": "etc/.profile",
	} {
		out := newOutput(t)
		written, err := out.Write(name, []byte(head), false)
		if err != nil || written != want || string(fixture.Read(t, filepath.Join(out.Path, want))) != head || (len(out.Limitations()) == 0) != (name == want) {
			t.Errorf("%q is written as %q: %v %v", name, written, err, out.Limitations())
		}
	}
	if written, _ := newOutput(t).Write("bin/head", []byte("\x7fELF"), true); written != "bin/head" {
		t.Errorf("a program is written as %s", written)
	}
}

func TestNamesThatWindowsRefusesAreEscaped(t *testing.T) {
	for name, want := range map[string]string{
		"App.vue?3f2a": "App.vue%3F3f2a", `a\b:c`: "a%5Cb%3Ac", "aux.js": "%61ux.js", "COM1": "%43OM1", "end.": "end%2E", "console.js": "console.js",
	} {
		if got := forWindows(name); got != want {
			t.Errorf("%s becomes %s", name, got)
		}
	}
}

func TestEveryFileIsWrittenWhateverItsNameClashesWith(t *testing.T) {
	out, long := newOutput(t), strings.Repeat("é", 200)
	for _, name := range []string{"a", "a/b", "a/b/c", "d/e", "d", ".git", ".git.inert", long + "1/x", long + "2"} {
		written, err := out.Write(name, []byte(name), false)
		if err != nil || string(fixture.Read(t, filepath.Join(out.Path, written))) != name {
			t.Errorf("%s is written as %s: %v", name, written, err)
		}
	}
}

func TestEveryNameInADirectorysListingLeadsToItsFile(t *testing.T) {
	directory := t.TempDir()
	names := []string{"bad\xff", "bad%FF", "cafe\u0301", "caf\u00e9", "line\nbreak", "d\xfe/e\u0301/x", "n\u0303/one", "\u00f1/two"}
	for _, name := range names {
		path := filepath.Join(directory, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil || os.WriteFile(path, []byte(name), 0o600) != nil {
			t.Skip("this file system refuses such names")
		}
	}
	inside, files := scan(t, directory).Inside, 0
	for _, n := range inside.Nodes {
		if n.Kind == container.File {
			files++
			if got := string(read(t, inside.Prefix+n.Path)); got != n.Name {
				t.Errorf("%s leads to %q, not %q", n.Path, got, n.Name)
			}
		}
	}
	if below := scan(t, directory+"/d%FE").Inside; files != len(names) || string(read(t, below.Prefix+below.Nodes[1].Path)) != names[5] {
		t.Errorf("%d files; %+v", files, below)
	}
}

func TestAFileCannotNameAnotherOutsideItsPackage(t *testing.T) {
	directory := t.TempDir()
	fixture.Shell(t, directory, `mkdir -p loose/sub app/dist app/maps; echo secret >secret.map; echo {} >app/package.json
		touch loose/a.js app/dist/a.js; echo near | tee loose/sub/a.map >app/maps/a.map
		ln -s ../secret.map loose/link.map; ln -s sub/a.map loose/inside.map; ln -s "$PWD" app/maps/up
		tar cf secrets.tar secret.map; ln -s ../secrets.tar loose/linked.tar; tar -C app -cf app/app.tar dist maps`, "tar")
	for _, x := range []struct{ script, relative, want string }{
		{"loose/a.js", "sub/a.map", "near\n"}, {"loose/a.js", "inside.map", "near\n"},
		{"app/dist/a.js", "../maps/a.map", "near\n"}, {"app/app.tar!/dist/a.js", "../maps/a.map", "near\n"},
		{"loose/a.js", "../secret.map", ""}, {"loose/a.js", "link.map", ""}, {"loose/a.js", "linked.tar!/secret.map", ""},
		{"app/dist/a.js", "../../secret.map", ""}, {"app/dist/a.js", "../maps/up/secret.map", ""},
		{"app/app.tar!/dist/a.js", "../../../secret.map", ""}, {"app/app.tar!/dist/a.js", "../maps/up/secret.map", ""},
	} {
		if got, err := ReadNamedBy(filepath.Join(directory, x.script), x.relative); string(got) != x.want || (err == nil) != (x.want != "") {
			t.Errorf("%s names %s, and gets %q: %v", x.script, x.relative, got, err)
		}
	}
}
