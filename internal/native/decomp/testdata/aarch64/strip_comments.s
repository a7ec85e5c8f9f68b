	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	ldrsb	w3, [x0]
	cbz	w3, .L14
	mov	x4, x0
	mov	x2, x0
	mov	w1, 0
	mov	w7, 4
	mov	w5, 5
	mov	w6, 42
	.p2align 3,,7
.L13:
	cmp	w1, 3
	beq	.L3
	bhi	.L4
	cmp	w1, 1
	beq	.L5
	cmp	w1, 2
	bne	.L31
	cmp	w3, 10
	bne	.L12
	mov	w1, 0
.L9:
	strb	w3, [x2], 1
	.p2align 3,,7
.L12:
	ldrsb	w3, [x4, 1]!
	cbnz	w3, .L13
.L35:
	sub	x0, x2, x0
	strb	wzr, [x2]
	ret
	.p2align 2,,3
.L4:
	cmp	w1, 5
	beq	.L8
	cmp	w1, 6
	bne	.L32
	mov	w1, 5
	strb	w3, [x2], 1
	b	.L12
	.p2align 2,,3
.L32:
	cmp	w1, 4
	bne	.L9
	cmp	w3, 47
	bne	.L33
	mov	w3, 32
	mov	w1, 0
	b	.L9
	.p2align 2,,3
.L8:
	cmp	w3, 92
	beq	.L21
	cmp	w3, 34
	strb	w3, [x2], 1
	csel	w1, w1, wzr, ne
	b	.L12
	.p2align 2,,3
.L5:
	cmp	w3, 47
	ccmp	w3, w6, 4, ne
	beq	.L34
.L11:
	cmp	w3, 34
	strb	w3, [x2], 1
	csel	w1, wzr, w5, ne
	b	.L12
	.p2align 2,,3
.L31:
	mov	w1, 1
	cmp	w3, 47
	bne	.L11
	strb	w3, [x2], 1
	b	.L12
	.p2align 2,,3
.L3:
	cmp	w3, 42
	ldrsb	w3, [x4, 1]!
	csel	w1, w1, w7, ne
	cbnz	w3, .L13
	b	.L35
	.p2align 2,,3
.L33:
	cmp	w3, 42
	mov	w3, 3
	csel	w1, w1, w3, eq
	ldrsb	w3, [x4, 1]!
	cbnz	w3, .L13
	b	.L35
	.p2align 2,,3
.L21:
	mov	w1, 6
	strb	w3, [x2], 1
	b	.L12
	.p2align 2,,3
.L34:
	cmp	w3, 47
	ldrsb	w3, [x4, 1]!
	cset	w1, ne
	sub	x2, x2, #1
	add	w1, w1, 2
	cbnz	w3, .L13
	b	.L35
	.p2align 2,,3
.L14:
	mov	x2, x0
	mov	x0, 0
	strb	wzr, [x2]
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
