package ssa

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// The reach of a function through a pointer is how many bytes from there on it may read or write.

// sizedBy names library functions that reach exactly as far through their pointer
// arguments as the argument at the given index says.
var sizedBy = map[string]int{"memcpy": 2, "memmove": 2, "memset": 2, "memcmp": 2, "bcmp": 2, "read": 2, "write": 2}

// singleItem names library functions whose pointers, other than strings, are to one item.
var singleItem = map[string]bool{
	"strtol": true, "strtoul": true, "strtoll": true, "strtoull": true, "strtod": true, "strtof": true,
	"frexp": true, "frexpf": true, "modf": true, "modff": true, "sincos": true, "sincosf": true,
	"time": true, "wait": true, "waitpid": true, "strtok_r": true, "strsep": true, "getline": true, "asprintf": true,
}

// reachOfCall returns how many bytes a call reaches through pointer. If that is
// unknownExtent, element is the size of the items that it reads, or anyElement.
func (f *Func) reachOfCall(call, pointer *Value) (extent, element int64) {
	c := call.Call
	at := slices.Index(call.Args[1:], pointer)
	if at < 0 || at >= len(c.Params) {
		return unknownExtent, anyElement
	}
	if c.Params[at].IsAddress() {
		return int64(c.Params[at].Whole.Size), anyElement
	}
	if room := c.Params[at].Room; room > 0 {
		return int64(room), anyElement
	}
	if c.Import == nil {
		return f.reachOfCallee(c.Callee, at), anyElement
	}
	// memset(p, 0, 16) reaches 16 bytes. Its result is p again, so that must be unused.
	if index, ok := sizedBy[c.Import.Name]; ok && index < len(c.Params) {
		if size := call.Args[1+index]; size.IsConst() && call.Uses == 0 {
			return int64(min(size.Imm, maxExtent)), anyElement
		}
	}
	t := c.Params[at].Type
	switch {
	case t == nil || t.Kind != ctype.Pointer:
	case t.Elem.Kind == ctype.Char: // puts(buffer)
		return unknownExtent, 1
	case t.Elem.IsScalar() && (singleItem[c.Import.Name] || c.Prototype.Format() == decl.Scanf): // scanf("%d", &n)
		return int64(t.Elem.Size), anyElement
	}
	return unknownExtent, anyElement
}

// Reach returns how many bytes the function reads or writes through a pointer
// parameter, or 0 when it indexes it, keeps it or hands it to unknown code.
func (f *Func) Reach(index int) int64 {
	param := f.leaves[leaf{Param, uint8(f.Params[index].Size), uint64(index)}]
	if param == nil {
		return 1 // it is unused, and 0 would mean unknown
	}
	pointsIntoParam := func(v *Value) bool {
		base, _ := v.SplitOffset()
		return base == param
	}
	for _, b := range f.Blocks {
		if b.Kind == Return && slices.ContainsFunc(b.Control, pointsIntoParam) {
			return unknownExtent
		}
	}
	return f.reachOf(param)
}

// reachOf is Reach, whatever the function returns.
func (f *Func) reachOf(param *Value) int64 {
	users := f.Users()
	var visit func(pointer *Value, at int64) int64
	visit = func(pointer *Value, at int64) int64 {
		reach := int64(1)
		for _, u := range users[pointer.ID] {
			var end int64
			switch base, n := u.SplitOffset(); {
			case u.Op.IsCompare():
				continue
			case base == pointer && n > 0 && pointer == param: // &p->member
				end = visit(u, n)
			case isAddressOf(pointer, u):
				end = at + int64(u.Size)
			case u.isBlockOperation():
				end = at + int64(u.Imm)
			case u.Op == ir.Call:
				if extent, _ := f.reachOfCall(u, pointer); extent > 0 {
					end = at + extent
				}
			}
			if end == 0 {
				return unknownExtent
			}
			reach = max(reach, end)
		}
		return reach
	}
	return visit(param, 0)
}

func (f *Func) reachOfCallee(fn program.Function, param int) int64 {
	if !fn.Exists() {
		return unknownExtent
	}
	return f.env.Reach(fn, param)
}
