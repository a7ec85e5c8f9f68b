	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	str	wzr, [x2]
	mov	x6, x0
	cmp	w1, 0
	ble	.L5
	sxtw	x5, w1
	mov	x3, 0
	mov	w4, 0
	mov	w0, -1
	mov	x9, 1
	mov	w7, 64
	b	.L4
	.p2align 2,,3
.L3:
	cnt	v0.8b, v0.8b
	add	x3, x3, 1
	addv	b0, v0.8b
	fmov	x1, d0
	sub	w1, w7, w1
	add	w4, w4, w1
	cmp	x3, x5
	beq	.L11
.L4:
	ldr	d0, [x6, x3, lsl 3]
	cmn	w0, #1
	bne	.L3
	fmov	x1, d0
	fmov	x10, d0
	mvn	x1, x1
	rbit	x1, x1
	clz	x1, x1
	lsl	x8, x9, x1
	cmn	x10, #1
	beq	.L3
	fmov	d1, x8
	add	w0, w1, w3, lsl 6
	orr	v0.8b, v0.8b, v1.8b
	str	d0, [x6, x3, lsl 3]
	cnt	v0.8b, v0.8b
	add	x3, x3, 1
	addv	b0, v0.8b
	fmov	x1, d0
	sub	w1, w7, w1
	add	w4, w4, w1
	cmp	x3, x5
	bne	.L4
.L11:
	clz	w3, w0
	mov	w1, 32
	sub	w1, w1, w3
	cmp	w0, 0
	str	w4, [x2]
	orr	w1, w0, w1, lsl 16
	csel	w0, w1, w0, gt
	ret
	.p2align 2,,3
.L5:
	mov	w0, -1
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
