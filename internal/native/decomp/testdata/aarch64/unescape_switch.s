	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	ldrsb	w2, [x1]
	mov	x4, x0
	cbnz	w2, .L13
	b	.L14
	.p2align 2,,3
.L4:
	mov	x1, x3
	strb	w2, [x0], 1
.L8:
	ldrsb	w2, [x3]
	cbz	w2, .L36
.L13:
	add	x3, x1, 1
	cmp	w2, 92
	bne	.L4
	ldrsb	w2, [x1, 1]
	add	x3, x1, 2
	cmp	w2, 98
	beq	.L15
	bgt	.L5
	cmp	w2, 51
	bgt	.L6
	cmp	w2, 47
	bgt	.L7
	mov	x1, x3
	cmp	w2, 10
	beq	.L8
	cmp	w2, 9
	ble	.L17
	cmp	w2, 34
	beq	.L4
	cmp	w2, 39
	beq	.L4
.L17:
	mov	w0, -1
	ret
	.p2align 2,,3
.L6:
	cmp	w2, 92
	beq	.L4
	cmp	w2, 97
	bne	.L17
	mov	w2, 7
	b	.L4
	.p2align 2,,3
.L5:
	cmp	w2, 114
	beq	.L19
	ble	.L37
	cmp	w2, 116
	bne	.L17
	mov	w2, 9
	b	.L4
	.p2align 2,,3
.L37:
	cmp	w2, 102
	beq	.L20
	cmp	w2, 110
	bne	.L17
	mov	w2, 10
	b	.L4
	.p2align 2,,3
.L20:
	mov	w2, 12
	b	.L4
	.p2align 2,,3
.L19:
	mov	w2, 13
	b	.L4
	.p2align 2,,3
.L36:
	sub	w0, w0, w4
	ret
	.p2align 2,,3
.L15:
	mov	w2, 8
	b	.L4
	.p2align 2,,3
.L7:
	ldrb	w5, [x1, 2]
	sub	w2, w2, #48
	and	w2, w2, 255
	sub	w5, w5, #48
	and	w5, w5, 255
	cmp	w5, 7
	bhi	.L34
	ldrb	w3, [x1, 3]
	add	w2, w5, w2, lsl 3
	and	w2, w2, 255
	sub	w3, w3, #48
	and	w3, w3, 255
	cmp	w3, 7
	bhi	.L38
	add	w2, w3, w2, lsl 3
	add	x3, x1, 4
.L34:
	sxtb	w2, w2
	b	.L4
.L14:
	mov	w0, 0
	ret
.L38:
	add	x3, x1, 3
	sxtb	w2, w2
	b	.L4
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
