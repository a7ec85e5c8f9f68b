package reconcile

import (
	"slices"
	"testing"

	"rea/internal/lang/js/app"
	"rea/internal/live/capture"
	"rea/internal/live/web"
)

func TestAByteOrderMarkIsNoDifference(t *testing.T) {
	files := []*File{{Path: "a.js", SHA256: "marked"}, {Path: "b.js", SHA256: "other"}}
	scripts := []*web.Script{
		{URL: "https://a.example/a.js", SHA256: "plain", MarkedSHA256: "marked"},
		{URL: "https://a.example/b.js", SHA256: "b", MarkedSHA256: "c"},
	}
	if r := Scripts(files, []web.Recording{{Scripts: scripts}}); r.Totals["identical"] != 1 ||
		r.Totals["content-differs"] != 1 {
		t.Errorf("%+v", r)
	}
}

func TestEndpointsAreSetAgainstTraffic(t *testing.T) {
	facts := []app.Fact{{Operation: "GET", Value: "/api/users"}, {Operation: "POST", Value: "/api/admin"}}
	requests := []capture.Exchange{
		{Method: "GET", URL: "https://a.example/api/users"},
		{Method: "GET", URL: "https://a.example/metrics"},
		{Method: "OPTIONS", URL: "https://a.example/api/other"},
	}
	var got []string
	for _, e := range Endpoints(facts, requests).Items {
		got = append(got, e.Status+" "+e.URL)
	}
	want := []string{"static-only /api/admin", "observed-only https://a.example/metrics", "matched /api/users"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
