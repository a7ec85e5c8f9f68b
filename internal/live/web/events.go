package web

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
	"rea/internal/live/web/cdp"
)

const maxMessageBytes = 16 << 10

// A Context is a JavaScript world: a frame's own, or an isolated one such as a preload script's.
type Context struct {
	ID       int    `json:"id"`
	Name     string `json:"name,omitzero"`
	Origin   string `json:"origin,omitzero"`
	Isolated bool   `json:"isolated,omitzero"`
}

// A Script is code that the engine has compiled.
type Script struct {
	Index int    `json:"index"`
	URL   string `json:"url"` // "" for eval and the like
	// Line is where an inline script starts in its document.
	Line   int    `json:"line,omitzero"`
	Length int    `json:"length"`
	SHA256 string `json:"sha256,omitzero"`
	// MarkedSHA256 is the digest of a file that has this source after a byte order mark, which engines drop.
	MarkedSHA256 string `json:"sha256_with_bom,omitzero"`
	Module       bool   `json:"module,omitzero"`
	Wasm         bool   `json:"webassembly,omitzero"`
	Context      int    `json:"context"`
	SourceMap    string `json:"source_map_url,omitzero"`
	Source       string `json:"source,omitzero"`

	id, sourceMap string
}

func (s *Script) isFile() bool {
	return s.URL != "" && s.Line == 0 && !strings.HasPrefix(s.URL, "data:")
}

// Sweep implements redact.Subject. A file of code is the program's own, while a script within a page also carries that visit's data.
func (s *Script) Sweep(p *redact.Pass) {
	p.Text(&s.URL)
	p.Text(&s.SourceMap)
	source := s.Source
	if s.Line > 0 {
		p.Script(&s.Source)
	} else {
		p.Code(&s.Source)
	}
	p.Then(func() {
		// With the rest of the source shown, its digest would let the secret be guessed. That of a file is needed to find the file.
		if s.Source != source && !s.isFile() {
			s.SHA256 = p.Placeholder(s.SHA256)
		}
	})
}

// A Message is a line of the console or an uncaught exception.
type Message struct {
	Level    string `json:"level"`
	Text     string `json:"text,omitzero"`
	Location string `json:"location,omitzero"`
}

// An Event is one line of the timeline.
type Event struct {
	TimeMS  int64  `json:"time_ms"`
	Kind    string `json:"kind"`
	Detail  string `json:"detail,omitzero"`
	Request *int   `json:"request,omitzero"`
}

func (o *Observer) note(kind, detail string, request *int) {
	if len(o.Timeline) < maxRows {
		o.Timeline = append(o.Timeline, Event{time.Since(o.began).Milliseconds(), kind, detail, request})
	} else {
		o.Coverage.Dropped++
	}
}

// on decodes an event for its handler. One that is malformed counts as dropped.
func on[T any](o *Observer, params jsontext.Value, handle func(T)) {
	var event T
	if capture.Decode(params, &event) != nil {
		o.Coverage.Dropped++
		return
	}
	handle(event)
}

func (o *Observer) event(ctx context.Context, method string, params jsontext.Value) {
	if o.Coverage.Ended != "" {
		return
	}
	switch domain, name, _ := strings.Cut(method, "."); {
	case domain == "Network":
		on(o, params, func(e networkEvent) { o.networkEvent(name, &e) })
	case domain == "Page":
		on(o, params, func(e pageEvent) { o.pageEvent(ctx, name, &e) })
	case domain == "WebMCP":
		on(o, params, func(e toolsEvent) { o.toolsEvent(name, &e) })
	case name == "executionContextCreated":
		on(o, params, o.contextCreated)
	case name == "executionContextDestroyed" && o.Target.Type == "node":
		// Node does not exit while a debugger is attached.
		on(o, params, func(e struct{ ExecutionContextID int }) {
			if len(o.Contexts) > 0 && e.ExecutionContextID == o.Contexts[0].ID {
				o.Coverage.Ended = "target-closed"
			}
		})
	case name == "scriptParsed":
		on(o, params, o.scriptParsed)
	case name == "consoleAPICalled":
		on(o, params, o.logged)
	case name == "exceptionThrown":
		on(o, params, o.thrown)
	}
}

type pageEvent struct {
	Frame               frame
	FrameID, URL        string
	Type, DefaultPrompt string
}

func (o *Observer) pageEvent(ctx context.Context, name string, e *pageEvent) {
	main := cmp.Or(e.FrameID, e.Frame.ID) == o.mainFrame
	switch {
	case name == "frameNavigated" && main && !o.scope.Allows(cmp.Or(e.Frame.UnreachableURL, e.Frame.URL)):
		o.Coverage.Ended = "left-allowed-origins"
	case name == "frameNavigated" && main:
		o.Target.URL = brief(cmp.Or(e.Frame.UnreachableURL, e.Frame.URL+e.Frame.URLFragment))
		o.note("navigation", o.Target.URL, nil)
	case name == "frameNavigated" && o.scope.Allows(e.Frame.URL):
		o.note("frame-navigation", brief(e.Frame.URL), nil)
	case name == "navigatedWithinDocument" && main:
		o.Target.URL = e.URL
		o.note("route", e.URL, nil)
	case name == "frameStartedLoading" && main, name == "frameStoppedLoading" && main:
		o.loading, o.active = name == "frameStartedLoading", time.Now()
	case name == "loadEventFired":
		o.note("load", "", nil)
	case name == "javascriptDialogOpening":
		if o.note("dialog", e.Type, nil); o.driving {
			// A failure shows in the next call.
			_ = o.conn.Send(ctx, "Page.handleJavaScriptDialog", cdp.Params{"accept": true, "promptText": e.DefaultPrompt})
		}
	}
}

