package redact

import (
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	// maxNesting bounds JSON within strings of JSON, and URLs within parameters of URLs.
	maxNesting  = 4
	longestName = 64
	// longestDoubtful keeps the search for values that may not be secrets from taking quadratic time.
	longestDoubtful = 2048
)

// An editor replaces ranges of a text, from left to right.
type editor struct {
	source string
	out    strings.Builder
	done   int
}

func (e *editor) replace(start, end int, with string) {
	if start >= e.done && with != e.source[start:end] {
		e.out.WriteString(e.source[e.done:start])
		e.out.WriteString(with)
		e.done = end
	}
}

func (e *editor) result() string {
	if e.done == 0 {
		return e.source
	}
	return e.out.String() + e.source[e.done:]
}

func lenient() jsontext.Options { return jsontext.AllowInvalidUTF8(true) }

func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && (text[0] == '{' || text[0] == '[') && jsontext.Value(text).IsValid(lenient(), jsontext.AllowDuplicateNames(true))
}

func (r *Redactor) text(text string, depth int) string {
	if depth < maxNesting && isJSON(text) {
		return r.document(text, harmless, depth)
	}
	text = r.markup(text)
	if depth < maxNesting && strings.Contains(text, "%") {
		text = r.escaped(text, depth)
	}
	return r.known(r.scan(text, false))
}

// A scope is an open JSON object or array.
type scope struct {
	name  string // of the member being read; an array passes on its own
	risk  risk   // of that name
	outer risk   // of the scope as a whole
	label string // the value of its name member, as in {"name": "Cookie", "value": ...}
}

// document hides the secrets in valid JSON, and keeps its layout and validity.
func (r *Redactor) document(text string, outer risk, depth int) string {
	e := editor{source: text}
	d := jsontext.NewDecoder(strings.NewReader(text), lenient(), jsontext.AllowDuplicateNames(true))
	scopes := []scope{{risk: outer}}
	for {
		top := &scopes[len(scopes)-1]
		container, read := d.StackIndex(d.StackDepth())
		before := int(d.InputOffset())
		token, err := d.ReadToken()
		if err != nil {
			return e.result()
		}
		switch kind := token.Kind(); kind {
		case '{', '[':
			scopes = append(scopes, scope{name: top.name, risk: top.risk, outer: top.risk})
		case '}', ']':
			scopes = scopes[:len(scopes)-1]
		case '"', '0':
			value := token.String()
			var hidden string
			if container == '{' && read%2 == 0 {
				r.enter(top, value)
				hidden = r.known(r.scan(value, true))
			} else {
				hidden = r.scalar(top, value, kind == '0', depth)
			}
			if hidden != value {
				end := int(d.InputOffset())
				quoted, _ := jsontext.AppendQuote(nil, hidden) // bytes that are not UTF-8 are replaced
				e.replace(end-len(strings.TrimLeft(text[before:end], ",: \t\r\n")), end, string(quoted))
			}
		}
	}
}

func (r *Redactor) enter(s *scope, name string) {
	s.name, s.risk = name, r.risk(name)
	switch {
	case name == "value" && s.outer == secret:
		s.risk = secret
	case name == "value":
		s.name, s.risk = s.label, r.risk(s.label)
	case s.outer == secret && name != "name":
		s.risk = max(s.risk, doubtful)
	}
}

func (r *Redactor) scalar(s *scope, value string, number bool, depth int) string {
	if s.name == "name" || s.name == "key" {
		s.label = value
	}
	switch {
	case number && s.risk != secret:
		return value
	case strings.EqualFold(s.name, "cookie") || strings.EqualFold(s.name, "set-cookie") || strings.EqualFold(s.name, "authorization"):
		return r.Named(s.name, value)
	case s.risk.covers(value):
		return r.found(s.name, value)
	}
	return r.text(value, depth+1)
}

var (
	tags       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<(?i:input|meta)\s[^<>]*>`) })
	attributes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)`) })
	formParts  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`form-data; name="([^"]*)"[^\n]*\n(?:[^\r\n]+\r?\n)*\r?\n([^\r\n]*)`)
	})
	privateKeys = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY-----([^-]+)`) })
)

// markup hides values whose name stands apart from them: in HTML fields, multipart forms and PEM blocks.
func (r *Redactor) markup(text string) string {
	if strings.Contains(text, "<") {
		text = tags().ReplaceAllStringFunc(text, r.tag)
	}
	if !strings.Contains(text, "form-data;") && !strings.Contains(text, "PRIVATE KEY") {
		return text
	}
	e := editor{source: text}
	for _, at := range formParts().FindAllStringSubmatchIndex(text, -1) {
		if name, value := text[at[2]:at[3]], text[at[4]:at[5]]; r.risk(name).covers(value) {
			e.replace(at[4], at[5], r.found(name, value))
		}
	}
	e = editor{source: e.result()}
	for _, at := range privateKeys().FindAllStringSubmatchIndex(e.source, -1) {
		e.replace(at[2], at[3], r.Hide(e.source[at[2]:at[3]]))
	}
	return e.result()
}

func (r *Redactor) tag(tag string) string {
	var worst risk
	var start, end int
	for _, at := range attributes().FindAllStringSubmatchIndex(tag, -1) {
		switch strings.ToLower(tag[at[2]:at[3]]) {
		case "name", "id", "type":
			worst = max(worst, r.risk(tag[at[4]:at[5]]))
		case "value", "content":
			start, end = at[4], at[5]
		}
	}
	if value := strings.Trim(tag[start:end], `"'`); value != "" && worst.covers(value) {
		return tag[:start] + `"` + r.found("", value) + `"` + tag[end:]
	}
	return tag
}

