package redact

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// lookahead is how much of a value is read to judge it, which keeps a text full of names from taking quadratic time.
const lookahead = 400

// A scanner reads text of no known structure: logs, scripts, commands, settings and damaged documents.
// It hands the JSON, markup and URLs in it to their parsers, and judges what follows a name.
type scanner struct {
	finder
	text  string
	at    int
	spans []span
	// previous is where the word before this one starts, if only a space lies between them, and otherwise -1.
	previous int
	// label is a name that was given as a value, as in {name: 'password', value: 'x'}, and labelEnd is its place.
	label    field
	labelEnd int
	// firstTag is where markup may start, or -1.
	firstTag int
	escaped  bool
}

func (f finder) scan(text string) []span {
	s := scanner{finder: f, text: text, previous: -1, firstTag: -1}
	for s.at < len(text) {
		s.step()
	}
	if s.firstTag >= 0 && !f.code && hasTags(text[s.firstTag:]) {
		s.spans = besides(text, shift(f.nested().text(text[s.firstTag:]), s.firstTag), s.spans)
	}
	if !s.escaped {
		return s.spans
	}
	// Escapes may hide names and quotes, as in a JSON string within a log line.
	if plain := anyEscapes.decode(text); plain != text {
		return besides(text, s.spans, anyEscapes.restore(text, f.nested().text(plain)))
	}
	return s.spans
}

// hasTags tells markup from the brackets of a usage line, as in --password <password>.
func hasTags(text string) bool {
	return strings.Contains(text, "</") || strings.Contains(text, "/>") || strings.Contains(text, "<input ") || strings.Contains(text, "<meta ")
}

func isWordByte(c byte) bool {
	return isAlnum(c) || c == '_' || c == '-' || c == '.' || c == '$' || c >= utf8.RuneSelf
}

// take adds the spans of the text from start, and goes on at end.
func (s *scanner) take(spans []span, start, end int) {
	s.spans, s.at = append(s.spans, shift(spans, start)...), end
}

func (s *scanner) step() {
	rest := s.text[s.at:]
	c := rest[0]
	if c != ' ' && !isWordByte(c) {
		s.previous = -1
	}
	switch {
	case c == '-' && strings.HasPrefix(rest, "-----BEGIN "):
		s.armoured()
	case isWordByte(c):
		s.word()
	case (c == '{' || c == '[') && s.island(field{risk: harmless}):
	case c == '/' && s.startsPath():
		s.address(s.at)
	default:
		s.escaped = s.escaped || c == '%' || c == '\\' || c == '&'
		if c == '<' && s.firstTag < 0 && len(rest) > 1 && isLetter(rest[1]) {
			s.firstTag = s.at
		}
		s.at++
	}
}

// island reads the JSON that starts here, if any does.
func (s *scanner) island(place field) bool {
	rest := s.text[s.at:]
	if !startsAsJSON(rest[:min(len(rest), lookahead)]) {
		return false
	}
	root, read, _ := parseJSON(rest)
	s.take(s.judge(rest, &root, place), s.at, s.at+max(read, 1))
	return true
}

// startsPath tells a path from a division or an end tag by what precedes it.
func (s *scanner) startsPath() bool {
	if s.at == 0 {
		return false
	}
	before := s.text[s.at-1]
	return before == '"' || before == '\'' || !s.code && (before == ' ' || before == '=')
}

func (s *scanner) address(start int) {
	end := until(s.text, start, jsonSpace+"\"'`<>\\\x1b")
	end = start + len(strings.TrimRight(s.text[start:end], ".,;)"))
	s.take(s.url(s.text[start:end]), start, max(end, s.at+1))
}

// armoured hides a private key. One that has lost its last line is hidden as far as it goes.
func (s *scanner) armoured() {
	const dashes = "-----"
	s.at += len(dashes)
	kind, _, closed := strings.Cut(s.text[s.at:min(len(s.text), s.at+longestName)], dashes)
	if !closed || !strings.Contains(kind, "PRIVATE KEY") {
		return
	}
	start := s.at + len(kind) + len(dashes)
	key, _, _ := strings.Cut(s.text[start:], dashes)
	start, end := trimmed(s.text, start, until(s.text[:start+len(key)], start, "\"'`<"))
	s.take(secret.whole(s.text[start:end]), start, end)
}

func (s *scanner) word() {
	start := s.at
	for s.at < len(s.text) && isWordByte(s.text[s.at]) {
		s.at++
	}
	word, rest, phraseStart := s.text[start:s.at], s.text[s.at:], s.previous
	s.previous = start
	switch bare := strings.TrimRight(word, "."); {
	case strings.HasPrefix(rest, "://"):
		s.address(start)
	case issued(bare):
		s.take(secret.whole(bare), start, s.at)
	case strings.HasPrefix(word, "eyJ") || strings.HasSuffix(s.text[:start], "base64,"):
		s.base64(start)
	case strings.HasPrefix(rest, ":AA") && isDigits(strings.TrimPrefix(word, "bot")): // the token of a Telegram bot
		s.unquoted(field{risk: doubtful}, s.at+1, tokenStops+"/")
	case strings.HasPrefix(rest, ":") && s.account(start):
	case rest != "" && len(word) <= longestName:
		s.name(start, phraseStart)
	}
}

// accountForm is user:password@server without a scheme, as proxies and database drivers take it. The server must
// have a port, a path or a driver's brackets, which from:ada@example.com and image:v1@sha256:… lack.
var accountForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([\w.-]+:[^/].*@)(?:(?:tcp6?|unix)\(|[\w.-]+:\d{2,5}(?:$|[/,;)])|(?:localhost|[\d.]{7,})?/\w)`)
})

// account hides the password of the account that starts here, if one does.
func (s *scanner) account(start int) bool {
	text := s.peek(start, valueStops+`"'<`)
	if !strings.Contains(text, "@") || strings.HasPrefix(text, "sip:") || strings.HasPrefix(text, "sips:") {
		return false
	}
	match := accountForm().FindStringSubmatch(text)
	if match == nil || strings.Contains(match[1], "://") {
		return false
	}
	s.take(userInformation(match[1]), start, start+len(match[1]))
	return true
}

func (s *scanner) base64(start int) {
	end := start
	for end < len(s.text) && (isAlnum(s.text[end]) || strings.IndexByte("+/-_=", s.text[end]) >= 0) {
		end++
	}
	if plain := base64Text(s.text[start:end]); plain != "" {
		s.take(s.encoded(s.text[start:end], plain), start, max(end, s.at))
	} else if end-start > lookahead {
		s.at = max(end, s.at) // binary data
	}
}
