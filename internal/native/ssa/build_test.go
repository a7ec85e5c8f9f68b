package ssa_test

import "testing"

func TestBuildJoinsARegisterWithAPhi(t *testing.T) {
	code := arm64(`
		40 00 00 b4 ; cbz x0, done
		e1 00 80 d2 ; mov x1, #7
		e0 03 01 aa ; done: mov x0, x1
		c0 03 5f d6 ; ret`)
	gives(t, "build", code, "Phi8(p1, 7)")
}

func TestBuildReadsStackParameters(t *testing.T) {
	code := x86(`
		8b 44 24 04 ; mov eax, [esp+4]
		c3          ; ret`)
	gives(t, "build", code, "Store4(&4, p0)")
}
