	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	w12, 32897
	mov	x6, 0
	mov	w13, 255
	movk	w12, 0x8080, lsl 16
	cbnz	x2, .L2
	b	.L1
	.p2align 2,,3
.L3:
	add	x6, x6, 1
	cmp	x2, x6
	beq	.L1
.L2:
	ldr	w9, [x1, x6, lsl 2]
	lsr	w7, w9, 24
	cbz	w7, .L3
	ldr	w11, [x0, x6, lsl 2]
	sub	w10, w13, w7
	mov	w4, 0
	mov	w8, -16777216
.L4:
	lsr	w5, w11, w4
	and	w5, w5, 255
	lsr	w3, w9, w4
	and	w3, w3, 255
	mul	w5, w5, w10
	madd	w3, w3, w7, w5
	add	w3, w3, 127
	umull	x3, w3, w12
	lsr	x3, x3, 39
	lsl	w3, w3, w4
	add	w4, w4, 8
	orr	w8, w8, w3
	cmp	w4, 24
	bne	.L4
	str	w8, [x0, x6, lsl 2]
	add	x6, x6, 1
	cmp	x2, x6
	bne	.L2
.L1:
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
