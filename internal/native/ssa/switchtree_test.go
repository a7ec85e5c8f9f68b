package ssa_test

import "testing"

func TestComparisonsOfOneValueAreASwitch(t *testing.T) {
	code := arm64(`
		1f 04 00 71 ; cmp w0, #1
		e0 00 00 54 ; b.eq one
		1f 14 00 71 ; cmp w0, #5
		e0 00 00 54 ; b.eq five
		1f 24 00 71 ; cmp w0, #9
		e0 00 00 54 ; b.eq nine
		00 00 80 52 ; mov w0, #0
		c0 03 5f d6 ; ret
		40 01 80 52 ; one: mov w0, #10
		c0 03 5f d6 ; ret
		80 02 80 52 ; five: mov w0, #20
		c0 03 5f d6 ; ret
		c0 03 80 52 ; nine: mov w0, #30
		c0 03 5f d6 ; ret`)
	gives(t, "recoverSwitches", code, "switch(p0) [1]")
}

func TestRangeTestsAreNoSwitch(t *testing.T) {
	code := arm64(`
		1f 90 01 71 ; cmp w0, #100
		e3 00 00 54 ; b.lo one
		1f d0 07 71 ; cmp w0, #500
		e3 00 00 54 ; b.lo five
		1f 10 0e 71 ; cmp w0, #900
		e3 00 00 54 ; b.lo nine
		00 00 80 52 ; mov w0, #0
		c0 03 5f d6 ; ret
		40 01 80 52 ; one: mov w0, #10
		c0 03 5f d6 ; ret
		80 02 80 52 ; five: mov w0, #20
		c0 03 5f d6 ; ret
		c0 03 80 52 ; nine: mov w0, #30
		c0 03 5f d6 ; ret`)
	keeps(t, "recoverSwitches", code, "if(LessU1(p0, 100))")
}
