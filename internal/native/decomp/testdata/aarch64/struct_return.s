	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	x2, 10583
	mov	x3, 20864
	movk	x2, 0xce51, lsl 16
	movk	x3, 0x1, lsl 16
	movk	x2, 0xc8a0, lsl 32
	movk	x2, 0x1845, lsl 48
	smulh	x2, x0, x2
	asr	x2, x2, 13
	sub	x2, x2, x0, asr 63
	msub	x1, x2, x3, x0
	tbz	x1, #63, .L2
	add	x1, x1, x3
	sub	x2, x2, #1
.L2:
	mov	x4, 25325
	add	x15, x2, 716800
	movk	x4, 0xc8f8, lsl 16
	add	x15, x15, 2668
	movk	x4, 0x6bc, lsl 32
	mov	x3, 18725
	movk	x4, 0x396b, lsl 48
	movk	x3, 0x2492, lsl 16
	movk	x3, 0x9249, lsl 32
	mov	w9, 15025
	smulh	x4, x15, x4
	movk	x3, 0x4924, lsl 48
	movk	w9, 0x2, lsl 16
	mov	w14, 31961
	smulh	x11, x2, x3
	mov	w18, 54849
	asr	x4, x4, 15
	mov	w17, 8319
	sub	x4, x4, x15, asr 63
	str	x1, [x8, 16]
	asr	x11, x11, 1
	movk	w14, 0x59c6, lsl 16
	sub	x11, x11, x2, asr 63
	movk	w18, 0x72, lsl 16
	msub	w9, w9, w4, w15
	movk	w17, 0x396b, lsl 16
	lsl	x16, x11, 3
	mov	w6, 62305
	sub	x16, x16, x11
	movk	w6, 0x6719, lsl 16
	lsr	w1, w9, 2
	lsr	w15, w9, 4
	sub	x2, x2, x16
	mov	w0, 11039
	add	x2, x2, 11
	movk	w0, 0xe5d3, lsl 16
	umull	x11, w1, w14
	mov	w13, 365
	umull	x15, w15, w18
	mov	w10, 32983
	umull	x1, w1, w17
	movk	w10, 0xd62b, lsl 16
	smulh	x3, x2, x3
	lsr	x11, x11, 39
	lsr	x15, x15, 36
	mov	w7, 153
	lsr	x1, x1, 43
	add	w11, w11, w15
	add	w1, w1, w9
	asr	x3, x3, 1
	sub	w1, w1, w11
	sub	x3, x3, x2, asr 63
	mov	w12, 400
	mov	w5, 52429
	lsl	x15, x3, 3
	lsr	w11, w1, 2
	umull	x6, w1, w6
	sub	x3, x15, x3
	sub	x2, x2, x3
	umull	x0, w1, w0
	umull	x11, w11, w14
	str	w2, [x8, 12]
	lsr	x3, x6, 32
	movk	w5, 0xcccc, lsl 16
	sub	w1, w1, w3
	lsr	x0, x0, 47
	lsr	x2, x11, 39
	add	w0, w0, w9
	add	w1, w3, w1, lsr 1
	lsr	w1, w1, 8
	madd	w13, w1, w13, w2
	madd	w12, w12, w4, w1
	sub	w0, w0, w13
	add	w2, w0, 1
	add	w0, w0, w0, lsl 2
	add	w0, w0, 2
	cmp	w0, 1529
	umull	x0, w0, w10
	lsr	x0, x0, 39
	add	w3, w0, 3
	sub	w1, w0, #9
	csel	w1, w1, w3, hi
	mul	w0, w0, w7
	cmp	w1, 2
	cinc	w12, w12, le
	stp	w12, w1, [x8]
	add	w0, w0, 2
	umull	x0, w0, w5
	lsr	x0, x0, 34
	sub	w0, w2, w0
	str	w0, [x8, 8]
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
