package ssa_test

import "testing"

func TestStoresOfOneByteAreAMemset(t *testing.T) {
	code := arm64(`
		1f 7c 00 a9 ; stp xzr, xzr, [x0]
		1f 08 00 f9 ; str xzr, [x0, #16]
		c0 03 5f d6 ; ret`)
	gives(t, "recoverBlockOperations", code, "FillBytes[24](p0, 0)")
}

func TestStoresOfLettersAreAString(t *testing.T) {
	code := x64(`
		c7 07 68 65 6c 6c ; mov dword [rdi], 0x6c6c6568
		66 c7 47 04 6f 00 ; mov word [rdi+4], 0x6f
		c3                ; ret`)
	gives(t, "recoverBlockOperations", code, `StoreText["hello\x00"](p0)`)
}

func TestLoadsThenStoresAreAMove(t *testing.T) {
	code := arm64(`
		22 0c 40 a9 ; ldp x2, x3, [x1]
		02 0c 00 a9 ; stp x2, x3, [x0]
		c0 03 5f d6 ; ret`)
	gives(t, "recoverBlockOperations", code, "MoveBytes[16](p0, p1)")
}

func TestACopyThatMayReadItsOwnStoreIsNoMove(t *testing.T) {
	code := arm64(`
		22 00 40 f9 ; ldr x2, [x1]
		02 00 00 f9 ; str x2, [x0]
		23 04 40 f9 ; ldr x3, [x1, #8]
		03 04 00 f9 ; str x3, [x0, #8]
		c0 03 5f d6 ; ret`)
	keeps(t, "recoverBlockOperations", code, "Store8(p0, v1)")
}

func TestStoresWithAGapAreNoMemset(t *testing.T) {
	code := arm64(`
		1f 7c 00 a9 ; stp xzr, xzr, [x0]
		1f 0c 00 f9 ; str xzr, [x0, #24]
		c0 03 5f d6 ; ret`)
	keeps(t, "recoverBlockOperations", code, "Store8(p0, 0)")
}
