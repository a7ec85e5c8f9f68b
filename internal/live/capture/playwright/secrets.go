package playwright

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"rea/internal/live/capture"
	"rea/internal/live/capture/redact"
)

// hideSecrets hides what only the kind of an action shows to be a secret.
func (r *reader) hideSecrets(a *Action) {
	var p struct {
		Value, Text, Key   string
		Expression, Source string
		Arg                jsontext.Value
		ExpectedText       []struct{ String string }
	}
	if r.redactor == nil || capture.Decode(a.Parameters, &p) != nil {
		return
	}
	hidden := map[string]string{}
	// A field that the trace does not describe may be one for a password.
	log := strings.Join(a.Log, " ")
	isSecretField := !strings.Contains(log, "resolved to") || redact.Mentions(a.Subject+" "+log)
	switch typed := cmp.Or(p.Value, p.Text); {
	case !isSecretField:
	case typed != "":
		hidden[typed] = r.redactor.Hide(typed)
	case utf8.RuneCountInString(p.Key) == 1:
		// Each key gets a number of its own, or the numbers would spell a word's pattern.
		hidden[p.Key] = r.redactor.Placeholder(p.Key + "\x00" + strconv.Itoa(a.Index))
	case p.Expression == "to.have.value":
		for _, expected := range p.ExpectedText {
			hidden[expected.String] = r.redactor.Hide(expected.String)
		}
	}
	code, argument := p.Expression, p.Arg
	if call := strings.LastIndex(p.Source, ")("); call >= 0 {
		// An init script has its argument written into it, as (function)(argument).
		code, argument = p.Source[:call], jsontext.Value(p.Source[call+len(")("):])
	}
	handlesSecret := redact.Mentions(code)
	eachString(argument, func(name, value string) {
		if redact.MayBeSecretArgument(name, value, handlesSecret) {
			hidden[value] = r.redactor.Hide(value)
		}
	})
	a.replace(hidden)
}

// eachString visits the strings of an argument with their names. Playwright writes "x" as {"s":"x"}, and a member as {"k":name,"v":value}.
func eachString(argument jsontext.Value, visit func(name, value string)) {
	d := jsontext.NewDecoder(bytes.NewReader(argument), jsontext.AllowInvalidUTF8(true))
	member, key := "", ""
	for {
		token, err := d.ReadToken()
		if err != nil {
			return
		}
		container, read := d.StackIndex(d.StackDepth())
		switch {
		case token.Kind() == '}':
			key = ""
		case token.Kind() != '"':
		case container == '{' && read%2 == 1:
			member = token.String()
		case member == "k":
			key = token.String()
		case member == "s":
			visit(key, token.String())
		default:
			visit(member, token.String())
		}
	}
}

// replace puts placeholders in place of values wherever an action quotes them, since one may be too short to be hunted.
func (a *Action) replace(hidden map[string]string) {
	if len(hidden) == 0 {
		return
	}
	quotations := map[string]string{}
	for value, placeholder := range hidden {
		quoted, _ := jsontext.AppendQuote(nil, value) // bytes that are not UTF-8 are replaced
		quotations[string(quoted)], quotations[`"`+value+`"`] = strconv.Quote(placeholder), strconv.Quote(placeholder)
	}
	inText := replacerOf("", quotations)
	a.Name, a.Error = inText.Replace(a.Name), inText.Replace(a.Error)
	for i, line := range a.Log {
		a.Log[i] = inText.Replace(line)
	}
	a.Parameters = jsontext.Value(replacerOf(":", quotations).Replace(string(a.Parameters)))
}

func replacerOf(prefix string, replacements map[string]string) *strings.Replacer {
	var pairs []string
	for _, old := range slices.Sorted(maps.Keys(replacements)) {
		pairs = append(pairs, prefix+old, prefix+replacements[old])
	}
	return strings.NewReplacer(pairs...)
}
