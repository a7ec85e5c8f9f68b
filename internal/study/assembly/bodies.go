package assembly

import (
	"cmp"
	"strings"

	"rea/internal/base/memory"
	"rea/internal/evidence"
	"rea/internal/lang/dotnet"
)

// An Anchor is an instruction that has a token.
type Anchor struct {
	Offset  int            `json:"il_offset"`
	Opcode  string         `json:"opcode"`
	Kind    dotnet.Operand `json:"operand_kind"`
	Operand dotnet.Token   `json:"operand"`
	Text    string         `json:"resolved,omitzero"` // of a string or a type; call_edges and field_accesses have the rest
}

// A Body is the IL of a method.
type Body struct {
	Status     string          `json:"status"` // present, absent or malformed
	Header     string          `json:"header_format,omitzero"`
	RVA        uint32          `json:"rva"`
	Offset     int             `json:"file_offset,omitzero"`
	MaxStack   int             `json:"max_stack"`
	InitLocals bool            `json:"init_locals"`
	Locals     *dotnet.Token   `json:"local_var_sig_token"`
	LocalTypes *Signature      `json:"local_var_signature,omitzero"`
	Size       int             `json:"il_size"`
	SHA256     *string         `json:"il_sha256"`
	Normalized *string         `json:"normalized_il_sha256"`
	Count      int             `json:"instruction_count"`
	Decoded    int             `json:"decoded_instruction_count"`
	Truncated  int             `json:"truncated_instructions"`
	Opcodes    map[string]int  `json:"opcode_counts"`
	Anchors    []Anchor        `json:"anchors"`
	Regions    []dotnet.Region `json:"exception_regions"`
	Issue      *string         `json:"issue"`
}

// A MemberRef is a member that code refers to by name.
type MemberRef struct {
	Row
	Type      string     `json:"declaring_type"`
	Name      string     `json:"name"`
	Signature *Signature `json:"signature"`
}

// A CallEdge is an instruction that names a method.
type CallEdge struct {
	CallerToken dotnet.Token `json:"caller_token"`
	Caller      string       `json:"caller"`
	Offset      int          `json:"il_offset"`
	Opcode      string       `json:"opcode"`
	Token       dotnet.Token `json:"target_token"`
	Kind        string       `json:"target_kind"`
	Name        string       `json:"target_name"`
	Type        string       `json:"target_declaring_type"`
	Resolved    bool         `json:"target_row_resolved"`
	Identity    string       `json:"target_identity_sha256"`
	Definition  dotnet.Token `json:"target_definition_token,omitzero"` // where it is not the token itself
}

// A FieldAccess is an instruction that names a field.
type FieldAccess struct {
	MethodToken dotnet.Token `json:"method_token"`
	Method      string       `json:"method"`
	Offset      int          `json:"il_offset"`
	Opcode      string       `json:"opcode"`
	Token       dotnet.Token `json:"field_token"`
	Name        string       `json:"field_name"`
	Type        string       `json:"field_declaring_type"`
	Resolved    bool         `json:"target_row_resolved"`
	Identity    string       `json:"target_identity_sha256"`
}

// A Literal is a string in code.
type Literal struct {
	Token  dotnet.Token `json:"token"`
	Offset int          `json:"file_offset"`
	Value  string       `json:"value"`
}

// Code is the part of a listing that comes from method bodies.
type Code struct {
	MemberRefs    []MemberRef   `json:"member_refs"`
	CallEdges     []CallEdge    `json:"call_edges"`
	FieldAccesses []FieldAccess `json:"field_accesses"`
	UserStrings   struct {
		State    string         `json:"state"`
		Literals []Literal      `json:"literals"`
		Issues   []dotnet.Issue `json:"issues"`
	} `json:"user_strings"`
}

// A target is what a token in code names.
type target struct {
	name, class, identity string
	definition            dotnet.Token
}

type codeReader struct {
	*Members
	normalizer *dotnet.Normalizer
	targets    map[dotnet.Token]*target
}

