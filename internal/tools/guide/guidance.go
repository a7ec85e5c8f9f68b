// Package guide holds what teaches an agent the tools: the prompts, and the skill that setup installs.
package guide

import (
	"cmp"
	"context"
	_ "embed" // for the skill
	"fmt"
	"slices"
	"strings"
	"unicode"

	"rea/internal/base/fault"
	"rea/internal/base/term"
	"rea/internal/evidence"
	"rea/internal/tool"
)

// Tools are this package's tools.
var Tools tool.Set

// The skill's folder and its one file.
const (
	SkillName = "reverse-engineer-anything"
	SkillFile = "SKILL.md"
)

// Skill is the text of SkillFile.
//
//go:embed skill/SKILL.md
var Skill string

const (
	maxQueryBytes = 2048
	contextLength = 500
)

type section struct{ heading, text, locator string }

func sections() (all []section) {
	bundle := evidence.SHA256([]byte(Skill))
	for _, text := range strings.Split(strings.ReplaceAll(Skill, "\r\n", "\n"), "\n## ")[1:] {
		heading, body, _ := strings.Cut(text, "\n")
		all = append(all, section{heading, strings.TrimSpace(body), bundle[:16] + "-" + evidence.SHA256([]byte(text))[:16]})
	}
	return all
}

type origin struct {
	Status  string `json:"status"`
	Message string `json:"message,omitzero"`
	Source  string `json:"source"`
	Kind    string `json:"content_kind"`
	Bundle  string `json:"bundle_sha256"`
}

func withStatus(status, message string) origin {
	return origin{status, message, "installed_rea_guidance", "documentation", evidence.SHA256([]byte(Skill))}
}

type searchInput struct {
	Query  string `json:"query" help:"A question or a few words; each meaningful word must occur in the section."`
	Limit  int    `json:"limit" default:"8" min:"1" max:"20" help:"How many sections to return."`
	Cursor string `json:"cursor,omitzero" help:"The next_cursor of the page before."`
}

type match struct {
	Guide   string   `json:"guide"`
	Heading string   `json:"heading"`
	Locator string   `json:"locator"`
	Terms   []string `json:"matched_terms"`
	Context string   `json:"context"`
	Length  int      `json:"content_length"`

	inHeading int
}

type matches struct {
	origin
	Query   string  `json:"query"`
	Matches []match `json:"matches"`
	Total   int     `json:"total_matches"`
	Offset  int     `json:"offset"`
	Limit   int     `json:"limit"`
	More    bool    `json:"has_more"`
	Next    string  `json:"next_cursor,omitzero"`
}

// terms returns a query's meaningful words, without the endings that a section might lack.
func terms(query string) (found []string) {
	const generic = " a an and are at be by can do does for from how i if in is it me my of on or rea should that " +
		"the this to use what when where which who why with "
	for _, word := range strings.FieldsFunc(strings.ToLower(query), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	}) {
		if strings.Contains(generic, " "+word+" ") {
			continue
		}
		for _, ending := range []string{"ing", "ed", "es", "s"} {
			if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= 3 {
				word = stem
				break
			}
		}
		if !slices.Contains(found, word) {
			found = append(found, word)
		}
	}
	return found
}

func search(words []string) (found []match) {
	held := func(text string) int {
		return len(slices.DeleteFunc(slices.Clone(words), func(word string) bool {
			return !strings.Contains(strings.ToLower(text), word)
		}))
	}
	for _, s := range sections() {
		if len(words) > 0 && held(s.heading+"\n"+s.text) == len(words) {
			found = append(found, match{
				SkillFile, s.heading, s.locator, words, term.Clip(s.text, contextLength-3), tool.TextUnits(s.text),
				held(s.heading),
			})
		}
	}
	slices.SortStableFunc(found, func(a, b match) int { return cmp.Compare(b.inHeading, a.inHeading) })
	return found
}

var _ = tool.Declare(&Tools, tool.Spec[searchInput, matches]{
	Info: tool.Info{
		Name: "search_guidance", Family: tool.Application, Shape: tool.Wrapped, Trusted: true,
		Description: "Search rea's own guide for the tools that answer a question. It reads no target.",
		Command:     tool.Command{Operands: []string{"query"}},
	},
	Run: func(_ context.Context, _ *tool.Call, in searchInput) (matches, error) {
		if len(in.Query) > maxQueryBytes {
			return matches{}, fault.Argument("query", "the query is longer than %d bytes", maxQueryBytes)
		}
		found := search(terms(in.Query))
		r := matches{origin: withStatus("matches", ""), Query: in.Query, Total: len(found), Limit: in.Limit}
		question, err := tool.NewSearch(r.Bundle, in.Query)
		if err != nil {
			return r, err
		}
		if position, err := question.Position(in.Cursor); err != nil || position > uint64(len(found)) {
			r.origin = withStatus("stale_continuation",
				"The cursor belongs to another query or release; search again without it.")
		} else if len(found) == 0 {
			r.origin = withStatus("no_matches",
				"No section has all these words; try fewer. This says nothing about which tools exist.")
		} else {
			var next *int
			r.Offset = int(position)
			r.Matches, next = tool.Window(found, r.Offset, in.Limit)
			if next != nil {
				r.More, r.Next = true, question.Cursor(uint64(*next))
			}
		}
		return r, nil
	},
	Text: func(p *term.Printer, r matches) {
		for _, m := range r.Matches {
			p.Line(term.Bold, "%s", m.Heading)
			p.Text(m.Context)
			p.Line(term.Dim, "%s", p.Command("", "read_guidance_section", fmt.Appendf(nil, `{"locator":%q}`, m.Locator)))
			p.End()
		}
		if r.Message != "" {
			p.Text(r.Message)
		}
	},
})

type readInput struct {
	Locator string `json:"locator" help:"From search_guidance."`
}

type content struct {
	origin
	Guide   string `json:"guide,omitzero"`
	Heading string `json:"heading,omitzero"`
	Locator string `json:"locator"`
	Content string `json:"content,omitzero"`
}

var _ = tool.Declare(&Tools, tool.Spec[readInput, content]{
	Info: tool.Info{
		Name: "read_guidance_section", Family: tool.Application, Shape: tool.Wrapped, Trusted: true,
		Description: "Read one whole section of rea's own guide.",
		Command:     tool.Command{Operands: []string{"locator"}},
	},
	Run: func(_ context.Context, _ *tool.Call, in readInput) (content, error) {
		for _, s := range sections() {
			if s.locator == in.Locator {
				return content{withStatus("section", ""), SkillFile, s.heading, s.locator, s.text}, nil
			}
		}
		return content{
			origin:  withStatus("stale_locator", "This release has no such section; call search_guidance again."),
			Locator: in.Locator,
		}, nil
	},
	Text: func(p *term.Printer, c content) { p.Text(cmp.Or(c.Message, c.Heading+"\n\n"+c.Content)) },
})
