	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	fmov	w3, s1
	fmov	x1, d0
	fmov	w2, s3
	fmov	x4, d2
	bfi	x1, x3, 32, 32
	sub	w3, w0, #1
	bfi	x4, x2, 32, 32
	lsr	x2, x1, 32
	sbfx	x1, x1, 0, 32
	fmov	s1, w2
	fmov	d0, x1
	sbfx	x2, x4, 0, 32
	lsr	x1, x4, 32
	fmov	d2, x2
	fmov	s3, w1
	cmp	w0, 0
	ble	.L2
	.p2align 3,,7
.L3:
	fmul	s5, s3, s1
	fmul	s4, s3, s0
	fmul	s6, s2, s0
	fmul	s1, s2, s1
	sub	w3, w3, #1
	fsub	s0, s6, s5
	fadd	s1, s4, s1
	cmn	w3, #1
	bne	.L3
.L2:
	fmov	w0, s0
	fmov	w1, s1
	mov	x2, 0
	bfi	x2, x0, 0, 32
	bfi	x2, x1, 32, 32
	lsr	x0, x2, 32
	lsr	w2, w2, 0
	fmov	s1, w0
	fmov	s0, w2
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
