package dotnet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/lang/bytecode"
)

// A Body is a method's IL.
type Body struct {
	Method     Token
	Fat        bool
	Header     int // its offset in the file
	Offset     int // that of Code
	MaxStack   int
	InitLocals bool
	Locals     Token
	Code       []byte
	Regions    []Region
}

// A Region is a range of IL and the handler of its exceptions.
type Region struct {
	Kind          string `json:"kind"` // catch, filter, finally or fault
	TryOffset     int    `json:"try_offset"`
	TryLength     int    `json:"try_length"`
	HandlerOffset int    `json:"handler_offset"`
	HandlerLength int    `json:"handler_length"`
	Class         Token  `json:"class_token,omitzero"`
	FilterOffset  int    `json:"filter_offset,omitzero"`
}

func (b *Body) issue(at int, format string, args ...any) error {
	return Issue{"invalid-method-body", "the method " + b.Method.String(), at, fmt.Sprintf(format, args...)}
}

// Body reads the header of a method that HasIL. With an Issue it still returns what there is.
func (a *Assembly) Body(t Token) (*Body, error) {
	header, ok := a.Offset(a.number(t, 0))
	b := &Body{Method: t, Header: header, MaxStack: 8}
	if !ok {
		return b, b.issue(a.RowOffset(t), "its body lies outside the file")
	}
	r := binread.At(a.Data, uint64(b.Header))
	flags := r.U8()
	size := uint64(flags >> 2)
	if b.Fat = flags&3 == 3; b.Fat {
		words := max(3, uint64(r.U8()>>4))
		b.MaxStack, size, b.Locals, b.InitLocals = int(r.U16()), uint64(r.U32()), Token(r.U32()), flags&0x10 != 0
		r.Skip(4 * (words - 3))
	} else if flags&3 != 2 {
		return b, b.issue(b.Header, "its header is neither tiny nor fat; the code may be encrypted")
	}
	if b.Offset, b.Code = int(r.Offset()), r.Bytes(size); r.Failed() {
		return b, b.issue(b.Header, "its %d bytes of code run past the end of the file", size)
	}
	for more := b.Fat && flags&8 != 0; more && !r.Failed(); {
		r.Skip(-r.Offset() & 3)
		kind, length := r.U8(), r.Uint(3)
		wide, narrow := 4, 4
		if kind&0x40 == 0 {
			wide, narrow, length = 2, 1, length&0xff
		}
		section := binread.At(r.Bytes(max(length, 4)-4), 0)
		for more = kind&0x80 != 0; kind&1 != 0 && section.Len() >= 3*wide+2*narrow+4; {
			kind := [8]string{"catch", "filter", "finally", "finally", "fault", "fault", "fault", "fault"}[section.Uint(wide)&7]
			region := Region{kind, int(section.Uint(wide)), int(section.Uint(narrow)), int(section.Uint(wide)), int(section.Uint(narrow)), 0, 0}
			if last := section.U32(); kind == "catch" {
				region.Class = Token(last)
			} else if kind == "filter" {
				region.FilterOffset = int(last)
			}
			b.Regions = append(b.Regions, region)
		}
	}
	if r.Failed() {
		return b, b.issue(b.Offset+len(b.Code), "its exception table runs past the end of the file")
	}
	return b, nil
}

// An Instruction is one of a body's.
type Instruction struct {
	*Opcode
	Offset, End int
	Value       int64 // a number, a float's bits, a variable or a token
	Targets     []int
}

// Token returns the operand of an instruction that has a token.
func (in *Instruction) Token() Token { return Token(in.Value) }

// HasToken reports whether the operand is a token.
func (op *Opcode) HasToken() bool {
	return op.size == 4 && op.Operand != IntegerOperand && op.Operand != FloatOperand && op.Operand != BranchOperand && op.Operand != SwitchOperand
}

// Decode returns the instructions up to the first that is not valid, and then an Issue.
func (b *Body) Decode() ([]Instruction, error) {
	table, code := opcodes(), make([]Instruction, 0, min(len(b.Code)/2+1, 1024))
	for r := binread.At(b.Code, 0); r.Len() > 0; {
		in := Instruction{Offset: int(r.Offset())}
		number := int(r.U8())
		if number == 0xfe {
			number = 0x100 + int(r.U8())
		}
		if in.Opcode = &table[number]; in.Name == "" {
			return code, b.issue(b.Offset+in.Offset, "IL_%04x is not an instruction", in.Offset)
		}
		switch {
		case in.size == 0:
			in.Value = in.implied
		case in.Operand == IntegerOperand || in.Operand == BranchOperand:
			in.Value = r.Int(in.size)
		default:
			in.Value = int64(r.Uint(in.size))
		}
		switch in.Operand {
		case BranchOperand:
			in.Targets = []int{int(r.Offset()) + int(in.Value)}
		case SwitchOperand:
			for jumps := binread.At(r.Bytes(4*uint64(in.Value)), 0); jumps.Len() > 0; {
				in.Targets = append(in.Targets, int(r.Offset())+int(jumps.Int(4)))
			}
		}
		if in.End = int(r.Offset()); r.Failed() {
			return code, b.issue(b.Offset+in.Offset, "IL_%04x is cut short", in.Offset)
		}
		code = append(code, in)
	}
	return code, nil
}

// Resolve spells what a token names.
func (s Scope) Resolve(t Token) string {
	if text, _, _, ok := s.a.UserString(t); ok {
		return bytecode.Quote(text)
	}
	if m := s.a.Member(t); m != nil {
		return s.Describe(m)
	}
	switch table := t.Table(); {
	case !s.a.Has(t):
	case table == TypeDef || table == TypeRef || table == TypeSpec:
		return s.Spell(s.a.TypeOf(t))
	case table == StandAloneSig:
		signature := s.a.Signature(t)
		return s.Spell(signature.Result) + "(" + s.List(signature.Params) + ")"
	}
	return "<" + t.String() + ">"
}