// escaped looks inside percent-encoded parameters, which often hold another URL or JSON.
func (r *Redactor) escaped(text string, depth int) string {
	e := editor{source: text}
	for at := 0; ; {
		equals := strings.IndexByte(text[at:], '=')
		if equals < 0 {
			return e.result()
		}
		start := at + equals + 1
		at = until(text, start, "&# \t\r\n\"<>")
		value := text[start:at]
		if plain, err := url.QueryUnescape(value); err == nil && strings.Contains(value, "%") && r.risk(nameBefore(text, start-1)) != secret {
			if hidden := r.text(plain, depth+1); hidden != plain {
				readable := strings.NewReplacer("%5Bredacted%3A", marker+":", "%5D", "]")
				e.replace(start, at, readable.Replace(url.QueryEscape(hidden)))
			}
		}
	}
}

func until(text string, from int, stops string) int {
	if n := strings.IndexAny(text[from:], stops); n >= 0 {
		return from + n
	}
	return len(text)
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '-' || c == '.'
}

// nameBefore returns the name that a separator follows, without its quotes or brackets.
func nameBefore(text string, separator int) string {
	before := strings.TrimRight(text[max(separator-longestName, 0):separator], " \t\"'\\]")
	before = strings.TrimSuffix(before, "%5D")
	start := len(before)
	for start > 0 && isWordByte(before[start-1]) {
		start--
	}
	return strings.TrimPrefix(before[start:], "5B")
}

// scan hides tokens of a known form, and values that follow a telling name. In code,
// only a quoted value that looks generated counts as one.
func (r *Redactor) scan(text string, code bool) string {
	e := editor{source: text}
	for i := 0; i < len(text); i = max(i, e.done) {
		start, c := i, text[i]
		i++
		switch {
		case isWordByte(c):
			for i < len(text) && isWordByte(text[i]) {
				i++
			}
			if word := text[start:i]; issued(word) {
				e.replace(start, i, r.Hide(word))
			} else if (word == "Bearer" || word == "bearer") && strings.HasPrefix(text[i:], " ") {
				if end := until(text, i+1, " \t\r\n\"'`,;\\<"); opaque(text[i+1:end]) && !strings.ContainsAny(text[i+1:end], "${(") {
					e.replace(i+1, end, r.Hide(text[i+1:end]))
				}
			}
		case strings.HasPrefix(text[start:], "://"):
			i += 2
			if at := strings.LastIndexByte(text[i:until(text, i, "/?# \t\r\n\"'<>`")], '@'); at > 0 {
				e.replace(i+strings.IndexByte(text[i:i+at], ':')+1, i+at, r.Hide(text[i+strings.IndexByte(text[i:i+at], ':')+1:i+at]))
			}
		case c == '=' || c == ':' || !code && (c == '>' || c == '/'):
			i = r.assigned(&e, start, code)
		}
	}
	return e.result()
}

// assigned hides what follows a separator if the name before it says so. It returns where to go on.
func (r *Redactor) assigned(e *editor, separator int, code bool) int {
	text, start := e.source, separator+1
	name := nameBefore(text, separator)
	risk := r.risk(name)
	isHost := text[separator] == ':' && strings.HasSuffix(text[:separator], "//"+name)
	if risk == harmless || isHost {
		return start
	}
	// In code, a parameter within a URL literal is data all the same.
	if at := separator - len(name) - 1; code && text[separator] == '=' && at >= 0 && (text[at] == '?' || text[at] == '&') {
		end := until(text[:min(len(text), start+longestDoubtful)], start, "&# \t\r\n\"'`$()[]{},;\\")
		if quoted := end < len(text) && strings.IndexByte("&#\"'`", text[end]) >= 0; quoted && opaque(text[start:end]) {
			e.replace(start, end, r.Hide(text[start:end]))
		}
		return start
	}
	stops := "&;, \t\r\n\"'<>)}#\\"
	switch text[separator] {
	case '/':
		risk, stops = doubtful, stops+"/?"
	case '>':
		if stops = "<"; !strings.HasSuffix(text[:separator], "<"+name) && !strings.HasSuffix(text[:separator], ":"+name) {
			return start
		}
	case '=':
		stops = "&; \t\r\n\"<>#\\"
	}
	for start < len(text) && text[start] == ' ' {
		start++
	}
	if strings.HasPrefix(text[start:], `\"`) {
		start, stops = start+2, `\`
	} else if start < len(text) && strings.IndexByte("\"'`", text[start]) >= 0 {
		start, stops = start+1, text[start:start+1]+"\n"
	} else if code || start < len(text) && (text[start] == '{' || text[start] == '[') {
		return start
	} else if lower := strings.ToLower(name); text[separator] == ':' && (strings.HasSuffix(lower, "cookie") || strings.HasSuffix(lower, "authorization")) {
		end := until(text, start, "\r\n")
		e.replace(start, end, r.Named(name, text[start:end]))
		return end
	}
	if code {
		risk = min(risk-1, doubtful)
	}
	limit := len(text)
	if risk != secret {
		limit = min(limit, start+longestDoubtful)
	}
	end := until(text[:limit], start, stops)
	value := text[start:end]
	if !risk.covers(value) || strings.TrimSpace(value) == "" || text[separator] == '/' && strings.Contains(value, ".") {
		return separator + 1
	}
	e.replace(start, end, r.found(name, value))
	return end
}
