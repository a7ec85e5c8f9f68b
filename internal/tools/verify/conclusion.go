// Package verify holds the tools that judge a rebuild or a new version from comparisons.
package verify

import (
	"slices"

	"rea/internal/evidence"
	"rea/internal/tool"
)

// Tools are this package's tools.
var Tools tool.Set

const (
	unchanged, changed, unknown = "unchanged", "changed", "unknown"
	overall                     = "overall"
)

// The comparisons that can be judged: those of runs, and those of files.
var (
	runtimeComparisons = []string{"compare_process_captures", behaviorTool, "compare_web_captures"}
	staticComparisons  = []string{"compare_functions", "compare_artifacts", "diff_versions"}
)

// A conclusion is what a comparison says of one dimension.
type conclusion struct {
	Dimension   string   `json:"dimension"`
	Status      string   `json:"status"`
	Limitations []string `json:"limitations"`
	Discovery   string   `json:"discovery_status"`
	// unobserved says that nothing of it was asked for. The overall conclusion is about the rest.
	unobserved bool
}

// conclusions reads a comparison. The first is the overall one, which is unchanged only if all the others are.
func conclusions(r *evidence.Record) ([]conclusion, error) {
	result, err := tool.Decode[struct {
		Status  string `json:"status"`
		Overall string `json:"overall_status"`
	}](r.Result)
	if err != nil {
		return nil, err
	}
	all := []conclusion{{Dimension: overall, Status: result.Status + result.Overall, Limitations: slices.Clone(r.Limitations)}}
	parts, err := dimensions(r)
	for _, c := range parts {
		// That the calls which were found agree says nothing of those that were not.
		if c.Status == unchanged && c.Discovery != "" && c.Discovery != "complete" {
			c.Status = unknown
		}
		if c.Status != unchanged && all[0].Status == unchanged {
			all[0].Status = unknown
		}
		all[0].Limitations = append(all[0].Limitations, c.Limitations...)
		all = append(all, c)
	}
	for i := range all {
		if all[i].Status != unchanged && all[i].Status != changed {
			all[i].Status = unknown
		}
	}
	all[0].Limitations = slices.Compact(slices.Sorted(slices.Values(all[0].Limitations)))
	return all, err
}

func dimensions(r *evidence.Record) ([]conclusion, error) {
	switch r.Operation {
	case "compare_functions":
		result, err := tool.Decode[struct {
			Dimensions []conclusion `json:"dimensions"`
		}](r.Result)
		return result.Dimensions, err
	case "compare_process_captures":
		result, err := tool.Decode[struct {
			Terminal    string   `json:"terminal"`
			Interaction string   `json:"interaction"`
			Exit        string   `json:"exit"`
			Filesystem  string   `json:"filesystem"`
			Process     string   `json:"process"`
			Unobserved  []string `json:"unobserved"`
		}](r.Result)
		all := []conclusion{
			{Dimension: "terminal", Status: result.Terminal}, {Dimension: "interaction", Status: result.Interaction}, {Dimension: "exit", Status: result.Exit},
			{Dimension: "filesystem", Status: result.Filesystem}, {Dimension: "process", Status: result.Process},
		}
		for i := range all {
			all[i].unobserved = slices.Contains(result.Unobserved, all[i].Dimension)
		}
		return all, err
	}
	return nil, nil
}

// concluded returns what a comparison says of a dimension, or why it says nothing.
func concluded(r *evidence.Record, dimension string) (conclusion, error) {
	all, err := conclusions(r)
	if i := slices.IndexFunc(all, func(c conclusion) bool { return c.Dimension == dimension }); i >= 0 && all[i].unobserved {
		return conclusion{Dimension: dimension, Status: unknown, Limitations: []string{"Neither run observed the " + dimension + "."}}, err
	} else if i >= 0 {
		return all[i], err
	}
	return conclusion{Dimension: dimension, Status: unknown, Limitations: []string{r.Operation + " has no dimension " + dimension + "."}}, err
}
