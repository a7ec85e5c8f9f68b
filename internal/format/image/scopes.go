package image

import (
	"cmp"
	"slices"
	"sort"
)

// Scopes is what MSVC's tables say about one function's exceptions, whatever their format.
// Each instruction is in one scope or none, and each scope names the one that is tried next.
type Scopes struct {
	// Table is the address of the table.
	Table uint64
	// List has each scope after its Next.
	List []Scope
	// States gives the scope for each number that a 32-bit function keeps in its frame. Others have ScopeAt.
	States []int32
	// Structured says that they are __try blocks, rather than those of C++.
	Structured bool
	// TakesFaults says that a bad access to memory is an exception too.
	TakesFaults bool
	// Partial says that some are missing, or that they belong to the frame of another function.
	Partial bool
	// PrologueEnd is where the frame is complete, or 0 if the tables do not say.
	PrologueEnd uint64

	runs []scopeRun // by address
}

// NoScope stands for none, where the index of a scope is expected.
const NoScope = -1

// A ScopeKind says what happens to an exception in a scope.
type ScopeKind uint8

// The kinds of scope. A funclet is code that is entered like a function, and works in the frame of its parent.
const (
	CatchScope   ScopeKind = iota // if it has the Type, the funclet runs and says where the function goes on
	ExceptScope                   // if the funclet agrees or there is none, the function goes on at Resumes[0]
	FinallyScope                  // the funclet runs as it passes
	UnwindScope                   // likewise, for the destructors of C++
	ObjectScope                   // Entry is a destructor, which is given the address of Object
	PointerScope                  // likewise, but it is given the pointer that Object holds
)

// A Scope is one catch clause, one __try block or one object to destroy.
type Scope struct {
	Kind  ScopeKind
	Entry uint64
	Next  int32
	// Outside is the first scope that is not a clause of the same try.
	Outside int32
	// Depth counts the catch blocks that hold it.
	Depth int
	// Resumes are where the function goes on, if the tables say so. The rest are 0.
	Resumes [2]uint64

	Type                 CaughtType
	ByReference, IsConst bool
	// Object is an offset in the frame. For a catch it is where the exception is put, or 0 for nowhere.
	Object int64
}

// Stops reports whether the function may go on after the scope has had an exception.
func (s *Scope) Stops() bool { return s.Kind == CatchScope || s.Kind == ExceptScope }

// HasFunclet reports whether Entry is one.
func (s *Scope) HasFunclet() bool {
	return s.Entry != 0 && s.Kind != ObjectScope && s.Kind != PointerScope
}

// A scopeRun lasts until the next starts.
type scopeRun struct {
	start uint64
	scope int32
}

// ScopeAt returns the scope of an address.
func (s *Scopes) ScopeAt(address uint64) int32 {
	i := sort.Search(len(s.runs), func(i int) bool { return s.runs[i].start > address })
	if i == 0 {
		return NoScope
	}
	return s.runs[i-1].scope
}

// Handlers lists the code that the scopes lead to.
func (s *Scopes) Handlers() (all []Handler) {
	if s == nil {
		return nil
	}
	for _, scope := range s.List {
		switch scope.Kind {
		case CatchScope:
			all = append(all, Handler{Entry: scope.Entry, Kind: Catch, Resumes: scope.Resumes})
		case ExceptScope:
			all = append(all, Handler{Entry: scope.Entry, Kind: Filter}, Handler{Entry: scope.Resumes[0], Kind: Catch})
		default:
			all = append(all, Handler{Entry: scope.Entry, Kind: Cleanup})
		}
	}
	return slices.DeleteFunc(all, func(h Handler) bool { return h.Entry == 0 })
}

// A handlerData is what follows the handler routine's address in a function's unwind record.
type handlerData struct {
	function    Range
	address     uint64
	prologueEnd uint64
}

func (img *Image) handlerDataFrom(address uint64) []handlerData {
	i, _ := slices.BinarySearchFunc(img.handlerData, address, func(d handlerData, a uint64) int {
		return cmp.Compare(d.function.Start, a)
	})
	return img.handlerData[i:]
}

// ScopesOf returns those of the function that an unwind table lists at an address, or nil.
func (img *Image) ScopesOf(entry uint64) *Scopes {
	from := img.handlerDataFrom(entry)
	if len(from) == 0 || from[0].function.Start != entry {
		return nil
	}
	t := &scopeReader{Image: img, base: img.Base, Scopes: &Scopes{PrologueEnd: from[0].prologueEnd}}
	return t.result(t.readListed(from[0]))
}

// RegisteredScopes returns those that a 32-bit function registers by pushing an address: that of a table of
// __try blocks, or of a stub that names a C++ table. No table of the file lists these. It returns nil for any other.
func (img *Image) RegisteredScopes(function, operand uint64) *Scopes {
	t := &scopeReader{Image: img, Scopes: &Scopes{}}
	if img.holdsCode(operand) && t.readStub(operand) {
		return t.result(true)
	}
	t.Scopes, t.invalid = &Scopes{}, false
	return t.result(t.readTryLevels(function, operand))
}
