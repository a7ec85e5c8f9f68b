	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	fmov	x4, d0
	fmov	x3, d1
	sub	w5, w1, #1
	cmp	w1, 0
	ble	.L2
	movi	d7, #0
	sbfiz	x5, x5, 4, 32
	add	x6, x0, x5
	add	x2, x5, 16
	mov	x1, x0
	ldr	d2, [x0, x5]
	add	x0, x0, x2
	fmov	d6, d7
	fmov	d16, d7
	ldr	d4, [x6, 8]
	.p2align 3,,7
.L3:
	fmov	d3, d4
	ldr	d4, [x1, 8]
	fmov	d0, d2
	fmul	d1, d4, d2
	ldr	d2, [x1], 16
	fadd	d5, d4, d3
	fmul	d3, d2, d3
	fadd	d0, d2, d0
	fsub	d1, d1, d3
	fmul	d0, d0, d1
	fmul	d3, d5, d1
	fadd	d6, d6, d1
	fadd	d16, d16, d0
	fadd	d7, d7, d3
	cmp	x0, x1
	bne	.L3
	fcmp	d6, #0.0
	beq	.L2
	fmov	d0, 3.0e+0
	fmul	d6, d6, d0
	fdiv	d1, d7, d6
	fdiv	d0, d16, d6
	ret
	.p2align 2,,3
.L2:
	fmov	d1, x3
	fmov	d0, x4
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
