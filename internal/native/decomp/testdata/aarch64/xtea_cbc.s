	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	x9, x0
	mov	x11, x1
	mov	x5, x2
	lsr	x4, x3, 32
	cbz	x1, .L1
	mov	w8, 31161
	mov	w7, 14112
	mov	x10, 0
	movk	w8, 0x9e37, lsl 16
	movk	w7, 0xc6ef, lsl 16
	.p2align 3,,7
.L4:
	ldp	w2, w1, [x9]
	mov	w0, 0
	eor	w4, w4, w2
	eor	w3, w3, w1
	.p2align 3,,7
.L3:
	and	x1, x0, 3
	lsr	w2, w3, 5
	eor	w2, w2, w3, lsl 4
	add	w2, w2, w3
	ldr	w1, [x5, x1, lsl 2]
	add	w1, w0, w1
	add	w0, w0, w8
	eor	w1, w1, w2
	ubfx	x6, x0, 11, 2
	add	w4, w4, w1
	lsr	w2, w4, 5
	ldr	w1, [x5, x6, lsl 2]
	eor	w2, w2, w4, lsl 4
	add	w2, w2, w4
	add	w1, w0, w1
	eor	w1, w1, w2
	add	w3, w3, w1
	cmp	w0, w7
	bne	.L3
	add	x10, x10, 1
	stp	w4, w3, [x9]
	add	x9, x9, 8
	cmp	x11, x10
	bne	.L4
.L1:
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
