package redact

import (
	"crypto/hmac"
	"crypto/sha256"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Seals let the hidden values of two captures be compared. Each is an HMAC under a key that is in no record,
// so whoever gets the record cannot test a guess against it.
type Seals struct {
	// Key names the key. Seals under different keys say nothing of each other.
	Key string `json:"key_id,omitzero"`
	// Values has the seal of each placeholder, by its number less one.
	Values []string `json:"seals"`
}

// Sealed is embedded in the result of a run, so that two runs which differ only in hidden values do not look the same.
type Sealed struct {
	// Seals is nil in the records of releases that made none.
	Seals *Seals `json:"hidden_values,omitzero" redact:"-"`
}

// SetSeals keeps the seals of the result's hidden values.
func (s *Sealed) SetSeals(seals *Seals) { s.Seals = seals }

// Seal returns the seals of all that is hidden so far. It asks for the key only if there is any.
func (r *Redactor) Seal(key func() []byte) *Seals {
	s := &Seals{}
	if r.Count() == 0 {
		return s
	}
	secret := key()
	s.Key = seal(secret, "") // no hidden value is empty
	for _, value := range r.hidden {
		s.Values = append(s.Values, seal(secret, value))
	}
	return s
}

// seal is spelled in letters, so that no rule for numbers that vary can touch it.
func seal(key []byte, value string) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(value))
	var letters []byte
	for _, b := range mac.Sum(nil)[:8] {
		letters = append(letters, 'a'+b>>4, 'a'+b&15)
	}
	return string(letters)
}

// NotComparable is the limitation of a comparison that met hidden values without matching seals.
const NotComparable = "Some hidden values cannot be compared. Make both captures with the same state directory, or both with include_secrets."

// Unsealed stands for a hidden value that cannot be compared.
const Unsealed = marker + "]"

var (
	numbered     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[redacted:\d+\]`) })
	placeholders = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[redacted(:[a-p]+)?\]`) })
)

// Against rewrites a text for comparing with those of another capture. Captures number their placeholders
// independently, so each gets its seal instead, or becomes Unsealed. Either set of seals may be nil.
func (s *Seals) Against(other *Seals, text string) string {
	if !Holds(text) {
		return text
	}
	return numbered().ReplaceAllStringFunc(text, func(placeholder string) string {
		number, err := strconv.Atoi(placeholder[len(marker)+1 : len(placeholder)-1])
		if err != nil || s == nil || other == nil || s.Key != other.Key || number < 1 || number > len(s.Values) {
			return Unsealed
		}
		return marker + ":" + s.Values[number-1] + "]"
	})
}

// Unseal rewrites a text whose hidden values have no seals.
func Unseal(text string) string { return (*Seals)(nil).Against(nil, text) }

// A Verdict says whether two texts were the same before their secrets were hidden.
type Verdict int

// The verdicts.
const (
	Same Verdict = iota
	Undecided
	Different
)

// Compare compares two texts that Against has rewritten.
func Compare(a, b string) Verdict {
	unsealed := strings.Contains(a, Unsealed) || strings.Contains(b, Unsealed)
	switch {
	case a == b && !unsealed:
		return Same
	case !Holds(a) && !Holds(b) || !startAlike(a, b):
		return Different
	}
	left, right := placeholders().Split(a, -1), placeholders().Split(b, -1)
	if !unsealed && len(left) == len(right) || !mayMatch(left, right) {
		return Different
	}
	return Undecided
}

// startAlike is a quick test of what comes before the first placeholder of either text.
func startAlike(a, b string) bool {
	a, _, _ = strings.Cut(a, marker)
	b, _, _ = strings.Cut(b, marker)
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

// mayMatch reports whether two texts that start alike can be equal, given the pieces that each has between its hidden values.
func mayMatch(a, b []string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	firstA, lastA, firstB, lastB := a[0], a[len(a)-1], b[0], b[len(b)-1]
	if len(a) > 1 {
		return strings.HasSuffix(lastA, lastB) || strings.HasSuffix(lastB, lastA)
	}
	// The first text is all shown, so it must have the other's pieces in order, with something for each hidden value.
	rest, found := strings.CutPrefix(firstA, firstB)
	for i := 1; found && i < len(b)-1; i++ {
		_, rest, found = strings.Cut(rest, b[i])
	}
	return found && len(b) > 1 && len(rest) > len(lastB) && strings.HasSuffix(rest, lastB)
}
