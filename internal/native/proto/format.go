package proto

import (
	"bytes"
	"strings"
	"unicode"

	"rea/internal/format/image"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// maxFormat bounds the search for a format string's terminator.
const maxFormat = 4096

// FormatAt returns the NUL-terminated text at address, if it is in constant memory.
func FormatAt(img *image.Image, address uint64) (string, bool) {
	if s := img.SectionAt(address); s == nil || !s.Constant && !s.Code {
		return "", false
	}
	data := img.Bytes(address)
	end := bytes.IndexByte(data[:min(len(data), maxFormat)], 0)
	if end < 0 {
		return "", false
	}
	return string(data[:end]), true
}

// FormatAt returns the format at address, for a function that takes one as its last named argument.
// That of wprintf has wider characters, of which only those in ASCII matter.
func (p *Prototype) FormatAt(img *image.Image, address uint64) (string, bool) {
	text, ok := FormatAt(img, address)
	t := p.Params[len(p.Params)-1].Type
	switch {
	case !ok:
		return "", false
	case t == nil || t.Kind != ctype.Pointer || p.Format() == decl.NoFormat:
		return text, text != "%" && text != " " // which may be the start of wide text
	case t.Elem.Size <= 1:
		return text, true
	}
	var narrow []byte
	for len(narrow) < maxFormat {
		c, ok := img.Uint(address+uint64(len(narrow)*t.Elem.Size), t.Elem.Size)
		if !ok || c == 0 {
			return string(narrow), ok
		}
		narrow = append(narrow, byte(min(c, unicode.MaxASCII)))
	}
	return "", false
}

// FormatArguments returns the unnamed arguments that a format gives a call of p. It reports
// false for a format that it cannot count to the end, and returns those up to there.
func (p *Prototype) FormatArguments(format string) (arguments []Scalar, complete bool) {
	conv := p.Convention
	types, complete := formatTypes(format, p.Format() == decl.Scanf, conv.Platform.Model)
	placer := After(conv, p.Params)
	for _, t := range types {
		slot, ok := placer.Unnamed(t)
		if !ok || slot.ByReference {
			return arguments, false
		}
		arguments = append(arguments, Split(slot, conv.Word())...)
	}
	return arguments, complete
}

// formatTypes returns the types of the arguments that a printf or scanf format consumes.
func formatTypes(format string, scanf bool, model ctype.DataModel) ([]*ctype.Type, bool) {
	var types []*ctype.Type
	for {
		at := strings.IndexByte(format, '%')
		if at < 0 {
			return types, true
		}
		rest := strings.TrimLeft(format[at+1:], "-+ #0123456789.*'")
		flags := format[at+1 : len(format)-len(rest)]
		verbs := strings.TrimLeft(rest, "hlLjzt")
		if strings.HasPrefix(verbs, "I64") {
			rest, verbs = "ll"+verbs[3:], verbs[3:]
		}
		if verbs == "" {
			return types, true
		}
		length, verb := rest[:len(rest)-len(verbs)], verbs[0]
		format = verbs[1:]
		if verb == '[' {
			_, format, _ = strings.Cut(format[min(1, len(format)):], "]")
		}
		// printf's %m prints errno, and scanf's %*d reads a number without storing it.
		takesNothing := verb == '%' || verb == 'm' && !scanf || scanf && strings.Contains(flags, "*")
		if takesNothing {
			continue
		}
		t := conversionType(verb, length, scanf, model)
		if t == nil {
			return types, false
		}
		for range strings.Count(flags, "*") {
			types = append(types, ctype.Integer(4, true))
		}
		types = append(types, t)
	}
}

func conversionType(verb byte, length string, scanf bool, model ctype.DataModel) *ctype.Type {
	var t *ctype.Type
	switch verb {
	case 's', '[':
		if length != "" {
			return ctype.PointerTo(ctype.VoidType, model.PointerSize)
		}
		return ctype.PointerTo(ctype.CharType, model.PointerSize)
	case 'p', 'n':
		return ctype.PointerTo(ctype.VoidType, model.PointerSize)
	case 'c':
		t = ctype.Integer(4, true)
		if scanf {
			t = ctype.CharType
		}
	case 'd', 'i', 'u', 'x', 'X', 'o':
		t = ctype.Integer(integerSize(length, scanf, model), verb == 'd' || verb == 'i')
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		switch {
		case length == "L":
			t = model.LongDouble
		case scanf && length == "":
			t = ctype.Float32
		default:
			t = ctype.Float64
		}
	default:
		return nil
	}
	if scanf {
		return ctype.PointerTo(t, model.PointerSize)
	}
	return t
}

func integerSize(length string, scanf bool, model ctype.DataModel) int {
	switch {
	case length == "l":
		return model.LongSize
	case length == "ll" || length == "j" || length == "L":
		return 8
	case length == "z" || length == "t":
		return model.PointerSize
	case scanf && length == "hh":
		return 1
	case scanf && length == "h":
		return 2
	}
	return 4
}
