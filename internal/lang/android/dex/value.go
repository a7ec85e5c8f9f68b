package dex

import (
	"strings"

	"rea/internal/base/binread"
	"rea/internal/lang/bytecode"
)

// A Value is a constant that a field, an annotation or a call site holds.
type Value struct {
	Kind byte
	Bits int64 // a number, or an index in the table that Kind implies
	Text string
}

// The kinds of value that mean something beyond their Text.
const (
	IntValue    = 0x04
	protoValue  = 0x15
	handleValue = 0x16
	StringValue = 0x17
)

type valueReader struct {
	binread.Reader
	f      *File
	budget int // of text, since a byte can name a long string
}

func (f *File) valuesAt(offset int) *valueReader {
	return &valueReader{binread.At(f.Data, uint64(offset)), f, 4 << 20}
}

func (r *valueReader) more(depth int) bool { return !r.Failed() && r.budget > 0 && depth < 16 }

func (r *valueReader) array(depth int) (values []Value) {
	for count := r.ULEB(); count > 0 && r.more(depth); count-- {
		values = append(values, r.value(depth))
	}
	return values
}

func (r *valueReader) annotation(depth int) string {
	name := "@" + r.f.Type(int(r.ULEB())).Simple()
	var elements []string
	for count := r.ULEB(); count > 0 && r.more(depth); count-- {
		elements = append(elements, strings.TrimPrefix(r.f.name(int(r.ULEB()))+" = ", "value = ")+r.value(depth).Text)
	}
	if elements == nil {
		return name
	}
	return name + "(" + strings.Join(elements, ", ") + ")"
}

func (r *valueReader) value(depth int) Value {
	tag := r.U8()
	v, size := Value{Kind: tag & 0x1f}, int(tag>>5)+1
	number := func(bits int64, t Type) { v.Bits, v.Text = bits, bytecode.Java.Constant(bits, lower(t)) }
	index := func() int {
		v.Bits = int64(uint32(r.Uint(size)))
		return int(v.Bits)
	}
	switch v.Kind {
	case 0x00, 0x02, IntValue:
		number(r.Int(size), "I")
	case 0x03:
		number(int64(r.Uint(size)), "C")
	case 0x06:
		number(r.Int(size), "J")
	case 0x10: // floats lose their low bytes, not their high ones
		number(int64(r.Uint(size)<<(64-8*size)>>32), "F")
	case 0x11:
		number(int64(r.Uint(size)<<(64-8*size)), "D")
	case protoValue:
		v.Text = r.f.proto(index()).Descriptor()
	case handleValue:
		v.Text = r.f.handle(index()).String()
	case StringValue:
		text, _, _ := r.f.Literal(index())
		v.Text = bytecode.Quote(text)
	case 0x18:
		v.Text = r.f.Type(index()).Simple() + ".class"
	case 0x19, 0x1b:
		field := r.f.FieldRef(index())
		v.Text = field.Class.Simple() + "." + field.Name
	case 0x1a:
		v.Text = r.f.MethodRef(index()).String()
	case 0x1c:
		var texts []string
		for _, element := range r.array(depth + 1) {
			texts = append(texts, element.Text)
		}
		v.Text = "{" + strings.Join(texts, ", ") + "}"
	case 0x1d:
		v.Text = r.annotation(depth + 1)
	case 0x1f:
		number(int64(size-1), "Z")
	default:
		v.Text = "null"
	}
	r.budget -= len(v.Text) + 16
	return v
}

// handle returns the member behind a method handle.
func (f *File) handle(index int) Ref {
	at := f.handles.at(index)
	if at < 0 {
		return f.MethodRef(-1)
	} else if f.Data.LE16(at) <= 3 {
		return f.FieldRef(f.Data.LE16(at + 4))
	}
	return f.MethodRef(f.Data.LE16(at + 4))
}

// CallSite returns the name and type of an invoke-custom with the method that links it, and the method behind it if it makes a lambda.
func (f *File) CallSite(index int) (site, linker Ref, lambda *Ref) {
	values := f.valuesAt(f.Data.LE32(f.callSites.at(index))).array(0)
	if index >= f.callSites.count || len(values) < 3 {
		return f.MethodRef(-1), f.MethodRef(-1), nil
	}
	site, linker = f.proto(int(values[2].Bits)), f.handle(int(values[0].Bits))
	if site.Name = f.name(int(values[1].Bits)); len(values) > 4 && values[4].Kind == handleValue && linker.Class == "Ljava/lang/invoke/LambdaMetafactory;" {
		lambda = new(f.handle(int(values[4].Bits)))
	}
	return site, linker, lambda
}

// lower returns t as the decompiler knows types.
func lower(t Type) *bytecode.Type {
	low := &bytecode.Type{Name: bytecode.Name(t.Simple()), Kind: bytecode.Object}
	switch t {
	case "V":
		low.Kind = bytecode.Void
	case "Z":
		low.Kind = bytecode.Bool
	case "C":
		low.Kind = bytecode.Char
	case "B", "S", "I":
		low.Kind = bytecode.Int
	case "J":
		low.Kind = bytecode.Long
	case "F":
		low.Kind = bytecode.Float
	case "D":
		low.Kind = bytecode.Double
	}
	if element, ok := strings.CutPrefix(string(t), "["); ok && !strings.HasPrefix(element, "[[[[[[[[") {
		low.Elem = lower(Type(element))
	}
	return low
}
