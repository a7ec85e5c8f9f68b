// Package redact hides credentials in what was captured. Each distinct secret becomes
// a numbered placeholder, so one can still see where a token is issued and where it is used.
package redact

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Placeholder is what Unnumbered leaves of a hidden value.
const Placeholder = marker + "]"

const (
	marker = "[redacted"
	// shortestTracked keeps a short secret from blanking out ordinary words wherever they occur.
	shortestTracked = 6
)

// A Header is a named value whose name decides whether it is hidden.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Redactor remembers the secrets of one capture. A nil Redactor hides nothing.
type Redactor struct {
	numbers map[string]int
	// tracked maps each spelling of a secret to its placeholder.
	tracked  map[string]string
	replacer *strings.Replacer
	risks    map[string]risk
}

// New returns a Redactor, or nil if secrets are to be shown.
func New(showSecrets bool) *Redactor {
	if showSecrets {
		return nil
	}
	return &Redactor{numbers: map[string]int{}, tracked: map[string]string{}, risks: map[string]risk{}}
}

// Count returns how many distinct values were hidden.
func (r *Redactor) Count() int {
	if r == nil {
		return 0
	}
	return len(r.numbers)
}

// risk is riskOf, remembered: a capture repeats a few names very often.
func (r *Redactor) risk(name string) risk {
	k, known := r.risks[name]
	if !known {
		k = riskOf(name)
		r.risks[name] = k
	}
	return k
}

// Hide returns the placeholder of a secret, and has Sweep replace it wherever else it occurs.
func (r *Redactor) Hide(value string) string { return r.hide(value, len(value) >= shortestTracked) }

func (r *Redactor) hide(value string, track bool) string {
	if r == nil || value == "" || strings.HasPrefix(value, marker) || slices.Contains([]string{"true", "false", "null", "undefined"}, value) {
		return value
	}
	plain := value
	if unescaped, err := url.PathUnescape(value); err == nil {
		plain = unescaped
	}
	if r.numbers[plain] == 0 {
		r.numbers[plain] = len(r.numbers) + 1
	}
	placeholder := marker + ":" + strconv.Itoa(r.numbers[plain]) + "]"
	if track && len(plain) >= shortestTracked && !strings.Contains(marker, plain) {
		for _, spelling := range []string{value, plain, url.QueryEscape(plain), url.PathEscape(plain)} {
			r.tracked[spelling] = cmp.Or(r.tracked[spelling], placeholder)
		}
	}
	return placeholder
}

// found hides a value that a name gave away. A plain word, as in "auth": "required", is not
// hunted elsewhere unless it is a password.
func (r *Redactor) found(name, value string) string {
	plainWord := !strings.ContainsFunc(value, func(c rune) bool { return (c|0x20 < 'a' || c|0x20 > 'z') && c != ' ' })
	return r.hide(value, !plainWord || len(value) >= 16 || strings.Contains(strings.ToLower(name), "pass"))
}

// Cookie hides a cookie's value. Preferences such as "dark" or "en-US" are not hunted elsewhere.
func (r *Redactor) Cookie(name, value string) string {
	if r == nil {
		return value
	}
	value = strings.Trim(value, `"`)
	return r.hide(value, opaque(value) || r.risk(name) == secret)
}

// Stored is Named for a page's storage, where any value that looks generated may be a token.
func (r *Redactor) Stored(key, value string) string {
	if bare := strings.Trim(value, `"`); opaque(bare) && !isJSON(value) {
		return r.Hide(bare)
	}
	return r.Named(key, value)
}

// Named returns a value with its secrets hidden, given the name of its header, field or storage key.
func (r *Redactor) Named(name, value string) string {
	if r == nil {
		return value
	}
	switch lower := strings.ToLower(name); {
	case lower == "cookie":
		return r.cookies(value, -1)
	case lower == "set-cookie" || lower == "set-cookie2":
		lines := strings.Split(value, "\n")
		for i, line := range lines {
			lines[i] = r.cookies(line, 1)
		}
		return strings.Join(lines, "\n")
	case strings.HasSuffix(lower, "authorization"):
		return r.authorization(value)
	case lower == "sec-websocket-protocol": // browsers have no other header to put a token in
		protocols := strings.Split(value, ",")
		for i, protocol := range protocols {
			if protocol = strings.TrimSpace(protocol); len(protocol) >= 20 && opaque(protocol) {
				protocols[i] = r.Hide(protocol)
			}
		}
		return r.text(strings.Join(protocols, ","), 0)
	case r.risk(name).covers(value) && !isJSON(value):
		return r.found(name, value)
	case isJSON(value):
		return r.document(value, r.risk(name), 0)
	}
	return r.text(value, 0)
}

