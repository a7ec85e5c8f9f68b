package syntax

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rea/internal/fixture"
)

func parseText(source string, goal Goal) (*Tree, error) {
	return Parse(context.Background(), source, Range{0, len(source)}, goal)
}

func printed(tree *Tree, unminify bool) string {
	text, _ := Print(Options{Unminify: unminify}, tree.Root())
	return text
}

// outline spells a tree without what printing may change: layout, parentheses, braces and empty statements.
func outline(n Node) string {
	var parts []string
	for c := range n.Children(0) {
		if part := outline(c); part != "" {
			parts = append(parts, part)
		}
	}
	switch n.Kind() {
	case Block, Empty:
		return strings.Join(parts, " ")
	case Identifier, Name, Number, String, RegExp, Chunk:
		parts = []string{n.Value()}
	}
	return fmt.Sprint("(", n.Kind(), n.Op(), n.data().flags&^(Parenthesized|commaFollows), parts, ")")
}

// checkTree holds a parsed text to what every tree promises.
func checkTree(tree *Tree, goal Goal) error {
	for n := range tree.All() {
		if up := n.Parent(); n != tree.Root() && (n.Start() < up.Start() || n.End() > up.End() || n.Len() < 0) {
			return fmt.Errorf("%q is not inside its parent %q", n.Text(), up.Text())
		}
	}
	again, err := parseText(printed(tree, false), goal)
	if err != nil || outline(again.Root()) != outline(tree.Root()) {
		return fmt.Errorf("printing changes the tree (%w):\n%s", err, printed(tree, false))
	}
	if _, err := parseText(printed(tree, true), goal); err != nil {
		return fmt.Errorf("%w in\n%s", err, printed(tree, true))
	}
	return nil
}

func test262(t *testing.T, group string, check func(name string, goal Goal, tree *Tree, err error)) int {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(filepath.Dir(fixture.Module(t, "test262-parser-tests/package.json")), group, "*.js"))
	for _, path := range paths {
		goal := Script
		if strings.HasSuffix(path, ".module.js") {
			goal = Module
		}
		tree, err := parseText(string(fixture.Read(t, path)), goal)
		check(path, goal, tree, err)
	}
	return len(paths)
}

func TestValidProgramsOfTest262ParseAndPrintBack(t *testing.T) {
	total := test262(t, "pass", func(path string, goal Goal, tree *Tree, err error) {
		if err == nil {
			err = checkTree(tree, goal)
		}
		if err != nil {
			t.Errorf("%s: %v\n%.200s", path, err, fixture.Read(t, path))
			return
		}
		// The same program with all its grouping spelled out checks precedence.
		text, err := os.ReadFile(filepath.Join(filepath.Dir(path)+"-explicit", filepath.Base(path)))
		if err != nil {
			return
		}
		explicit, err := parseText(string(text), goal)
		if err != nil || operators(explicit.Root()) != operators(tree.Root()) {
			t.Errorf("%s groups differently from its explicit form (%v)", path, err)
		}
	})
	if t.Log(total, "programs"); total < 1900 {
		t.Errorf("only %d programs", total)
	}
}

func operators(n Node) (text string) {
	for c := range n.Children(0) {
		text += operators(c)
	}
	if n.Kind() >= Unary && n.Kind() != Sequence {
		return fmt.Sprint("(", n.Kind(), n.Op(), text, ")")
	}
	return text
}

func TestInvalidProgramsOfTest262AreRefused(t *testing.T) {
	var accepted []string
	total := test262(t, "fail", func(_ string, _ Goal, tree *Tree, err error) {
		if err == nil {
			accepted = append(accepted, fmt.Sprintf("%.70q", tree.Source))
		}
	})
	// The rest are valid today, or break a rule of strict mode or of regular expressions, or assign to a call.
	if t.Log(len(accepted), "accepted of", total); len(accepted) > 44 || total < 700 {
		t.Errorf("accepted:\n%s", strings.Join(accepted, "\n"))
	}
}

func TestRealBundlesPrintBack(t *testing.T) {
	for _, file := range []string{"marked/marked.min.js", "swagger-ui-dist/swagger-ui.js"} {
		tree, err := parseText(string(fixture.Read(t, fixture.Module(t, file))), Any)
		if err == nil {
			err = checkTree(tree, Any)
		}
		if err != nil {
			t.Errorf("%s: %.300v", file, err)
		}
	}
}

