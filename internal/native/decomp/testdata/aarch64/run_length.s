	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -96]!
	.cfi_def_cfa_offset 96
	.cfi_offset 29, -96
	.cfi_offset 30, -88
	mov	x29, sp
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -64
	.cfi_offset 22, -56
	mov	x22, x0
	stp	x23, x24, [sp, 48]
	.cfi_offset 23, -48
	.cfi_offset 24, -40
	sub	x24, x0, #1
	stp	x25, x26, [sp, 64]
	.cfi_offset 25, -32
	.cfi_offset 26, -24
	add	x26, x0, 1
	mov	x0, 0
	cbz	x1, .L1
	mov	x25, x2
	stp	x19, x20, [sp, 16]
	.cfi_offset 20, -72
	.cfi_offset 19, -80
	mov	x20, x1
	mov	x7, 0
	mov	w23, 1
	str	x27, [sp, 80]
	.cfi_offset 27, -16
	.p2align 3,,7
.L2:
	add	x3, x7, 1
	add	x1, x22, x7
	cmp	x20, x3
	bls	.L11
	ldrb	w6, [x22, x7]
	mov	x4, 1
	b	.L12
	.p2align 2,,3
.L6:
	add	x3, x3, 1
	add	x4, x4, 1
	cmp	x3, x20
	bcs	.L4
	cmp	x4, 128
	beq	.L5
.L12:
	ldrb	w5, [x22, x3]
	cmp	w5, w6
	beq	.L6
.L4:
	cmp	x4, 2
	bls	.L11
.L5:
	add	x2, x25, x0
	sub	w4, w23, w4
	strb	w4, [x25, x0]
	mov	x7, x3
	add	x0, x0, 2
	ldrb	w1, [x1]
	strb	w1, [x2, 1]
.L9:
	cmp	x7, x20
	bcc	.L2
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
	ldr	x27, [sp, 80]
	.cfi_restore 27
.L1:
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldp	x25, x26, [sp, 64]
	ldp	x29, x30, [sp], 96
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 25
	.cfi_restore 26
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L11:
	.cfi_def_cfa_offset 96
	.cfi_offset 19, -80
	.cfi_offset 20, -72
	.cfi_offset 21, -64
	.cfi_offset 22, -56
	.cfi_offset 23, -48
	.cfi_offset 24, -40
	.cfi_offset 25, -32
	.cfi_offset 26, -24
	.cfi_offset 27, -16
	.cfi_offset 29, -96
	.cfi_offset 30, -88
	mov	x19, x7
	mov	x21, 1
	cmp	x20, x7
	bhi	.L7
	b	.L25
	.p2align 2,,3
.L10:
	cmp	x20, x19
	bls	.L8
	add	x21, x21, 1
	cmp	x21, 129
	beq	.L15
.L7:
	mov	x3, x19
	add	x19, x19, 1
	add	x4, x3, 2
	cmp	x20, x4
	bls	.L10
	ldrb	w5, [x24, x19]
	ldrb	w4, [x22, x19]
	cmp	w4, w5
	bne	.L10
	ldrb	w5, [x26, x19]
	cmp	w5, w4
	bne	.L10
	sub	x21, x3, x7
	mov	x19, x3
	.p2align 3,,7
.L8:
	sub	w7, w19, w7
	add	x27, x0, 1
	sub	w7, w7, #1
	strb	w7, [x25, x0]
	mov	x2, x21
	add	x0, x25, x27
	bl	memcpy
	add	x0, x27, x21
	mov	x7, x19
	b	.L9
.L15:
	mov	x21, 128
	b	.L8
.L25:
	mov	x21, 0
	b	.L8
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
