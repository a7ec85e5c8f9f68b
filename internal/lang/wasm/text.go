package wasm

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"rea/internal/base/binread"
	"rea/internal/base/memory"
)

// Functions counts the functions that have code.
func (m *Module) Functions() int { return len(m.bodies) }

// Text returns the module in the text format, and adds to Problems each function that it could not finish.
// It stops short when ctx ends.
func (m *Module) Text(ctx context.Context) string {
	const named = 20
	var out strings.Builder
	out.WriteString("(module")
	for _, field := range m.fields {
		out.WriteString("\n  " + field)
	}
	for i, body := range m.bodies[:min(len(m.bodies), len(m.typeOf)-m.imports)] {
		if ctx.Err() != nil {
			break
		}
		index, r := uint64(m.imports+i), &reader{Reader: binread.At(body, 0), Module: m}
		if r.function(&out, index); r.err != nil {
			out.WriteString("\n    (; the rest could not be decoded ;) unreachable")
			if len(m.Problems) < named {
				m.Problems = append(m.Problems, fmt.Sprintf("Function %d is damaged: %v.", index, r.err))
			}
		}
		out.WriteString(")")
	}
	return out.String() + ")\n"
}

// makeRoom grows out within the memory budget, so that it holds n more bytes and a line's other parts.
func makeRoom(out *strings.Builder, n int) {
	const spare = 4 << 10
	if out.Cap()-out.Len() < n+spare {
		memory.Need("the module as text", 2*out.Cap()+n)
		out.Grow(n + spare)
	}
}

func (r *reader) function(out *strings.Builder, index uint64) {
	const maxLocals, maxIndent = 50_000, 20
	makeRoom(out, 0)
	label := r.names[index]
	if label == "" {
		label = fmt.Sprintf("(;%d;)", index)
	}
	out.WriteString(strings.TrimRight(fmt.Sprintf("\n  (func %s (type %d) %s", label, r.typeOf[index], r.spaces[function][index]), " "))
	r.each(func() {
		if count, typ := r.ULEB(), " "+r.valueType(); count > maxLocals {
			r.fail("it declares %d locals", count)
		} else if r.room -= int(count) * len(typ); r.ok() {
			out.WriteString("\n    (local" + strings.Repeat(typ, int(count)) + ")")
		}
	})
	indent := "\n    " + strings.Repeat("  ", maxIndent)
	r.expression(func(depth int, text string) {
		makeRoom(out, len(text))
		out.WriteString(indent[:5+2*min(depth, maxIndent)])
		out.WriteString(text)
	})
	if r.ok() && r.Len() > 0 {
		r.fail("it has code after its end")
	}
}

func (r *reader) constant() string {
	var all []string
	r.expression(func(_ int, text string) { all = append(all, text) })
	return strings.Join(all, " ")
}

// expression decodes instructions up to the end that closes them.
func (r *reader) expression(emit func(depth int, text string)) {
	table := opcodes()
	for depth := 0; r.ok(); {
		key := [2]uint64{0, uint64(r.U8())}
		if key[1] >= 0xfb {
			key = [2]uint64{key[1], r.ULEB()}
		}
		op, known := table[key]
		if !known {
			r.fail("opcode %#x is not known", key)
		}
		text := op.name
		for _, kind := range op.immediates {
			if operand := r.immediate(kind, op.name); operand != "" {
				text += " " + operand
			}
		}
		if op.name == "end" && depth == 0 || !r.ok() {
			return
		}
		shown := depth
		switch op.name {
		case "block", "loop", "if", "try", "try_table":
			depth++
		case "end", "delegate":
			depth, shown = max(depth-1, 0), depth-1
		case "else", "catch", "catch_all":
			shown--
		}
		r.room -= len(text)
		emit(max(shown, 0), text)
	}
}

func (r *reader) index() string { return strconv.FormatUint(r.ULEB(), 10) }

