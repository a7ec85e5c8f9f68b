package script

import (
	"html"
	"path"
	"strings"

	"rea/internal/lang/js/syntax"
)

// IsHTML reports whether a file's name is that of a page.
func IsHTML(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".html" || extension == ".htm"
}

// A Tag is a script element that names another file.
type Tag struct {
	Source string
	Offset int
}

const htmlSpace = " \t\r\n\f"

// scanHTML finds the scripts in a page, and those that it loads.
func scanHTML(page string) (inline []syntax.Range, tags []Tag) {
	// Only ASCII is folded, so that offsets hold.
	folded := []byte(page)
	for i, c := range folded {
		if c >= 'A' && c <= 'Z' {
			folded[i] = c | 0x20
		}
	}
	lower := string(folded)
	find := func(from int, text string) int {
		if i := strings.Index(lower[from:], text); i >= 0 {
			return from + i
		}
		return len(lower)
	}
	for at := find(0, "<"); at < len(page); at = find(at, "<") {
		start := at
		if at++; strings.HasPrefix(lower[at:], "!--") {
			at = find(at, "-->")
			continue
		}
		length := strings.IndexAny(lower[at:], htmlSpace+"/><")
		if length <= 0 || lower[at] < 'a' || lower[at] > 'z' {
			continue
		}
		name := lower[at : at+length]
		attributes, size := attributesOf(page[at+length:])
		at += length + size
		if name != "script" && name != "style" && name != "textarea" && name != "title" {
			continue
		}
		content := syntax.Range{Start: at, End: find(at, "</"+name)}
		at = content.End
		kind := strings.ToLower(strings.TrimSpace(attributes["type"]))
		switch {
		case name != "script" || kind != "" && kind != "module" && !strings.HasSuffix(kind, "/javascript") && !strings.HasSuffix(kind, "/ecmascript"):
		case attributes["src"] != "":
			tags = append(tags, Tag{attributes["src"], start})
		default:
			inline = append(inline, content)
		}
	}
	return inline, tags
}

// attributesOf reads up to and including the end of a tag.
func attributesOf(text string) (attributes map[string]string, size int) {
	rest := text
	until := func(stops string) (taken string) {
		i := strings.IndexAny(rest, stops)
		if i < 0 {
			i = len(rest)
		}
		taken, rest = rest[:i], rest[i:]
		return taken
	}
	attributes = map[string]string{}
	for {
		if rest = strings.TrimLeft(rest, htmlSpace+"/"); rest == "" || rest[0] == '>' {
			return attributes, min(len(text), len(text)-len(rest)+1)
		}
		name := strings.ToLower(until(htmlSpace + "/=>"))
		if rest = strings.TrimLeft(rest, htmlSpace); !strings.HasPrefix(rest, "=") {
			continue
		}
		if rest = strings.TrimLeft(rest[1:], htmlSpace); rest != "" && (rest[0] == '"' || rest[0] == '\'') {
			quote := rest[:1]
			rest = rest[1:]
			attributes[name] = html.UnescapeString(until(quote))
			rest = strings.TrimPrefix(rest, quote)
		} else {
			attributes[name] = html.UnescapeString(until(htmlSpace + ">"))
		}
	}
}
