package code

import (
	"rea/internal/evidence"
	"rea/internal/tool"
)

// inventoryParts page a list or a search.
var inventoryParts = []tool.Part{
	{Kind: "native-inventory", Key: "rows", Indexed: true, Keep: []string{"address", "string"}},
}

func inventorySummary[Row any](collection string, fields ...string) func([]Row) any {
	return func(rows []Row) any {
		return struct {
			Collection string   `json:"collection"`
			Rows       int      `json:"row_count"`
			Discovery  string   `json:"discovery_coverage"`
			Fields     []string `json:"selectable_fields"`
		}{collection, len(rows), "unknown", fields}
	}
}

// observationParts page a small answer, and show the envelope around it. rows may be nil.
func observationParts(rows func(*evidence.Record, tool.View) (any, error)) []tool.Part {
	context := func(facet string, extract func(*evidence.Record) any) tool.Part {
		return tool.Part{Kind: "native-context", Facet: facet, Boxed: true, Extract: func(r *evidence.Record, _ tool.View) (any, error) {
			return extract(r), nil
		}}
	}
	return []tool.Part{
		{Kind: "native-observation", Boxed: true, Indexed: true, Preview: true, Extract: rows},
		context("overview", func(r *evidence.Record) any {
			return struct {
				Subject     *evidence.Subject     `json:"subject"`
				Provider    evidence.Provider     `json:"provider"`
				Authority   string                `json:"authority"`
				Environment *evidence.Environment `json:"environment"`
			}{r.Subject, r.Provider, r.Authority, r.Environment}
		}),
		context("analysis-profile", func(r *evidence.Record) any { return r.Profile }),
		context("limitations", func(r *evidence.Record) any { return r.Limitations }),
		{Kind: "native-context", Facet: "result-limitations", Boxed: true, Path: "limitations"},
	}
}

// collections page the named lists of a result.
func collections(kind string, boxed bool, names ...string) []tool.Part {
	return each(names, func(name string) tool.Part {
		return tool.Part{Kind: kind, Collection: name, Path: name, Boxed: boxed, Indexed: boxed}
	})
}

func textPart(path string) []tool.Part {
	return []tool.Part{{Kind: "page", Collection: "text", Path: path, Key: "item", Text: true}}
}
