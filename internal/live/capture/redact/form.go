package redact

import (
	"bufio"
	"mime"
	"net/textproto"
	"strings"
)

// isForm reports whether text is one line that starts as name=value does.
func isForm(mediaType, text string) bool {
	name, _, found := strings.Cut(text[:min(len(text), 4*longestName)], "=")
	isName := consistsOf(name, func(c byte) bool { return isWordByte(c) || strings.IndexByte("%[]:+&", c) >= 0 })
	if mediaType == "application/x-www-form-urlencoded" {
		return isName && !strings.Contains(strings.TrimSpace(text), "\n")
	}
	// With a semicolon it is a list of cookies or a connection string.
	return found && isName && !strings.ContainsAny(text, jsonSpace+`;"`)
}

// form reads a form or a query.
func (f finder) form(text string) []span {
	root := node{kind: objectNode}
	for at := 0; at < len(text); {
		end := until(text, at, "&")
		leaf := node{start: at, end: end, escapes: formEscapes}
		name := ""
		if equals := strings.IndexByte(text[at:end], '='); equals >= 0 {
			name, leaf.start = formEscapes.decode(text[at:at+equals]), at+equals+1
		}
		if startsAsJSON(name) {
			name, leaf.start = "", at
		}
		root.insert(name, leaf)
		at = end + 1
	}
	return f.judge(text, &root, field{risk: harmless})
}

// insert adds a field of a form, and nests it as a name such as user[password][first] says.
func (n *node) insert(name string, leaf node) {
	path := strings.FieldsFunc(name, func(c rune) bool { return c == '[' || c == ']' })
	if len(path) == 0 || len(path) > maxTreeDepth {
		path = []string{name}
	}
	for _, step := range path[:len(path)-1] {
		last := len(n.children) - 1
		if last < 0 || n.children[last].name != step || n.children[last].kind != objectNode {
			n.children = append(n.children, node{name: step, kind: objectNode})
		}
		n = &n.children[len(n.children)-1]
	}
	leaf.name = path[len(path)-1]
	n.children = append(n.children, leaf)
}

// boundaryOf returns the line that separates the parts of a multipart body, or "".
// It is taken from the body, since a recording may lack the header that states it.
func boundaryOf(mediaType, text string) string {
	if strings.HasPrefix(mediaType, "multipart/") && !strings.HasPrefix(text, "--") {
		text = text[strings.Index(text, "\n--")+1:] // past the preamble
	}
	line, rest, _ := strings.Cut(text[:min(len(text), 2*longestName)], "\n")
	if !strings.HasPrefix(line, "--") || !strings.HasPrefix(strings.ToLower(rest), "content-") {
		return ""
	}
	return strings.TrimSpace(line)
}

// multipart splits the body itself, since mime/multipart neither tells where a part lies nor reads one that is cut short.
func (f finder) multipart(text, boundary string) []span {
	root, at := node{kind: objectNode}, 0
	for part := range strings.SplitSeq(text, boundary) {
		start, end := past(text[:at+len(part)], at, "\r\n"), at+len(part)
		at = end + len(boundary)
		content := start + headerLength(text[start:end])
		// Headers that are malformed give those before the fault.
		header, _ := textproto.NewReader(bufio.NewReaderSize(strings.NewReader(text[start:content]), 256)).ReadMIMEHeader()
		leaf := node{start: content, end: content + len(strings.TrimRight(text[content:end], "\r\n"))}
		leaf.mediaType, _, _ = mime.ParseMediaType(header.Get("Content-Type"))
		root.insert(partName(header.Get("Content-Disposition"), text[start:content]), leaf)
		root.children = append(root.children, node{start: start, end: content})
	}
	return f.judge(text, &root, field{risk: harmless})
}

// headerLength returns the length of a part's headers with their blank line, or 0 if there is no such line.
func headerLength(part string) (length int) {
	for line := range strings.Lines(part) {
		length += len(line)
		if strings.TrimSpace(line) == "" {
			return length
		}
	}
	return 0
}

// partName takes a part whose name cannot be read for a password if its headers mention any secret.
func partName(disposition, headers string) string {
	_, parameters, err := mime.ParseMediaType(disposition)
	if err != nil && Mentions(headers) {
		return "password"
	}
	return parameters["name"]
}

// eventStream reads server-sent events. The data of one event may span lines.
func (f finder) eventStream(text string) []span {
	root, blanked := node{kind: objectNode}, []byte(text)
	at, name, inData := 0, "", false
	for line := range strings.Lines(text) {
		start, end := trimmed(text, at, at+len(line))
		at += len(line)
		if !strings.HasPrefix(line, "data:") {
			if event, isEvent := strings.CutPrefix(line, "event:"); isEvent || start == end {
				name = strings.TrimSpace(event)
			}
			root.children, inData = append(root.children, node{start: start, end: end}), false
			continue
		}
		copy(blanked[start:], "     ")
		if !inData {
			// A model's stream names each of its words a token, so the name is only a weak sign.
			root.children = append(root.children, node{name: name, kind: shownNode, start: past(text[:end], start+len("data:"), " ")})
		}
		root.children[len(root.children)-1].end, inData = end, true
	}
	return f.judge(string(blanked), &root, field{risk: harmless})
}
