	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	ld4	{v4.16b - v7.16b}, [x1]
	sub	sp, sp, #320
	.cfi_def_cfa_offset 320
	ldr	q18, [x0]
	add	x2, sp, 52
	uxtl2	v0.8h, v5.16b
	ldr	w5, [x0, 4]
	shll	v21.8h, v6.8b, 8
	mov	x7, sp
	shll2	v20.8h, v6.16b, 8
	add	x3, sp, 308
	uxtl	v2.8h, v5.8b
	ldr	s1, [x0, 8]
	uxtl2	v16.8h, v7.16b
	shll	v19.4s, v0.4h, 16
	shll2	v17.4s, v0.8h, 16
	uxtl	v24.4s, v20.4h
	uxtl2	v0.8h, v4.16b
	uxtl2	v20.4s, v20.8h
	shll	v3.4s, v2.4h, 16
	uxtl	v23.4s, v21.4h
	shll2	v2.4s, v2.8h, 16
	uxtl2	v22.4s, v21.8h
	uxtl	v4.8h, v4.8b
	uxtl	v21.8h, v7.8b
	orr	v17.16b, v17.16b, v20.16b
	uxtl	v7.4s, v0.4h
	uxtl	v20.4s, v16.4h
	uxtl2	v5.4s, v0.8h
	uxtl2	v16.4s, v16.8h
	orr	v0.16b, v2.16b, v22.16b
	uxtl	v6.4s, v4.4h
	uxtl	v2.4s, v21.4h
	uxtl2	v4.4s, v4.8h
	orr	v19.16b, v19.16b, v24.16b
	orr	v3.16b, v3.16b, v23.16b
	uxtl2	v21.4s, v21.8h
	orr	v17.16b, v17.16b, v16.16b
	shl	v7.4s, v7.4s, 24
	orr	v3.16b, v3.16b, v2.16b
	shl	v5.4s, v5.4s, 24
	orr	v2.16b, v0.16b, v21.16b
	shl	v6.4s, v6.4s, 24
	shl	v0.4s, v4.4s, 24
	orr	v19.16b, v19.16b, v20.16b
	orr	v17.16b, v17.16b, v5.16b
	orr	v4.16b, v3.16b, v6.16b
	orr	v0.16b, v2.16b, v0.16b
	orr	v19.16b, v19.16b, v7.16b
	dup	d2, v17.d[1]
	dup	d6, v4.d[1]
	mov	v7.8b, v17.8b
	fmov	w6, s18
	dup	d16, v19.d[1]
	stp	q4, q0, [sp]
	mov	v3.8b, v19.8b
	dup	d5, v0.d[1]
	stp	q19, q17, [sp, 32]
	mov	v4.8b, v0.8b
	ldp	w4, w13, [x0, 12]
	.p2align 3,,7
.L2:
	add	x2, x2, 8
	ldr	d17, [x2, -60]
	ldr	d0, [x2, -8]
	eor	v0.8b, v0.8b, v17.8b
	eor	v0.8b, v0.8b, v3.8b
	eor	v0.8b, v0.8b, v6.8b
	mov	v6.8b, v4.8b
	mov	v4.8b, v5.8b
	mov	v5.8b, v3.8b
	mov	v3.8b, v16.8b
	mov	v16.8b, v7.8b
	mov	v7.8b, v2.8b
	ushr	v2.2s, v0.2s, 31
	shl	v0.2s, v0.2s, 1
	orr	v2.8b, v2.8b, v0.8b
	str	d2, [x2, 4]
	cmp	x3, x2
	bne	.L2
	mov	w14, 49622
	mov	w11, 48348
	mov	w10, 60321
	mov	w12, 31129
	mov	w9, w13
	mov	w3, 0
	movk	w14, 0xca62, lsl 16
	movk	w11, 0x8f1b, lsl 16
	movk	w10, 0x6ed9, lsl 16
	movk	w12, 0x5a82, lsl 16
	b	.L8
	.p2align 2,,3
.L15:
	eor	w1, w1, w5
	add	w1, w1, w10
.L4:
	ldr	w15, [x7], 4
	ror	w2, w6, 27
	add	w1, w1, w9
	ror	w8, w5, 2
	add	w2, w2, w15
	add	w3, w3, 1
	add	w1, w2, w1
	fmov	s0, w1
.L9:
	mov	w5, w6
	fmov	w6, s0
	mov	w9, w4
	fmov	w4, s1
	fmov	s1, w8
.L8:
	fmov	w1, s1
	eor	w1, w4, w1
	cmp	w3, 19
	ble	.L14
	cmp	w3, 39
	ble	.L15
	fmov	w1, s1
	and	w2, w4, w1
	orr	w1, w4, w1
	and	w1, w1, w5
	cmp	w3, 59
	bgt	.L6
	orr	w1, w1, w2
	add	w1, w1, w11
	b	.L4
	.p2align 2,,3
.L14:
	and	w1, w1, w5
	eor	w1, w1, w4
	add	w1, w1, w12
	b	.L4
	.p2align 2,,3
.L6:
	fmov	w1, s1
	ldr	w8, [x7], 4
	add	w3, w3, 1
	ror	w2, w6, 27
	add	w2, w2, w8
	ror	w8, w5, 2
	eor	w1, w4, w1
	eor	w1, w1, w5
	add	w1, w1, w14
	add	w1, w1, w9
	add	w1, w1, w2
	fmov	s0, w1
	cmp	w3, 80
	bne	.L9
	ins	v0.s[1], w6
	add	w13, w13, w4
	str	w13, [x0, 16]
	ins	v0.s[2], w8
	ins	v0.s[3], v1.s[0]
	add	v0.4s, v0.4s, v18.4s
	str	q0, [x0]
	add	sp, sp, 320
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
