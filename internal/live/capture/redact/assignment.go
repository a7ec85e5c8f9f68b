package redact

import "strings"

const (
	// valueStops end any value that has no quotes, and tokenStops one that a program made.
	valueStops = jsonSpace + "\x1b"
	tokenStops = valueStops + "&;,\"'`<>)}\\#"
	// labelReach is how far a value may lie from the name that was given before it.
	labelReach = 24
)

// name judges what follows the word from start to s.at, if that is a name. With the word at phraseStart it may be one like "API key".
func (s *scanner) name(start, phraseStart int) {
	word := s.text[start:s.at]
	closed := min(past(s.text[:min(len(s.text), s.at+2)], s.at, `"']`), len(s.text))
	next := past(s.text[:min(len(s.text), closed+lookahead)], closed, " \t")
	rest, spaced := s.text[next:], next > closed
	if rest == "" {
		return
	}
	placeOf := func() field {
		place := s.field(word)
		if phraseStart >= 0 && start-phraseStart < longestName {
			place.risk = max(place.risk, s.field(s.text[phraseStart:s.at]).risk)
		}
		if valueMembers()[word] && start-s.labelEnd < labelReach && s.label.risk > place.risk {
			return s.label
		}
		return place
	}
	weakly := func(place field) field { return field{risk: min(place.risk, suspect)} }
	switch {
	case strings.HasPrefix(rest, "==") || strings.HasPrefix(rest, "::"):
	case strings.HasPrefix(rest, "=>") || strings.HasPrefix(rest, ":="):
		s.assigned(placeOf(), start, next+2)
	case rest[0] == '=' || rest[0] == ':':
		s.assigned(placeOf(), start, next+1)
	case closed > s.at && strings.HasPrefix(rest, ";s:"):
		s.quoted(placeOf(), past(s.text, next+len(";s:"), "0123456789:")) // as PHP serialises a string
	case rest[0] == ',' && closed > s.at:
		// The name is itself a string, as in setItem('token', 'x').
		s.label, s.labelEnd = s.field(word), next
		if value := past(s.text, next+1, " "); s.label.risk > harmless {
			s.quoted(weakly(s.label), value)
		}
	case !spaced || closed > s.at:
	case word == "Bearer" || word == "bearer" || word == "Negotiate" || word == "NTLM" ||
		word == "Basic" && strings.Contains(base64Text(s.peek(next, tokenStops)), ":"):
		s.credentials(start, next)
	case s.code:
	case word == "-u" || word == "--user":
		s.userAndPassword(next)
	case strings.HasPrefix(word, "--") && rest[0] != '-':
		s.assigned(s.field(word), start, next)
	case word == "is" && phraseStart >= 0:
		s.unquoted(weakly(s.field(strings.TrimSpace(s.text[phraseStart:start]))), next, valueStops+",")
	case isPasswordKeyword(word) || word == "BY" && phraseStart >= 0 && strings.HasPrefix(s.text[phraseStart:], "IDENTIFIED"):
		// As in SQL, .netrc and FTP. A word without quotes may be the rest of a sentence.
		if !s.quoted(field{risk: password}, next) {
			s.unquoted(field{risk: suspect}, next, valueStops)
		}
	}
}

func isPasswordKeyword(word string) bool {
	return strings.EqualFold(word, "password") || word == "PASS" || word == "AUTH"
}

// peek returns the start of a value.
func (s *scanner) peek(start int, stops string) string {
	return s.text[start:until(s.text[:min(len(s.text), start+lookahead)], start, stops)]
}

func (s *scanner) credentials(scheme, start int) {
	if value := s.peek(start, tokenStops); s.text[scheme:start] == "Basic " || suspect.covers(value) {
		end := until(s.text, start, tokenStops)
		s.take(s.authorization(s.text[scheme:end]), scheme, end)
	}
}

func (s *scanner) userAndPassword(start int) {
	start = past(s.text, start, `"'`)
	if pair := s.peek(start, valueStops+`"'`); strings.Contains(pair, ":") && !isDigits(strings.ReplaceAll(pair, ":", "")) {
		s.take(userInformation(pair+"@"), start, start+len(pair))
	}
}

