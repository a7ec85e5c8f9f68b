package compare

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"rea/internal/js/app"
	"rea/internal/js/script"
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
	f := SourceFile{Path: name, Language: LanguageOf(name), SHA256: app.SourceDigest(text)}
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
		fmt.Fprintf(h, "%q %q %q %q %q\n", f.Path, f.Language, f.SHA256, f.Structure, f.Words)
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

const (
	maxCandidates = 3
	// A source needs this many words in a module, and this share of their weight, to be found there.
	leastWords, leastShare = 4, 0.6
)

// A shipped is an index of an application's modules.
type shipped struct {
	modules        []app.Module
	byContent      map[string][]int
	byName, byWord map[string][]int
	words          map[int]int // how many distinct ones each has
}

// Sources maps each file of a reference to the modules of a report. Scripts, which may be nil,
// are the report's own, and let modules without a name be found by their words.
func Sources(ctx context.Context, reference *Reference, report *app.Report, scripts []*script.Script) (mappings []Mapping, err error) {
	x := &shipped{report.Modules, map[string][]int{}, map[string][]int{}, map[string][]int{}, map[int]int{}}
	rows := map[string]int{}
	for i, m := range report.Modules {
		for _, content := range []string{m.SHA256, m.Structure} {
			if content != "" {
				x.byContent[content] = append(x.byContent[content], i)
			}
		}
		if x.byName[path.Base(m.Path)] = append(x.byName[path.Base(m.Path)], i); m.Kind != app.SourceKind {
			rows[fmt.Sprint(cmp.Or(m.File, m.Path), int(m.Address))] = i
		}
	}
	for _, s := range scripts {
		words := app.Words(s)
		for _, m := range append([]*script.Module{s.Root}, s.Modules...) {
			i := rows[fmt.Sprint(s.Path, m.Function().Address())]
			for _, word := range slices.Compact(slices.Sorted(slices.Values(words[m]))) {
				x.byWord[word], x.words[i] = append(x.byWord[word], i), x.words[i]+1
			}
		}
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
		if !strings.HasSuffix("/"+name, "/"+source) && !(strings.HasSuffix(source, "/"+name) && strings.Contains(name, "/")) ||
			strings.Contains(name, "node_modules/") != strings.Contains(source, "node_modules/") {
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

// similar scores modules by the share of a source's words that they hold. A rare word weighs more.
func (x *shipped) similar(f SourceFile) (candidates []Candidate) {
	weights, counts, whole := map[int]float64{}, map[int]int{}, 0.0
	for _, word := range f.Words {
		holders := x.byWord[word]
		weight := math.Log(1 + float64(len(x.words))/float64(max(len(holders), 1)))
		for _, i := range holders {
			weights[i], counts[i] = weights[i]+weight, counts[i]+1
		}
		whole += weight
	}
	var rows []int
	for i, count := range counts {
		if count >= leastWords && weights[i] >= whole*leastShare/2 {
			rows = append(rows, i)
		}
	}
	// A large module holds many words by chance.
	score := func(i int) float64 {
		return math.Round(100*weights[i]/whole*(0.8+0.2*float64(counts[i])/float64(x.words[i]))) / 100
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Or(cmp.Compare(score(b), score(a)), a-b) })
	for _, i := range rows[:min(len(rows), maxCandidates)] {
		c := x.candidate(i, score(i), fmt.Sprintf("holds %d of its %d strings and property names", counts[i], len(f.Words)))
		c.Mapped = c.Score >= leastShare
		candidates = append(candidates, c)
	}
	return candidates
}
