// Package capture holds the tools for saved traffic, traces and API contracts, and the views that all traffic shares.
package capture

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/live/capture"
	"rea/internal/tool"
)

// Tools are this package's tools.
var Tools tool.Set

const (
	previewText = 240
	entryText   = 4000
	// summaryBytes leaves room for the envelope in a reply of 8,000 tokens.
	summaryBytes = 22_000
)

// Traffic is the member that every recording of requests has.
type Traffic struct {
	Requests []capture.Exchange `json:"requests"`
}

// A Preview is an exchange in one line.
type Preview struct {
	Index     int    `json:"index"`
	Method    string `json:"method"`
	URL       string `json:"url"`
	Status    int    `json:"status"`
	MediaType string `json:"media_type,omitzero"`
	Failure   string `json:"failure,omitzero"`
	Messages  int    `json:"messages,omitzero"`
}

func previews(requests []capture.Exchange) (rows []Preview) {
	for _, x := range requests {
		rows = append(rows, Preview{x.Index, x.Method, term.Clip(x.URL, previewText), x.Status, x.MediaType, x.Failure, len(x.Messages)})
	}
	return rows
}

// derived makes a part that is computed from a record's requests.
func derived[T any](part tool.Part, from func([]capture.Exchange) T) tool.Part {
	part.Extract = func(parent *evidence.Record, _ tool.View) (any, error) {
		traffic, err := tool.Decode[Traffic](parent.Result)
		return from(traffic.Requests), err
	}
	return part
}

// ofRequest makes a part of the request that the view's index names.
func ofRequest(part tool.Part, from func(x *capture.Exchange) any) tool.Part {
	part.Kind, part.Key = "capture", "item"
	part.Extract = func(parent *evidence.Record, view tool.View) (any, error) {
		traffic, err := tool.Decode[Traffic](parent.Result)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(traffic.Requests, func(x capture.Exchange) bool { return view.Index != nil && x.Index == *view.Index })
		if at < 0 {
			return nil, fault.Argument("view", "facet %s needs the index of a request", part.Facet).Try(`Take one from the view {"kind":"capture"}.`)
		}
		return from(&traffic.Requests[at]), nil
	}
	return part
}

func bodyText(b *capture.Body) any {
	if b == nil || b.Text == "" {
		return nil
	}
	return b.Text
}

// brief leaves long bodies and the messages of a WebSocket to their own facets.
func brief(x *capture.Exchange) any {
	for _, b := range []*capture.Body{x.RequestBody, x.ResponseBody} {
		if b != nil && len(b.Text) > entryText {
			b.State, b.Text = capture.Truncated, term.Clip(b.Text, entryText)
		}
	}
	x.Messages = nil
	return x
}

// TrafficParts are the views of a result that has the member of Traffic.
func TrafficParts() []tool.Part {
	state := func(collection string, from func(*capture.State) any) tool.Part {
		part := tool.Part{Kind: "environment-state", Infers: true, Collection: collection}
		if collection == "entities" {
			part.Filters = map[string]string{"types": "type", "ids": "id"}
		}
		return derived(part, func(requests []capture.Exchange) any { return from(capture.NewState(requests)) })
	}
	return []tool.Part{
		derived(tool.Part{Kind: "capture", Keep: []string{"index"}, Filters: map[string]string{
			"indices": "index", "methods": "method", "statuses": "status", "media_types": "media_type",
		}}, previews),
		ofRequest(tool.Part{Facet: "entry"}, brief),
		ofRequest(tool.Part{Facet: "request-body", Text: true}, func(x *capture.Exchange) any { return bodyText(x.RequestBody) }),
		ofRequest(tool.Part{Facet: "response-body", Text: true}, func(x *capture.Exchange) any { return bodyText(x.ResponseBody) }),
		ofRequest(tool.Part{Facet: "messages"}, func(x *capture.Exchange) any { return x.Messages }),
		derived(tool.Part{Kind: "api-surface", Infers: true, Filters: map[string]string{
			"methods": "method", "origins": "origin", "path_templates": "path_template",
		}}, capture.Surface),
		derived(tool.Part{Kind: "environment-manifest", Infers: true, Key: "manifest"}, capture.NewManifest),
		state("", func(s *capture.State) any { return s.Plans }),
		state("entity_types", func(s *capture.State) any { return s.Types }),
		state("entities", func(s *capture.State) any { return s.Entities }),
		state("documents", func(s *capture.State) any { return s.Documents }),
	}
}

// Collections makes a part of each of a result's lists. The filters apply to them all.
func Collections(kind string, filters map[string]string, names ...string) (parts []tool.Part) {
	for _, name := range names {
		parts = append(parts, tool.Part{Kind: kind, Collection: name, Path: name, Filters: filters})
	}
	return parts
}

// Abridge is the summary of any result: its own members, with long texts clipped, requests
// grouped into endpoints, and each list cut to a share of the budget. Counts has their full lengths.
func Abridge[T any](result T) any {
	var members map[string]jsontext.Value
	data, err := json.Marshal(result)
	if err = cmp.Or(err, json.Unmarshal(data, &members)); err != nil {
		panic(err) // a result is a struct, and was read from JSON
	}
	counts := map[string]int{}
	if requests, err := tool.Decode[[]capture.Exchange](members["requests"]); err == nil {
		counts["requests"] = len(requests)
		delete(members, "requests")
		members["endpoints"], _ = evidence.Canonical(capture.Surface(requests))
	}
	summary, lists := map[string]any{"counts": counts}, map[string][]jsontext.Value{}
	for name, value := range members {
		var rows []jsontext.Value
		if value.Kind() == '[' && json.Unmarshal(value, &rows) == nil {
			lists[name], counts[name] = rows, len(rows)
		} else {
			summary[name] = clipped(value)
		}
	}
	for name, rows := range share(lists, summaryBytes-tool.Size(summary)) {
		summary[name] = rows
	}
	return summary
}

// share takes a row from each list in turn, until the room is used up.
func share(lists map[string][]jsontext.Value, room int) map[string][]any {
	kept := map[string][]any{}
	for open := slices.Sorted(maps.Keys(lists)); len(open) > 0; {
		open = slices.DeleteFunc(open, func(name string) (done bool) {
			next := len(kept[name])
			if next == len(lists[name]) {
				return true
			}
			row := clipped(lists[name][next])
			size := tool.Size(row) + 1
			if size <= room {
				kept[name], room = append(kept[name], row), room-size
			}
			return len(kept[name]) == next
		})
	}
	return kept
}

func clipped(value jsontext.Value) any {
	var decoded any
	if json.Unmarshal(value, &decoded) != nil {
		return nil
	}
	return clip(decoded)
}

func clip(value any) any {
	const shownItems = 12
	switch v := value.(type) {
	case string:
		return term.Clip(v, 2*previewText)
	case []any:
		if len(v) > shownItems {
			v = append(v[:shownItems], "…")
		}
		for i := range v {
			v[i] = clip(v[i])
		}
		return v
	case map[string]any:
		for name := range v {
			v[name] = clip(v[name])
		}
	}
	return value
}
