package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rea/internal/base/fault"
	"rea/internal/fixture"
	"rea/internal/lang/js/app"
	"rea/internal/lang/js/compare"
	"rea/internal/lang/js/sourcemap"
)

var javascriptSamples = flag.String("javascript-samples", "", "a node_modules directory with the packages that docs/javascript.md lists")

func copyOfTestdata(t *testing.T, name string) string {
	t.Helper()
	directory := filepath.Join(t.TempDir(), name)
	if err := os.CopyFS(directory, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	return directory
}

func rewriteScript(t *testing.T, path string, oldAndNew ...string) {
	t.Helper()
	text, _ := os.ReadFile(path)
	if err := os.WriteFile(path, []byte(strings.NewReplacer(oldAndNew...).Replace(string(text))), 0o600); err != nil {
		t.Fatal(err)
	}
}

// notesApplication is a small Electron application with a stripped add-on.
func notesApplication(t *testing.T) string {
	t.Helper()
	directory := copyOfTestdata(t, "notes")
	fixture.Shell(t, directory, "gcc -O2 -shared -fPIC -s -o native/licence.node native/licence.c", "gcc")
	return directory
}

func esbuildProgram(t testing.TB) string {
	t.Helper()
	found, _ := filepath.Glob(filepath.Join(filepath.Dir(fixture.Module(t, "esbuild")), "@esbuild", "*", "bin", "esbuild"))
	if found == nil {
		t.Skip("esbuild has no program for this platform")
	}
	return found[0]
}

func TestJavaScriptToolsAnswer(t *testing.T) {
	parallel(t)
	advertiseSchemas(t)
	old, next, c := notesApplication(t), notesApplication(t), connect(t, nil)
	rewriteScript(t, filepath.Join(next, "main.js"), "contextIsolation: true", "contextIsolation: false")
	rewriteScript(t, filepath.Join(next, "licence.js"), "ok: true, seats", "ok: true, plan: 'pro', seats")
	summary := c.record("analyze_javascript_application", `{"input_path":%q,"detail":"summary"}`, old)
	retained := func(id string) string { return fmt.Sprintf(`{"kind":"retained-evidence","evidence_id":%q}`, id) }
	analysis := retained(summary.Links[0])
	trace := c.record("trace_application_feature", `{"application":%s,"seed":{"kind":"channel","value":"note:save"},"view":{"kind":"summary"}}`, analysis)
	wantIn(t, string(trace.Result), "function onSave -sends-> ipc-channel note:save -handles-> ipc-handler")
	channel := result[struct {
		Items []app.Fact `json:"items"`
	}](c, "inspect_analysis_view", `{"source":%s,"view":{"kind":"page","collection":"ipc","where":{"values":["note:saved"]}}}`, analysis).Items[0].NodeID
	reference := fixture.Write(t, "reference.json", rea(t, "import-reference-source", next, "--json"))
	c.answer([]toolCase{
		{"analyze_javascript_application", fmt.Sprintf(`{"input_path":%q}`, old), `"paired_renderer_transmissions":2`},
		{"analyze_javascript_application", fmt.Sprintf(`{"input_path":%q,"source_paths":["ui"]}`, old), `"parsed_javascript_files":3`},
		{"inspect_analysis_view", `{"source":` + analysis + `,"view":{"kind":"item","collection":"modules","where":{"paths":["licence.js"]}}}`, `"exports":["activate"]`},
		{"inspect_analysis_view", `{"source":` + retained(trace.Links[0]) + `,"view":{"kind":"feature-trace","collection":"edges","where":{"node_ids":["` + channel + `"]}}}`, `"examined":2`},
		{"trace_application_feature", `{"application":` + retained(summary.ID) + `,"seed":{"kind":"string","value":"NOT VALID"}}`, `"requested_exports":["seatCount","verifyKey"]`},
		{"trace_application_feature", `{"application":` + analysis + `,"seed":{"kind":"route","value":"/nowhere"}}`, `"route GET /search/:term"`},
		{"trace_javascript_semantics", `{"application":` + analysis + `,"query":{"seed":{"kind":"api","value":"verifyKey"}}}`, `"api":"document.querySelector"`},
		{"trace_javascript_semantics", `{"application":` + analysis + `,"query":{"seed":{"kind":"location","value":"ui/renderer.js:4:9"},"direction":"forward"}}`, `licence.node.verifyKey"`},
		{"trace_javascript_semantics", `{"application":` + analysis + `,"query":{"seed":{"kind":"literal","value":"not valid"},"direction":"callers"}}`, `"function":"onActivate"`},
		{"trace_javascript_semantics", `{"application":` + analysis + `,"query":{"seed":{"kind":"function","value":"onActivate"},"direction":"callees"}}`, `"api":"fetch"`},
		{"compare_application_versions", fmt.Sprintf(`{"left":%s,"right_path":%q}`, analysis, next), `contextIsolation: true -> false`},
		{"compare_javascript_export_shapes", fmt.Sprintf(`{"left":%s,"right_path":%q,"left_module_path":"licence.js","left_export_name":"activate","right_module_path":"licence.js","right_export_name":"activate"}`, analysis, next),
			`"changes":[{"pointer":"/()/plan","right":"\"pro\" | absent","status":"added"}]`},
		{"import_reference_source", fmt.Sprintf(`{"path":%q}`, next), `"path":"ui/api.js"`},
		{"compare_source_to_bundle", fmt.Sprintf(`{"application":%s,"reference":{"kind":"file","path":%q},"view":{"kind":"summary"}}`, analysis, reference), `{"modified":2,"unchanged":5}`},
		{"recover_javascript_sources", fmt.Sprintf(`{"input_path":%q,"output_directory":%q}`, old, filepath.Join(t.TempDir(), "out")), `"formatted_scripts":8`},
	})
	rewriteScript(t, reference, "ui/api.js", "ui/other.js")
	if e := c.failure("compare_source_to_bundle", `{"application":%s,"reference_path":%q}`, analysis, reference); e.Code != fault.EvidenceMismatch {
		t.Errorf("an edited reference gives %v", e)
	}
	rewriteScript(t, filepath.Join(old, "licence.js"), "seats", "places")
	if e := c.failure("trace_javascript_semantics", `{"application":%s,"query":{"seed":{"kind":"api","value":"fetch"}}}`, analysis); e.Code != fault.ArtifactChanged {
		t.Errorf("changed files give %v", e)
	}
}

func TestOneTraceLeadsFromARendererToNativeCode(t *testing.T) {
	parallel(t)
	directory := notesApplication(t)
	// As shipped: minified, in an ASAR, with the add-on beside it.
	fixture.Shell(t, directory, fmt.Sprintf(`%[1]q --minify --bundle --platform=node --external:electron --external:'*.node' main.js preload.js --outdir=. --allow-overwrite --log-level=error
		rm channels.js licence.js; node %[2]q pack . ../app.asar --unpack '*.node'`, esbuildProgram(t), fixture.Module(t, "@electron/asar/bin/asar.js")), "node")
	archive := filepath.Join(directory, "..", "app.asar")
	out := strings.Join(strings.Fields(rea(t, "trace-application-feature", archive, "licence:activate")), " ")
	wantIn(t, out, "function onActivate ui/renderer.js:3:8 calls context-bridge-api notes.activate preload.js:1:", "invokes ipc-channel licence:activate handles ipc-handler",
		"native-export verifyKey", "0x5eed1234", "napi_create_int32(a1, 25")
	wantIn(t, rea(t, "find", archive, "licence key is not valid"), "1. activate", "app.asar!/main.js")
}

func TestSourceMapsRestoreNamesAndSources(t *testing.T) {
	parallel(t)
	directory := copyOfTestdata(t, "bundled")
	for _, kind := range []string{"inline", "linked", "external"} {
		bundle, out := filepath.Join(t.TempDir(), "shop.js"), filepath.Join(t.TempDir(), "out")
		fixture.Run(t, esbuildProgram(t), "--bundle", "--minify", "--sourcemap="+kind, "--outfile="+bundle, "--log-level=error", filepath.Join(directory, "index.js"))
		wantIn(t, rea(t, "find", bundle, "too many items"), "1. total", "shop.js:1:", "basket.js:3:", "items.length > config.mostItems", "called by    checkout")
		rea(t, "recover-javascript-sources", bundle, out)
		found, _ := filepath.Glob(filepath.Join(out, "sources", "*", "*", "basket.js"))
		if len(found) != 1 || !bytes.Equal(fixture.Read(t, found[0]), fixture.Read(t, filepath.Join(directory, "basket.js"))) {
			t.Errorf("%s: basket.js is not recovered: %v", kind, found)
		}
	}
}

func TestMinifiedModulesArePairedWithSourcesAndVersions(t *testing.T) {
	parallel(t)
	directory, out := copyOfTestdata(t, "bundled"), t.TempDir()
	build := func(name string) string {
		fixture.Run(t, esbuildProgram(t), "--bundle", "--minify", "--outfile="+filepath.Join(out, name), "--log-level=error", filepath.Join(directory, "index.js"))
		return filepath.Join(out, name)
	}
	old := build("old.js")
	wantIn(t, rea(t, "compare-source-to-bundle", old, directory), "present  basket.js  old.js:1:")
	// Other letters in the text make the minifier choose other names.
	rewriteScript(t, filepath.Join(directory, "index.js"), `"/orders"`, `"/zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz"`)
	wantIn(t, rea(t, "compare-application-versions", old, build("new.js")), "Added 1, removed 1, changed 1, moved 1, unknown 0, unchanged 2", "POST https://shop.example/api/orders")
}

func TestBrokenScriptsNeverStopTheRest(t *testing.T) {
	parallel(t)
	directory := copyOfTestdata(t, "bundled")
	for name, text := range map[string]string{"broken.js": "let a = 1;\nlet b = ; // the lost feature", "deep.js": strings.Repeat("[", 1_000_000), "empty.js": ""} {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	wantIn(t, rea(t, "js", directory, "--json"), "broken.js:2:9 does not parse", "nested too deeply", "https://shop.example/api/orders", `"parse_failures":2`)
	wantIn(t, rea(t, "find", directory, "lost feature", "--json"), "let b = ; // the lost feature", "broken.js:2:9 does not parse")
	wantIn(t, rea(t, "search-code", filepath.Join(directory, "broken.js"), "lost"), "the lost feature")
	if e := execute(t, "", "js", t.TempDir()); e.status == 0 || !strings.Contains(e.stderr, "holds no script") {
		t.Errorf("%+v", e)
	}
}

// wantFound checks that each query shows its function, with a piece of its code.
func wantFound(t *testing.T, path string, features map[string][2]string) {
	t.Helper()
	c := connect(t, nil)
	for query, want := range features {
		type hit struct {
			Name string `json:"name"`
			Code string `json:"code"`
		}
		hits := result[struct {
			Hits []hit `json:"hits"`
		}](c, "locate_feature", `{"path":%q,"query":%q}`, path, query).Hits
		i := slices.IndexFunc(hits, func(h hit) bool { return h.Name == want[0] && strings.Contains(h.Code, want[1]) })
		if t.Logf("%s: %s is hit %d", query, want[0], i+1); i < 0 {
			t.Errorf("%s does not show %s: %.1500s", query, want[0], fmt.Sprint(hits))
		}
	}
}

func TestFindInRealBundles(t *testing.T) {
	parallel(t)
	marked, swagger := fixture.Module(t, "marked/marked.min.js"), fixture.Module(t, "swagger-ui-dist/swagger-ui-bundle.js")
	wantFound(t, marked, map[string][2]string{"blockquote": {"Tokenizer.blockquote", "this.rules.block.blockquote.exec"}})
	wantIn(t, rea(t, "search-code", marked, "state.top = false"), "Tokenizer.list")
	wantIn(t, rea(t, "decompile", marked, "Renderer.blockquote"), "<blockquote>")
	wantFound(t, swagger, map[string][2]string{
		"code_challenge_method":         {"oauth2_authorize_authorize", "S256"},
		"persist authorization":         {"persistAuthorizationIfNeeded", "localStorage.setItem"},
		"Failed to load API definition": {"BaseLayout.render", "Failed to load API definition."},
	})
	summary := connect(t, nil).reply("analyze_javascript_application", `{"input_path":%q,"detail":"summary"}`, filepath.Dir(swagger))
	// Three of its maps are left over from another build.
	if wantIn(t, string(summary), `"modules":577`, `"parse_failures":0`, "swagger-ui-bundle.js is not used"); len(summary) > 8000*4 {
		t.Errorf("the summary takes %d bytes", len(summary))
	}
}

func TestUnminifiedCodeBehavesTheSame(t *testing.T) {
	parallel(t)
	marked, directory := fixture.Module(t, "marked/marked.min.js"), t.TempDir()
	rea(t, "recover-javascript-sources", marked, filepath.Join(directory, "out"))
	render := func(script string) string {
		copied := fixture.Write(t, "marked.cjs", string(fixture.Read(t, script)))
		return fixture.Run(t, "node", "-p", `require(process.argv[1]).parse(fs.readFileSync(process.argv[2], "utf8"))`, copied, filepath.Join(filepath.Dir(marked), "README.md"))
	}
	if before, after := render(marked), render(filepath.Join(directory, "out", "scripts", "marked.min.js")); before != after || len(before) < 1000 {
		t.Errorf("%.300s\n%.300s", before, after)
	}
}

func sampleModules(t *testing.T) string {
	t.Helper()
	if *javascriptSamples == "" {
		t.Skip("-javascript-samples is not given")
	}
	return *javascriptSamples
}

func TestFindInJavaScriptSamples(t *testing.T) {
	parallel(t)
	wantFound(t, filepath.Join(sampleModules(t), "monaco-editor/min/vs/editor/editor.main.js"), map[string][2]string{
		"fuzzy score":              {"fuzzyScore", "function fuzzyScore("},
		"find matching bracket":    {"BracketPairsTextModelPart.findMatchingBracketUp", "toLowerCase"},
		"trim trailing whitespace": {"TrimTrailingWhitespaceAction.run", "TrimTrailingWhitespaceCommand"},
	})
	wantFound(t, filepath.Join(sampleModules(t), "nativefier/app"), map[string][2]string{
		"inject css":         {"injectCSS", "insertCSS"},
		"notification badge": {"setupNotificationBadge", "setDockBadge"},
		"Copy Current URL":   {"generateMenu", "clipboard.writeText"},
	})
}

func TestBundlersOfJavaScriptSamples(t *testing.T) {
	parallel(t)
	fixture.Setenv(t, "NODE_PATH", sampleModules(t))
	directory := copyOfTestdata(t, "bundled")
	recipe, _ := filepath.Abs("testdata/bundle.cjs")
	fixture.Shell(t, directory, fmt.Sprintf("node %q", recipe), "node")
	for _, bundler := range []string{"webpack", "rspack", "browserify", "rollup", "metro"} {
		wantIn(t, rea(t, "js", filepath.Join(directory, "out", bundler+".js"), "--json"),
			`"exports":["total"]`, `"exports":["endpoint","mostItems"]`, `"value":"https://shop.example/api/orders"`)
	}
}

// The bundle's own map, which the comparison is not shown, says where each source really is.
func TestSourcesAreFoundInABundleWithoutItsMap(t *testing.T) {
	parallel(t)
	mapped, out := fixture.Module(t, "swagger-ui-dist/swagger-ui.js"), filepath.Join(t.TempDir(), "out")
	rea(t, "recover-javascript-sources", mapped, out)
	truth, err := sourcemap.Parse(fixture.Read(t, mapped+".map"))
	if err != nil {
		t.Fatal(err)
	}
	items := result[struct {
		Items []compare.Mapping `json:"items"`
	}](connect(t, nil), "compare_source_to_bundle", `{"input_path":%q,"reference_path":%q}`,
		fixture.Write(t, "bare.js", string(fixture.Read(t, mapped))), filepath.Join(out, "sources")).Items
	found, right := 0, 0
	for _, m := range items {
		if m.Status != "present" {
			continue
		}
		var at sourcemap.Place
		if _, err := fmt.Sscanf(m.Candidates[0].Location, "bare.js:%d:%d", &at.Line, &at.Column); err != nil {
			t.Fatal(err)
		}
		found++
		if origin, ok := truth.Lookup(sourcemap.Place{Line: at.Line - 1, Column: at.Column - 1}); ok && truth.Sources[origin.Source].Path == m.Path {
			right++
		}
	}
	if t.Logf("%d sources, %d found, %d in the right place", len(items), found, right); found < len(items)*2/5 || right < found*9/10 {
		t.Fail()
	}
}
