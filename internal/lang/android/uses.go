package android

import (
	"context"
	"slices"
	"strings"

	"rea/internal/analysis"
	"rea/internal/lang/android/dex"
)

// A Subject is a class with all its members; or some Members of one of the app's; or those with a Name of any other.
type Subject struct {
	Class   dex.Type
	Members []*dex.Member
	Name    string
}

// A Use is a place that names a subject.
type Use struct {
	// Kind is call, read, write, new, type, lambda, extends, implements, override,
	// or virtual-call for a call of a method that the subject overrides.
	Kind    string
	From    string
	Address analysis.Address
	To      string
}

// overrides reports whether m is what a virtual call of r may run instead.
func (c *Code) overrides(m *dex.Member, r dex.Ref) bool {
	const private = 2
	if m.Field || m.Access&(dex.Static|private) != 0 || m.Name == "<init>" || m.Name != r.Name || m.Result != r.Result || !slices.Equal(m.Params, r.Params) || r.Class == m.Class {
		return false
	}
	return slices.ContainsFunc(c.Ancestors(m.Class), func(a *dex.Class) bool { return a.Super == r.Class || slices.Contains(a.Interfaces, r.Class) })
}

// operand returns the member that an instruction names, if it names one.
func operand(f *dex.File, in *dex.Instruction) (r dex.Ref, ok bool) {
	switch in.Pool {
	case dex.FieldPool:
		return f.FieldRef(in.Index), true
	case dex.MethodPool:
		return f.MethodRef(in.Index), true
	case dex.CallSitePool:
		if _, _, lambda := f.CallSite(in.Index); lambda != nil {
			return *lambda, true
		}
	}
	return r, false
}

// A match is what an entry of a pool is to a subject; name is "" for nothing.
type match struct {
	name    string
	virtual bool
}

func (c *Code) match(s Subject, f *dex.File, in *dex.Instruction) match {
	r, ok := operand(f, in)
	if !ok {
		if in.Pool == dex.TypePool && s.Members == nil && s.Name == "" && dex.Type(strings.TrimLeft(string(f.Type(in.Index)), "[")) == s.Class {
			return match{name: s.Class.Source()}
		}
		return match{}
	}
	m, name := c.Resolve(r), r.Class.Source()+"."+r.Name
	switch {
	case m != nil && (slices.Contains(s.Members, m) || s.Members == nil && m.Class == s.Class):
		return match{name: Name(m)}
	case m == nil && s.Members == nil && r.Class == s.Class && (s.Name == "" || s.Name == r.Name):
		return match{name: name}
	case r.Class != "Ljava/lang/Object;" && slices.ContainsFunc(s.Members, func(own *dex.Member) bool { return c.overrides(own, r) }):
		return match{name, true}
	}
	return match{}
}

// Uses returns what names a subject: declarations first, then code by address. A class's uses of itself are left out.
func (c *Code) Uses(ctx context.Context, s Subject) ([]Use, error) {
	uses, whole, matches := c.inheritors(s), s.Members == nil && s.Name == "", map[poolEntry]match{}
	for _, m := range c.methods {
		if err := ctx.Err(); err != nil {
			return nil, err
		} else if whole && m.Class == s.Class {
			continue
		}
		body, _ := m.Code()
		code, _ := body.Decode()
		for i := range code {
			in := &code[i]
			if in.Pool == dex.NoPool || in.Pool == dex.StringPool {
				continue
			}
			entry := poolEntry{m.Owner.File, in.Pool, in.Index}
			found, known := matches[entry]
			if !known {
				found = c.match(s, entry.file, in)
				matches[entry] = found
			}
			if found.name != "" && (!found.virtual || in.Dispatches()) {
				uses = append(uses, Use{useKind(in, found.virtual), Name(m.Member), m.Start + analysis.Address(2*in.At), found.name})
			}
		}
	}
	return uses, nil
}

func useKind(in *dex.Instruction, virtual bool) string {
	switch {
	case virtual:
		return "virtual-call"
	case in.Pool == dex.MethodPool:
		return "call"
	case in.Pool == dex.CallSitePool:
		return "lambda"
	case in.Pool == dex.FieldPool && in.Stores():
		return "write"
	case in.Pool == dex.FieldPool:
		return "read"
	case in.Name == "new-instance":
		return "new"
	}
	return "type"
}

func (c *Code) inheritors(s Subject) (uses []Use) {
	for _, class := range c.Classes {
		if s.Members == nil && s.Name == "" && class.Super == s.Class {
			uses = append(uses, Use{"extends", class.Type.Source(), 0, s.Class.Source()})
		} else if s.Members == nil && s.Name == "" && slices.Contains(class.Interfaces, s.Class) {
			uses = append(uses, Use{"implements", class.Type.Source(), 0, s.Class.Source()})
		}
		for _, base := range s.Members {
			if m := Declared(class, base.Ref); m != nil && c.overrides(m, base.Ref) {
				uses = append(uses, Use{"override", Name(m), c.Address(m), Name(base)})
			}
		}
	}
	return uses
}

// maxReached bounds the methods that a search for native ones visits.
const maxReached = 20000

// NativeChains returns the shortest chains of calls from some methods to up to limit native ones, and whether those are all.
// A virtual call of a method of the app leads to each of its overrides.
func (c *Code) NativeChains(ctx context.Context, from []*dex.Member, limit int) (chains [][]*dex.Member, whole bool, _ error) {
	if c.NativeMethods() == nil {
		return nil, true, nil
	}
	byName := map[string][]*dex.Member{}
	for _, m := range c.methods {
		byName[m.Name] = append(byName[m.Name], m.Member)
	}
	caller, queue, dispatched := map[*dex.Member]*dex.Member{}, []*dex.Member(nil), map[*dex.Member]bool{}
	reach := func(m, by *dex.Member) {
		if _, seen := caller[m]; !seen && !m.Field {
			caller[m], queue = by, append(queue, m)
		}
	}
	for _, m := range from {
		reach(m, nil)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if err := ctx.Err(); err != nil || len(caller)-len(queue) == maxReached || len(chains) == limit {
			return chains, false, err
		}
		m := queue[0]
		if m.Access&dex.Native != 0 {
			var chain []*dex.Member
			for step := m; step != nil; step = caller[step] {
				chain = append(chain, step)
			}
			slices.Reverse(chain)
			chains = append(chains, chain)
		}
		body, _ := m.Code()
		code, _ := body.Decode()
		for i := range code {
			r, ok := operand(m.Owner.File, &code[i])
			if !ok || r.Field {
				continue
			}
			callee := c.Resolve(r)
			if callee == nil {
				continue
			}
			if reach(callee, m); code[i].Dispatches() && !dispatched[callee] {
				dispatched[callee] = true
				for _, other := range byName[r.Name] {
					if c.overrides(other, r) {
						reach(other, m)
					}
				}
			}
		}
	}
	return chains, true, nil
}
