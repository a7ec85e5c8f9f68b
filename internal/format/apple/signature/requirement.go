package signature

import (
	"encoding/asn1"
	"fmt"
	"strconv"

	"rea/internal/base/binread"
)

// designatedRequirement spells the requirement that identifies the program, in codesign's language.
func designatedRequirement(set binread.View) *string {
	const designated = 3
	for i := range min(set.BE32(8), 16) {
		if set.BE32(12+8*i) == designated {
			r := requirement{data: set.From(set.BE32(16+8*i) + 12), steps: 1000}
			return new(r.expression(false))
		}
	}
	return nil
}

// A requirement is an expression in prefix order.
type requirement struct {
	data  binread.View
	steps int
}

func (r *requirement) number() int {
	n := int32(r.data.BE32(0))
	r.data = r.data.From(4)
	return int(n)
}

func (r *requirement) bytes() []byte {
	size := r.number()
	value := r.data.Slice(0, size)
	r.data = r.data.From(binread.Align(len(value), 4))
	return value
}

func (r *requirement) text() string { return strconv.Quote(string(r.bytes())) }

func (r *requirement) certificate() string {
	switch n := r.number(); n {
	case 0:
		return "certificate leaf"
	case -1:
		return "certificate root"
	default:
		return fmt.Sprint("certificate ", n)
	}
}

func (r *requirement) oid() string {
	body := r.bytes()
	var oid asn1.ObjectIdentifier
	if _, err := asn1.Unmarshal(append([]byte{asn1.TagOID, byte(len(body))}, body...), &oid); err != nil {
		return fmt.Sprintf("%x", body)
	}
	return oid.String()
}

func (r *requirement) match() string {
	const absent = 14
	forms := []string{" /* exists */", " = %s", " ~ %s", " = %s*", " = *%s", " < %s", " > %s", " <= %s", " >= %s"}
	switch kind := r.number(); {
	case kind == 0:
		return forms[0]
	case kind > 0 && kind < len(forms):
		return fmt.Sprintf(forms[kind], r.text())
	case kind == absent:
		return " absent"
	default:
		return r.giveUp(kind)
	}
}

func (r *requirement) giveUp(code int) string {
	r.data = nil
	return fmt.Sprintf("/* code %d and what follows are not decoded */", code)
}

func (r *requirement) expression(inAnd bool) string {
	if r.steps--; r.steps < 0 || len(r.data) == 0 {
		return "/* ... */"
	}
	op := r.number() & 0xffffff
	if word := map[int]string{0: "never", 1: "always", 3: "anchor apple", 13: "anchor trusted", 15: "anchor apple generic", 21: "notarized", 23: "legacy"}[op]; word != "" {
		return word
	}
	switch op {
	case 2:
		return "identifier " + r.text()
	case 4:
		return fmt.Sprintf(`%s = H"%x"`, r.certificate(), r.bytes())
	case 6:
		return r.expression(true) + " and " + r.expression(true)
	case 7:
		either := r.expression(false) + " or " + r.expression(false)
		if inAnd {
			return "(" + either + ")"
		}
		return either
	case 8:
		return fmt.Sprintf(`cdhash H"%x"`, r.bytes())
	case 9:
		return "! (" + r.expression(false) + ")"
	case 10:
		return fmt.Sprintf("info[%s]%s", r.bytes(), r.match())
	case 11:
		return fmt.Sprintf("%s[%s]%s", r.certificate(), r.bytes(), r.match())
	case 12:
		return r.certificate() + " trusted"
	case 14:
		return fmt.Sprintf("%s[field.%s]%s", r.certificate(), r.oid(), r.match())
	case 16:
		return fmt.Sprintf("entitlement[%s]%s", r.text(), r.match())
	case 17:
		return fmt.Sprintf("%s[policy.%s]%s", r.certificate(), r.oid(), r.match())
	}
	return r.giveUp(op)
}
