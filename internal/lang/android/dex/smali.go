package dex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rea/internal/lang/bytecode"
)

// Resolve spells what an instruction's index names, or returns "".
func (f *File) Resolve(in *Instruction) string {
	switch in.Pool {
	case StringPool:
		text, _, _ := f.Literal(in.Index)
		return bytecode.Quote(text)
	case TypePool:
		return string(f.Type(in.Index))
	case FieldPool:
		return f.FieldRef(in.Index).String()
	case MethodPool:
		if in.variant == "polymorphic" {
			return f.MethodRef(in.Index).String() + ", " + f.proto(in.proto).Descriptor()
		}
		return f.MethodRef(in.Index).String()
	case CallSitePool:
		site, linker, lambda := f.CallSite(in.Index)
		if lambda != nil {
			linker = *lambda
		}
		return fmt.Sprintf("call_site(%s, %s)@%s", bytecode.Quote(site.Name), site.Descriptor(), linker)
	case handlePool:
		return f.handle(in.Index).String()
	case protoPool:
		return f.proto(in.Index).Descriptor()
	}
	return ""
}

func (op *Opcode) hasLiteral() bool { return strings.ContainsAny(op.format, "nsihlb") }

func hex(n int64) string { return fmt.Sprintf("%#x", n) }

func label(at int) string { return fmt.Sprintf(":L%04x", at) }

// Text spells an instruction as smali does, but with a switch's or an array's table in the line.
func (c *Code) Text(in *Instruction) string {
	var operands []string
	for _, r := range in.Registers {
		if first := c.Registers - c.Ins; r >= first {
			operands = append(operands, "p"+strconv.Itoa(r-first))
		} else {
			operands = append(operands, "v"+strconv.Itoa(r))
		}
	}
	if n := len(operands); in.format[1] == 'r' && n > 0 {
		operands = []string{"{" + operands[0] + " .. " + operands[n-1] + "}"}
	} else if in.format[1] == 'r' || in.format[1] == '5' {
		operands = []string{"{" + strings.Join(operands, ", ") + "}"}
	}
	switch {
	case in.Pool != NoPool:
		operands = append(operands, c.Method.Owner.File.Resolve(in))
	case in.hasLiteral():
		operands = append(operands, hex(in.Literal))
	case in.format == "31t":
		entries := make([]string, len(in.Keys))
		for i, key := range in.Keys {
			if entries[i] = hex(key); in.Targets != nil {
				entries[i] += " -> " + label(in.Targets[i])
			}
		}
		operands = append(operands, "["+strings.Join(entries, ", ")+"]")
	case in.Targets != nil:
		operands = append(operands, label(in.Targets[0]))
	}
	return strings.TrimSuffix(in.Name+" "+strings.Join(operands, ", "), " ")
}

// Smali lists a method, with what is wrong at the end. A label is the place that it marks.
func (m *Member) Smali() string {
	var out strings.Builder
	flags := m.Access.words("public", "private", "protected", "static", "final", "synchronized", "bridge", "varargs", "native", "", "abstract",
		"strictfp", "synthetic", "", "", "", "constructor", "declared-synchronized")
	out.WriteString(".method " + flags + m.Name + m.Descriptor() + "\n")
	c, damage := m.Code()
	if m.HasCode() {
		fmt.Fprintf(&out, "    .registers %d\n", c.Registers)
	}
	code, cut := c.Decode()
	var labels []int
	for i := range code {
		labels = append(labels, code[i].Targets...)
	}
	for _, t := range c.Tries {
		for _, h := range t.Handlers {
			directive := ".catch " + string(h.Type)
			if labels = append(labels, t.Start, t.End, h.Target); h.Type == "" {
				directive = ".catchall"
			}
			fmt.Fprintf(&out, "    %s {%s .. %s} %s\n", directive, label(t.Start), label(t.End), label(h.Target))
		}
	}
	slices.Sort(labels)
	labels = slices.Compact(labels)
	for i := range code {
		for ; len(labels) > 0 && labels[0] <= code[i].At; labels = labels[1:] {
			out.WriteString("  " + label(labels[0]) + "\n")
		}
		out.WriteString("    " + c.Text(&code[i]) + "\n")
	}
	for _, at := range labels {
		out.WriteString("  " + label(at) + "\n")
	}
	for _, err := range []error{damage, cut} {
		if err != nil {
			fmt.Fprintf(&out, "    # %v\n", err)
		}
	}
	return out.String() + ".end method\n"
}
