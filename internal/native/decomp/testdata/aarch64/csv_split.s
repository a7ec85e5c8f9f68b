	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	x5, x0
	mov	x3, x0
	mov	x7, 0
	cmp	w2, w7
	ble	.L23
.L14:
	ldrsb	w4, [x5]
	add	w0, w7, 1
	str	x3, [x1, x7, lsl 3]
	cmp	w4, 34
	beq	.L3
	ldrsb	w4, [x5]
	cbz	w4, .L13
	mov	w6, 0
	.p2align 3,,7
.L12:
	cbz	w6, .L7
	cmp	w4, 34
	beq	.L8
.L21:
	ldrsb	w4, [x5]
.L9:
	strb	w4, [x3], 1
	ldrsb	w4, [x5, 1]
.L10:
	add	x5, x5, 1
	cbnz	w4, .L12
	cbnz	w6, .L6
.L13:
	strb	wzr, [x3]
	ret
	.p2align 2,,3
.L8:
	ldrsb	w4, [x5, 1]
	cmp	w4, 34
	bne	.L16
	add	x5, x5, 1
	b	.L9
	.p2align 2,,3
.L7:
	cmp	w4, 44
	bne	.L21
	add	x7, x7, 1
	strb	wzr, [x3], 1
	add	x5, x5, 1
	cmp	w2, w7
	bgt	.L14
.L23:
	mov	w0, w7
	ret
	.p2align 2,,3
.L16:
	mov	w6, 0
	b	.L10
	.p2align 2,,3
.L3:
	ldrsb	w4, [x5, 1]
	add	x5, x5, 1
	cbz	w4, .L6
	mov	w6, 1
	b	.L12
.L6:
	mov	w0, -1
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
