// Package signature reads the code signature embedded in a Mach-O file, and checks its hashes.
package signature

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"fmt"
	"slices"

	"rea/internal/base/binread"
	"rea/internal/format/apple/plist"
)

// A Signature is what a file's signature declares.
type Signature struct {
	Signed       bool     `json:"signed"`
	Architecture string   `json:"architecture"`
	Format       *string  `json:"format"` // ad-hoc, linker-signed or certificate
	Identifier   *string  `json:"identifier"`
	Team         *string  `json:"team_identifier"`
	CDHashes     []string `json:"cdhashes"`
	Algorithms   []string `json:"hash_algorithms"`
	Flags        []string `json:"flags"`
	Hardened     bool     `json:"hardened_runtime"`
	Authorities  []string `json:"authorities"` // the signer first
	Requirement  *string  `json:"designated_requirement"`
	Entitlements any      `json:"entitlements"`
	Timestamp    *string  `json:"timestamp"`
	SigningTime  *string  `json:"signing_time"`
	// HashesMatch says whether the code, requirements and entitlements are those that were signed.
	HashesMatch *bool    `json:"hashes_match"`
	Altered     []string `json:"altered,omitzero"`
	Limitations []string `json:"limitations"`
}

// The slots of the blobs in a signature.
const (
	directorySlot, requirementsSlot, entitlementsSlot, derEntitlementsSlot = 0, 2, 5, 7
	alternateSlot, alternates, cmsSlot                                     = 0x1000, 5, 0x10000
)

// Read describes the signature blob of a slice, which is nil if it has none.
func Read(slice, blob binread.View) *Signature {
	s := &Signature{Signed: blob != nil}
	if !s.Signed {
		return s
	}
	blobs := map[int]binread.View{}
	for i := 0; blob.BE32(0) == 0xfade0cc0 && i < min(blob.BE32(8), 64); i++ {
		at := blob.BE32(16 + 8*i)
		blobs[blob.BE32(12+8*i)] = blob.Slice(at, blob.BE32(at+4))
	}
	if blobs[directorySlot].BE32(0) != 0xfade0c02 {
		s.note("The signature is damaged or cut short: it has no code directory.")
		return s
	}
	s.identify(blobs[directorySlot])
	s.verify(blobs[directorySlot], blobs, slice)
	for slot := alternateSlot; slot < alternateSlot+alternates && blobs[slot] != nil; slot++ {
		s.verify(blobs[slot], blobs, slice)
	}
	if xml := blobs[entitlementsSlot].From(8); len(xml) > 0 {
		if value, _, err := plist.Parse(xml); err == nil {
			s.Entitlements = plist.ForJSON(value)
		} else {
			s.note("The entitlements cannot be read: %v.", err)
		}
	} else if blobs[derEntitlementsSlot] != nil {
		s.note("The entitlements are only in DER form, which is not decoded.")
	}
	s.Requirement = designatedRequirement(blobs[requirementsSlot])
	if cms := blobs[cmsSlot].From(8); len(cms) > 0 {
		s.Format = new("certificate")
		s.readCMS(cms)
		s.note("The certificates are reported as stored: the signer's signature, trust, revocation and notarization were not checked.")
	}
	return s
}

func (s *Signature) note(format string, args ...any) {
	s.Limitations = append(s.Limitations, fmt.Sprintf(format, args...))
}

func (s *Signature) identify(directory binread.View) {
	const withTeam = 0x20200
	s.Identifier, s.Format = new(directory.CString(directory.BE32(20))), new("ad-hoc")
	if at := directory.BE32(48); directory.BE32(8) >= withTeam && at != 0 {
		s.Team = new(directory.CString(at))
	}
	names := map[int]string{1: "adhoc", 8: "hard", 9: "kill", 10: "expires", 11: "restrict", 12: "enforcement", 13: "library-validation", 16: "runtime", 17: "linker-signed"}
	for bit := range 32 {
		if directory.BE32(12)>>bit&1 != 0 && names[bit] != "" {
			s.Flags = append(s.Flags, names[bit])
		}
	}
	if s.Hardened = slices.Contains(s.Flags, "runtime"); slices.Contains(s.Flags, "linker-signed") {
		s.Format = new("linker-signed")
	}
}

func digest(kind int, data []byte) (name string, sum []byte) {
	switch kind {
	case 1:
		sum := sha1.Sum(data)
		return "sha1", sum[:]
	case 2, 3:
		sum := sha256.Sum256(data)
		return "sha256", sum[:]
	case 4:
		sum := sha512.Sum384(data)
		return "sha384", sum[:]
	}
	return "", nil
}

func (s *Signature) verify(directory binread.View, blobs map[int]binread.View, slice binread.View) {
	const cdhashSize, maxAltered = 20, 16
	hashes, special, pages, limit := directory.BE32(16), directory.BE32(24), directory.BE32(28), directory.BE32(32)
	size, kind, pageSize := directory.U8(36), directory.U8(37), 1<<min(directory.U8(39), 32)
	name, cdhash := digest(kind, directory)
	if size < cdhashSize || size > len(cdhash) {
		s.note("A code directory uses hash type %d of %d bytes, which is not known.", kind, size)
		return
	}
	s.Algorithms, s.CDHashes = append(s.Algorithms, name), append(s.CDHashes, hex.EncodeToString(cdhash[:cdhashSize]))
	check := func(slot int, data []byte, what string) {
		if _, sum := digest(kind, data); !directory.Is(hashes+slot*size, string(sum[:size])) && !slices.Contains(s.Altered, what) {
			s.Altered = append(s.Altered, what)
		}
	}
	if pageSize == 1 {
		pageSize = limit
	}
	for page := 0; page < pages && len(s.Altered) < maxAltered; page++ {
		check(page, slice.Upto(limit).From(page*pageSize).Upto(pageSize), fmt.Sprintf("the page at offset %#x", page*pageSize))
	}
	for slot, what := range []string{requirementsSlot: "the requirements", entitlementsSlot: "the entitlements", derEntitlementsSlot: "the DER entitlements"} {
		// A hash of zeros says that there was no such blob. One that was added or removed is altered too.
		signed := slot <= special && len(bytes.Trim(directory.Slice(hashes-slot*size, size), "\x00")) > 0
		switch {
		case what == "":
		case signed:
			check(-slot, blobs[slot], what)
		case blobs[slot] != nil && !slices.Contains(s.Altered, what):
			s.Altered = append(s.Altered, what)
		}
	}
	s.HashesMatch = new(s.Altered == nil)
}
