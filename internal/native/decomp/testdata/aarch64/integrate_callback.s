	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -96]!
	.cfi_def_cfa_offset 96
	.cfi_offset 29, -96
	.cfi_offset 30, -88
	mov	x29, sp
	stp	d10, d11, [sp, 64]
	.cfi_offset 74, -32
	.cfi_offset 75, -24
	fmov	d10, d1
	scvtf	d1, w1
	stp	d8, d9, [sp, 48]
	.cfi_offset 72, -48
	.cfi_offset 73, -40
	fmov	d9, d0
	fsub	d8, d10, d0
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -80
	.cfi_offset 20, -72
	mov	x20, x0
	str	x21, [sp, 32]
	.cfi_offset 21, -64
	mov	w21, w1
	stp	d12, d13, [sp, 80]
	.cfi_offset 76, -16
	.cfi_offset 77, -8
	fdiv	d8, d8, d1
	blr	x0
	fmov	d12, d0
	fmov	d0, d10
	blr	x20
	fadd	d12, d12, d0
	cmp	w21, 1
	ble	.L2
	mov	w19, 1
	fmov	d11, 4.0e+0
	fmov	d10, 2.0e+0
	.p2align 3,,7
.L4:
	scvtf	d0, w19
	tst	x19, 1
	add	w19, w19, 1
	fcsel	d13, d11, d10, ne
	fmul	d0, d0, d8
	fadd	d0, d0, d9
	blr	x20
	fmul	d0, d0, d13
	fadd	d12, d12, d0
	cmp	w21, w19
	bne	.L4
.L2:
	fmul	d8, d8, d12
	fmov	d0, 3.0e+0
	ldr	x21, [sp, 32]
	mov	x16, x20
	ldp	x19, x20, [sp, 16]
	fdiv	d0, d8, d0
	ldp	d8, d9, [sp, 48]
	ldp	d10, d11, [sp, 64]
	ldp	d12, d13, [sp, 80]
	ldp	x29, x30, [sp], 96
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 19
	.cfi_restore 20
	.cfi_restore 76
	.cfi_restore 77
	.cfi_restore 74
	.cfi_restore 75
	.cfi_restore 72
	.cfi_restore 73
	.cfi_def_cfa_offset 0
	br	x16
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
