	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	adrp	x3, .LANCHOR0
	add	x3, x3, :lo12:.LANCHOR0
	ldp	q0, q1, [x3]
	stp	q0, q1, [x2]
	cbz	x1, .L21
	movi	d0, #0
	add	x3, x0, x1, lsl 2
	mov	w1, 0
	.p2align 3,,7
.L8:
	ldr	s1, [x0]
	fcmp	s1, s1
	bvs	.L3
	ldr	s2, [x2, 4]
	fcmpe	s2, s1
	bgt	.L12
.L4:
	ldr	s2, [x2, 8]
	fcmpe	s2, s1
	bmi	.L13
.L6:
	fcvt	d1, s1
	ldr	d4, [x2, 16]
	add	w1, w1, 1
	str	w1, [x2]
	ucvtf	d2, w1
	fsub	d3, d1, d4
	fdiv	d2, d3, d2
	fadd	d2, d2, d4
	fsub	d1, d1, d2
	str	d2, [x2, 16]
	fmul	d1, d1, d3
	fadd	d0, d0, d1
.L3:
	add	x0, x0, 4
	cmp	x3, x0
	bne	.L8
	cmp	w1, 1
	bhi	.L26
.L21:
	ret
	.p2align 2,,3
.L13:
	str	s1, [x2, 8]
	b	.L6
	.p2align 2,,3
.L12:
	str	s1, [x2, 4]
	b	.L4
	.p2align 2,,3
.L26:
	sub	w1, w1, #1
	ucvtf	d1, w1
	fdiv	d0, d0, d1
	fcmp	d0, #0.0
	bpl	.L14
	stp	x29, x30, [sp, -32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 29, -32
	.cfi_offset 30, -24
	mov	x29, sp
	str	x2, [sp, 24]
	bl	sqrt
	ldr	x2, [sp, 24]
	str	d0, [x2, 24]
	ldp	x29, x30, [sp], 32
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L14:
	fsqrt	d0, d0
	str	d0, [x2, 24]
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata
	.align	3
	.set	.LANCHOR0,. + 0
.LC0:
	.word	0
	.word	2139095040
	.word	-8388608
	.zero	4
	.word	0
	.word	0
	.word	0
	.word	0
	.section	.note.GNU-stack,"",@progbits
