	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	w2, w0
	asr	w7, w0, 20
	ldr	w0, [x1]
	mov	w4, w7
	ubfx	x3, x2, 7, 5
	ubfx	x5, x2, 15, 5
	mov	x8, x3
	mov	w6, 1
	bfi	w0, w2, 0, 7
	bfi	w0, w3, 7, 5
	bfi	w0, w5, 12, 5
	bfi	w0, w7, 17, 12
	and	w2, w0, 127
	cmp	w2, 3
	cset	w2, eq
	bfi	w0, w2, 29, 1
	and	w2, w0, 127
	cmp	w2, 103
	cset	w2, eq
	bfi	w0, w2, 30, 1
	str	w0, [x1]
	tst	w0, 1610612736
	bne	.L2
	and	w0, w0, 127
	cmp	w0, 19
	cset	w6, eq
.L2:
	ldr	w2, [x1]
	mov	w0, 0
	bfi	w2, w6, 31, 1
	str	w2, [x1]
	tbz	w2, #31, .L1
	tbz	x2, 30, .L4
	and	w4, w7, -2
	bfi	w2, w4, 17, 12
	str	w2, [x1]
.L4:
	cmp	w3, w5
	beq	.L12
	add	w0, w8, w4, lsl 1
.L1:
	ret
	.p2align 2,,3
.L12:
	ldr	w0, [x1]
	add	w3, w3, 1
	bfi	w0, w3, 12, 5
	str	w0, [x1]
	add	w0, w8, w4, lsl 1
	b	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
