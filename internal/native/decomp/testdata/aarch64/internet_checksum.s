	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	and	w4, w3, 65535
	add	w5, w1, 17
	add	w3, w4, w3, lsr 16
	and	w4, w2, 65535
	add	w3, w3, w5
	add	w2, w4, w2, lsr 16
	add	w2, w3, w2
	cmp	x1, 1
	bls	.L7
	sub	x4, x1, #2
	and	x4, x4, -2
	add	x4, x4, 2
	add	x4, x0, x4
	.p2align 3,,7
.L3:
	ldrh	w3, [x0], 2
	rev16	w3, w3
	add	w2, w2, w3, uxth
	cmp	x0, x4
	bne	.L3
	and	x1, x1, 1
.L2:
	cbz	x1, .L4
	ldrb	w0, [x4]
	add	w2, w2, w0, lsl 8
.L4:
	lsr	w0, w2, 16
	cbz	w0, .L5
	add	w2, w0, w2, uxth
	and	w0, w2, 65535
	cmp	wzr, w2, lsr 16
	csinc	w2, w2, w0, eq
.L5:
	mvn	w2, w2
	mov	w1, 65535
	rev16	w0, w2
	tst	w2, 65535
	and	w0, w0, 65535
	csel	w0, w0, w1, ne
	ret
	.p2align 2,,3
.L7:
	mov	x4, x0
	b	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
