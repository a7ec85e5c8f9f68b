// Package web observes and drives pages and JavaScript runtimes through the DevTools protocol.
package web

import (
	"cmp"
	"context"
	"html"
	"slices"
	"strings"

	"rea/internal/base/fault"
	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
	"rea/internal/live/web/cdp"
)

// A Scope is an endpoint, and the origins that may be looked at there; none means all.
type Scope struct {
	Endpoint cdp.Endpoint
	Origins  []string
}

// Allows reports whether a URL or an origin is in scope.
func (s Scope) Allows(address string) bool {
	return len(s.Origins) == 0 || slices.Contains(s.Origins, capture.Origin(address))
}

// A Target is a page, a worker or a process.
type Target struct {
	ID    string `json:"target_id" redact:"-"`
	Type  string `json:"type"`
	Title string `json:"title"`
	URL   string `json:"url"`

	socket string
}

// A Listing is what an endpoint offers.
type Listing struct {
	Product  string   `json:"product"`
	Electron string   `json:"electron_version,omitzero"`
	Targets  []Target `json:"targets"`
	// Excluded counts the targets of other origins.
	Excluded int `json:"excluded_targets"`
	redact.Sealed
}

// List returns the targets in scope.
func (s Scope) List(ctx context.Context) (*Listing, error) {
	version, err := s.Endpoint.Version(ctx)
	if err != nil {
		return nil, err
	}
	targets, err := s.Endpoint.Targets(ctx)
	if err != nil {
		return nil, err
	}
	l := &Listing{Product: version.Browser}
	if _, rest, ok := strings.Cut(version.UserAgent, "Electron/"); ok {
		l.Electron, _, _ = strings.Cut(rest, " ")
	}
	for _, t := range targets {
		switch {
		case t.Type == "browser_ui": // the browser's own toolbar and menus
		case s.Allows(t.URL):
			l.Targets = append(l.Targets, Target{t.ID, t.Type, html.UnescapeString(t.Title), brief(t.URL), t.WebSocketDebuggerURL})
		default:
			l.Excluded++
		}
	}
	slices.SortFunc(l.Targets, func(a, b Target) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.URL, b.URL), cmp.Compare(a.ID, b.ID))
	})
	return l, nil
}

// IsPage reports whether the target shows a document.
func (t Target) IsPage() bool {
	return slices.Contains([]string{"page", "iframe", "webview", "app", "background_page"}, t.Type)
}

// find returns the target with that ID or, given none, the only page or process.
func (l *Listing) find(id string) (Target, error) {
	found := slices.DeleteFunc(slices.Clone(l.Targets), func(t Target) bool {
		return id != "" && t.ID != id || id == "" && t.Type != "page" && t.Type != "node"
	})
	switch {
	case len(found) == 1 && found[0].socket == "":
		return Target{}, fault.New(fault.TargetUnavailable, "target %s accepts no further debugger", found[0].ID).Try("Detach the one that it has.")
	case len(found) == 1:
		return found[0], nil
	case id == "" && len(found) > 1:
		return Target{}, fault.Argument("target_id", "target_id is needed to choose among %d targets", len(found)).Try("List the targets, and give the target_id of one.")
	}
	return Target{}, fault.New(fault.TargetUnavailable, "no such target is open within the allowed origins").Try("List the targets, and give the target_id of one.")
}

// brief drops the content of a data: URL.
func brief(address string) string {
	if head, _, ok := strings.Cut(address, ","); ok && strings.HasPrefix(address, "data:") {
		return head + ",…"
	}
	return address
}
