package infer

import (
	"slices"

	"rea/internal/native/ir"
	"rea/internal/native/proto"
	"rea/internal/native/ssa"
	"rea/internal/native/types/ctype"
)

// constrain records what v's operation says of its operands and its result.
func (t *Types) constrain(v *ssa.Value) {
	if v.TakesFloats() {
		for _, a := range v.Args {
			t.of(a).float = true
		}
		return
	}
	switch v.Op {
	case ssa.Phi, ssa.Copy:
		t.constrainJoin(v, v.Args)
	case ir.Select:
		t.constrainJoin(v, v.Args[1:])
	case ir.Call:
		t.constrainCall(v)
	case ssa.StoreText:
		t.hintText(t.of(v.Args[0]))
	case ssa.FillBytes, ssa.MoveBytes:
		t.of(v.Args[0]).pointer = true
		t.of(v.Args[1]).pointer = v.Op == ssa.MoveBytes
	case ssa.Result:
		t.of(v).float = v.Args[0].Call.Results[v.Imm].Float
	case ir.Store:
		// *p = '/' makes p point to text. A store's class is that of the item stored.
		if x := v.Args[1]; x.Size == 1 && isCharacter(x) {
			t.of(v).text = true
		}
	case ir.Eq, ir.Ne:
		// So does *p == '/'.
		if x := v.Args[0]; x.Size == 1 && isCharacter(v.Args[1]) {
			t.of(x).text = true
		}
	default:
		t.constrainArithmetic(v)
	}
}

// isCharacter reports whether v is a constant that would be written in quotes.
func isCharacter(v *ssa.Value) bool {
	printable := v.Imm >= ' ' && v.Imm <= '~'
	return v.IsConst() && (printable || v.Imm == '\n' || v.Imm == '\t')
}

// constrainJoin gives v the type of each value that it may take.
func (t *Types) constrainJoin(v *ssa.Value, sources []*ssa.Value) {
	for _, a := range sources {
		if !t.isObject(a) {
			unify(t.of(v), t.of(a))
			continue
		}
		// In p = c ? &first : &second, the two variables need not have one type.
		t.of(v).pointer = true
		t.derived = append(t.derived, derivation{value: t.of(v), base: t.of(a)})
	}
}

func (t *Types) constrainCall(v *ssa.Value) {
	for i, p := range v.Call.Params {
		t.constrainArgument(v.Args[1+i], p)
	}
	// A target that is computed or passed in is a pointer to a function.
	if target := v.Args[0]; target.Block != nil || target.Op == ssa.Param {
		through := t.of(target)
		through.pointer = true
		if through.call == nil {
			through.call = v
		}
	}
	if v.Size == 0 {
		return
	}
	result := v.Call.Results[0]
	t.of(v).float = result.Float
	if result.Type != nil {
		t.hint(t.of(v), result.Type)
	}
}

// constrainArgument applies what is known of the callee's parameter p to the value passed for it.
func (t *Types) constrainArgument(argument *ssa.Value, p proto.Scalar) {
	c := t.of(argument)
	undecided := c.declared == nil && !c.float && (!c.number || argument.IsConst())
	switch {
	case p.Pointee == proto.Text:
		t.hintText(c)
	case p.Pointee == proto.Pointer && c.size == t.word && undecided:
		c.pointer = true
	}
	if p.Float && p.Size == c.size {
		c.float = true
	}
	if p.Type == nil {
		return
	}
	t.hint(c, p.Type)
	// A parameter that goes on to fopen(path, mode) is best called path.
	c = c.find()
	if c.name == "" && argument.Op == ssa.Param && hasTellingName(p) {
		c.name = p.Name
	}
}

// vagueNames are parameter names that only mean something in their own function.
var vagueNames = []string{"left", "right", "a", "b", "x", "y", "value"}

// hasTellingName reports whether p's name says what is passed. That of a void *, as in free(ptr), does not.
func hasTellingName(p proto.Scalar) bool {
	takesAnything := p.Type.Kind == ctype.Pointer && p.Type.Elem.Kind == ctype.Void && p.Type.Elem.Name == ""
	return !takesAnything && !slices.Contains(vagueNames, p.Name)
}

// maxErrorCode bounds the n of a return -n that reports an error.
const maxErrorCode = 255

// constrainResult gives the function's one result the type of all that it returns.
func (t *Types) constrainResult() {
	if len(t.f.Results) != 1 {
		return
	}
	slot := t.f.Results[0]
	t.result = t.newClass(slot.Size)
	t.result.float = slot.Float
	for _, b := range t.f.Blocks {
		if b.Kind != ssa.Return {
			continue
		}
		switch v := b.Control[0]; {
		case t.isObject(v):
			t.result.find().pointer = true
		case v.IsConst() && v.Int() < 0 && v.Int() >= -maxErrorCode:
			t.result.find().sign += errorCodeVotes
		default:
			unify(t.result, t.of(v))
		}
	}
	if slot.Type != nil {
		t.hint(t.result, slot.Type)
	}
}

// hint suggests a type that a library function expects or gives.
func (t *Types) hint(c *class, want *ctype.Type) {
	c = c.find()
	if want.Size != c.size || c.declared != nil {
		return
	}
	switch want.Kind {
	case ctype.Float:
		c.float = true
	case ctype.Char:
		c.text = true
	case ctype.Int:
		hintInteger(c, want)
	case ctype.Pointer:
		t.hintPointer(c, want)
	}
}

func (t *Types) hintText(c *class) { t.hint(c, t.pointerTo(ctype.CharType)) }

// hintInteger takes a typedef such as size_t as it is. A plain integer is only a vote, since C converts those freely.
func hintInteger(c *class, want *ctype.Type) {
	switch {
	case want.Name != "" && !c.pointer:
		c.declared = want
	case want.Signed:
		c.sign += leansSigned
	default:
		c.sign += leansUnsigned
	}
}

// hintPointer takes FILE * or a typedef as it is. A pointer to a scalar counts as an access to one.
func (t *Types) hintPointer(c *class, want *ctype.Type) {
	toNamedRecord := want.Elem.Name != "" && !want.Elem.IsScalar()
	switch {
	case toNamedRecord, want.Name != "":
		c.declare(want)
	case want.Elem.IsScalar():
		item := t.newClass(want.Elem.Size)
		t.hint(item, want.Elem)
		c.access(0, 0, item)
		// A char * is a string, not the address of one character.
		if want.Elem.Kind == ctype.Char {
			c.find().stride = 1
		}
		t.pointers = append(t.pointers, c)
	default:
		c.pointer = true
	}
}
