package res

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// The kinds of value.
const (
	Null      = 0x00
	Reference = 0x01
	attribute = 0x02
	String    = 0x03
	float     = 0x04
	dimension = 0x05
	fraction  = 0x06
	decimal   = 0x10
	hex       = 0x11
	Boolean   = 0x12
	argb8     = 0x1c
	rgb4      = 0x1f
)

// A Value is a resource's, or an attribute's.
type Value struct {
	Kind byte
	Data uint32
	Text string // of a String
}

// NameOf returns type/name for an ID, after the package if that is Android's own; or the number, if t does not have it.
func (t *Table) NameOf(id uint32) string {
	prefix := ""
	if id>>24 == 1 {
		prefix = "android:"
	}
	if r := t.Find(id); r != nil {
		return prefix + r.Type + "/" + r.Name
	}
	return fmt.Sprintf("%s0x%08x", prefix, id)
}

// Spell returns v as its source would write it.
func (t *Table) Spell(v Value) string {
	number := func(x float32) string { return strconv.FormatFloat(float64(x), 'f', -1, 32) }
	// A dimension is a signed 24-bit mantissa, a radix and a unit.
	scaled := float32(int32(v.Data)>>8) / float32(int(1)<<[...]int{0, 7, 15, 23}[v.Data>>4&3])
	switch v.Kind {
	case Null:
		return [...]string{"@null", "@empty"}[v.Data&1]
	case Reference, 0x07:
		if v.Data == 0 {
			return "@null"
		}
		return "@" + t.NameOf(v.Data)
	case attribute, 0x08:
		return "?" + t.NameOf(v.Data)
	case String:
		return v.Text
	case float:
		return number(math.Float32frombits(v.Data))
	case dimension:
		return number(rounded(scaled)) + [8]string{"px", "dp", "sp", "pt", "in", "mm"}[v.Data&7]
	case fraction:
		return number(rounded(100*scaled)) + [...]string{"%", "%p"}[v.Data&1]
	case decimal:
		return strconv.Itoa(int(int32(v.Data)))
	case Boolean:
		return strconv.FormatBool(v.Data != 0)
	}
	if v.Kind >= argb8 && v.Kind <= rgb4 {
		return fmt.Sprintf("#%08x", v.Data)
	}
	return fmt.Sprintf("%#x", v.Data)
}

// rounded undoes the error of the fixed-point encoding.
func rounded(x float32) float32 { return float32(math.Round(float64(x)*1e4) / 1e4) }

// Resolve follows references to the default value that they end at.
func (t *Table) Resolve(v Value) Value {
	for range 8 {
		if r := t.Find(v.Data); v.Kind == Reference && r != nil && !r.Default().Bag {
			v = r.Default().Value
		}
	}
	return v
}

// The keys of a bag that are not resources.
const (
	formatKey   = 0x01000000
	quantityKey = 0x01000004
)

// Describe returns a variant in one line.
func (t *Table) Describe(r *Resource, v *Variant) string {
	if !v.Bag {
		return t.Spell(v.Value)
	}
	var parts []string
	if v.Parent != 0 {
		parts = append(parts, "parent=@"+t.NameOf(v.Parent))
	}
	for _, item := range v.Items {
		text := t.Spell(item.Value)
		if item.Value.Kind == String {
			text = strconv.Quote(text)
		}
		switch special := item.Key - formatKey; {
		case r.Type == "array":
		case special < 10:
			text = [...]string{"format", "min", "max", "localization", "other", "zero", "one", "two", "few", "many"}[special] + "=" + text
		default:
			text = strings.NewReplacer("attr/", "", "id/", "").Replace(t.NameOf(item.Key)) + "=" + text
		}
		parts = append(parts, text)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
