	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	x4, 59797
	movk	x4, 0x5bd1, lsl 16
	movk	x4, 0xa793, lsl 32
	movk	x4, 0xc6a4, lsl 48
	mul	x3, x1, x4
	eor	x2, x3, x2
	cmp	x1, 7
	bls	.L6
	sub	x5, x1, #8
	and	x5, x5, -8
	add	x5, x5, 8
	add	x5, x0, x5
	.p2align 3,,7
.L3:
	ldr	x3, [x0], 8
	mul	x3, x3, x4
	eor	x3, x3, x3, lsr 47
	mul	x3, x3, x4
	eor	x2, x3, x2
	mul	x2, x2, x4
	cmp	x0, x5
	bne	.L3
	and	x1, x1, 7
.L2:
	cbz	x1, .L4
	sub	x0, x1, #1
	.p2align 3,,7
.L5:
	ldrb	w1, [x5, x0]
	lsl	w3, w0, 3
	sub	x0, x0, #1
	lsl	x1, x1, x3
	eor	x2, x2, x1
	cmn	x0, #1
	bne	.L5
	mov	x0, 59797
	movk	x0, 0x5bd1, lsl 16
	movk	x0, 0xa793, lsl 32
	movk	x0, 0xc6a4, lsl 48
	mul	x2, x2, x0
.L4:
	mov	x0, 59797
	eor	x2, x2, x2, lsr 47
	movk	x0, 0x5bd1, lsl 16
	movk	x0, 0xa793, lsl 32
	movk	x0, 0xc6a4, lsl 48
	mul	x0, x2, x0
	eor	x0, x0, x0, lsr 47
	ret
	.p2align 2,,3
.L6:
	mov	x5, x0
	b	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
