package dwarf

import (
	"debug/dwarf"
	"fmt"
	"hash/maphash"

	"rea/internal/native/types/ctype"
)

// A record is a struct or union. Every compilation unit describes it anew.
type record struct {
	offset   dwarf.Offset
	kind     ctype.Kind
	name     string
	size     int
	declared bool   // only its name is given
	members  uint64 // a digest of its members' names and places
	t        *ctype.Type
}

// A recordIndex collects the records as the entries go by.
type recordIndex struct {
	all      []*record
	parents  []*record // of the current entry; nil for what is not a record
	typedefs map[dwarf.Offset]string
}

// The seed differs between runs, which is harmless: digests are only compared.
var memberSeed = maphash.MakeSeed()

func (x *recordIndex) visit(e *dwarf.Entry) {
	var parent, self *record
	if n := len(x.parents); n > 0 {
		if parent = x.parents[n-1]; e.Tag == 0 {
			x.parents = x.parents[:n-1]
		}
	}
	name, _ := e.Val(dwarf.AttrName).(string)
	switch e.Tag {
	case dwarf.TagStructType, dwarf.TagClassType, dwarf.TagUnionType:
		size := int(min(max(number(e, dwarf.AttrByteSize), 0), maxTypeSize))
		self = &record{offset: e.Offset, kind: ctype.Struct, name: identifier(name), size: size, declared: e.Val(dwarf.AttrDeclaration) != nil}
		if e.Tag == dwarf.TagUnionType {
			self.kind = ctype.Union
		}
		x.all = append(x.all, self)
	case dwarf.TagMember:
		if parent != nil {
			parent.members = 31*parent.members + maphash.String(memberSeed, name) + uint64(number(e, dwarf.AttrDataMemberLoc))
		}
	case dwarf.TagTypedef:
		if x.typedefs == nil {
			x.typedefs = map[dwarf.Offset]string{}
		}
		if target, ok := e.Val(dwarf.AttrType).(dwarf.Offset); ok && x.typedefs[target] == "" {
			x.typedefs[target] = name
		}
	}
	if e.Children {
		x.parents = append(x.parents, self)
	}
}

// assignTags merges the records that are alike and gives the rest distinct tags.
// It goes by the order in the file, so a tag does not depend on what was asked first.
func (x *recordIndex) assignTags(table *typeTable) {
	type shape struct {
		name    string
		kind    ctype.Kind
		size    int
		members uint64
	}
	alike, byTag := map[shape]*record{}, map[string]*record{}
	for _, r := range x.all {
		if r.name == "" {
			r.name = identifier(x.typedefs[r.offset])
		}
		if r.declared {
			continue
		}
		// Records with no name at all may differ only in their members' types.
		key := shape{r.name, r.kind, r.size, r.members}
		if r.name == "" || alike[key] == nil {
			if r.name == "" {
				r.name = fmt.Sprintf("anon_%x", r.offset)
			}
			for byTag[r.name] != nil {
				r.name = fmt.Sprintf("%s_%x", r.name, r.offset)
			}
			alike[key], byTag[r.name] = r, r
		}
		table.tags[r.offset] = alike[key]
	}
	for _, r := range x.all {
		if r.declared && r.name != "" {
			if byTag[r.name] == nil {
				byTag[r.name] = r
			}
			table.tags[r.offset] = byTag[r.name]
		}
	}
}
