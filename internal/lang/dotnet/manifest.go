package dotnet

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"rea/internal/base/binread"
)

// An Identity names an assembly: this one, or one that it refers to.
type Identity struct {
	Token         Token      `json:"token"`
	RowOffset     int        `json:"row_offset"`
	Name          string     `json:"name"`
	Version       string     `json:"version"`
	Culture       string     `json:"culture"`
	Flags         uint32     `json:"flags"`
	HashAlgorithm uint32     `json:"hash_algorithm,omitzero"`
	PublicKey     *PublicKey `json:"public_key"`
}

// A PublicKey is an assembly's strong name, whole or as its token.
type PublicKey struct {
	Kind   string `json:"kind"`
	Length int    `json:"byte_length"`
	SHA256 string `json:"sha256"`
	Token  string `json:"token"`
}

// Identity reads a row of Assembly or AssemblyRef. It returns nil for a module that is not an assembly.
func (a *Assembly) Identity(t Token) *Identity {
	if !a.Has(t) {
		return nil
	}
	id, at := &Identity{Token: t, RowOffset: a.RowOffset(t), Name: a.Name(t)}, 0
	if t.Table() == AssemblyDef {
		id.HashAlgorithm, at = a.number(t, 0), 1
	}
	id.Version = fmt.Sprintf("%d.%d.%d.%d", a.number(t, at), a.number(t, at+1), a.number(t, at+2), a.number(t, at+3))
	id.Flags, id.Culture = a.number(t, at+4), a.text(t, at+7)
	if key := a.blob(t, at+5); len(key) > 0 {
		id.PublicKey = &PublicKey{"token", len(key), fmt.Sprintf("%x", sha256.Sum256(key)), hex.EncodeToString(key[:min(len(key), 8)])}
		if len(key) > 8 {
			digest := sha1.Sum(key)
			slices.Reverse(digest[:])
			id.PublicKey.Kind, id.PublicKey.Token = "public-key", hex.EncodeToString(digest[:8])
		}
	}
	return id
}

// A ModuleInfo is the one row of Module.
type ModuleInfo struct {
	Token      Token  `json:"token"`
	RowOffset  int    `json:"row_offset"`
	Name       string `json:"name"`
	Generation uint32 `json:"generation"`
	MVID       string `json:"mvid"`
	EncID      string `json:"enc_id"`
	EncBaseID  string `json:"enc_base_id"`
}

// Module reads the module's identity.
func (a *Assembly) Module() *ModuleInfo {
	t := Module.Token(1)
	return &ModuleInfo{t, a.RowOffset(t), a.Name(t), a.number(t, 0), a.guid(t, 2), a.guid(t, 3), a.guid(t, 4)}
}

// A Resource is a file that the manifest lists.
type Resource struct {
	Token     Token  `json:"token"`
	RowOffset int    `json:"row_offset"`
	Name      string `json:"name"`
	Public    bool   `json:"public"`
	Embedded  bool   `json:"embedded"`
	In        string `json:"implementation,omitzero"` // the file or assembly that holds it instead
	Offset    int    `json:"file_offset,omitzero"`
	Length    int    `json:"byte_length"`
	Data      []byte `json:"-"`
}

// Resources lists the manifest's resources. An embedded one that lies outside the file has no Offset.
func (a *Assembly) Resources() (all []Resource) {
	for t := range a.Rows(ManifestResource) {
		r := Resource{Token: t, RowOffset: a.RowOffset(t), Name: a.Name(t), Public: a.number(t, 1)&7 == 1, Embedded: a.link(t, 3) == 0, In: a.Name(a.link(t, 3))}
		if offset, ok := a.Offset(a.CLI.Resources.RVA + a.number(t, 0)); ok && r.Embedded {
			stored := binread.At(a.Data, uint64(offset))
			if r.Data = stored.Bytes(uint64(stored.U32())); !stored.Failed() {
				r.Offset, r.Length = offset+4, len(r.Data)
			}
		}
		all = append(all, r)
	}
	return all
}

// An Export is a type that this assembly offers and another file defines.
type Export struct {
	Token     Token  `json:"token"`
	RowOffset int    `json:"row_offset"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Flags     uint32 `json:"flags"`
	In        string `json:"implementation"`
	Forwarder bool   `json:"forwarder"`
}

// Exports lists the rows of ExportedType.
func (a *Assembly) Exports() (all []Export) {
	for t := range a.Rows(ExportedType) {
		all = append(all, Export{t, a.RowOffset(t), a.text(t, 3), a.Name(t), a.number(t, 0), a.Name(a.link(t, 4)), a.number(t, 0)&0x200000 != 0})
	}
	return all
}
