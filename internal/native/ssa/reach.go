package ssa

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/program"
	"rea/internal/native/types/ctype"
	"rea/internal/native/types/decl"
)

// sizedBy names library functions that reach exactly as far through their pointer
// arguments as the argument at the given index says.
var sizedBy = map[string]int{"memcpy": 2, "memmove": 2, "memset": 2, "memcmp": 2, "bcmp": 2, "read": 2, "write": 2}

// singleItem names library functions whose pointers, other than strings, are to one item.
var singleItem = map[string]bool{
	"strtol": true, "strtoul": true, "strtoll": true, "strtoull": true, "strtod": true, "strtof": true,
	"frexp": true, "frexpf": true, "modf": true, "modff": true, "sincos": true, "sincosf": true,
	"time": true, "wait": true, "waitpid": true, "strtok_r": true, "strsep": true, "getline": true, "asprintf": true,
}

// reachOfCall returns how many bytes a call reaches through pointer, or 0 and
// the size of the items that it reads, which is -1 when they could be anything.
func (f *Func) reachOfCall(call, pointer *Value) (extent, element int64) {
	c := call.Call
	at := slices.Index(call.Args[1:], pointer)
	if at < 0 || at >= len(c.Params) {
		return 0, -1
	}
	if c.Params[at].IsAddress() {
		return int64(c.Params[at].Whole.Size), -1
	}
	if c.Import == nil {
		return f.reachOfCallee(c.Callee, at), -1
	}
	if size, ok := sizedBy[c.Import.Name]; ok && size < len(c.Params) && call.Args[1+size].IsConst() && call.Uses == 0 {
		return int64(min(call.Args[1+size].Imm, 1<<30)), -1
	}
	t := c.Params[at].Type
	switch {
	case t == nil || t.Kind != ctype.Pointer:
	case t.Elem.Kind == ctype.Char:
		return 0, 1
	case t.Elem.IsScalar() && (singleItem[c.Import.Name] || c.Prototype.Format() == decl.Scanf):
		return int64(t.Elem.Size), -1
	}
	return 0, -1
}

// Reach returns how many bytes the function reads or writes through a pointer
// parameter, or 0 when it indexes it, keeps it or hands it to unknown code.
func (f *Func) Reach(index int) int64 {
	param := f.leaves[leaf{Param, uint8(f.Params[index].Size), uint64(index)}]
	if param == nil {
		return 1
	}
	for _, b := range f.Blocks {
		if b.Kind == Return && slices.ContainsFunc(b.Control, func(v *Value) bool { base, _ := v.SplitOffset(); return base == param }) {
			return 0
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
			case base == pointer && n > 0 && pointer == param:
				end = visit(u, n)
			case u.Op == ir.Load, u.Op == ir.Store && u.Args[1] != pointer:
				end = at + int64(u.Size)
			case u.Op == FillBytes, u.Op == MoveBytes, u.Op == StoreText:
				end = at + int64(u.Imm)
			case u.Op == ir.Call:
				if extent, _ := f.reachOfCall(u, pointer); extent > 0 {
					end = at + extent
				}
			}
			if end == 0 {
				return 0
			}
			reach = max(reach, end)
		}
		return reach
	}
	return visit(param, 0)
}

func (f *Func) reachOfCallee(fn program.Function, param int) int64 {
	if !fn.Exists() {
		return 0
	}
	return f.env.Reach(fn, param)
}
