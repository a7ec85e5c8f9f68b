package bridge

import (
	"cmp"
	"slices"
	"strings"

	"rea/internal/lang/dotnet"
)

// Symbols are the names that some record shows a native library to have.
type Symbols struct {
	Record  string // its ID
	Library string // the file's name
	// AllExports says that they are its exports, and all of them, so that a name that is absent is not exported.
	AllExports bool
	addresses  map[string]string
}

// Add notes a symbol as the file spells it.
func (s *Symbols) Add(name, address string) {
	if s.addresses == nil {
		s.addresses = map[string]string{}
	}
	s.addresses[undecorated(name)] = address
}

// Address returns where a name is, or "".
func (s *Symbols) Address(name string) string { return s.addresses[name] }

// Len counts the names.
func (s *Symbols) Len() int { return len(s.addresses) }

// The statuses of a Verdict.
const (
	Unresolved   = "unresolved"
	Inferred     = "inferred"
	Contradicted = "contradicted"
	Verified     = "verified"
)

// A Verdict says how far records of libraries bear out a declaration.
type Verdict struct {
	Status  string `json:"status"`
	Basis   string `json:"basis"`
	Record  string `json:"native_evidence_id,omitzero"`
	Address string `json:"native_address,omitzero"`
}

// libraryKey is what the spellings of one library on different systems share: z, libz.so.1 and z.dll.
func libraryKey(name string) string {
	name, _, _ = strings.Cut(strings.ToLower(baseName(name)), ".so")
	return strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(name, ".dll"), ".dylib"), "lib")
}

// Verify checks a P/Invoke by names alone, and returns the strongest verdict that any library gives.
func Verify(i dotnet.Import, libraries []*Symbols) Verdict {
	ranks := []string{Unresolved, Inferred, Contradicted, Verified}
	best := Verdict{Status: Unresolved, Basis: "no record is of its library, or has its name"}
	for _, s := range libraries {
		v := Verdict{Record: s.Record}
		for _, name := range entryNames(i.Name, i.Flags) {
			v.Address = cmp.Or(v.Address, s.Address(name))
		}
		own, byOrdinal := libraryKey(s.Library) == libraryKey(i.Library), strings.HasPrefix(i.Name, "#")
		switch found := v.Address != ""; {
		case found && own && s.AllExports:
			v.Status, v.Basis = Verified, "its library exports the name"
		case found && own:
			v.Status, v.Basis = Inferred, "its library has the name, but the record does not say that it is exported"
		case found:
			v.Status, v.Basis = Inferred, "a library of another name has the name"
		case own && s.AllExports && !byOrdinal:
			v.Status, v.Basis = Contradicted, "its library does not export the name"
		}
		if slices.Index(ranks, v.Status) > slices.Index(ranks, best.Status) {
			best = v
		}
	}
	return best
}
