package app

import (
	"crypto/sha256"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"rea/internal/lang/js/script"
	"rea/internal/lang/js/syntax"
)

const (
	sketchSize   = 16
	sketchDigits = 6
)

type fingerprint struct{ structure, detail, sketch string }

// fingerprints describes a file and then each of its modules.
func fingerprints(s *script.Script) []fingerprint {
	words := Words(s)
	var prints []fingerprint
	for _, m := range append([]*script.Module{s.Root}, s.Modules...) {
		structure, detail := digests(m)
		prints = append(prints, fingerprint{structure, detail, sketch(words[m])})
	}
	return prints
}

// Structure returns a digest of a module's code that ignores layout and minified names.
func Structure(m *script.Module) string {
	structure, _ := digests(m)
	return structure
}

// digests returns Structure, and a digest that also tells apart labels, private names and the forms of functions.
func digests(m *script.Module) (structure, detail string) {
	var text, details []byte
	m.Function().EachToken(true, func(token script.Token) {
		if token.Text != "" {
			text = append(append(text, token.Text...), 0)
		}
		details = append(append(details, token.Detail...), 0)
	})
	return fmt.Sprintf("%.16x", sha256.Sum256(text)), fmt.Sprintf("%.8x", sha256.Sum256(details))
}

// Words returns the strings and property names of each module, which outlive minifying. They may repeat.
func Words(s *script.Script) map[*script.Module][]syntax.Node {
	words := map[*script.Module][]syntax.Node{}
	for _, tree := range s.Trees {
		for n := range tree.All() {
			if k := n.Kind(); n.Len() > 3 && (k == syntax.Name || k == syntax.String || k == syntax.Chunk) {
				m := s.ModuleAt(n.Start())
				words[m] = append(words[m], n)
			}
		}
	}
	return words
}

// sketch keeps the least hashes of a set, of which two sets share more the more alike they are.
func sketch(words []syntax.Node) string {
	hashes := make([]uint32, len(words))
	for i, word := range words {
		h := fnv.New32a()
		h.Write([]byte(word.Value()))
		hashes[i] = h.Sum32() * 2654435761 >> (32 - 4*sketchDigits)
	}
	slices.Sort(hashes)
	hashes = slices.Compact(hashes)
	var out strings.Builder
	for _, h := range hashes[:min(len(hashes), sketchSize)] {
		fmt.Fprintf(&out, "%0*x", sketchDigits, h)
	}
	return out.String()
}

// Samples returns the hashes in m's sketch, in ascending order.
func (m Module) Samples() (samples []string) {
	for rest := m.Sketch; len(rest) >= sketchDigits && len(samples) < sketchSize; rest = rest[sketchDigits:] {
		samples = append(samples, rest[:sketchDigits])
	}
	return samples
}

// Likeness estimates the share of their words that two modules have in common.
func Likeness(a, b Module) float64 {
	x, y := a.Samples(), b.Samples()
	union := slices.Compact(slices.Sorted(slices.Values(slices.Concat(x, y))))
	union = union[:min(len(union), sketchSize)]
	shared := 0
	for _, sample := range union {
		count(&shared, slices.Contains(x, sample) && slices.Contains(y, sample))
	}
	return float64(shared) / float64(max(len(union), 1))
}