// cookies hides the first n values of a cookie list; what follows them are attributes.
func (r *Redactor) cookies(list string, n int) string {
	pairs := strings.Split(list, ";")
	for i, pair := range pairs {
		name, value, named := strings.Cut(pair, "=")
		switch {
		case n >= 0 && i >= n:
			pairs[i] = r.text(pair, 0)
		case named:
			pairs[i] = name + "=" + r.Cookie(name, value)
		default:
			pairs[i] = r.Cookie("", strings.TrimSpace(pair))
		}
	}
	return strings.Join(pairs, ";")
}

func (r *Redactor) authorization(value string) string {
	scheme, credentials, ok := strings.Cut(value, " ")
	if !ok || opaque(scheme) && !strings.HasPrefix(scheme, "AWS") {
		return r.Hide(value)
	}
	placeholder := r.Hide(credentials)
	if pair, err := base64.StdEncoding.DecodeString(credentials); err == nil && strings.EqualFold(scheme, "basic") {
		_, password, _ := strings.Cut(string(pair), ":")
		r.Hide(password)
	}
	return scheme + " " + placeholder
}

// Sweep hides the secrets in every string that the pointers lead to. It reads them all first, so
// a secret is also hidden where it occurs before the place that gives it away. A field tagged
// redact:"code" loses only what is certainly a secret, and one tagged redact:"-" is left alone.
func (r *Redactor) Sweep(pointers ...any) {
	if r == nil {
		return
	}
	r.replacer = nil
	for _, pointer := range pointers {
		r.walk(reflect.ValueOf(pointer), false)
	}
	var pairs []string
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
	for _, spelling := range slices.SortedFunc(maps.Keys(r.tracked), longestFirst) {
		pairs = append(pairs, spelling, r.tracked[spelling])
	}
	r.replacer = strings.NewReplacer(pairs...)
	for _, pointer := range pointers {
		r.walk(reflect.ValueOf(pointer), false)
	}
}

func (r *Redactor) walk(v reflect.Value, code bool) {
	set := func(to reflect.Value, text string) {
		if r.replacer != nil {
			to.SetString(text)
		}
	}
	switch {
	case v.Type() == reflect.TypeFor[Header]():
		set(v.Field(1), r.Named(v.Field(0).String(), v.Field(1).String()))
	case v.Type() == reflect.TypeFor[jsontext.Value]():
		if text := r.document(string(v.Bytes()), harmless, 0); r.replacer != nil && v.Len() > 0 {
			v.SetBytes([]byte(text))
		}
	case v.Kind() == reflect.String && code:
		set(v, r.known(r.scan(v.String(), true)))
	case v.Kind() == reflect.String:
		set(v, r.text(v.String(), 0))
	case v.Kind() == reflect.Pointer && !v.IsNil():
		r.walk(v.Elem(), code)
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			r.walk(v.Index(i), code)
		}
	case v.Type() == reflect.TypeFor[map[string]string]():
		values := v.Interface().(map[string]string)
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if text := r.Named(name, values[name]); r.replacer != nil {
				values[name] = text
			}
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() && field.Tag.Get("redact") != "-" {
				r.walk(v.Field(i), field.Tag.Get("redact") == "code")
			}
		}
	}
}

func (r *Redactor) known(text string) string {
	if r.replacer == nil {
		return text
	}
	return r.replacer.Replace(text)
}

var numbered = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[redacted:\d+\]`) })

// Unnumbered makes placeholders comparable between captures, which number them independently.
func Unnumbered(text string) string { return numbered().ReplaceAllLiteralString(text, Placeholder) }

// Holds reports whether text has a placeholder in it.
func Holds(text string) bool { return strings.Contains(text, marker) }
