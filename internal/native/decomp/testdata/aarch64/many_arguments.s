	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 29, -32
	.cfi_offset 30, -24
	cmp	w3, 0
	sxtb	w7, w7
	mov	x29, sp
	csneg	w16, wzr, w3, ge
	ldr	x10, [sp, 40]
	ldrb	w12, [sp, 32]
	cmp	w16, w7
	bge	.L9
	add	w3, w3, w16
	cmp	w2, 0
	csneg	w18, wzr, w2, ge
	mul	w17, w5, w16
	sxth	w6, w6
	add	w30, w18, w2
	madd	w15, w3, w1, w2
	sub	w13, w2, #1
	str	x19, [sp, 16]
	.cfi_offset 19, -16
	add	w19, w18, 1
	mov	x14, x0
	mov	w0, 0
	.p2align 3,,7
.L7:
	cmp	w18, w6
	bge	.L4
	cmp	w1, w30
	ble	.L4
	sxtw	x9, w17
	sxtw	x2, w19
	sub	x9, x9, #1
	sub	w11, w15, #1
	add	x9, x4, x9
	b	.L6
	.p2align 2,,3
.L14:
	add	x2, x2, 1
	add	w3, w13, w2
	cmp	w1, w3
	ble	.L4
.L6:
	ldrb	w3, [x9, x2]
	add	w8, w11, w2
	cmp	w3, w12
	beq	.L5
	scvtf	s1, w3
	add	w0, w0, 1
	fmul	s1, s1, s0
	fcvtzu	s1, s1
	str	b1, [x14, w8, sxtw]
	ldr	x8, [x10]
	add	x3, x8, w3, uxtb
	str	x3, [x10]
.L5:
	cmp	w6, w2
	bgt	.L14
.L4:
	add	w16, w16, 1
	add	w17, w17, w5
	add	w15, w15, w1
	cmp	w16, w7
	bne	.L7
	ldr	x19, [sp, 16]
	.cfi_restore 19
	ldp	x29, x30, [sp], 32
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
.L9:
	.cfi_def_cfa_offset 32
	.cfi_offset 29, -32
	.cfi_offset 30, -24
	mov	w0, 0
	ldp	x29, x30, [sp], 32
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