func (m *Members) readCode(stopped func() bool) {
	a := m.assembly
	r := codeReader{m, a.NewNormalizer(), map[dotnet.Token]*target{}}
	// Damage can make every method one huge body.
	budget := 8 * len(a.Data)
	for i := range m.Methods {
		memory.Check()
		if stopped() {
			return
		}
		if method := &m.Methods[i]; budget > 0 {
			method.Body = r.body(method)
			budget -= method.Body.Size
		} else {
			m.damaged(dotnet.Issue{
				Code: "overlapping-bodies", Scope: "the method " + method.Token.String(), Offset: method.Offset,
				Detail: "the bodies overlap, and the rest are not read",
			})
			break
		}
	}
	// With a selection, only what its code uses is listed.
	for t := range a.Rows(dotnet.MemberRef) {
		if m.Selection == nil || r.targets[t] != nil {
			m.MemberRefs = append(m.MemberRefs, MemberRef{Row{t, a.RowOffset(t)}, r.target(t).class, a.Name(t), m.signature(t)})
		}
	}
	m.UserStrings.State = "complete"
	for t := range a.UserStrings() {
		if text, offset, _, _ := a.UserString(t); m.Selection == nil || r.targets[t] != nil {
			m.UserStrings.Literals = append(m.UserStrings.Literals, Literal{t, offset, text})
		}
	}
}

func (r *codeReader) target(t dotnet.Token) *target {
	if r.targets[t] == nil {
		x := &target{}
		if m := r.assembly.Member(t); m != nil {
			*x = target{m.Name, r.assembly.OwnerName(m), evidence.SHA256([]byte(r.normalizer.Identity(t))), m.Definition}
			if m.Owner.Class != 0 {
				x.class = r.assembly.FullName(m.Owner.Class)
			}
		}
		r.targets[t] = x
	}
	return r.targets[t]
}

var targetKinds = map[dotnet.Table]string{
	dotnet.MethodDef: "method-def", dotnet.MemberRef: "member-ref", dotnet.MethodSpec: "method-spec",
}

func (r *codeReader) body(method *MethodRow) *Body {
	out := &Body{Status: "absent", RVA: method.RVA}
	if !r.assembly.Method(method.Token).HasIL() {
		return out
	}
	b, damage := r.assembly.Body(method.Token)
	instructions, cut := b.Decode()
	*out = Body{
		Status: "present", Header: "tiny", RVA: method.RVA, Offset: b.Header, MaxStack: b.MaxStack,
		InitLocals: b.InitLocals, Locals: orNil(b.Locals),
		Size: len(b.Code), SHA256: new(evidence.SHA256(b.Code)), Count: len(instructions), Decoded: len(instructions),
		Opcodes: map[string]int{}, Regions: b.Regions,
	}
	if b.Fat {
		out.Header = "fat"
	}
	if b.Locals != 0 {
		out.LocalTypes = r.signature(b.Locals)
	}
	if err := cmp.Or(damage, cut); err != nil {
		out.Status, out.Issue = "malformed", new(err.Error())
		r.damaged(err)
	} else {
		out.Normalized = new(evidence.SHA256([]byte(strings.Join(r.normalizer.Code(b, instructions), "\n"))))
	}
	name := method.Type + "." + method.Name
	for i := range instructions {
		in := &instructions[i]
		out.Opcodes[in.Name]++
		if !in.HasToken() {
			continue
		}
		t, x := in.Token(), r.target(in.Token())
		at := Anchor{in.Offset, in.Name, in.Operand, t, ""}
		switch in.Operand {
		case dotnet.MethodOperand:
			edge := CallEdge{
				method.Token, name, in.Offset, in.Name, t, cmp.Or(targetKinds[t.Table()], "unknown"), x.name, x.class,
				x.identity != "", x.identity, 0,
			}
			if x.definition != t && x.definition.Table() == dotnet.MethodDef {
				edge.Definition = x.definition
			}
			r.CallEdges = append(r.CallEdges, edge)
		case dotnet.FieldOperand:
			r.FieldAccesses = append(r.FieldAccesses, FieldAccess{
				method.Token, name, in.Offset, in.Name, t, x.name, x.class, x.identity != "", x.identity,
			})
		default:
			at.Text = r.normalizer.Identity(t)
		}
		out.Anchors = append(out.Anchors, at)
	}
	return out
}
