package image

import (
	"debug/elf"
	"slices"
	"testing"

	"rea/internal/base/binread"
	"rea/internal/fixture"
)

func TestABigEndianCPUTakesOnlyARowOfTheTable(t *testing.T) {
	machines["mips"] = machine{pointerSize: 4, eitherOrder: true, relocations: actions(map[elf.R_MIPS]elfAction{elf.R_MIPS_REL32: elfAbsolute})}
	defer delete(machines, "mips")
	img, err := Load(fixture.Read(t, fixture.BigEndian.Compile(t, sample, "-Wl,-Bsymbolic", "-fasynchronous-unwind-tables")), Options{})
	if err != nil {
		t.Fatal(err)
	}
	address := func(name string) uint64 {
		return img.Symbols[slices.IndexFunc(img.Symbols, func(s Symbol) bool { return s.Name == name })].Address
	}
	hook, _ := img.Pointer(address("hook"))
	listed := slices.ContainsFunc(img.Unwind, func(u Unwind) bool { return u.Start == address("helper") })
	if img.Order != binread.BigEndian || hook != address("helper") || !listed || !slices.Contains(img.Initializers, address("early")) {
		t.Errorf("order %d, hook %#x, unwind %v, initializers %x", img.Order, hook, img.Unwind, img.Initializers)
	}
}
