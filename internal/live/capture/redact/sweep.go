package redact

import (
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A Pass is one sweep over a result. Its texts are all read before any is changed,
// so a secret is also hidden where it occurs before the place that gives it away.
type Pass struct {
	*Redactor
	texts []pending
	after []func()
	// unnamed is that of the finders of bodies.
	unnamed risk
}

type pending struct {
	target *string
	// source starts with the target's text. It is longer if that was cut short.
	source string
	spans  []span
	code   bool
}

// A Subject is a type that knows more of its texts than their tags can say.
type Subject interface{ Sweep(p *Pass) }

// A Header is a named value whose name decides whether it is hidden.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Sweep implements Subject.
func (h *Header) Sweep(p *Pass) {
	p.Code(&h.Name)
	p.Named(h.Name, &h.Value)
}

// Read notes the secrets in values that are not kept, since they may be repeated in those that are.
func (r *Redactor) Read(pointers ...any) {
	if r != nil {
		r.read(pointers)
	}
}

func (r *Redactor) read(pointers []any) *Pass {
	p := &Pass{Redactor: r}
	p.Walk(pointers...)
	return p
}

// Sweep hides the secrets in every string that the pointers lead to. A field tagged
// redact:"code" is swept as Code does it, and one tagged redact:"-" is left alone.
func (r *Redactor) Sweep(pointers ...any) {
	if r == nil {
		return
	}
	p := r.read(pointers)
	for _, t := range p.texts {
		text := *t.target
		known := r.known.find(t.source[:min(len(t.source), len(text)+longestSpelling)], anyEscapes)
		if t.code {
			known = slices.DeleteFunc(known, func(s span) bool { return isWeak(s.value) })
		}
		if spans := append(t.spans, known...); len(spans) > 0 {
			*t.target = r.replace(text, merge(t.source, spans))
		}
	}
	for _, then := range p.after {
		then()
	}
}

func (p *Pass) add(target *string, source string, spans []span) {
	p.learn(spans)
	if *target != "" {
		p.texts = append(p.texts, pending{target: target, source: source, spans: spans})
	}
}

// Text sweeps a text that has no name.
func (p *Pass) Text(target *string) { p.add(target, *target, p.finder().text(*target)) }

// Named sweeps the value of a header, a field or a variable.
func (p *Pass) Named(name string, target *string) {
	p.add(target, *target, p.finder().value(*target, p.field(name)))
}

// Body sweeps the start of a document. The whole of it is read, since the rest may give a secret away.
func (p *Pass) Body(mediaType, whole string, target *string) {
	f := p.finder()
	f.mediaType, f.unnamed = mediaType, p.unnamed
	if mediaType == "text/html" {
		f.unnamed = harmless // a page is full of generated names
	}
	// A body that is one random word is the token that was asked for.
	word := strings.Trim(whole, jsonSpace+`"`)
	isGranted := p.unnamed == doubtful && consistsOf(word, isWordByte) && opaque(word)
	if isGranted || random(word, shortestIssued) && base64Text(word) == "" {
		p.add(target, whole, shift(secret.whole(word), strings.Index(whole, word)))
		return
	}
	p.add(target, whole, f.text(whole))
}

// Credentials sweeps bodies that are known to carry some. In them, a value that could be a password needs no telling name.
func (p *Pass) Credentials(bodies ...any) { p.walkWith(suspect, bodies) }

// Grant sweeps the answer to a request that signs in. In it, a value that looks generated needs no telling name.
func (p *Pass) Grant(bodies ...any) { p.walkWith(doubtful, bodies) }

func (p *Pass) walkWith(unnamed risk, pointers []any) {
	p.unnamed = unnamed
	p.Walk(pointers...)
	p.unnamed = harmless
}

// Walk sweeps what pointers lead to, as Sweep does.
func (p *Pass) Walk(pointers ...any) {
	for _, pointer := range pointers {
		p.walk(reflect.ValueOf(pointer), false)
	}
}

// Cookie sweeps the value of a cookie.
func (p *Pass) Cookie(name string, target *string) {
	p.add(target, *target, p.finder().cookie(name, *target))
}

// Stored sweeps a value in a page's storage, where any that looks generated may be a token.
func (p *Pass) Stored(key string, target *string) {
	place, bare := p.field(key), strings.Trim(*target, `"`)
	if place.risk == harmless && !startsAsJSON(bare) {
		place.risk = doubtful
	}
	p.add(target, *target, shift(p.finder().value(bare, place), past(*target, 0, `"`)))
}

// Script sweeps code that carries data, as a script within a page does.
func (p *Pass) Script(target *string) {
	f := p.finder()
	f.code = true
	p.add(target, *target, f.text(*target))
}

// Code sweeps a program's own text. It loses only a secret that the rest of the capture gives away.
func (p *Pass) Code(target *string) {
	if *target != "" {
		p.texts = append(p.texts, pending{target: target, source: *target, code: true})
	}
}

// Then has a function called once the texts have been changed.
func (p *Pass) Then(f func()) { p.after = append(p.after, f) }

func (p *Pass) json(target *jsontext.Value) {
	text := string(*target)
	p.Text(&text)
	p.Then(func() {
		if text == string(*target) {
			return
		}
		*target = jsontext.Value(text)
		if !target.IsValid(jsontext.AllowInvalidUTF8(true)) {
			*target, _ = jsontext.AppendQuote(nil, text) // a secret spanned tokens; bytes that are not UTF-8 are replaced
		}
	})
}

func (p *Pass) walk(v reflect.Value, code bool) {
	switch v.Kind() {
	case reflect.String:
		target := v.Addr().Convert(reflect.TypeFor[*string]()).Interface().(*string)
		if code {
			p.Code(target)
		} else {
			p.Text(target)
		}
	case reflect.Pointer:
		if !v.IsNil() {
			p.walk(v.Elem(), code)
		}
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[jsontext.Value]() {
			p.json(v.Addr().Interface().(*jsontext.Value))
			return
		}
		for i := range v.Len() {
			p.walk(v.Index(i), code)
		}
	case reflect.Struct:
		p.fields(v, code)
	}
}

func (p *Pass) fields(v reflect.Value, code bool) {
	if subject, ok := v.Addr().Interface().(Subject); ok {
		subject.Sweep(p)
		return
	}
	for i := range v.NumField() {
		if field := v.Type().Field(i); field.IsExported() && field.Tag.Get("redact") != "-" {
			p.walk(v.Field(i), code || field.Tag.Get("redact") == "code")
		}
	}
}
