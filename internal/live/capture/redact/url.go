package redact

import (
	"strings"
	"sync"
)

// url reads an address, which may be relative. net/url would refuse many that are really sent, and does not tell where a part lies.
func (f finder) url(text string) (spans []span) {
	pathStart, pathEnd := 0, until(text, 0, "?#")
	host := ""
	if isURL(text) {
		start := strings.Index(text, "://") + len("://")
		pathStart = until(text, start, "/?#")
		host = text[start:pathStart]
		spans = shift(userInformation(host), start)
	}
	spans = append(spans, shift(f.path(host, text[pathStart:pathEnd]), pathStart)...)
	for at := pathEnd; at < len(text); {
		end := until(text, at+1, "#")
		part := text[at+1 : end]
		if text[at] == '#' && strings.HasPrefix(strings.TrimPrefix(part, "!"), "/") {
			spans = append(spans, shift(f.url(part), at+1)...) // the route of an application
		} else {
			spans = append(spans, shift(f.form(part), at+1)...)
		}
		at = end
	}
	return spans
}

// startsWithLink tells <https://a.example/?page=2>; rel=next, as a Link header has it, from markup.
func startsWithLink(text string) bool {
	if text[0] != '<' {
		return false
	}
	address, rest, closed := strings.Cut(text[1:], ">")
	isAddress := isURL(address) || strings.HasPrefix(address, "/") || strings.Index(address, "?") > 0
	hasParameters := rest == "" || strings.HasPrefix(strings.TrimLeft(rest, " "), ";")
	return closed && isAddress && hasParameters && !strings.ContainsAny(address, jsonSpace)
}

// links reads each address in angle brackets.
func (f finder) links(text string) (spans []span) {
	for at := 0; at < len(text); at = until(text, at, "<") {
		end := until(text, at, ">")
		spans = append(spans, shift(f.url(text[at+1:end]), at+1)...)
		at = end
	}
	return spans
}

// userInformation hides the password before a host, or the user if that is all there is, or if it is a token.
func userInformation(authority string) (spans []span) {
	end := strings.LastIndexByte(authority, '@')
	if end <= 0 {
		return nil
	}
	user, word, hasPassword := strings.Cut(authority[:end], ":")
	if opaque(user) || word == "" && user != "git" {
		spans = percent.restore(user, secret.whole(percent.decode(user)))
	}
	if hasPassword && !isBlank(word) {
		spans = append(spans, shift(percent.restore(word, password.whole(percent.decode(word))), len(user)+1)...)
	}
	return spans
}

// linkWords are in the paths of links that are themselves the credential.
var linkWords = sync.OnceValue(func() wordSet {
	return setOf(`activate activation confirm confirmation invitation invitations invite magic recover recovery reset unlock unsubscribe verification verify`)
})

func (f finder) path(host, text string) (spans []span) {
	const shortestHookToken, shortestNamedToken = 20, 8
	isHook := strings.Contains(host, "hook")
	previous, linkReach := "", 0
	for at := 0; at < len(text); {
		end := until(text, at, "/;")
		raw := text[at:end]
		segment := percent.decode(raw)
		isLink := linkReach > 0 && opaque(segment)
		// What follows the name of a collection is an ID, however random it is.
		isMember := strings.HasSuffix(previous, "s") || len(previous) == 1
		isShortToken := f.field(previous).risk >= secret && !isKind(previous) && random(segment, shortestNamedToken)
		var found []span
		switch {
		case isLink, isShortToken, isHook && len(segment) >= shortestHookToken && opaque(segment):
			found = secret.whole(segment)
		case previous != "" && f.field(previous).risk > harmless && opaque(segment), !isMember && random(segment, shortestUnnamed):
			found = secret.whole(segment)
		case len(segment) >= shortestIssued || strings.Contains(segment, "="):
			found = f.nested().text(segment)
		}
		spans = append(spans, shift(percent.restore(raw, found), at)...)
		// Django puts the user between the word and the token.
		linkReach--
		if len(segment) <= longestName && !opaque(segment) {
			for _, word := range words(segment) {
				isHook = isHook || strings.Contains(word, "hook")
				if linkWords()[word] {
					linkReach = 2
				}
			}
		}
		previous, at = segment, end+1
	}
	return spans
}
