	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	x3, x0
	ldr	w0, [x1]
	mov	x8, x1
	cbz	w0, .L1
	ldp	x0, x1, [x3]
	stp	x0, x1, [x2]
	ldr	w4, [x8]
	sub	w4, w4, #1
	sbfiz	x0, x4, 4, 32
	add	x1, x3, x0
	ldr	x9, [x3, x0]
	str	w4, [x8]
	ldr	d0, [x1, 8]
	cmp	w4, 1
	ble	.L6
	mov	w0, 1
	mov	w5, 0
	b	.L5
	.p2align 2,,3
.L15:
	ldr	x4, [x7, 16]
	sbfiz	x1, x2, 4, 32
	cmp	x4, x6
	bge	.L8
	ldr	x6, [x3, x1]
	add	x4, x3, w5, sxtw 4
	add	x7, x3, x1
	mov	w5, w2
	lsl	w2, w2, 1
	cmp	x9, x6
	ble	.L3
.L16:
	ldp	x0, x1, [x7]
	stp	x0, x1, [x4]
	ldr	w4, [x8]
	add	w0, w2, 1
	cmp	w4, w0
	ble	.L14
.L5:
	sbfiz	x6, x0, 4, 32
	add	w2, w5, 1
	add	x7, x3, x6
	lsl	w2, w2, 1
	ldr	x6, [x3, x6]
	cmp	w2, w4
	blt	.L15
.L8:
	mov	w2, w0
	add	x4, x3, w5, sxtw 4
	mov	w5, w2
	lsl	w2, w2, 1
	cmp	x9, x6
	bgt	.L16
.L3:
	mov	w0, 1
	str	x9, [x4]
	str	d0, [x4, 8]
.L1:
	ret
	.p2align 2,,3
.L14:
	mov	x4, x7
	mov	w0, 1
	str	x9, [x4]
	str	d0, [x4, 8]
	b	.L1
.L6:
	mov	x4, x3
	b	.L3
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
