package gdb

import (
	"fmt"
	"strconv"
	"strings"
)

// A record is one line of GDB's machine interface.
type record struct {
	token string
	// kind is ^ for a result, * for a change of state, = for a notice, ~ @ or & for text, and 0 for anything else.
	kind  byte
	class string // or the text
	// fields holds the first value of each name, at whatever depth it stands.
	fields map[string]string
}

func parse(line string) record {
	rest := strings.TrimLeft(line, "0123456789")
	if rest == "" || !strings.ContainsRune("^*=~@&", rune(rest[0])) {
		return record{class: line + "\n"}
	}
	r := record{token: line[:len(line)-len(rest)], kind: rest[0], fields: map[string]string{}}
	if strings.ContainsRune("~@&", rune(r.kind)) {
		if !strings.HasPrefix(rest[1:], `"`) {
			return record{class: line + "\n"}
		}
		r.class, _ = unquote(rest[2:])
		return r
	}
	r.class, rest, _ = strings.Cut(rest[1:], ",")
	for {
		before, after, found := strings.Cut(rest, `"`)
		if !found {
			return r
		}
		name := strings.TrimSuffix(before[strings.LastIndexAny(before, ",{[")+1:], "=")
		var value string
		if value, rest = unquote(after); r.fields[name] == "" {
			r.fields[name] = value
		}
	}
}

// unquote reads a C string whose opening quote has been passed.
func unquote(text string) (value, rest string) {
	var out []byte
	for text != "" && text[0] != '"' {
		if text[0] != '\\' || len(text) == 1 {
			out, text = append(out, text[0]), text[1:]
		} else if c, _, tail, err := strconv.UnquoteChar(text, '"'); err == nil {
			out, text = append(out, byte(c)), tail
		} else if text[1] == 'e' {
			out, text = append(out, 0x1b), text[2:]
		} else {
			out, text = append(out, text[1]), text[2:]
		}
	}
	return string(out), strings.TrimPrefix(text, `"`)
}

func quote(text string) string {
	var out strings.Builder
	for _, c := range []byte(text) {
		if c < ' ' || c == '"' || c == '\\' {
			fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}
