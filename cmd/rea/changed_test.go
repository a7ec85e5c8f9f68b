package main

import (
	"testing"

	"rea/internal/base/fault"
	"rea/internal/fixture"
)

func (c client) wantChanged(name, arguments string, args ...any) {
	c.t.Helper()
	if e := c.failure(name, arguments, args...); e.Code != fault.ArtifactChanged {
		c.t.Errorf("%s %s: %s: %s", name, arguments, e.Code, e.Message)
	}
}

func TestWhatChangesWhileOpenIsNotReadAgain(t *testing.T) {
	parallel(t)
	program := fixture.GCC.Compile(t, shop)
	for _, change := range []string{"truncate -s 600 p x x.js", "for f in p x x.js; do (cat $f; echo) >new; mv new $f; done", "rm p x x.js"} {
		directory := t.TempDir()
		fixture.Shell(t, directory, "cp "+program+` p; tar cf x p; echo 'function a() {}' >x.js; echo '{}' >x.js.map`, "tar")
		target, member, archive, script := open(t, directory+"/p"), open(t, directory+"/x!/p"), open(t, directory+"/x"), open(t, directory+"/x.js")
		fixture.Shell(t, directory, change)
		for _, c := range []client{target, member} {
			wantIn(t, string(c.reply("procedure_pseudo_code", `{"procedure":"checkout"}`)), "verify_licence")
		}
		target.wantChanged("inspect_artifact", `{}`)
		archive.wantChanged("list_artifact", `{}`)
		archive.wantChanged("locate_feature", `{"query":"card was declined"}`)
		archive.wantChanged("read_artifact", `{"path":%q}`, directory+"/x!/p")
		archive.wantChanged("open_binary", `{"path":%q}`, directory+"/x!/p")
		// The map is read at the first question.
		script.wantChanged("list_procedures", `{}`)
	}
}
