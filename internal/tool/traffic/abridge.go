package traffic

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/live/capture"
	"rea/internal/tool"
)

// Abridge is the summary of any result: its own members, with long texts clipped, requests
// grouped into endpoints, and each list cut to a share of the budget. Counts has their full lengths.
func Abridge[T any](result T) any {
	var members map[string]jsontext.Value
	data, err := json.Marshal(result)
	err = cmp.Or(err, json.Unmarshal(data, &members))
	if err != nil {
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
		return term.Clip(v, 2*PreviewText)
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
