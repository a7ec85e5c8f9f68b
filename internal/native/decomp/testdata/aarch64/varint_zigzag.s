	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	cbz	x1, .L6
	mov	x4, x0
	mov	x3, x2
	add	x6, x0, x1, lsl 3
	mov	x5, 0
	.p2align 3,,7
.L5:
	mov	x0, x5
	ldr	x5, [x4]
	sub	x0, x5, x0
	asr	x1, x0, 63
	eor	x0, x1, x0, lsl 1
	cmp	x0, 127
	bls	.L7
	.p2align 3,,7
.L4:
	orr	w1, w0, -128
	lsr	x0, x0, 7
	strb	w1, [x3], 1
	cmp	x0, 127
	bhi	.L4
.L7:
	add	x4, x4, 8
	strb	w0, [x3]
	add	x3, x3, 1
	cmp	x6, x4
	bne	.L5
	sub	x0, x3, x2
	ret
.L6:
	mov	x0, 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