// optional reads the index of a memory or a table, which the text leaves out when it is the first.
func (r *reader) optional() string {
	if index := r.index(); index != "0" {
		return index
	}
	return ""
}

func (r *reader) immediate(kind rune, name string) string {
	var parts []string
	switch kind {
	case 'u':
		return r.index()
	case 'z':
		return r.optional()
	case 's':
		return strconv.FormatInt(r.SLEB(), 10)
	case 'f':
		return r.functionName(r.ULEB())
	case 'l':
		return strconv.Itoa(int(r.U8()))
	case 'm':
		return r.memoryOperand(name)
	case 'b':
		return r.blockType()
	case 'r':
		return r.valueTypes("result")
	case 'h':
		return r.heapType()
	case 't', 'n':
		return r.reference(kind == 'n')
	case '4':
		bits := r.U32()
		return float(float64(math.Float32frombits(bits)), uint64(bits)<<32, uint64(bits)&(1<<23-1), 32)
	case '8':
		bits := r.U64()
		return float(math.Float64frombits(bits), bits, bits&(1<<52-1), 64)
	case 'q':
		return fmt.Sprintf("i32x4 %#x %#x %#x %#x", r.U32(), r.U32(), r.U32(), r.U32())
	case 'x':
		return strings.Trim(fmt.Sprintf("%d", r.Bytes(16)), "[]")
	case 'i': // a type and then a table, written the other way round
		typ := r.index()
		parts = []string{r.optional(), "(type " + typ + ")"}
	case 'w': // a segment and then where it goes, likewise
		segment := r.index()
		parts = []string{r.optional(), segment}
	case 'p':
		if to, from := r.index(), r.index(); to+from != "00" {
			parts = []string{to, from}
		}
	case 'v':
		r.each(func() { parts = append(parts, r.index()) })
		parts = append(parts, r.index())
	case 'k':
		nullable := r.U8()
		parts = []string{r.index(), r.reference(nullable&1 != 0), r.reference(nullable&2 != 0)}
	case 'c':
		r.each(func() {
			clause := r.U8() & 3
			if parts = append(parts, [...]string{"(catch", "(catch_ref", "(catch_all", "(catch_all_ref"}[clause]); clause < 2 {
				parts = append(parts, r.index())
			}
			parts = append(parts, r.index()+")")
		})
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

func (r *reader) blockType() string {
	const empty = 0x40
	switch code := r.peek(); {
	case code == empty:
		r.U8()
		return ""
	case code > empty && code < 0x80:
		return "(result " + r.valueType() + ")"
	}
	return fmt.Sprintf("(type %d)", r.SLEB())
}

func (r *reader) memoryOperand(name string) (text string) {
	const namesMemory = 0x40
	alignment := r.ULEB()
	if alignment&namesMemory != 0 {
		text = r.index()
	}
	if offset := r.optional(); offset != "" {
		text += " offset=" + offset
	}
	if bytes := 1 << (alignment & 31); bytes != accessSize(name) {
		text += " align=" + strconv.Itoa(bytes)
	}
	return strings.TrimSpace(text)
}

// accessSize is the natural alignment, which the last width in an instruction's name gives.
func accessSize(name string) int {
	rest := name[4:]
	switch {
	case strings.Contains(rest, "x") && name[0] == 'v':
		return 8
	case strings.Contains(rest, "8"):
		return 1
	case strings.Contains(rest, "16"):
		return 2
	case strings.Contains(rest, "32"):
		return 4
	case strings.Contains(name, "64"):
		return 8
	case name[0] == 'v':
		return 16
	}
	return 4
}

// float spells a constant so that it reads back as the same bits, whose top one is the sign.
func float(value float64, bits, payload uint64, width int) string {
	sign := "-"[:bits>>63]
	switch {
	case math.IsNaN(value):
		return fmt.Sprintf("%snan:%#x", sign, payload)
	case math.IsInf(value, 0):
		return sign + "inf"
	}
	return strconv.FormatFloat(value, 'g', -1, width)
}
