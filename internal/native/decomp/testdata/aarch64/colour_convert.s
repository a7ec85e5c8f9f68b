	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	w0, 1135869952
	fmov	s3, w0
	mov	w0, 1114636288
	fmov	s4, w0
	fdiv	s3, s0, s3
	mov	w1, 360
	sub	sp, sp, #16
	.cfi_def_cfa_offset 16
	fcvtzs	w0, s3
	mul	w0, w0, w1
	scvtf	s3, w0
	fsub	s0, s0, s3
	fdiv	s0, s0, s4
	fcmpe	s0, #0.0
	bmi	.L10
.L2:
	fcvtzs	w4, s0
	mov	w0, 1132396544
	fmov	s5, w0
	fmov	s3, 1.0e+0
	fmul	s2, s2, s5
	fsub	s4, s3, s1
	scvtf	s6, w4
	fcvtzu	s5, s2
	fmul	s4, s4, s2
	fsub	s0, s0, s6
	umov	w3, v5.b[0]
	fcvtzu	s4, s4
	fsub	s5, s3, s0
	fmul	s0, s0, s1
	umov	w2, v4.b[0]
	fmul	s1, s5, s1
	fsub	s0, s3, s0
	fsub	s3, s3, s1
	fmul	s0, s0, s2
	fmul	s3, s3, s2
	fcvtzu	s0, s0
	fcvtzu	s3, s3
	umov	w0, v0.b[0]
	umov	w1, v3.b[0]
	cmp	w4, 2
	beq	.L6
	ble	.L17
	cmp	w4, 3
	beq	.L8
	cmp	w4, 4
	bne	.L15
	mov	w4, w2
	mov	w0, w1
	mov	w2, w3
	mov	w3, w4
.L4:
	strb	w0, [sp, 8]
	mov	x0, 0
	strb	w3, [sp, 9]
	ldrh	w1, [sp, 8]
	add	sp, sp, 16
	.cfi_remember_state
	.cfi_def_cfa_offset 0
	bfi	x0, x1, 0, 16
	bfi	x0, x2, 16, 8
	ret
	.p2align 2,,3
.L17:
	.cfi_restore_state
	cbz	w4, .L7
	cmp	w4, 1
	beq	.L4
.L15:
	mov	w1, w2
	mov	w2, w0
	mov	w0, w3
	mov	w3, w1
	b	.L4
	.p2align 2,,3
.L10:
	fmov	s3, 6.0e+0
	fadd	s0, s0, s3
	b	.L2
	.p2align 2,,3
.L7:
	mov	w0, w3
	mov	w3, w1
	strb	w0, [sp, 8]
	mov	x0, 0
	strb	w3, [sp, 9]
	ldrh	w1, [sp, 8]
	add	sp, sp, 16
	.cfi_remember_state
	.cfi_def_cfa_offset 0
	bfi	x0, x1, 0, 16
	bfi	x0, x2, 16, 8
	ret
	.p2align 2,,3
.L8:
	.cfi_restore_state
	mov	w1, w2
	mov	w2, w3
	mov	w3, w0
	mov	w0, w1
	strb	w0, [sp, 8]
	mov	x0, 0
	strb	w3, [sp, 9]
	ldrh	w1, [sp, 8]
	add	sp, sp, 16
	.cfi_remember_state
	.cfi_def_cfa_offset 0
	bfi	x0, x1, 0, 16
	bfi	x0, x2, 16, 8
	ret
	.p2align 2,,3
.L6:
	.cfi_restore_state
	mov	w0, w2
	strb	w0, [sp, 8]
	strb	w3, [sp, 9]
	mov	w2, w1
	mov	x0, 0
	ldrh	w1, [sp, 8]
	add	sp, sp, 16
	.cfi_def_cfa_offset 0
	bfi	x0, x1, 0, 16
	bfi	x0, x2, 16, 8
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
