package compare

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rea/internal/lang/js/app"
	"rea/internal/lang/js/script"
)

// A Reference is a source tree, reduced to what can be recognised in a build of it.
type Reference struct {
	// Root commits to Files.
	Root  string       `json:"root_sha256"`
	Files []SourceFile `json:"files"`
}

// A SourceFile is one file of a Reference.
type SourceFile struct {
	Path     string `json:"path"`
	Language string `json:"language"`
	Size     int    `json:"size"`
	// SHA256 is of the text, without a byte order mark or carriage returns.
	SHA256    string   `json:"sha256"`
	Structure string   `json:"structure_digest,omitzero"` // if it is JavaScript that parses
	Words     []string `json:"words"`                     // its strings and property names
}

// LanguageOf returns "" for a file that a bundler would not take for code.
func LanguageOf(name string) string {
	switch extension := path.Ext(name); {
	case strings.HasSuffix(name, ".d.ts"):
	case extension == ".js" || extension == ".mjs" || extension == ".cjs":
		return "javascript"
	case extension == ".ts" || extension == ".mts" || extension == ".cts":
		return "typescript"
	case extension == ".jsx" || extension == ".tsx" || extension == ".vue" || extension == ".svelte":
		return extension[1:]
	}
	return ""
}

// wordPattern finds words in any dialect. It also matches comments and imports, to pass over them.
var wordPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|\b(?:from|import|require\()\s*["'].*?["']|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|\.([A-Za-z_$][\w$]{3,})`)
})

// ReadSource describes one file.
func ReadSource(ctx context.Context, name string, data []byte) (SourceFile, error) {
	text := script.Decode(data).Source
	f := SourceFile{Path: name, Language: LanguageOf(name), Size: len(text), SHA256: app.SourceDigest(text)}
	if f.Language == "javascript" {
		s, err := script.Load(ctx, name, data, nil)
		if err != nil {
			return f, err
		}
		if s.Failures == nil {
			f.Structure = app.Structure(s.Root)
		}
	}
	for _, match := range wordPattern().FindAllStringSubmatch(text, -1) {
		if word := match[1] + match[2] + match[3]; len(word) > 3 && len(word) < 200 && !strings.Contains(word, `\`) {
			f.Words = append(f.Words, strings.ToValidUTF8(word, ""))
		}
	}
	slices.Sort(f.Words)
	f.Words = slices.Compact(f.Words)
	return f, nil
}

// Commitment returns what Root must be.
func (r *Reference) Commitment() string {
	h := sha256.New()
	for _, f := range r.Files {
		fmt.Fprintf(h, "%q %q %d %q %q %q\n", f.Path, f.Language, f.Size, f.SHA256, f.Structure, f.Words)
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// A Mapping says what became of one source file.
type Mapping struct {
	ID       string `json:"mapping_id"`
	Path     string `json:"source_path"`
	SHA256   string `json:"source_sha256"`
	Language string `json:"source_language"`
	// Status is unchanged, modified (its path is shipped with other text), present (its code is
	// shipped, but cannot be compared as text), ambiguous or unknown.
	Status     string      `json:"status"`
	Confidence string      `json:"confidence"`
	Candidates []Candidate `json:"candidates"`
}

// A Candidate is a shipped module that a source file may have become.
type Candidate struct {
	NodeID   string   `json:"current_node_id"`
	Kind     string   `json:"kind"`
	Path     string   `json:"path"`
	Location string   `json:"location"`
	Score    float64  `json:"score"`
	Mapped   bool     `json:"mapped"`
	Signals  []string `json:"signals"`
}

const maxCandidates = 3

// A shipped is an index of an application's modules.
type shipped struct {
	modules           []app.Module
	byContent, byName map[string][]int
	concordance
}

// Sources maps each file of a reference to the modules of a report. Scripts, which may be nil,
// are the report's own, and let code without a name be found by its words.
func Sources(ctx context.Context, reference *Reference, report *app.Report, scripts []*script.Script) (mappings []Mapping, err error) {
	x := &shipped{report.Modules, map[string][]int{}, map[string][]int{}, newConcordance(report, scripts)}
	for i, m := range report.Modules {
		for _, content := range []string{m.SHA256, m.Structure} {
			if content != "" {
				x.byContent[content] = append(x.byContent[content], i)
			}
		}
		x.byName[path.Base(m.Path)] = append(x.byName[path.Base(m.Path)], i)
	}
	for _, f := range reference.Files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		mappings = append(mappings, x.place(f))
	}
	return mappings, nil
}

func (x *shipped) candidate(i int, score float64, signal string) Candidate {
	m := x.modules[i]
	return Candidate{m.NodeID, m.Kind, m.Path, whereIs(m), math.Round(score*100) / 100, true, []string{signal}}
}

func (x *shipped) place(f SourceFile) Mapping {
	m := Mapping{ID: fmt.Sprintf("jsbm_%.16x", sha256.Sum256([]byte(f.Path+"\x00"+f.SHA256))), Path: f.Path, SHA256: f.SHA256, Language: f.Language}
	add := func(rows []int, score float64, signal string) bool {
		for _, i := range rows[:min(len(rows), maxCandidates)] {
			m.Candidates = append(m.Candidates, x.candidate(i, score, signal))
		}
		return len(rows) > 0
	}
	named := x.named(f.Path)
	switch {
	case add(x.byContent[f.SHA256], 1, "the same text"):
		m.Status, m.Confidence = "unchanged", "exact"
	case add(x.byContent[f.Structure], 1, "the same code, but for layout and variable names"):
		m.Status, m.Confidence = "unchanged", "high"
	case add(named, 0.9, "the same path"):
		if m.Status, m.Confidence = "present", "high"; slices.ContainsFunc(named, func(i int) bool { return x.modules[i].SHA256 != "" }) {
			m.Status = "modified"
		}
	default:
		m.Candidates = x.similar(f)
		if m.Status, m.Confidence = "unknown", "none"; len(m.Candidates) > 0 && m.Candidates[0].Mapped {
			m.Status, m.Confidence = "present", "medium"
		}
		if len(m.Candidates) > 1 && m.Candidates[1].Mapped && m.Candidates[1].Score == m.Candidates[0].Score {
			m.Status, m.Confidence = "ambiguous", "low"
		}
		for i := range m.Candidates {
			m.Candidates[i].Mapped = i == 0 && m.Status == "present"
		}
	}
	return m
}

// named returns the modules whose path is that of a source, with the least put before it.
func (x *shipped) named(source string) (rows []int) {
	least := math.MaxInt
	for _, i := range x.byName[path.Base(source)] {
		name := x.modules[i].Path
		extra := strings.Count(name, "/") - strings.Count(source, "/")
		same := strings.HasSuffix("/"+name, "/"+source) || strings.HasSuffix(source, "/"+name) && strings.Contains(name, "/")
		if !same || strings.Contains(name, "node_modules/") != strings.Contains(source, "node_modules/") {
			continue
		}
		if extra = max(extra, -extra); extra < least {
			rows, least = nil, extra
		}
		if extra == least {
			rows = append(rows, i)
		}
	}
	return rows
}

func (x *shipped) similar(f SourceFile) (candidates []Candidate) {
	passages := x.search(f)
	for _, p := range passages[:min(len(passages), maxCandidates)] {
		c := x.candidate(p.row, p.share, fmt.Sprintf("%d of its %d strings and property names lie together", p.words, len(f.Words)))
		c.Location, c.Mapped = x.scripts[p.row].Location(p.offset), p.share >= leastShare
		candidates = append(candidates, c)
	}
	return candidates
}
