	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -304]!
	.cfi_def_cfa_offset 304
	.cfi_offset 29, -304
	.cfi_offset 30, -296
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -288
	.cfi_offset 20, -280
	mov	x19, x2
	mov	x20, x0
	mov	x0, x2
	str	x21, [sp, 32]
	.cfi_offset 21, -272
	mov	x21, x1
	bl	strlen
	adrp	x1, .LC0
	add	x8, sp, 48
	movi	v16.4s, 0x10
	mov	x6, x8
	ldr	q2, [x1, #:lo12:.LC0]
	mov	x2, x8
	movi	v7.4s, 0x4
	add	x3, sp, 304
	movi	v6.4s, 0x8
	movi	v5.4s, 0xc
	.p2align 3,,7
.L2:
	mov	v0.16b, v2.16b
	add	v2.4s, v2.4s, v16.4s
	add	v1.4s, v0.4s, v6.4s
	add	v3.4s, v0.4s, v5.4s
	add	v4.4s, v0.4s, v7.4s
	uzp1	v1.8h, v1.8h, v3.8h
	uzp1	v0.8h, v0.8h, v4.8h
	uzp1	v0.16b, v0.16b, v1.16b
	str	q0, [x2], 16
	cmp	x2, x3
	bne	.L2
	mov	x4, 0
	mov	w3, 0
	.p2align 3,,7
.L3:
	udiv	x5, x4, x0
	ldrb	w7, [x6]
	msub	x5, x5, x0, x4
	add	x4, x4, 1
	ldrb	w5, [x19, x5]
	add	w5, w7, w5
	add	w3, w3, w5
	and	w3, w3, 255
	ldrb	w5, [x8, w3, sxtw]
	strb	w5, [x6], 1
	strb	w7, [x8, w3, sxtw]
	cmp	x4, 256
	bne	.L3
	cbz	x21, .L1
	mov	w7, 1
	mov	x3, x20
	add	x6, x20, x21
	sub	w7, w7, w20
	mov	w1, 0
	.p2align 3,,7
.L5:
	add	w2, w7, w3
	ldrb	w4, [x3]
	and	w2, w2, 255
	ldrb	w0, [x8, w2, sxtw]
	add	w1, w0, w1
	and	w1, w1, 255
	ldrb	w5, [x8, w1, sxtw]
	strb	w5, [x8, w2, sxtw]
	strb	w0, [x8, w1, sxtw]
	ldrb	w2, [x8, w2, sxtw]
	add	w0, w0, w2
	and	w0, w0, 255
	ldrb	w0, [x8, w0, sxtw]
	eor	w0, w0, w4
	strb	w0, [x3], 1
	cmp	x3, x6
	bne	.L5
.L1:
	ldp	x19, x20, [sp, 16]
	ldr	x21, [sp, 32]
	ldp	x29, x30, [sp], 304
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst16,"aM",@progbits,16
	.align	4
.LC0:
	.word	0
	.word	1
	.word	2
	.word	3
	.section	.note.GNU-stack,"",@progbits