var recent = []string{
	"a?.b?.[c]?.(d); (a?.b).c; x ??= 1n; y ||= 1_000; (a ?? b) || c; a ? .5 : 1; (-a) ** b",
	"class A extends B { static #n = 1; static { this.x = #n in A } get; set; static; async *[k]() {} 'q' = 1 }",
	"import j, * as k from 'j' with { type: 'json' }; export * as 'a b' from 'x'; export { j as default }; await import(import.meta.url)",
	"async function* f({ a = 1, ...r }, ...[z]) { for await (const x of y) yield* x; await using u = g(); using v = h() }",
	"try {} catch {} finally {} async (x) => ({}).y; async(x); /[/]\\//v.test(`a${`b${c}`}`); t`\\u`",
	"\ufeff#!/usr/bin/env node\r\nreturn new (a.b())(), new new X()(), 1..x",
}

func TestRecentSyntax(t *testing.T) {
	for _, source := range recent {
		tree, err := parseText(source, Any)
		if err == nil {
			err = checkTree(tree, Any)
		}
		if err != nil {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestUnminify(t *testing.T) {
	for source, want := range map[string]string{
		"a&&b(),c=!0":                       "if (a) { b(); } c = true;",
		"a==1||b(void 0)":                   "if (a != 1) { b(undefined); }",
		";'use strict';return void a(1==b)": "; 'use strict'; a(b == 1); return;",
		"a<1||b()":                          "if (!(a < 1)) { b(); }",
		"a?b():c?d():e()":                   "if (a) { b(); } else if (c) { d(); } else { e(); }",
		"if(a(),b)return c(),d":             "a(); if (b) { c(); return d; }",
		"'use strict',function(){}()":       "('use strict'); (function () {})();",
		"var undefined,b,c=void 0":          "var undefined, b; var c = void 0;",
		"x:for(;;)if(a)continue x":          "x: for (;;) { if (a) { continue x; } }",
		"if(a)b();else if(c(),d)e()":        "if (a) { b(); } else if (c(), d) { e(); }",
		"(0,a.b)(c);for(x=('a'in b);;);":    "(0, a.b)(c); for (x = ('a' in b);;) {}",
	} {
		tree, err := parseText(source, Any)
		if err != nil {
			t.Fatal(source, err)
		}
		if got := strings.Join(strings.Fields(printed(tree, true)), " "); got != want {
			t.Errorf("%s gives %s, want %s", source, got, want)
		}
	}
}

func TestScopes(t *testing.T) {
	// For each x in turn: which x declares it, or - for a global.
	for source, want := range map[string]string{
		"x; function f(x) { x }":                 "-11",
		"x; { var x } ":                          "11",
		"{ x; let x } x":                         "11-",
		"try {} catch (x) { x } x":               "00-",
		"(function x() { x }); x":                "00-",
		"(function x(x) { x })":                  "011",
		"for (let x of y) x; x":                  "00-",
		"{ function x() {} } x":                  "00",
		"let x; { function x() {} x } x":         "0110",
		"import { a as x } from 'm'; ({ b: x })": "00",
	} {
		tree, err := parseText(source, Any)
		if err != nil {
			t.Fatal(source, err)
		}
		got := ""
		tree.Root().Walk(func(n Node) bool {
			if n.IsGlobal("x") {
				got += "-"
			} else if n.Kind() == Identifier && n.Text() == "x" {
				got += fmt.Sprint(strings.Count(source[:n.Binding().Declaration().Start()], "x"))
			}
			return true
		})
		if got != want {
			t.Errorf("%s gives %s, want %s", source, got, want)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, unit := range []string{"(", "[", "{", "({a:", "!", "a=>", "new ", "`${", "if(a)", "a**", "a+", "a.", "function f(){", "class a extends ", "x:", "var [", "a?b:"} {
		_, err := parseText(strings.Repeat(unit, 1_000_000), Any)
		if err == nil || unit != "var [" && !strings.Contains(err.Error(), "nested too deeply") {
			t.Errorf("%q: %v", unit, err)
		}
	}
}

func TestCancellationStopsParsing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	source := strings.Repeat("a();", 100_000) + "("
	if _, err := Parse(ctx, source, Range{0, len(source)}, Any); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	for _, source := range recent {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		tree, err := parseText(source, Any)
		if err != nil {
			return
		}
		for n := range tree.All() {
			n.Value()
		}
		if text := printed(tree, true); text == "" {
			t.Error("nothing is printed")
		}
	})
}
