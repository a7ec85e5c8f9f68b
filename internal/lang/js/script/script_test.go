package script

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"rea/internal/lang/js/syntax"
)

func load(t *testing.T, name, text string) *Script {
	t.Helper()
	s, err := Load(t.Context(), name, []byte(text), nil)
	if err != nil || s.Failures != nil {
		t.Fatal(text, err, s.Failures)
	}
	return s
}

func names(s *Script) string {
	var all []string
	for _, f := range s.Functions[1:] {
		all = append(all, f.Label())
	}
	return strings.Join(all, " ")
}

// probed returns the constant that is passed to probe.
func probed(s *Script) (text string) {
	for n := range s.Trees[0].All() {
		if n.Kind() == syntax.Call && n.First().IsGlobal("probe") {
			text, _ = s.Constant(n.Child(1))
		}
	}
	return text
}

// Each bundle has a module that exports url, and one that imports it.
var bundles = map[string]string{
	"webpack 1 2":       `(()=>{var m={1:(e,t,n)=>{n.d(t,{url:()=>u});const u="/x"},2(e,t,n){probe(n(1).url)}},c={};function r(i){var o=c[i]={exports:{}};return m[i](o,o.exports,r),o.exports}r(2)})()`,
	"webpack 0 2":       `!function(m){function r(i){var o={exports:{}};m[i].call(o.exports,o,o.exports,r)}r(2)}([function(e){e.exports={url:"/x"}},,function(e,t,n){var a=n(0),b=n.n(a);probe(b.a.url)}])`,
	"webpack 7 8":       `(self.webpackChunk=self.webpackChunk||[]).push([[1],Array(7).concat([(e,t)=>{t.url="/x"},(e,t,n)=>probe(n(7).url)])])`,
	"browserify 1 2":    `(function(){})({1:[function(r,m,e){e.url="/x"},{}],2:[function(r){probe(r("./a").url)},{"./a":1}]},{},[2])`,
	"metro 5 6":         `__d(function(g,r,i,a,m,e,d){e.url="/x"},5,[]);__d(function(g,r,i,a,m,e,d){probe(r(d[0]).url)},6,[5])`,
	"amd a/b a/c":       `var n=["exports","a/b","a/c"];define(n[1],p([0]),function(e){e.url="/x"});define("a/c",["./b"],function(b){probe(b.url)})`,
	"esbuild a b":       `var h=(f,m)=>()=>(m||f((m={exports:{}}).exports,m),m.exports),a=h(e=>{e.url="/x"}),b=h(()=>{probe(a().url)})`,
	"esbuild a.js b.ts": "// a.js\nvar url = '/x';\n\n// b.ts\nprobe(url);",
	"rollup a b":        `var x={},f,g,y;function a(){return f||(f=1,x.url="/x"),x}function b(){if(g)return y;g=1;probe(a().url);return y}`,
}

func TestBundlesAreSplitAndLinked(t *testing.T) {
	for want, text := range bundles {
		s := load(t, "a.js", text)
		var got []string
		for _, m := range s.Modules {
			got = append(got, m.ID)
		}
		if len(got) == 0 || s.Modules[0].Bundler+" "+strings.Join(got, " ") != want || probed(s) != "/x" {
			t.Errorf("%s: modules %v, and the import gives %q", want, got, probed(s))
		}
	}
}

