	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -64]!
	.cfi_def_cfa_offset 64
	.cfi_offset 29, -64
	.cfi_offset 30, -56
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	mov	x19, x0
	mov	x20, x1
	stp	x21, x22, [sp, 32]
	stp	d8, d9, [sp, 48]
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	.cfi_offset 72, -16
	.cfi_offset 73, -8
	fmov	d9, 1.0e+0
	ldrsb	w2, [x0]
	cmp	w2, 45
	bne	.L2
	ldrsb	w2, [x0, 1]
	add	x19, x0, 1
	fmov	d9, -1.0e+0
.L2:
	cmp	w2, 48
	beq	.L27
	sub	w0, w2, #49
	and	w0, w0, 255
	cmp	w0, 8
	bhi	.L18
	movi	d8, #0
	sub	w3, w2, #48
	fmov	d1, 1.0e+1
	.p2align 3,,7
.L6:
	sxtb	w3, w3
	fmul	d8, d8, d1
	ldrsb	w2, [x19, 1]!
	scvtf	d0, w3
	sub	w3, w2, #48
	and	w0, w3, 255
	fadd	d8, d0, d8
	cmp	w0, 9
	bls	.L6
	mov	w22, 0
	cmp	w2, 46
	beq	.L28
.L7:
	and	w2, w2, -33
	mov	x21, x19
	cmp	w2, 69
	bne	.L9
	ldrsb	w4, [x19, 1]
	mov	w0, 253
	and	w1, w4, 255
	sub	w2, w1, #43
	tst	w2, w0
	beq	.L10
	add	x21, x19, 1
	mov	w0, w4
.L11:
	sub	w1, w1, #48
	and	w1, w1, 255
	cmp	w1, 9
	bhi	.L20
	sub	w3, w0, #48
	mov	w2, 0
	.p2align 3,,7
.L13:
	ldrsb	w0, [x21, 1]!
	sxtb	w1, w3
	add	w2, w2, w2, lsl 2
	sub	w3, w0, #48
	and	w0, w3, 255
	add	w2, w1, w2, lsl 1
	cmp	w0, 9
	bls	.L13
.L12:
	cmp	w4, 45
	csneg	w2, w2, w2, ne
	add	w22, w22, w2
.L9:
	scvtf	d1, w22
	fmov	d0, 1.0e+1
	bl	pow
	fmul	d8, d8, d9
	mov	x0, x21
	ldp	x21, x22, [sp, 32]
	fmul	d8, d8, d0
	str	d8, [x20]
	ldp	x19, x20, [sp, 16]
	ldp	d8, d9, [sp, 48]
	ldp	x29, x30, [sp], 64
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_restore 72
	.cfi_restore 73
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L27:
	.cfi_restore_state
	ldrsb	w2, [x19, 1]
	movi	d8, #0
	add	x19, x19, 1
	mov	w22, 0
	cmp	w2, 46
	bne	.L7
.L28:
	bl	__ctype_b_loc
	add	x19, x19, 1
	ldrsb	w2, [x19]
	ldr	x1, [x0]
	ubfiz	x0, x2, 1, 8
	ldrh	w0, [x1, x0]
	tbz	x0, 11, .L18
	fmov	d1, 1.0e+1
	.p2align 3,,7
.L8:
	sub	w0, w2, #48
	ldrsb	w2, [x19, 1]!
	fmul	d8, d8, d1
	sub	w22, w22, #1
	scvtf	d0, w0
	ubfiz	x0, x2, 1, 8
	ldrh	w0, [x1, x0]
	fadd	d8, d0, d8
	tbnz	x0, 11, .L8
	b	.L7
	.p2align 2,,3
.L10:
	ldrsb	w0, [x19, 2]
	add	x21, x19, 2
	and	w1, w0, 255
	b	.L11
	.p2align 2,,3
.L18:
	mov	x21, 0
	mov	x0, x21
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	d8, d9, [sp, 48]
	ldp	x29, x30, [sp], 64
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_restore 72
	.cfi_restore 73
	.cfi_def_cfa_offset 0
	ret
.L20:
	.cfi_restore_state
	mov	w2, 0
	b	.L12
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
