package app

import (
	"context"
	"strings"

	"rea/internal/lang/appgraph"
	"rea/internal/lang/js/script"
	"rea/internal/lang/js/syntax"
)

// A survey is what one pass over a script finds.
type survey struct {
	*script.Script
	bridges *bridges
	calls   []script.Call
	imports []dependency
	uses    []use
	// prints has a fingerprint of the file, and then of each module.
	prints []fingerprint
	// claimed are the preferences that a window's construction was traced to.
	claimed map[syntax.Node]bool
}

type dependency struct {
	from *script.Module
	script.Import
}

type subject uint8

const (
	endpoint subject = iota
	route
	storage
	worker
	addon
	channel
	bridge
	window
	page // what a window loads
)

// A use is a call of some API, before its arguments are traced.
type use struct {
	subject
	script         *script.Script
	node           syntax.Node
	api, operation string
	basis          appgraph.Basis
	// The fact's value is prefix and then key, which lies in keyScript if that is set.
	prefix    string
	key       syntax.Node
	keyScript *script.Script
	options   syntax.Node // of a request, or a window's preferences
	handler   syntax.Node
	export    string      // of an add-on
	owner     syntax.Node // the construction of the window that loads a page
}

func surveyScript(ctx context.Context, s *script.Script, b *bridges) (*survey, error) {
	v := &survey{Script: s, bridges: b, claimed: map[syntax.Node]bool{}}
	var preferences []syntax.Node
	count := 0
	for _, tree := range s.Trees {
		for n := range tree.All() {
			if count++; count%8192 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			switch n.Kind() {
			case syntax.Call, syntax.New, syntax.Import, syntax.ExportList:
				v.call(n)
			case syntax.Property:
				if v.property(n); n.Named("webPreferences") && n.Child(1).Kind() == syntax.Object {
					preferences = append(preferences, n.Child(1))
				}
			case syntax.Assign:
				if n.First().Named("cookie") && s.Value(n.First()).Path == "document.cookie" {
					v.add(use{subject: storage, node: n, api: "document.cookie", operation: "write", key: n.Child(1)})
				}
			}
		}
	}
	for _, n := range preferences {
		if !v.claimed[n] {
			v.add(use{subject: window, node: n.Parent(), api: "webPreferences", options: n, basis: appgraph.Inferred})
		}
	}
	for _, m := range s.Modules {
		for _, need := range m.Needs {
			v.imports = append(v.imports, dependency{m, m.Need(need)})
		}
	}
	v.prints = fingerprints(s)
	return v, ctx.Err()
}

func (v *survey) add(u use) {
	if u.script = v.Script; u.basis == "" {
		u.basis = appgraph.Observed
	}
	v.uses = append(v.uses, u)
}

// A site is a call, with the names by which an API is recognised.
type site struct {
	syntax.Node
	callee script.Value
	// holder and method are the last two names of what is called, traced or else as written.
	holder, method string
}

func (v *survey) call(n syntax.Node) {
	if i, ok := v.Import(n); ok {
		if isAddon(i.Specifier) {
			v.add(use{subject: addon, node: n, api: "require", operation: "load", prefix: i.Specifier})
		} else {
			v.imports = append(v.imports, dependency{v.ModuleAt(n.Start()), i})
		}
		return
	}
	if n.Kind() == syntax.ExportList {
		return
	}
	c := site{Node: n, callee: v.Callee(n)}
	f := c.callee.Function()
	if exposed := v.bridges.byName[c.callee.Path]; exposed != nil && c.callee.Package == "" {
		f = exposed.value.Function()
	}
	if f != nil {
		v.calls = append(v.calls, script.Call{Script: v.Script, Node: n, Callee: f})
	}
	if c.callee.Path != "" {
		rest, method := cutLast(c.callee.Path)
		_, c.holder = cutLast(rest)
		c.method = method
	} else {
		c.holder, c.method = writtenName(n.First().First()), writtenName(n.First())
	}
	// A function of the application's own is followed, not guessed at.
	if f == nil || n.First().Kind() == syntax.Member && isVerb(c.method) {
		_ = v.native(c) || v.electron(c) || v.stores(c) || v.spawns(c) || v.network(c)
	}
}

func cutLast(dotted string) (rest, last string) {
	i := strings.LastIndexByte(dotted, '.')
	return dotted[:max(i, 0)], dotted[i+1:]
}

func writtenName(n syntax.Node) string {
	if n.Kind() == syntax.Identifier {
		return n.Text()
	}
	name, _ := n.Key()
	return name
}

// A finding is a Fact with what ties it into the graph.
type finding struct {
	Fact
	subject
	offset        int
	from, handler *script.Function
	call          script.Call
	export        string
	owner         syntax.Node
}

const (
	// maxWrappers is how many functions an argument is followed back through.
	maxWrappers = 2
	maxCallers  = 256
)

// settle evaluates a use. Where its key comes from a parameter, each caller that supplies it makes a finding of its own.
func (a *Application) settle(u use, through script.Calls) (found []*finding) {
	at := script.Call{Script: u.script, Node: u.node}
	if through != nil {
		at = through[len(through)-1]
	}
	value, exact := u.value(through)
	if callers := a.calls[at.Script.FunctionAt(at.Node.Start())]; !exact && len(through) < maxWrappers && u.subject != window {
		for _, c := range callers[:min(len(callers), maxCallers>>(4*len(through)))] {
			for _, f := range a.settle(u, append(through[:len(through):len(through)], c)) {
				if len(strings.ReplaceAll(f.Value, script.Unknown, "")) > len(strings.ReplaceAll(value, script.Unknown, "")) {
					found = append(found, f)
				}
			}
		}
	}
	if found != nil {
		return found
	}
	f := &finding{subject: u.subject, offset: at.Node.Start(), from: at.Script.FunctionAt(at.Node.Start()), export: u.export, owner: u.owner}
	f.Fact = Fact{Value: value, Exact: exact, API: u.api, Operation: u.operation, Basis: u.basis, Site: SiteAt(at.Script, f.offset)}
	if f.call = (script.Call{Script: u.script, Node: u.node}); u.handler.Exists() {
		f.handler = through.Value(u.script, u.handler).Function()
	}
	a.detail(f, u, through)
	return []*finding{f}
}

func (u use) scriptOfKey() *script.Script {
	if u.keyScript != nil {
		return u.keyScript
	}
	return u.script
}

func (u use) value(through script.Calls) (text string, exact bool) {
	if !u.key.Exists() {
		return u.prefix, !strings.Contains(u.prefix, script.Unknown)
	}
	text, exact = through.Constant(u.scriptOfKey(), u.key)
	if u.subject == endpoint && text == script.Unknown {
		if url := through.Value(u.script, u.key).Member("url"); url.Script != nil {
			text, exact = through.Constant(url.Script, url.Node)
		}
	}
	return u.prefix + text, exact
}

// detail adds what is particular to the subject.
func (a *Application) detail(f *finding, u use, through script.Calls) {
	switch u.subject {
	case endpoint:
		if u.options.Exists() {
			f.Operation = methodOf(through.Value(u.script, u.options), through)
		}
	case worker, page:
		f.Target = a.locate(u.script.Path, f.Value)
	case addon:
		f.Target = a.addon(u.scriptOfKey().Path, f.Value)
		if u.export != "" {
			f.Properties = map[string]string{"export": u.export}
		}
	case window:
		f.Value, f.Exact, f.owner = f.Function, true, u.node
		f.Properties = preferencesOf(u.scriptOfKey(), u.options)
		f.Target = a.locate(u.scriptOfKey().Path, f.Properties["preload"])
	}
}