// OperandText spells an instruction's operand.
func (s Scope) OperandText(in *Instruction) string {
	switch in.Operand {
	case NoOperand:
		return ""
	case IntegerOperand, VariableOperand:
		return strconv.FormatInt(in.Value, 10)
	case FloatOperand:
		if in.size == 4 {
			return bytecode.CSharp.Constant(in.Value, bytecode.FloatType)
		}
		return bytecode.CSharp.Constant(in.Value, bytecode.DoubleType)
	case BranchOperand, SwitchOperand:
		labels := make([]string, len(in.Targets))
		for i, target := range in.Targets {
			labels[i] = fmt.Sprintf("IL_%04x", target)
		}
		return strings.Join(labels, ", ")
	}
	return s.Resolve(in.Token())
}

func (s Scope) line(in *Instruction) string {
	return strings.TrimRight(fmt.Sprintf("IL_%04x: %-10s %s", in.Offset, in.Name, s.OperandText(in)), " ")
}

// Listing returns a method's locals, exception regions and instructions as text, with what is wrong at the end.
func (a *Assembly) Listing(t Token) string {
	if !a.Method(t).HasIL() {
		return ""
	}
	var out strings.Builder
	scope := a.ScopeOf(t).Full()
	b, damage := a.Body(t)
	for i, local := range a.Signature(b.Locals).Params {
		fmt.Fprintf(&out, ".local %d %s\n", i, scope.Spell(local))
	}
	for _, r := range b.Regions {
		fmt.Fprintf(&out, ".try IL_%04x to IL_%04x %s", r.TryOffset, r.TryOffset+r.TryLength, r.Kind)
		switch r.Kind {
		case "catch":
			out.WriteString(" " + scope.Resolve(r.Class))
		case "filter":
			fmt.Fprintf(&out, " IL_%04x", r.FilterOffset)
		}
		fmt.Fprintf(&out, " handler IL_%04x to IL_%04x\n", r.HandlerOffset, r.HandlerOffset+r.HandlerLength)
	}
	code, cut := b.Decode()
	for i := range code {
		out.WriteString(scope.line(&code[i]) + "\n")
	}
	for _, err := range []error{damage, cut} {
		if err != nil {
			fmt.Fprintf(&out, "// %v\n", err)
		}
	}
	return out.String()
}

// leaders returns, in order, the offsets where a basic block may start or end.
func (b *Body) leaders(code []Instruction) []int {
	starts := []int{0}
	for i := range code {
		if in := &code[i]; in.Targets != nil || !in.fallsThrough() {
			starts = append(append(starts, in.Targets...), in.End)
		}
	}
	for _, r := range b.Regions {
		starts = append(starts, r.TryOffset, r.TryOffset+r.TryLength, r.HandlerOffset, r.HandlerOffset+r.HandlerLength, r.FilterOffset)
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// A Normalizer spells code without tokens, offsets, short forms or the compiler's numbering of what it generates.
// It remembers the tokens that it has spelled, so it is not safe for concurrent use.
type Normalizer struct {
	a     *Assembly
	known map[Token]string
}

// NewNormalizer returns one for a's methods.
func (a *Assembly) NewNormalizer() *Normalizer { return &Normalizer{a, map[Token]string{}} }

// Identity spells a token. Generic parameters go by their position, so it is the same in every method.
func (n *Normalizer) Identity(t Token) string {
	text, ok := n.known[t]
	if !ok {
		if text = (Scope{a: n.a}).Full().Resolve(t); t.Table() != userString {
			text = Unnumbered(text)
		}
		n.known[t] = text
	}
	return text
}

// Code spells a body. A branch says how many block starts away its target is.
func (n *Normalizer) Code(b *Body, code []Instruction) []string {
	starts := b.leaders(code)
	place := func(offset int) int {
		at, _ := slices.BinarySearch(starts, offset)
		return at
	}
	lines := make([]string, 0, len(code)+len(b.Regions))
	for i := range code {
		in := &code[i]
		text := in.long
		switch {
		case in.Name == "nop":
			continue
		case in.HasToken():
			text += " " + n.Identity(in.Token())
		case in.Targets != nil:
			for _, target := range in.Targets {
				text += " " + strconv.Itoa(place(target)-place(in.End))
			}
		case in.Operand == FloatOperand:
			text += " " + Scope{}.OperandText(in)
		case in.Operand != NoOperand || in.long != in.Name:
			text += " " + strconv.FormatInt(in.Value, 10)
		}
		lines = append(lines, text)
	}
	for _, r := range b.Regions {
		text := fmt.Sprintf(".try %d %s", place(r.TryOffset+r.TryLength)-place(r.TryOffset), r.Kind)
		if r.Kind == "catch" {
			text += " " + n.Identity(r.Class)
		}
		lines = append(lines, text)
	}
	return lines
}

// Unnumbered drops the serial numbers from generated names, such as <Run>b__12_0, since any new member changes them.
func Unnumbered(text string) string {
	var out strings.Builder
	for {
		at := strings.Index(text, "__")
		if at < 2 || text[at-2] != '>' {
			if at < 0 {
				return out.String() + text
			}
			out.WriteString(text[:at+2])
			text = text[at+2:]
			continue
		}
		end := at + 2
		for end < len(text) && !strings.ContainsRune(" :.,<>()[]`", rune(text[end])) {
			end++
		}
		out.WriteString(text[:at+2] + strings.TrimRight(text[at+2:end], "0123456789_|ABCDEF"))
		text = text[end:]
	}
}
