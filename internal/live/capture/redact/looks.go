package redact

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	// shortestUnnamed is the length from which a random value with no telling name is taken for a token. Most IDs are shorter.
	shortestUnnamed = 32
	// longestUnnamed is that from which it is taken for data, such as a picture.
	longestUnnamed = 1024
	shortestIssued = 20
)

// tokenPrefixes start the keys that well-known services issue.
var tokenPrefixes = []string{
	"AGE-SECRET-KEY-", "AIza", "AKIA", "ASIA", "ATATT", "EAA", "GOCSPX-", "SG.", "dckr_pat_", "doo_v1_", "dop_v1_", "figd_", "gho_", "ghp_", "ghr_",
	"ghs_", "ghu_", "github_pat_", "glpat-", "glptt-", "glrt-", "glsa_", "gsk_", "hf_", "hvb.", "hvs.", "lin_api_", "npm_", "ntn_", "pypi-",
	"rk_live_", "rk_test_", "sb_secret_", "sbp_", "shpat_", "shpss_", "sk-", "sk_live_", "sk_test_", "sntrys_", "sq0atp-", "sq0csp-",
	"v2.local.", "v2.public.", "v4.local.", "v4.public.", "whsec_", "xapp-", "xoxa-", "xoxb-", "xoxc-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "ya29.",
}

// issued reports whether a word is a token by its form alone.
func issued(word string) bool {
	if len(word) < shortestIssued {
		return false
	}
	if strings.HasPrefix(word, "eyJ") {
		return strings.Count(word, ".") >= 2
	}
	return slices.ContainsFunc(tokenPrefixes, func(prefix string) bool {
		// EAA is also how a hex digest may start.
		return strings.HasPrefix(word, prefix) && !isHex(word) && (opaque(word[len(prefix):]) || len(prefix) > 3 && isUpper(word[len(prefix):]))
	})
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }

func consistsOf(text string, test func(byte) bool) bool {
	for i := range len(text) {
		if !test(text[i]) {
			return false
		}
	}
	return text != ""
}

func isDigits(text string) bool  { return consistsOf(text, isDigit) }
func isLetters(text string) bool { return consistsOf(text, isLetter) }

func isUpper(text string) bool {
	return consistsOf(text, func(c byte) bool { return c >= 'A' && c <= 'Z' })
}

func isHex(text string) bool {
	return consistsOf(text, func(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' })
}

// isProse reports whether text is only words.
func isProse(text string) bool {
	return !strings.ContainsFunc(strings.TrimRight(text, ".:?"), func(c rune) bool { return !unicode.IsLetter(c) && c != ' ' })
}

// isURL reports whether a value is an address, whose own parts are judged instead.
func isURL(value string) bool {
	scheme, _, found := strings.Cut(value[:min(len(value), 32)], "://")
	return found && consistsOf(scheme, func(c byte) bool { return isAlnum(c) || c == '+' || c == '-' || c == '.' })
}

// isBlank reports whether a value only stands where a secret would, as null, **** and ${TOKEN} do.
func isBlank(value string) bool {
	value = strings.TrimSpace(value)
	enclosed := func(opening, closing string) bool {
		return strings.HasPrefix(value, opening) && strings.HasSuffix(value, closing)
	}
	switch value {
	case "true", "false", "null", "undefined", "string", "number", "%s":
		return true
	}
	isVariable := strings.HasPrefix(value, "$") && isUpper(strings.ReplaceAll(value[1:], "_", ""))
	return strings.Trim(value, "*•…") == "" || isPlaceholder(value) || isVariable || enclosed("${", "}") || enclosed("{{", "}}")
}

var settings = sync.OnceValue(func() wordSet {
	return setOf(`active anonymous basic bearer disabled enabled expired false include invalid missing no none off omit on optional read required write
		same-origin true valid yes`)
})

// isSetting reports whether a value says how a secret is used, as in "credentials": "include".
func isSetting(value string) bool {
	const longest = len("same-origin")
	return len(value) <= longest && settings()[strings.ToLower(value)] || len(value) < 4 && isDigits(value) || len(value) == 1
}

var ordinaryForms = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join([]string{
		`\d{4}-\d\d-\d\d[T \d:.+Z-]*`,              // a time
		`v?\d+(?:\.\d+)+(?:[-+:][\w.]{1,12})?`,     // a version or an IP address
		`[\w.+-]+@[a-z\d.-]+\.[a-z]{2,}`,           // an e-mail address
		`(?:[a-z]{2}_[A-Z]{2}|C)\.[\w-]+`,          // a locale
		`[a-z][a-z\d.-]*(?:\.[a-z]{2,6}|:\d{2,5})`, // a host
	}, "|") + `)$`)
})

