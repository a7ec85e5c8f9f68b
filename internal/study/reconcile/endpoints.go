package reconcile

import (
	"cmp"
	"slices"

	"rea/internal/lang/js/app"
	"rea/internal/live/capture"
)

// EndpointStatuses are those of an endpoint, in the order in which they are listed.
var EndpointStatuses = []string{"static-only", "observed-only", "matched", "unresolved"}

// An Endpoint is a method and a URL that the code or the traffic has.
type Endpoint struct {
	Status string `json:"status"`
	Method string `json:"method"` // "" if the code does not show it
	URL    string `json:"url"`
	// Match is suffix when the requests have a prefix that the code does not show.
	Match    string   `json:"match,omitzero"`
	Sites    []string `json:"sites,omitzero" redact:"code"`
	Requests []int    `json:"indices,omitzero"`

	pattern *capture.Pattern
}

// An EndpointReport accounts for every endpoint.
type EndpointReport struct {
	Totals map[string]int `json:"totals"`
	Items  []*Endpoint    `json:"items"`
}

// Endpoints sets the endpoints that were found in code against recorded requests.
func Endpoints(facts []app.Fact, requests []capture.Exchange) *EndpointReport {
	c := &EndpointReport{Totals: map[string]int{}}
	rows := map[[2]string]*Endpoint{}
	for _, f := range facts {
		key := [2]string{f.Operation, f.Value}
		if rows[key] == nil {
			rows[key] = &Endpoint{
				Status: "static-only", Method: f.Operation, URL: f.Value, pattern: capture.NewPattern(f.Operation, f.Value),
			}
			c.Items = append(c.Items, rows[key])
			if rows[key].pattern == nil {
				rows[key].Status = "unresolved"
			}
		}
		rows[key].Sites = append(rows[key].Sites, f.Function+" ("+f.String()+")")
	}
	var unexplained []capture.Exchange
	for _, x := range requests {
		// A browser fetches assets, preflights and pages with no code asking it to.
		byBrowser := x.IsAsset() || x.Method == "OPTIONS" || x.Method == "GET" && x.ResourceType == "document"
		if !c.explain(&x) && !byBrowser {
			unexplained = append(unexplained, x)
		}
	}
	for _, e := range capture.Surface(unexplained) {
		c.Items = append(c.Items, &Endpoint{
			Status: "observed-only", Method: e.Method, URL: e.Origin + e.Template, Sites: e.Initiators, Requests: e.Indices,
		})
	}
	slices.SortStableFunc(c.Items, func(a, b *Endpoint) int {
		return cmp.Or(slices.Index(EndpointStatuses, a.Status)-slices.Index(EndpointStatuses, b.Status),
			cmp.Compare(a.URL, b.URL))
	})
	for _, row := range c.Items {
		c.Totals[row.Status]++
	}
	return c
}

// explain gives a request to each pattern that fits its whole path, or else its end, and reports whether any does.
func (c *EndpointReport) explain(x *capture.Exchange) bool {
	fitting := map[string][]*Endpoint{}
	for _, row := range c.Items {
		if row.pattern != nil {
			fit := row.pattern.Fit(x)
			fitting[fit] = append(fitting[fit], row)
		}
	}
	best := capture.ByPath
	if fitting[best] == nil {
		best = capture.BySuffix
	}
	for _, row := range fitting[best] {
		row.Status, row.Requests = "matched", append(row.Requests, x.Index)
		if row.Match != capture.ByPath {
			row.Match = best
		}
	}
	return fitting[best] != nil
}
