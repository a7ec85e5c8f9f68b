package redact

import "strings"

// maxNesting bounds documents within values of documents, such as JSON in a parameter of a URL in a page.
const maxNesting = 8

// A finder finds the secrets that a text gives away by itself. It is passed by value, and changed for the texts within.
type finder struct {
	*Redactor
	depth     int
	mediaType string // of this text, if it is known
	// code says that the text is a script, in which only a quoted value can be a secret.
	code bool
	// prose says that it is a program's output, in which a name and a colon are as often followed by a message.
	prose bool
	// shell says that it is a command, in which a value without quotes ends at a space.
	shell bool
	// unnamed is the risk of a value whose name says nothing, if that is raised, as it is in a request that signs in.
	unnamed risk
}

func (r *Redactor) finder() finder { return finder{Redactor: r} }

func (f finder) nested() finder {
	f.depth++
	f.mediaType = ""
	return f
}

// whole is the span of a value that is a secret from end to end.
func (k risk) whole(value string) []span {
	if value == "" || isPlaceholder(value) {
		return nil
	}
	return []span{{0, len(value), value, k.hunts(value)}}
}

// learnParts notes the secrets inside a value that is hidden whole, since they may be repeated on their own.
func (f finder) learnParts(value string) { f.learn(f.nested().text(value)) }

// value judges a value by its place, and otherwise by its own structure.
func (f finder) value(text string, place field) []span {
	switch {
	case text == "":
		return nil
	case startsAsJSON(text) && f.depth <= maxNesting:
		root, read, whole := parseJSON(text)
		if whole && strings.TrimSpace(text[read:]) == "" {
			return f.judge(text, &root, place)
		}
	case isCookieName(place.name) && strings.Contains(strings.TrimRight(text, "="), "="):
		return f.cookies(text)
	case isCookieName(place.name):
		return f.cookie("", text)
	case isAuthorizationName(place.name) && !isURL(text):
		return f.authorization(text)
	case strings.EqualFold(place.name, "sec-websocket-protocol"):
		return subprotocols(text)
	case hasSuffixFold(place.name, "signature") && isPrototype(text):
		return f.text(text)
	}
	if f.unnamed == suspect && place.risk == suspect && place.name != "" && riskOf(place.name) == suspect {
		place.risk = password // p and answer can only mean one thing here
	}
	if place.risk.covers(text) || place.risk == harmless && f.unnamed > harmless && f.unnamed.covers(text) && !isUUID(text) && !isStructured(text) {
		f.learnParts(text)
		return place.risk.whole(text)
	}
	return f.text(text)
}

// isPrototype reports whether a signature is that of a function. No encoding of a cryptographic one has brackets.
func isPrototype(text string) bool {
	return strings.Contains(text, "(") && strings.Contains(text, ")") && !strings.Contains(text, "=")
}

// isStructured reports whether a value has parts that can be judged on their own.
func isStructured(text string) bool {
	return isDelimited(text) || strings.Count(text, "=") > 1 && strings.Contains(text, "&")
}

func isDelimited(text string) bool {
	return strings.Count(text, "|") > 3 && !strings.ContainsAny(text, "\n{")
}

// text picks a parser by the look of a text as well as its media type, which is often wrong or missing.
func (f finder) text(text string) []span {
	const shortest = len("pw=x")
	start, end := trimmed(text, len(text)-len(strings.TrimPrefix(text, "\ufeff")), len(text))
	if end-start < shortest {
		return nil
	}
	if f.depth > maxNesting {
		if Mentions(text) || anyEscapes.decode(text) != text {
			return []span{{end: len(text), value: text}}
		}
		return nil
	}
	return shift(f.document(text[start:end]), start)
}

func (f finder) document(text string) []span {
	if f.code {
		return f.scan(text)
	}
	if boundary := boundaryOf(f.mediaType, text); boundary != "" {
		return f.multipart(text, boundary)
	}
	if plain := base64Text(text); plain != "" {
		return f.encoded(text, plain)
	}
	switch {
	case startsWithLink(text):
		return besides(text, f.links(text), f.scan(text))
	case text[0] == '<' && (hasTags(text) || !f.prose):
		return f.markup(text)
	case f.mediaType == "text/event-stream" || f.depth == 0 && (strings.HasPrefix(text, "data: ") || strings.HasPrefix(text, "event: ")):
		return f.eventStream(text)
	case (isURL(text) || text[0] == '/') && !strings.ContainsAny(text, jsonSpace):
		return f.url(text)
	case isForm(f.mediaType, text):
		return f.form(text)
	case strings.HasSuffix(f.mediaType, "/csv") || strings.Contains(f.mediaType, "tab-separated"):
		return f.table(text)
	case isDelimited(text):
		return f.delimited(text)
	case isYAML(f.mediaType, text):
		return f.yaml(text)
	case isGraphQL(f.mediaType, text):
		return f.graphQL(text)
	}
	return f.scan(text)
}

// encoded hides all of a text in base64 if there is a secret in its plain form.
func (f finder) encoded(text, plain string) []span {
	inner := f.nested().text(plain)
	if inner == nil && !issued(text) {
		return nil
	}
	f.learn(inner)
	return secret.whole(text)
}

// until returns the place of the first of the stops from an offset on, or the end of the text.
func until(text string, from int, stops string) int {
	if n := strings.IndexAny(text[from:], stops); n >= 0 {
		return from + n
	}
	return len(text)
}

// past returns the first place from an offset on that holds none of the skipped characters.
func past(text string, from int, skipped string) int {
	return len(text) - len(strings.TrimLeft(text[from:], skipped))
}

// closingQuote is until for a string in which a backslash escapes the next character.
func closingQuote(text string, from int, stops string) int {
	for i := from; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if strings.IndexByte(stops, text[i]) >= 0 {
			return i
		}
	}
	return len(text)
}
