package web

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/lang/js/app"
	"rea/internal/lang/js/shipped"
	"rea/internal/live/capture"
	"rea/internal/live/web"
	"rea/internal/tool"
	"rea/internal/tool/cite"
	"rea/internal/tool/traffic"
)

type layerInput struct {
	Analysis jsontext.Value `json:"analysis" help:"A record of analyze_javascript_application: whole, or as {kind:retained-evidence,evidence_id} or {kind:evidence-file,path}."`
	Role     string         `json:"role,omitzero" help:"A label for it, such as application or cache."`
}

type reconcileInput struct {
	Layers       []layerInput     `json:"static_layers" min:"1" help:"The shipped code."`
	Observations []jsontext.Value `json:"runtime_observations" min:"1" help:"Records of observe_javascript_runtime, or of a page, session or scenario."`
}

// The statuses of a script, the most surprising first.
var scriptStatuses = []string{"runtime-only", "content-differs", "ambiguous", "inline", "identical", "not-observed"}

type shippedFile struct {
	Layer  int    `json:"layer"`
	Role   string `json:"role,omitzero"`
	Path   string `json:"path"`
	NodeID string `json:"node_id"`

	sha256 string
	seen   bool
}

type correspondence struct {
	Status string `json:"status"`
	// Observation and Script index the runtime's side, which a file that was not observed lacks.
	Observation *int           `json:"observation,omitzero"`
	Script      *int           `json:"script,omitzero"`
	URL         string         `json:"url,omitzero"`
	Files       []*shippedFile `json:"files,omitzero"`
}

type reconciliation struct {
	Totals map[string]int   `json:"totals"`
	Items  []correspondence `json:"items"`
}

var _ = tool.Declare(&Tools, tool.Spec[reconcileInput, *reconciliation]{
	Info: tool.Info{
		Name: "reconcile_javascript_runtime", Family: tool.Electron, Confidence: evidence.Inferred, Detail: tool.Summary, Command: tool.Command{JSON: true},
		Description: "Set the scripts that a runtime loaded against the files that were shipped: which are identical, " +
			"which differ, which exist only at run time, and which were never seen loaded.",
		Parts: tool.FilteredPages("page", map[string]string{"statuses": "status"}, "items"),
	},
	Run: func(ctx context.Context, call *tool.Call, in reconcileInput) (*reconciliation, error) {
		var files []*shippedFile
		for i, layer := range in.Layers {
			analysis, err := linked[shipped.Analysis](ctx, call, "static_layers", layer.Analysis, shipped.Operation)
			if err != nil {
				return nil, err
			}
			for _, m := range analysis.Modules {
				if m.Kind == app.AssetKind {
					files = append(files, &shippedFile{Layer: i, Role: layer.Role, Path: m.Path, NodeID: m.NodeID, sha256: m.SHA256})
				}
			}
		}
		var observations []web.Recording
		for _, given := range in.Observations {
			recording, err := linked[web.Recording](ctx, call, "runtime_observations", given, runtimeTool, pageTool, windowTool, sessionTool, scenarioTool, bundleTool)
			if err != nil {
				return nil, err
			}
			observations = append(observations, recording)
		}
		call.Limit("Equal digests are facts; a pairing by path is an inference. A file that was not observed may load later.")
		ids, err := evidence.Canonical(map[string][]string{"static_layers": call.Record.Links[:len(in.Layers)], "runtime_observations": call.Record.Links[len(in.Layers):]})
		call.Record.Parameters = ids
		return reconcile(files, observations), err
	},
	Summary: traffic.Abridge[*reconciliation],
	Text: func(p *term.Printer, r *reconciliation) {
		term.Section(p, "Scripts", r.Items, func(c correspondence) []string {
			var paths []string
			for _, f := range c.Files {
				paths = append(paths, f.Path)
			}
			if c.Script != nil {
				c.URL = cmp.Or(c.URL, "(evaluated)")
			}
			return []string{c.Status, strings.Join(paths, ", "), c.URL}
		})
	},
})

// linked reads the result of a record, and links the call's own record to it.
func linked[T any](ctx context.Context, call *tool.Call, argument string, value jsontext.Value, operations ...string) (result T, err error) {
	record, err := cite.Given(ctx, call, argument, value, operations...)
	if err != nil {
		return result, err
	}
	call.Record.Links = append(call.Record.Links, record.ID)
	return tool.Decode[T](record.Result)
}

func reconcile(files []*shippedFile, observations []web.Recording) *reconciliation {
	byDigest, byName := map[string][]*shippedFile{}, map[string][]*shippedFile{}
	for _, f := range files {
		byDigest[f.sha256], byName[path.Base(f.Path)] = append(byDigest[f.sha256], f), append(byName[path.Base(f.Path)], f)
	}
	r := &reconciliation{Totals: map[string]int{}}
	for i, observation := range observations {
		for _, s := range observation.Scripts {
			if s == nil {
				continue
			}
			c := correspond(s, byDigest, byName)
			for _, f := range c.Files {
				f.seen = true
			}
			c.Observation, c.Script, c.URL = &i, &s.Index, s.URL
			r.Items = append(r.Items, c)
		}
	}
	for _, f := range files {
		if !f.seen {
			r.Items = append(r.Items, correspondence{Status: "not-observed", Files: []*shippedFile{f}})
		}
	}
	slices.SortStableFunc(r.Items, func(a, b correspondence) int {
		return slices.Index(scriptStatuses, a.Status) - slices.Index(scriptStatuses, b.Status)
	})
	for _, c := range r.Items {
		r.Totals[c.Status]++
	}
	return r
}

func correspond(s *web.Script, byDigest, byName map[string][]*shippedFile) correspondence {
	_, location, _ := capture.Split(strings.ReplaceAll(s.URL, `\`, "/"))
	if plain, err := url.PathUnescape(location); err == nil {
		location = plain
	}
	if strings.HasSuffix(location, "/") {
		location += "index.html"
	}
	same := byDigest[s.SHA256]
	if s.MarkedSHA256 != "" {
		same = slices.Concat(same, byDigest[s.MarkedSHA256])
	}
	if len(same) > 0 && s.SHA256 != "" {
		if placed := endingOf(location, same); placed != nil {
			same = placed
		}
		return correspondence{Status: "identical", Files: same}
	}
	switch placed := endingOf(location, byName[path.Base(location)]); {
	case placed == nil:
		return correspondence{Status: "runtime-only"}
	case len(placed) > 1:
		return correspondence{Status: "ambiguous", Files: placed}
	case s.Line > 0:
		return correspondence{Status: "inline", Files: placed}
	default:
		return correspondence{Status: "content-differs", Files: placed}
	}
}

// endingOf returns the files with the longest path that a location ends in.
func endingOf(location string, files []*shippedFile) (longest []*shippedFile) {
	best := 0
	for _, f := range files {
		name := "/" + strings.ReplaceAll(f.Path, "!/", "/")
		switch {
		case !strings.HasSuffix("/"+location, name):
		case len(name) > best:
			longest, best = []*shippedFile{f}, len(name)
		case len(name) == best:
			longest = append(longest, f)
		}
	}
	return longest
}