func TestConstants(t *testing.T) {
	for text, want := range map[string]string{
		"const a='x',o={b:a+'y'},{b}=o;probe(`${b}/${z}`)":                   "xy/{}",
		"var E;(function(e){e.A='a'})(E||(E={}));probe(E.A)":                 "a",
		"let a='x';a='y';probe(a)":                                           "{}",
		"const o={k:'x'};o.k='y';probe(o.k)":                                 "{}",
		"var a=b,b=a;probe(a)":                                               "{}",
		"class A{constructor(){this.u='x'}m(){probe(this.u.concat('/',1))}}": "x/1",
		"import p from 'node:path';probe(p.join(__dirname,'a','../b.js'))":   "./b.js",
	} {
		if got := probed(load(t, "a.js", text)); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestFunctionNames(t *testing.T) {
	for text, want := range map[string]string{
		"function top(){[].map(x=>x)}":                                               "top",
		"class a{run(){}static b=()=>{}};export{a as Lexer}":                         "Lexer Lexer.run Lexer.b",
		"function Box(){this.open=function(){}}Box.prototype.shut=function t(){}":    "Box Box.open Box.shut",
		"const api={user:{load(){}}};s.on('close',()=>{})":                           "api.user.load on(close)",
		"function Cat(){}h(Cat,[{key:'purr',value:function(){}}])":                   "Cat Cat.purr",
		"var Dog=function(){function t(){}return t.prototype.bark=function(){},t}()": "Dog Dog.bark",
	} {
		if got := names(load(t, "a.js", text)); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestNormalizeIgnoresWhatAMinifierChooses(t *testing.T) {
	tokens := func(text string) []string { return load(t, "a.js", text).Functions[1].Normalize(false) }
	one := tokens(`function a(b,c){x:for(;;){if(b)break x}return{"k":c.size+1e3,on:!0,f(){b()}}}`)
	if other := tokens("function q(r, s) { y: for (;;) { if (r) { break y; } } return { k: s.size + 1000, on: true, f() { s } } }"); !slices.Equal(one, other) {
		t.Errorf("%q\n%q", one, other)
	}
	if swapped := tokens(`function a(b,c){x:for(;;){if(c)break x}return{"k":b.size+1e3,on:!0,f(){b()}}}`); slices.Equal(one, swapped) {
		t.Error("swapping two variables makes no difference")
	}
}

func TestEncodingsChangeNothing(t *testing.T) {
	const text = "const face = '\U0001F600\u00e9'; function smile() {\n  return `a\nb` + face\n}\n"
	wide := func(order binary.AppendByteOrder, text string) (data []byte) {
		for _, unit := range utf16.Encode([]rune(text)) {
			data = order.AppendUint16(data, unit)
		}
		return data
	}
	want, _ := load(t, "a.js", text).Functions[1].Print()
	for name, c := range map[string]struct {
		data, start []byte
		position    string
	}{
		"BOM":      {[]byte("\ufeff" + text), []byte("function"), "1:21"},
		"CRLF":     {[]byte(strings.ReplaceAll(text, "\n", "\r\n")), []byte("function"), "1:21"},
		"shebang":  {[]byte("#!/usr/bin/env node\n" + text), []byte("function"), "2:21"},
		"UTF-16LE": {wide(binary.LittleEndian, "\ufeff"+text), wide(binary.LittleEndian, "function"), "1:21"},
		"UTF-16BE": {wide(binary.BigEndian, text), wide(binary.BigEndian, "function"), "1:21"},
	} {
		s := load(t, "a.js", string(c.data))
		f := s.Functions[1]
		if code, _ := f.Print(); code != want || s.Position(f.Entry) != c.position || !slices.Equal(c.data[f.Address():][:len(c.start)], c.start) {
			t.Errorf("%s: %s at %s, address %d", name, code, s.Position(f.Entry), f.Address())
		}
	}
}

const page = `<!-- <script>no(</script> --><p title="<script>"><SCRIPT type=module src='a.js?v=1&amp;w'></script>
<script type="application/json">{"a":</script><script>function first(){}</script ><textarea><script>(</textarea><script>function second(){`

func TestScriptsInAPage(t *testing.T) {
	s, _ := Load(t.Context(), "a.html", []byte(page), nil)
	if got := fmt.Sprint(names(s), " ", s.Tags[0].Source, " ", len(s.Failures)); got != "first a.js?v=1&w 1" || page[s.Functions[1].Entry:][:14] != "function first" {
		t.Error(got)
	}
}

func TestAScriptCannotNameAnyFileAsItsMap(t *testing.T) {
	for _, location := range []string{"/etc/a.map", "https://example.com/a.map", "../secret.txt"} {
		var asked []string
		s, _ := Load(t.Context(), "a.js", []byte("a()\n//# sourceMappingURL="+location), func(name string) ([]byte, error) {
			asked = append(asked, name)
			return nil, fmt.Errorf("no %s", name)
		})
		if fmt.Sprint(asked) != "[a.js.map]" || !strings.Contains(s.MapProblem, "not a map beside it") {
			t.Errorf("%s: read %v; %s", location, asked, s.MapProblem)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(page, true)
	for _, text := range bundles {
		f.Add(text+"\n//# sourceMappingURL=data:,{%22version%22:3,%22sources%22:[%22s%22],%22mappings%22:%22AAAA%22}", false)
	}
	f.Fuzz(func(t *testing.T, text string, isPage bool) {
		s, err := Load(t.Context(), map[bool]string{true: "a.html", false: "a.js"}[isPage], []byte(text), nil)
		if err != nil {
			t.Fatal(err)
		}
		for i, f := range s.Functions {
			if i > 0 && f.Entry <= s.Functions[i-1].Entry {
				t.Errorf("%s starts no later than the function before", f.Label())
			}
			f.Print()
			f.Normalize(true)
			f.Original()
		}
	})
}
