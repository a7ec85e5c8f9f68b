package ssa_test

import "testing"

func TestAConstantInTheDataIsAnAddress(t *testing.T) {
	code := x64(`
		48 c7 07 10 30 40 00 ; mov qword [rdi], 0x403010
		c3                   ; ret`)
	gives(t, "findAddresses", code, "Store8(p0, Addr[0x403010])")
}

func TestAConstantOutsideTheImageIsANumber(t *testing.T) {
	code := x64(`
		48 c7 07 10 30 50 00 ; mov qword [rdi], 0x503010
		c3                   ; ret`)
	keeps(t, "findAddresses", code, "Store8(p0, 5255184)")
}

func TestAMaskIsNoAddress(t *testing.T) {
	code := x64(`
		48 81 27 10 30 40 00 ; and qword [rdi], 0x403010
		c3                   ; ret`)
	keeps(t, "findAddresses", code, "And8(v1, 4206608)")
}
