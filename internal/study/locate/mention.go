package locate

import (
	"bytes"
	"strings"
)

// A Mention is the phrase in a file that is not analysed as code.
type Mention struct {
	Path   string `json:"path"`
	Offset int    `json:"offset"`
	Line   int    `json:"line,omitzero"`
	Text   string `json:"text"`
}

// MentionIn finds a lower-case phrase in any case, as UTF-8 or as little-endian UTF-16.
func MentionIn(path string, data []byte, phrase string) *Mention {
	if phrase == "" {
		return nil
	}
	at := indexFold(data, phrase)
	if at < 0 {
		at = indexFold(data, strings.Join(strings.Split(phrase, ""), "\x00"))
		if at < 0 {
			return nil
		}
		return &Mention{Path: path, Offset: at, Text: phrase}
	}
	isBreak := func(r rune) bool { return r < ' ' && r != '\t' || r == '\ufffd' }
	before, after := data[max(at-LongestQuote, 0):at], data[at:min(at+len(phrase)+LongestQuote, len(data))]
	before = bytes.ToValidUTF8(before, []byte{0})
	before = before[bytes.LastIndexFunc(before, func(r rune) bool { return r < ' ' })+1:]
	if end := bytes.IndexFunc(after, isBreak); end >= 0 {
		after = after[:end]
	}
	m := &Mention{Path: path, Offset: at, Text: Around(string(before)+string(after), len(before), LongestQuote)}
	if !bytes.Contains(data, []byte{0}) {
		m.Line = 1 + bytes.Count(data[:at], []byte("\n"))
	}
	return m
}

// indexFold finds lower-case text whatever the case of its ASCII letters in data, a stretch at a time.
func indexFold(data []byte, text string) int {
	const stretch = 1 << 20
	lower := make([]byte, min(len(data), stretch+len(text)))
	for start := 0; start < len(data); start += stretch {
		part := lower[:copy(lower, data[start:])]
		for i, b := range part {
			if 'A' <= b && b <= 'Z' {
				part[i] = b + 'a' - 'A'
			}
		}
		if at := bytes.Index(part, []byte(text)); at >= 0 {
			return start + at
		}
	}
	return -1
}
