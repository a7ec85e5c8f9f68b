package web

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
	"rea/internal/live/web/cdp"
)

// A Control is an element that a user can act on. What it holds is never read out.
type Control struct {
	Selector string `json:"selector" redact:"code"`
	Type     string `json:"type,omitzero"`
	Target   string `json:"target,omitzero"` // of a link or a form
	Label    string `json:"label,omitzero"`
}

// A Listener is an event handler, and where its code is.
type Listener struct {
	Selector string `json:"selector" redact:"code"`
	Event    string `json:"event"`
	Handler  string `json:"handler"`
}

// A snapshot is a document as columns of indices into a table of strings.
type snapshot struct {
	DocumentURL, Title int
	Nodes              struct {
		ParentIndex, NodeType, NodeName, NodeValue, BackendNodeID []int
		Attributes                                                [][]int
		InputValue                                                struct{ Index, Value []int }
	}

	strings []string
}

func at[T any](list []T, i int) (value T) {
	if i >= 0 && i < len(list) {
		value = list[i]
	}
	return value
}

func (s *snapshot) tag(node int) string {
	return strings.ToLower(at(s.strings, at(s.Nodes.NodeName, node)))
}

func (s *snapshot) attribute(node int, name string) string {
	for pair := range slices.Chunk(at(s.Nodes.Attributes, node), 2) {
		if at(s.strings, pair[0]) == name {
			return at(s.strings, at(pair, 1))
		}
	}
	return ""
}

func (s *snapshot) fieldName(node int) string {
	if strings.EqualFold(s.attribute(node, "type"), "password") {
		return "password"
	}
	return cmp.Or(s.attribute(node, "name"), s.attribute(node, "id"))
}

var plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_][\w-]*$`) })

// selector describes an element in CSS, by the most telling attribute that it has. It may match others too.
func (s *snapshot) selector(node int) string {
	tag := s.tag(node)
	if id := s.attribute(node, "id"); plainName().MatchString(id) {
		return tag + "#" + id
	}
	for _, name := range []string{"id", "data-testid", "name", "aria-label"} {
		if value := s.attribute(node, name); value != "" {
			return fmt.Sprintf("%s[%s=%q]", tag, name, value)
		}
	}
	if class := at(strings.Fields(s.attribute(node, "class")), 0); plainName().MatchString(class) {
		return tag + "." + class
	}
	return strings.TrimPrefix(tag, "#")
}

// label returns the text inside an element, whose descendants follow it in the snapshot.
func (s *snapshot) label(node int) string {
	const textNode, mostNodes = 3, 32
	var words []string
	for i := node + 1; i < min(len(s.Nodes.ParentIndex), node+mostNodes) && s.Nodes.ParentIndex[i] >= node; i++ {
		if at(s.Nodes.NodeType, i) == textNode {
			words = append(words, strings.Fields(at(s.strings, at(s.Nodes.NodeValue, i)))...)
		}
	}
	return strings.Join(words, " ")
}

func (o *Observer) document(ctx context.Context, p *Page) error {
	var reply struct {
		Documents []*snapshot
		Strings   []string
	}
	if err := o.conn.Call(ctx, "DOMSnapshot.captureSnapshot", cdp.Params{"computedStyles": []string{}}, &reply); err != nil {
		return err
	}
	for i, s := range reply.Documents {
		if s == nil || !o.scope.Allows(at(reply.Strings, s.DocumentURL)) {
			continue
		}
		if s.strings = reply.Strings; i == 0 {
			o.Target.Title = at(s.strings, s.Title)
		}
		o.controls(s, p)
		if err := cdp.Optional(o.listeners(ctx, s, p)); err != nil {
			return err
		}
	}
	return nil
}

func (o *Observer) controls(s *snapshot, p *Page) {
	const elementNode = 1
	// What was typed is never kept, but the page may have repeated it.
	for i, node := range s.Nodes.InputValue.Index {
		o.redactor.Read(&redact.Header{Name: s.fieldName(node), Value: at(s.strings, at(s.Nodes.InputValue.Value, i))})
	}
	for node, kind := range s.Nodes.NodeType {
		if kind != elementNode {
			continue
		}
		p.Elements++
		tag := s.tag(node)
		if value := cmp.Or(s.attribute(node, "value"), s.attribute(node, "content")); value != "" && (tag == "input" || tag == "meta") {
			o.redactor.Read(&redact.Header{Name: s.fieldName(node), Value: value})
		}
		isControl := slices.Contains([]string{"a", "button", "form", "input", "select", "textarea"}, tag) || s.attribute(node, "role") == "button"
		if !isControl || !o.admits(o.Target.URL, len(p.Controls)) {
			continue
		}
		c := Control{
			Selector: s.selector(node), Type: cmp.Or(s.attribute(node, "type"), s.attribute(node, "method")),
			Target: brief(cmp.Or(s.attribute(node, "href"), s.attribute(node, "action"))),
		}
		if o.options.AccessibilityText && tag != "form" && tag != "textarea" {
			c.Label = cmp.Or(s.label(node), s.attribute(node, "placeholder"))
		}
		p.Controls = append(p.Controls, c)
	}
}

func (o *Observer) listeners(ctx context.Context, s *snapshot, p *Page) error {
	var root struct{ Object remoteObject }
	if err := o.conn.Call(ctx, "DOM.resolveNode", cdp.Params{"backendNodeId": at(s.Nodes.BackendNodeID, 0)}, &root); err != nil {
		return err
	}
	var reply struct {
		Listeners []struct {
			Type, ScriptID                          string
			LineNumber, ColumnNumber, BackendNodeID int
		}
	}
	if err := o.conn.Call(ctx, "DOMDebugger.getEventListeners", cdp.Params{"objectId": root.Object.ObjectID, "depth": -1, "pierce": true}, &reply); err != nil {
		return err
	}
	nodes := map[int]int{}
	for node, id := range s.Nodes.BackendNodeID {
		nodes[id] = node
	}
	for _, l := range reply.Listeners {
		node, here := nodes[l.BackendNodeID]
		if !here || !o.admits(o.Target.URL, len(p.Listeners)) {
			continue
		}
		handler := "unknown"
		if script := o.scripts[l.ScriptID]; script != nil {
			handler = capture.CallFrame{URL: script.URL, LineNumber: l.LineNumber, ColumnNumber: l.ColumnNumber}.String()
		}
		p.Listeners = append(p.Listeners, Listener{s.selector(node), l.Type, handler})
	}
	return nil
}
