// Package reconcile sets what an application ships against what it was seen to do: the scripts that
// it loaded, and the requests that it made.
package reconcile

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"rea/internal/live/capture"
	"rea/internal/live/web"
)

// The statuses of a script, the most surprising first.
var scriptStatuses = []string{"runtime-only", "content-differs", "ambiguous", "inline", "identical", "not-observed"}

// A File is a script that was shipped.
type File struct {
	Layer  int    `json:"layer"`
	Role   string `json:"role,omitzero"`
	Path   string `json:"path"`
	NodeID string `json:"node_id"`

	SHA256 string `json:"-"`
	seen   bool
}

// A Correspondence is a script that was loaded and the files that it may be, or a file that was not seen loaded.
type Correspondence struct {
	Status string `json:"status"`
	// Observation and Script index the runtime's side, which a file that was not observed lacks.
	Observation *int    `json:"observation,omitzero"`
	Script      *int    `json:"script,omitzero"`
	URL         string  `json:"url,omitzero"`
	Files       []*File `json:"files,omitzero"`
}

// A ScriptReport accounts for every script and every file.
type ScriptReport struct {
	Totals map[string]int   `json:"totals"`
	Items  []Correspondence `json:"items"`
}

// Scripts pairs the scripts of some recordings with files, by content or else by path.
func Scripts(files []*File, observations []web.Recording) *ScriptReport {
	byDigest, byName := map[string][]*File{}, map[string][]*File{}
	for _, f := range files {
		byDigest[f.SHA256] = append(byDigest[f.SHA256], f)
		byName[path.Base(f.Path)] = append(byName[path.Base(f.Path)], f)
	}
	r := &ScriptReport{Totals: map[string]int{}}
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
			r.Items = append(r.Items, Correspondence{Status: "not-observed", Files: []*File{f}})
		}
	}
	slices.SortStableFunc(r.Items, func(a, b Correspondence) int {
		return slices.Index(scriptStatuses, a.Status) - slices.Index(scriptStatuses, b.Status)
	})
	for _, c := range r.Items {
		r.Totals[c.Status]++
	}
	return r
}

func correspond(s *web.Script, byDigest, byName map[string][]*File) Correspondence {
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
		return Correspondence{Status: "identical", Files: same}
	}
	switch placed := endingOf(location, byName[path.Base(location)]); {
	case placed == nil:
		return Correspondence{Status: "runtime-only"}
	case len(placed) > 1:
		return Correspondence{Status: "ambiguous", Files: placed}
	case s.Line > 0:
		return Correspondence{Status: "inline", Files: placed}
	default:
		return Correspondence{Status: "content-differs", Files: placed}
	}
}

// endingOf returns the files with the longest path that a location ends in.
func endingOf(location string, files []*File) (longest []*File) {
	best := 0
	for _, f := range files {
		name := "/" + strings.ReplaceAll(f.Path, "!/", "/")
		switch {
		case !strings.HasSuffix("/"+location, name):
		case len(name) > best:
			longest, best = []*File{f}, len(name)
		case len(name) == best:
			longest = append(longest, f)
		}
	}
	return longest
}
