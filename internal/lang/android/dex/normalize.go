package dex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Normalize spells a method without indexes, offsets or the choice among an instruction's forms. Registers are
// numbered by their first use, and a branch says how many block starts away its target is. The function constant
// spells a number that a build assigns.
func (m *Member) Normalize(constant func(int64) string) []string {
	c, _ := m.Code()
	code, _ := c.Decode()
	starts := c.Leaders(code)
	place := func(at int) int {
		i, _ := slices.BinarySearch(starts, at)
		return i
	}
	number := func(n int64) string {
		if name := constant(n); name != "" {
			return name
		}
		return strconv.FormatInt(n, 10)
	}
	lines := append([]string{fmt.Sprintf(".method %#x %s", m.Access, m.Descriptor())}, m.Owner.Annotations(m)...)
	locals := map[int]string{}
	for i := range code {
		in := &code[i]
		if _, startsBlock := slices.BinarySearch(starts, in.At); startsBlock && i > 0 {
			lines = append(lines, ":")
		}
		if in.stem == "nop" {
			continue
		}
		words := append([]string{in.base}, c.numberedRegisters(in, locals)...)
		switch {
		case in.Pool != NoPool:
			words = append(words, m.Owner.File.Resolve(in))
		case in.IsInteger():
			words = append(words, number(in.Literal))
		case in.hasLiteral():
			words = append(words, strconv.FormatInt(in.Literal, 10))
		}
		for _, key := range in.Keys {
			words = append(words, number(key))
		}
		for _, target := range in.Targets {
			words = append(words, strconv.Itoa(place(target)-place(in.End)))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	for _, t := range c.Tries {
		for _, h := range t.Handlers {
			lines = append(lines, fmt.Sprintf(".catch %s from %d to %d at %d", h.Type, place(t.Start), place(t.End), place(h.Target)))
		}
	}
	return lines
}

// numberedRegisters spells an instruction's registers, and adds to locals those that it uses first.
func (c *Code) numberedRegisters(in *Instruction, locals map[int]string) (names []string) {
	registers := in.Registers
	if strings.HasSuffix(in.Name, "/2addr") {
		registers = append([]int{registers[0]}, registers...)
	}
	for _, r := range registers {
		if firstParameter := c.Registers - c.Ins; r >= firstParameter {
			names = append(names, "p"+strconv.Itoa(r-firstParameter))
			continue
		}
		if locals[r] == "" {
			locals[r] = "v" + strconv.Itoa(len(locals))
		}
		names = append(names, locals[r])
	}
	return names
}
