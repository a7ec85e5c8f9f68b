package reconcile

import (
	"testing"

	"rea/internal/live/web"
)

func TestAByteOrderMarkIsNoDifference(t *testing.T) {
	files := []*File{{Path: "a.js", SHA256: "marked"}, {Path: "b.js", SHA256: "other"}}
	scripts := []*web.Script{{URL: "https://a.example/a.js", SHA256: "plain", MarkedSHA256: "marked"}, {URL: "https://a.example/b.js", SHA256: "b", MarkedSHA256: "c"}}
	if r := Scripts(files, []web.Recording{{Scripts: scripts}}); r.Totals["identical"] != 1 || r.Totals["content-differs"] != 1 {
		t.Errorf("%+v", r)
	}
}
