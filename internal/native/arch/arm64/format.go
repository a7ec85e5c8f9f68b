package arm64

import (
	"fmt"
	"strings"

	"rea/internal/native/arch"

	"golang.org/x/arch/arm64/arm64asm"
)

func (c *cpu) Format(code []byte, pc uint64, _ arch.State, name func(uint64) string) string {
	w, ok := fetch(code)
	if !ok {
		return ""
	}
	for _, own := range [...]func(word) string{authenticationText, atomicText, otherText} {
		if text := own(w); text != "" {
			return text
		}
	}
	decoded, err := arm64asm.Decode(code)
	if err != nil {
		return fmt.Sprintf(".inst %#08x", uint32(w))
	}
	text := strings.TrimSpace(arm64asm.GNUSyntax(decoded))
	for _, arg := range decoded.Args {
		offset, relative := arg.(arm64asm.PCRel)
		if !relative {
			continue
		}
		address, label := pc+uint64(offset), ""
		if decoded.Op == arm64asm.ADRP {
			address = w.addressed(pc) // a page, which no label describes
		} else if name != nil {
			label = name(address)
		}
		if label == "" {
			label = fmt.Sprintf("%#x", address)
		}
		text = text[:strings.LastIndexByte(text, ' ')+1] + label
	}
	return text
}

func registerText(n, size int) string {
	prefix := "w"
	if size == 8 {
		prefix = "x"
	}
	if n == zeroRegister {
		return prefix + "zr"
	}
	return fmt.Sprint(prefix, n)
}

func baseText(n int) string {
	if n == zeroRegister {
		return "sp"
	}
	return registerText(n, 8)
}

func when(cond bool, text string) string {
	if cond {
		return text
	}
	return ""
}

func authenticationText(w word) string {
	key := "ab"[w.field(10, 1):][:1]
	switch {
	case w.is(0xfffffc1f, nop):
		return [32]string{
			7: "xpaclri", 8: "pacia1716", 10: "pacib1716", 12: "autia1716", 14: "autib1716", 20: "csdb",
			24: "paciaz", "paciasp", "pacibz", "pacibsp", "autiaz", "autiasp", "autibz", "autibsp",
		}[w.rn()]
	case w.is(0xffffff3f, 0xd503241f):
		return [4]string{"bti", "bti c", "bti j", "bti jc"}[w.field(6, 2)]
	case w.is(0xfffffbff, 0xd65f0bff):
		return "reta" + key
	case w.is(0xfedff800, 0xd61f0800):
		mnemonic := "b" + when(w.bit(21), "l") + "ra" + key
		if w.bit(24) {
			return mnemonic + " " + registerText(w.rn(), 8) + ", " + baseText(w.rd())
		}
		return mnemonic + "z " + registerText(w.rn(), 8)
	case w.is(0xffffc000, 0xdac10000):
		mnemonic := [4]string{"paci", "pacd", "auti", "autd"}[w.field(11, 2)] + when(w.bit(13), "z") + key
		return mnemonic + " " + registerText(w.rd(), 8) + when(!w.bit(13), ", "+baseText(w.rn()))
	case w.is(0xfffffbe0, 0xdac143e0):
		return [2]string{"xpaci ", "xpacd "}[w.field(10, 1)] + registerText(w.rd(), 8)
	case w.is(0xffe0fc00, 0x9ac03000):
		return fmt.Sprintf("pacga %s, %s, %s", registerText(w.rd(), 8), registerText(w.rn(), 8), baseText(w.rm()))
	case w.is(0xff200400, 0xf8200400):
		return fmt.Sprintf("ldra%c %s, [%s,#%d]%s", "ab"[w.field(23, 1)], registerText(w.rd(), 8), baseText(w.rn()),
			w.authenticatedOffset(), when(w.bit(11), "!"))
	}
	return ""
}

func atomicText(w word) string {
	size := 1 << (w >> 30)
	suffix := [4]string{"b", "h"}[w>>30]
	value, target, base := registerText(w.rm(), size), registerText(w.rd(), size), baseText(w.rn())
	switch {
	case w.is(0x3fa07c00, 0x08a07c00):
		return fmt.Sprintf("cas%s%s%s %s, %s, [%s]", when(w.bit(22), "a"), when(w.bit(15), "l"), suffix, value, target, base)
	case w.is(0xbfa17c01, 0x08207c00):
		size *= 4
		return fmt.Sprintf("casp%s%s %s, %s, %s, %s, [%s]", when(w.bit(22), "a"), when(w.bit(15), "l"),
			registerText(w.rm(), size), registerText(w.rm()+1, size), registerText(w.rd(), size), registerText(w.rd()+1, size), base)
	case w.is(0x3ffffc00, 0x38bfc000):
		return fmt.Sprintf("ldapr%s %s, [%s]", suffix, target, base)
	case w.is(0x3f200c00, 0x38200000) && w.field(12, 4) <= 8:
		mnemonic := [...]string{"ldadd", "ldclr", "ldeor", "ldset", "ldsmax", "ldsmin", "ldumax", "ldumin", "swp"}[w.field(12, 4)]
		return fmt.Sprintf(
			"%s%s%s%s %s, %s, [%s]", mnemonic, when(w.bit(23), "a"), when(w.bit(22), "l"), suffix, value, target, base,
		)
	case w.is(0x3fa00c00, 0x19000000):
		return fmt.Sprintf(
			"%s%s %s, [%s,#%d]", [2]string{"stlur", "ldapur"}[w.field(22, 1)], suffix, target, base, w.signed(12, 9),
		)
	}
	return ""
}

func otherText(w word) string {
	switch {
	case w>>16 == 0:
		return fmt.Sprintf("udf #%d", w)
	case w.is(0xffdfffe0, 0xd51bd040) && w.bit(21):
		return "mrs " + registerText(w.rd(), 8) + ", tpidr_el0"
	case w.is(0xffdfffe0, 0xd51bd040):
		return "msr tpidr_el0, " + registerText(w.rd(), 8)
	case w.is(0x9fe0fc00, 0x0e809400):
		lanes := 2 << w.field(30, 1)
		return fmt.Sprintf("%cdot v%d.%ds, v%d.%db, v%d.%[5]db", "su"[w.field(29, 1)], w.rd(), lanes, w.rn(), 4*lanes, w.rm())
	case w.is(0xffc08000, 0xce000000):
		return fmt.Sprintf(
			"%s v%d.16b, v%d.16b, v%d.16b, v%d.16b", [2]string{"eor3", "bcax"}[w.field(21, 1)], w.rd(), w.rn(), w.rm(),
			w.ra(),
		)
	}
	return ""
}