// assigned judges the value after a separator.
func (s *scanner) assigned(place field, nameStart, separatorEnd int) {
	if place.risk <= harmless {
		return
	}
	start := past(s.text, separatorEnd, " \t")
	isEquals, isOption := s.text[separatorEnd-1] == '=', s.text[nameStart] == '-'
	if isEquals && start > separatorEnd && s.text[separatorEnd-2] != ' ' && !s.code {
		return // an empty value, before the next name
	}
	if address := s.peek(start, " "); strings.HasPrefix(address, "0x") && strings.HasPrefix(s.text[start+len(address):], ` "`) {
		start += len(address) + 1 // as a debugger prints a string
	}
	isHeader := isCookieName(place.name) || isAuthorizationName(place.name)
	if s.code && place.risk == password && start < len(s.text) {
		// One word that says nothing of passwords is neither a message nor a field's name.
		if word := s.peek(start+1, s.text[start:start+1]); isLetters(word) && len(word) >= 6 && !Mentions(word) && s.quoted(place, start) {
			return
		}
	}
	if !isHeader && (s.code || s.prose && (!isEquals || isOption)) {
		place.risk = min(place.risk, suspect) // it may be a message, or the name of a field
	}
	switch {
	case start == len(s.text) || s.quoted(place, start) || s.code:
	case s.text[start] == '{' || s.text[start] == '[':
		s.at = start
		if !s.island(place) {
			s.quoted(place, past(s.text, start+1, " "))
		}
	case isHeader:
		end := until(s.text, start, "\r\n\x1b"+s.quoteBefore(nameStart))
		s.take(s.nested().value(s.text[start:end], place), start, end)
	case place.risk == password && !s.shell && s.ownsLine(nameStart, start):
		s.unquoted(place, start, "\r\n\x1b")
		if word := s.peek(start, valueStops); s.at > start && !isProse(word) {
			s.learn(password.whole(word)) // the rest of the line may be a remark
		}
	case place.risk == password || place.risk == suspect:
		s.unquoted(place, start, s.passwordStops(nameStart, start))
	default:
		s.unquoted(place, start, tokenStops)
	}
}

// quoteBefore returns the quote that opens a string just before a name, as in curl -H 'Cookie: a=b', or "".
func (s *scanner) quoteBefore(nameStart int) string {
	if nameStart > 0 && (s.text[nameStart-1] == '"' || s.text[nameStart-1] == '\'') {
		return s.text[nameStart-1 : nameStart]
	}
	return ""
}

// ownsLine reports whether a line holds only this name and its value, which may then have spaces.
func (s *scanner) ownsLine(nameStart, valueStart int) bool {
	before := strings.TrimRight(s.text[max(nameStart-lookahead, 0):nameStart], " \t")
	value := strings.TrimRight(s.peek(valueStart, "\r\n"), "=")
	return (before == "" || strings.HasSuffix(before, "\n")) && !strings.Contains(value, "=") && !strings.Contains(value, ": ") && s.text[nameStart] != '-'
}

// passwordStops lets a password have any sign in it, but for those that visibly end it.
func (s *scanner) passwordStops(nameStart, start int) string {
	stops, value := valueStops+s.quoteBefore(nameStart), s.peek(start, valueStops)
	for i := range len(value) {
		after := value[i+1:]
		startsName := strings.IndexByte("&;,", value[i]) >= 0 && (strings.ContainsAny(after, "=:") || strings.HasPrefix(s.text[start+len(value):], " "))
		closes := strings.IndexByte("\"',;)}", value[i]) >= 0 && strings.Trim(after, "\"',;)}]") == ""
		if i > 0 && (startsName || closes || strings.HasPrefix(value[i:], "</")) {
			return stops + value[i:i+1]
		}
	}
	return stops
}

func (s *scanner) unquoted(place field, start int, stops string) {
	value := s.peek(start, stops)
	isStandIn := strings.HasPrefix(value, "<") || strings.HasPrefix(value, "$(") || strings.HasPrefix(value, "${") || strings.HasPrefix(value, marker) ||
		strings.HasPrefix(value, `\"`)
	isDirectory := strings.HasSuffix(place.name, "PWD") && isPath(value)
	// The word that follows a scheme is judged in its turn.
	isScheme := value == "Bearer" || value == "Basic"
	// A listing has calls and members, as in session = client.open(). A password seldom looks like that.
	callee, _, isCall := strings.Cut(value, "(")
	isCode := strings.Contains(s.text[s.at:start], " ") && consistsOf(callee, isWordByte) && (isCall && !couldBePassword(callee) || strings.HasSuffix(value, "."))
	if isStandIn || isCode && place.risk != suspect || isDirectory || isScheme || !place.risk.covers(value) {
		return
	}
	start, end := trimmed(s.text, start, until(s.text, start, stops))
	if place.risk < secret {
		end = start + len(strings.TrimRight(s.text[start:end], ".")) // that of the sentence
	}
	spans := place.risk.whole(s.text[start:end])
	if spans != nil && isProse(spans[0].value) && strings.ContainsAny(s.text[s.at:start], ": ") {
		spans[0].hunted = false // it may be a message or a variable, as in "bad password: expired"
	}
	s.take(spans, start, end)
}

// quoted judges a string, and reports whether one starts here. One that is never closed ends with its line.
func (s *scanner) quoted(place field, at int) bool {
	if at == len(s.text) || strings.IndexByte("\"'`", s.text[at]) < 0 {
		return false
	}
	quote := s.text[at : at+1]
	start, stops := at+1, quote+"\n"
	if strings.HasPrefix(s.text[at:], quote+quote+quote) {
		start, stops = at+3, quote
	}
	head := s.text[start:closingQuote(s.text[:min(len(s.text), start+lookahead)], start, stops)]
	isCookies := isCookieName(place.name) && strings.Contains(head, "=")
	if isCookies || place.risk.covers(backslash.decode(head)) {
		leaf := node{start: start, end: closingQuote(s.text, start, stops), escapes: backslash}
		s.take(s.judge(s.text, &leaf, place), 0, leaf.end)
	}
	return true
}
