package redact

import (
	"slices"
	"strings"
	"unicode"
)

// A risk is what a name says of the value that goes with it.
type risk int

const (
	harmless risk = iota
	// doubtful names, such as key and code, hold a secret only if the value looks like one.
	doubtful
	secret
)

var (
	secretWords = []string{
		"auth", "authentication", "bearer", "cvc", "cvv", "hmac", "otp", "pass", "pin", "pw", "pwd", "session", "sid", "sig", "ssn", "totp",
	}
	secretEndings = []string{
		"accesskey", "apikey", "assertion", "authkey", "authorization", "cardnumber", "codeverifier", "cookie", "cookies",
		"credential", "credentials", "csrf", "encryptionkey", "jwt", "passcode", "passphrase", "passwd", "password", "privatekey",
		"samlresponse", "secret", "secretkey", "secrets", "sessid", "sessionid", "sessionkey", "signature", "signingkey",
		"subscriptionkey", "token", "xsrf",
	}
	doubtfulWords = []string{"code", "invite", "key", "keys", "nonce", "reset", "state", "ticket", "tokens", "verify"}
	// qualifiers follow a name without changing what it holds, as in password_confirmation.
	qualifiers = []string{"again", "confirm", "confirmation", "hash", "new", "old", "repeat", "v", "value"}

	// tokenPrefixes start the keys that well-known services issue.
	tokenPrefixes = []string{
		"AIza", "AKIA", "ASIA", "SG.", "gho_", "ghp_", "ghr_", "ghs_", "ghu_", "github_pat_", "glpat-", "hf_", "npm_",
		"rk_live_", "sk-", "sk_live_", "sk_test_", "whsec_", "xoxa-", "xoxb-", "xoxp-", "ya29.",
	}
)

// words splits snake, kebab and camel case, in lower case and without digits.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, c := range name {
		if unicode.IsUpper(c) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
		previous = c
	}
	return strings.FieldsFunc(spaced.String(), func(c rune) bool { return !unicode.IsLetter(c) })
}

// riskOf judges a name by its last word, so that token_type and password_hint stay readable.
func riskOf(name string) risk {
	parts := words(name)
	for len(parts) > 1 && slices.Contains(qualifiers, parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		return harmless
	}
	last, joined := parts[len(parts)-1], strings.Join(parts, "")
	switch {
	case slices.Contains(secretWords, last), slices.ContainsFunc(secretEndings, func(end string) bool { return strings.HasSuffix(joined, end) }):
		return secret
	case slices.Contains(doubtfulWords, last), slices.ContainsFunc(parts, func(word string) bool {
		return slices.Contains(secretWords, word) || slices.Contains(secretEndings, word)
	}):
		return doubtful
	}
	return harmless
}

func (k risk) covers(value string) bool { return k == secret || k == doubtful && opaque(value) }

// Mentions reports whether any part of a description, such as a field's selector or markup, names a secret.
func Mentions(description string) bool {
	parts := words(description)
	for i, word := range parts {
		if riskOf(word) == secret || i > 0 && riskOf(parts[i-1]+word) == secret {
			return true
		}
	}
	return false
}

// opaque reports whether a value looks generated: long, unbroken, and not just words.
func opaque(value string) bool {
	if len(value) < 12 || strings.ContainsAny(value, " \t\n") || strings.Contains(value, "://") {
		return false
	}
	return strings.ContainsAny(value, "0123456789") || len(value) >= 20 && len(words(value))*4 > len(value)
}

// issued reports whether a word is a token by its form alone.
func issued(word string) bool {
	if len(word) < 20 {
		return false
	}
	if strings.HasPrefix(word, "eyJ") {
		return strings.Count(word, ".") >= 2
	}
	return slices.ContainsFunc(tokenPrefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) }) && opaque(word)
}