type contextEvent struct {
	Context struct {
		ID           int
		Name, Origin string
		AuxData      struct{ Type string }
	}
}

func (o *Observer) contextCreated(e contextEvent) {
	c := Context{e.Context.ID, e.Context.Name, strings.TrimPrefix(e.Context.Origin, "://"), e.Context.AuxData.Type == "isolated"}
	if c.Origin == "" && o.Target.Type != "node" {
		c.Origin = capture.Origin(o.Target.URL) // an isolated world has none of its own
	}
	if o.contexts[c.ID] = c; o.admits(o.originOf(c.ID), len(o.Contexts)) {
		o.Contexts = append(o.Contexts, c)
	}
}

func (o *Observer) originOf(context int) string {
	return cmp.Or(o.contexts[context].Origin, o.Target.URL)
}

type scriptEvent struct {
	ScriptID, URL, Hash, SourceMapURL, ScriptLanguage  string
	StartLine, StartColumn, Length, ExecutionContextID int
	IsModule                                           bool
}

func (o *Observer) scriptParsed(e scriptEvent) {
	if strings.HasPrefix(e.URL, "node:") {
		o.Coverage.Internal++
		return
	}
	if e.URL == ownScript || !o.admits(cmp.Or(capture.Origin(e.URL), o.originOf(e.ExecutionContextID)), len(o.Scripts)) {
		return
	}
	s := &Script{
		Index: len(o.Scripts), URL: brief(e.URL), Length: e.Length, Module: e.IsModule, Wasm: e.ScriptLanguage == "WebAssembly",
		Context: e.ExecutionContextID, SourceMap: brief(e.SourceMapURL), id: e.ScriptID, sourceMap: e.SourceMapURL,
	}
	if e.StartLine+e.StartColumn > 0 {
		s.Line = e.StartLine + 1
	}
	// V8 has given a SHA-256 since version 10; before that the source has to be read for it.
	if len(e.Hash) == 64 {
		s.SHA256 = e.Hash
	}
	if !s.Wasm && (s.SHA256 == "" || s.isFile() || o.options.ScriptSources) {
		o.unread = append(o.unread, func(ctx context.Context) error { return o.readSource(ctx, s) })
	}
	o.Scripts, o.scripts[s.id] = append(o.Scripts, s), s
}

func (o *Observer) readSource(ctx context.Context, s *Script) error {
	var reply struct{ ScriptSource string }
	if err := o.conn.Call(ctx, "Debugger.getScriptSource", cdp.Params{"scriptId": s.id}, &reply); err != nil {
		return err
	}
	s.SHA256 = capture.Digest([]byte(reply.ScriptSource))
	if s.isFile() {
		s.MarkedSHA256 = capture.Digest([]byte("\ufeff" + reply.ScriptSource))
	}
	if o.options.ScriptSources && o.affords(len(reply.ScriptSource)) {
		s.Source = reply.ScriptSource
	}
	return nil
}

// A remote object stands for a value in the target.
type remoteObject struct {
	Type, Subtype, Description, ObjectID string
	Value                                jsontext.Value
	Preview                              struct {
		Properties []struct{ Name, Value string }
	}
}

func (r remoteObject) String() string {
	var text string
	if r.Type == "string" && capture.Decode(r.Value, &text) == nil {
		return text
	}
	if len(r.Preview.Properties) == 0 || r.Subtype == "error" {
		return cmp.Or(r.Description, string(r.Value), r.Type)
	}
	var members []string
	for _, p := range r.Preview.Properties {
		// A preview shortens a long string in the middle, which would leave parts of a token unrecognised.
		if strings.Contains(p.Value, "…") {
			p.Value = "…"
		}
		members = append(members, p.Name+": "+p.Value)
	}
	return "{" + strings.Join(members, ", ") + "}"
}

type consoleEvent struct {
	Type               string
	Args               []remoteObject
	ExecutionContextID int
	StackTrace         capture.Stack
}

func (o *Observer) logged(e consoleEvent) {
	if !o.admits(o.originOf(e.ExecutionContextID), len(o.Console)) {
		return
	}
	m := Message{Level: e.Type}
	if top := e.StackTrace.Top(); top.URL != "" && o.scope.Allows(top.URL) {
		m.Location = top.String()
	}
	if o.options.ConsoleText {
		var words []string
		for _, argument := range e.Args {
			words = append(words, argument.String())
		}
		if m.Text = strings.Join(words, " "); len(m.Text) > maxMessageBytes {
			m.Text = m.Text[:strings.LastIndexAny(m.Text[:maxMessageBytes], " \n,")+1] + "…"
		}
	}
	o.Console = append(o.Console, m)
	o.note("console", strings.TrimSpace(m.Level+" "+m.Text), nil)
}

type exceptionDetails struct {
	Text               string
	Exception          remoteObject
	ExecutionContextID int
	StackTrace         capture.Stack
}

func (o *Observer) thrown(e struct{ ExceptionDetails exceptionDetails }) {
	d := e.ExceptionDetails
	o.logged(consoleEvent{"exception", []remoteObject{d.Exception}, d.ExecutionContextID, d.StackTrace})
}