// isFileName allows for a line and a column after the name.
func isFileName(value string) bool {
	extension, _, _ := strings.Cut(strings.TrimPrefix(path.Ext(value), "."), ":")
	return len(extension) <= 5 && isLetters(strings.TrimRight(extension, "234")) && extension == strings.ToLower(extension)
}

// isPath tells a path from base64 that starts with a slash.
func isPath(value string) bool {
	rooted := strings.HasPrefix(value, "/") || strings.HasPrefix(value, "./") || strings.HasPrefix(value, "../") || strings.HasPrefix(value, "~/")
	first, _, _ := strings.Cut(strings.TrimLeft(value, "./~"), "/")
	isWord := len(first) < 2 || first[1:] == strings.ToLower(first[1:])
	isBase64 := len(value) >= shortestIssued && switches(value)*3 >= len(value) && !strings.ContainsAny(value, ".-_")
	return rooted && isWord && !isBase64 || len(value) > 2 && value[1:3] == `:\`
}

// hasOrdinaryForm reports whether a value is a time, an address, a path or the like.
func hasOrdinaryForm(value string) bool {
	const longest = 100
	return isURL(value) || isPath(value) || len(value) <= longest && (isFileName(value) || ordinaryForms().MatchString(value))
}

func isUUID(value string) bool {
	return len(value) == 36 && strings.Count(value, "-") == 4 && value[8] == '-' && isHex(strings.ReplaceAll(value, "-", ""))
}

// switches counts the changes between letters and digits, and from small letters to capitals.
// Random text has one in every two or three characters, and a name one for each word.
func switches(value string) (count int) {
	for i := 1; i < len(value); i++ {
		a, b := value[i-1], value[i]
		if isAlnum(a) && isAlnum(b) && (isDigit(a) != isDigit(b) || a >= 'a' && b <= 'Z') {
			count++
		}
	}
	return count
}

// isName reports whether a value is words and small numbers in one case, as ERR_404_NOT_FOUND and oauth2-callback are.
func isName(value string) bool {
	const longestWord, longestNumber = 15, 4
	if value != strings.ToLower(value) && value != strings.ToUpper(value) {
		return false
	}
	for piece := range strings.FieldsFuncSeq(value, func(c rune) bool { return strings.ContainsRune("_-./:", c) }) {
		word := strings.TrimRight(piece, "0123456789")
		digits := len(piece) - len(word)
		isNumber := word == "" && digits <= longestNumber
		if !isNumber && (!isLetters(word) || len(word) > longestWord || digits > 1) {
			return false
		}
	}
	return true
}

// opaque reports whether a value looks generated: long, unbroken, and not just words.
func opaque(value string) bool {
	const shortest, longestWord = 12, 24
	if len(value) < shortest || strings.ContainsAny(value, " \t\n{<") || isDigits(value) || isName(value) || hasOrdinaryForm(value) {
		return false
	}
	// A name may have one digit, as Http2Session does.
	hasDigits := strings.IndexAny(value, "0123456789") != strings.LastIndexAny(value, "0123456789")
	return hasDigits || switches(value)*5 >= len(value) ||
		len(value) >= longestWord && isLetters(value) && switches(value) == 0
}

// random reports whether a value is base64 or the like of random bytes. Hex is left out, since digests and IDs are that too.
func random(value string, shortest int) bool {
	if len(value) < shortest || len(value) > longestUnnamed || switches(value)*4 < len(value) {
		return false
	}
	isMixed := value != strings.ToLower(value) && value != strings.ToUpper(value)
	isToken := consistsOf(strings.TrimRight(value, "="), func(c byte) bool { return isAlnum(c) || strings.IndexByte("+/_-.~!*$:", c) >= 0 })
	isDigest := strings.HasPrefix(value, "sha256-") || strings.HasPrefix(value, "sha384-") || strings.HasPrefix(value, "sha512-")
	return isMixed && isToken && !isDigest && !hasOrdinaryForm(value)
}

// couldBePassword reports whether a value mixes letters with digits or signs, as people do when they are made to.
func couldBePassword(value string) bool {
	const shortest, longest = 6, 128
	if len(value) < shortest || len(value) > longest || strings.ContainsAny(value, " \t\n(){}<>") || hasOrdinaryForm(value) {
		return false
	}
	return strings.ContainsFunc(value, unicode.IsLetter) && strings.ContainsAny(value[1:], "0123456789!@#$%^&*+")
}
