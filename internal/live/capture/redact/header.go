package redact

import (
	"encoding/base64"
	"strings"
	"sync"
)

func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}

func isCookieName(name string) bool {
	return hasSuffixFold(name, "cookie") || hasSuffixFold(name, "cookies") || hasSuffixFold(name, "cookie2")
}

func isAuthorizationName(name string) bool { return hasSuffixFold(name, "authorization") }

var cookieAttributes = sync.OnceValue(func() wordSet {
	return setOf(`comment domain expires httponly max-age partitioned path priority samesite secure version`)
})

// cookies hides every value of a Cookie or Set-Cookie header, also where several were folded into one.
func (f finder) cookies(text string) (spans []span) {
	for at := 0; at < len(text); {
		separator := cookieEnd(text, at)
		start, end := trimmed(text, at, separator)
		name, _, named := strings.Cut(text[start:end], "=")
		isAttribute := at > 0 && cookieAttributes()[strings.ToLower(name)]
		at = separator + 1
		if named {
			start += len(name) + 1
		}
		if !isAttribute {
			spans = append(spans, shift(f.cookie(name, text[start:end]), start)...)
		}
	}
	return spans
}

// cookieEnd takes a comma for the end of a cookie if a name follows it, since dates and values have commas too.
func cookieEnd(text string, at int) int {
	for {
		end := until(text, at, ";\n,")
		if end == len(text) || text[end] != ',' {
			return end
		}
		next := past(text, end+1, " ")
		nameEnd := until(text, next, "=;, ")
		if nameEnd > next && strings.HasPrefix(text[nameEnd:], "=") {
			return end
		}
		at = end + 1
	}
}

// cookie hides a cookie's value. Preferences such as "dark", and the IDs of users and visits, are not hunted elsewhere.
func (f finder) cookie(name, raw string) []span {
	start := past(raw, 0, `"`)
	raw = strings.TrimRight(raw[start:], `"`)
	value, k := percent.decode(raw), f.field(name).risk
	if isBlank(value) {
		return nil
	}
	f.learnParts(value)
	isID := k == descriptive && (isUUID(value) || isDigits(value))
	hunted := k >= secret && k.hunts(value) || opaque(value) && !isID
	return []span{{start, start + len(raw), value, hunted}}
}

// authorization keeps the scheme, which says how an API is called.
func (f finder) authorization(text string) []span {
	start := 0
	scheme, _, found := strings.Cut(text, " ")
	if found && (!opaque(scheme) && !couldBePassword(scheme) || strings.Contains(scheme, "HMAC") || strings.Contains(scheme, "SHA")) {
		start = past(text, len(scheme), " ")
	}
	credentials := text[start:]
	if isBlank(credentials) || isSetting(credentials) {
		return nil
	}
	if pair, err := base64.StdEncoding.DecodeString(credentials); err == nil && strings.EqualFold(scheme, "basic") {
		f.learn(userInformation(string(pair) + "@"))
	}
	f.learnParts(credentials)
	return shift(secret.whole(credentials), start)
}

// subprotocols hides a token among those of a WebSocket, where browsers put it for want of another header.
func subprotocols(text string) (spans []span) {
	for at := 0; at < len(text); {
		separator := until(text, at, ",")
		start, end := trimmed(text, at, separator)
		if protocol := text[start:end]; len(protocol) >= shortestIssued && opaque(protocol) {
			spans = append(spans, shift(secret.whole(protocol), start)...)
		}
		at = separator + 1
	}
	return spans
}
