// Package pattern holds the patterns of text and of bytes that the search tools take.
package pattern

import (
	"regexp"
	"strings"

	"rea/internal/base/fault"
)

// Arguments are embedded in a search tool's input.
type Arguments struct {
	Pattern       string `json:"pattern" help:"The text to look for."`
	Mode          string `json:"mode" default:"literal" enum:"literal,regex" help:"regex reads the pattern as RE2."`
	CaseSensitive bool   `json:"case_sensitive" default:"false" help:"Tell upper case from lower."`
}

// A Finder returns the offset of the pattern's first match in text, or -1.
// After a change of case the offset may be a little off, so it is only for display.
type Finder func(text string) int

// Compile returns the finder for a's pattern.
func (a Arguments) Compile() (Finder, error) {
	switch {
	case a.Mode == "regex":
		return a.regex()
	case a.CaseSensitive:
		return func(text string) int { return strings.Index(text, a.Pattern) }, nil
	}
	lower := strings.ToLower(a.Pattern)
	return func(text string) int { return strings.Index(strings.ToLower(text), lower) }, nil
}

func (a Arguments) regex() (Finder, error) {
	re, err := regexp.Compile(a.Pattern)
	if err == nil && !a.CaseSensitive {
		re, err = regexp.Compile("(?i)" + a.Pattern)
	}
	if err != nil {
		return nil, fault.Argument("pattern", "%v", err).
			Try("Patterns are RE2, which has no look-around and no back-references. Rewrite it, or set mode to literal.")
	}
	return func(text string) int {
		if match := re.FindStringIndex(text); match != nil {
			return match[0]
		}
		return -1
	}, nil
}
