package compare

import (
	"fmt"
	"testing"

	"rea/internal/lang/js/app"
	"rea/internal/lang/js/script"
)

func TestShapes(t *testing.T) {
	shape := func(text string) Shape {
		s, _ := script.Load(t.Context(), "a.js", []byte("export default "+text), nil)
		return ShapeOf(s.Root.Exports().Member("default"))
	}
	for pair, want := range map[[2]string]string{
		{"a=>({n:1,o:{p:a}})", "function(b){return{n:1.0,o:{p:b}}}"}: "[]",
		{"{a:1,b:{c:1}}", "{a:'1'}"}:                                 `[{/a changed 1 "1"} {/b removed object }]`,
		{"{a:1}", "{...rest}"}:                                       "[{/... added  unknown} {/a unknown 1 }]",
		{"(a)=>[{k:1}]", "(a,b=2)=>[{k:1},{}]"}:                      "[{/()/*/k changed 1 1 | absent} {/(1) added  optional}]",
		{"class{m(){}}", "class{async m(){}}"}:                       "[{/m changed function async function}]",
	} {
		if got := fmt.Sprint(Shapes(shape(pair[0]), shape(pair[1]))); got != want {
			t.Errorf("%s gives %s", pair, got)
		}
	}
}

func TestWhatAnUnparsedScriptMayHoldIsNotRemoved(t *testing.T) {
	report := func(text string) *app.Report {
		a, err := app.Analyze(t.Context(), []app.File{{Path: "a.js", Data: []byte(text)}})
		if err != nil {
			t.Fatal(err)
		}
		return &a.Report
	}
	if d := Versions(report("fetch('/a')"), report("fetch('/a'")); d.Summary["removed"] != 0 || d.Items[0].Status != "unknown" {
		t.Errorf("%+v", d)
	}
}

func FuzzReadSource(f *testing.F) {
	f.Add("import a from 'left-out'; // 'nor this'\nconst b: string = a.member + \"some text\"")
	f.Fuzz(func(t *testing.T, text string) {
		source, err := ReadSource(t.Context(), "a.ts", []byte(text))
		if err != nil || len(source.Words) > len(text) {
			t.Error(err, source.Words)
		}
	})
}
