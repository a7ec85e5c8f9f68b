	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	x4, x0
	cmp	w2, 0
	ble	.L7
	ldp	w17, w16, [x4]
	add	x11, x1, w2, sxtw 1
	ldp	w15, w14, [x4, 8]
	mov	w0, 0
	ldr	w12, [x4, 16]
	mov	x13, 32767
	b	.L6
	.p2align 2,,3
.L10:
	add	w0, w0, 1
.L4:
	fmov	d0, x9
	ins	v0.h[1], w3
	ins	v0.h[2], w7
	ins	v0.h[3], w8
	str	d0, [x4, 20]
	strh	w7, [x1], 2
	cmp	x1, x11
	beq	.L1
.L6:
	ldrsh	w9, [x1]
	mov	w7, 32767
	ldrsh	w3, [x4, 20]
	ldrsh	w8, [x4, 24]
	ldrsh	w2, [x4, 22]
	ldrsh	w5, [x4, 26]
	smull	x6, w9, w17
	smaddl	x6, w16, w3, x6
	smull	x10, w8, w14
	smaddl	x2, w15, w2, x6
	smaddl	x5, w12, w5, x10
	sub	x2, x2, x5
	add	x2, x2, 8388608
	asr	x2, x2, 24
	cmp	x2, x13
	bgt	.L10
	sxth	w7, w2
	cmn	x2, #32768
	bge	.L4
	fmov	d0, x9
	mov	w7, -32768
	add	w0, w0, 1
	ins	v0.h[1], w3
	ins	v0.h[2], w7
	ins	v0.h[3], w8
	str	d0, [x4, 20]
	strh	w7, [x1], 2
	cmp	x1, x11
	bne	.L6
.L1:
	ret
	.p2align 2,,3
.L7:
	mov	w0, 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
