	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	fmov	w1, s0
	lsr	w0, w1, 16
	ubfx	x3, x1, 23, 8
	and	w4, w1, 8388607
	and	w0, w0, 32768
	sub	w2, w3, #112
	cmp	w3, 255
	beq	.L12
	cmp	w2, 30
	bgt	.L13
	cmp	w2, 0
	ble	.L14
	lsr	w4, w4, 13
	and	w1, w1, 8191
	orr	w2, w4, w2, lsl 10
	cmp	w1, 4096
	bls	.L15
.L6:
	add	w2, w2, 1
.L7:
	orr	w0, w0, w2
	and	w0, w0, 65535
	ret
	.p2align 2,,3
.L13:
	orr	w0, w0, 31744
	ret
	.p2align 2,,3
.L12:
	cmp	w4, 0
	cset	w1, ne
	orr	w0, w0, w1, lsl 9
	orr	w0, w0, 31744
	ret
	.p2align 2,,3
.L15:
	bne	.L7
	tbz	x2, 0, .L7
	b	.L6
	.p2align 2,,3
.L14:
	fabs	s0, s0
	mov	w1, 1266679808
	fmov	s1, w1
	fmov	s2, 5.0e-1
	fmul	s0, s0, s1
	fadd	s0, s0, s2
	fcvtzu	w1, s0
	orr	w0, w0, w1
	and	w0, w0, 65535
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
