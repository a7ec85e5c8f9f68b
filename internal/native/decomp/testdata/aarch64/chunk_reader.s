	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"no data"
	.align	3
.LC1:
	.string	"truncated chunk"
	.align	3
.LC2:
	.string	"not a wave file"
	.align	3
.LC3:
	.string	"data before format"
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	cmp	x1, 11
	bls	.L10
	ldr	w4, [x0]
	mov	w3, 18770
	movk	w3, 0x4646, lsl 16
	cmp	w4, w3
	bne	.L10
	ldr	w4, [x0, 8]
	mov	w3, 16727
	movk	w3, 0x4556, lsl 16
	cmp	w4, w3
	bne	.L10
	strh	wzr, [x2]
	sub	x10, x1, #8
	mov	x6, 12
	mov	x4, 20
	cmp	x1, 19
	bls	.L7
	mov	w11, 28006
	mov	w12, 24932
	movk	w11, 0x2074, lsl 16
	movk	w12, 0x6174, lsl 16
	b	.L6
	.p2align 2,,3
.L4:
	cmp	w5, w12
	beq	.L17
.L5:
	add	w3, w3, 1
	and	w3, w3, -2
	add	w3, w3, 8
	add	x6, x6, w3, uxtw
	add	x4, x6, 8
	cmp	x4, x1
	bhi	.L7
.L6:
	add	x4, x0, x4
	sub	x7, x10, x6
	ldrb	w8, [x4, -2]
	ldrb	w5, [x4, -3]
	ldrb	w9, [x4, -4]
	ldrb	w3, [x4, -1]
	lsl	w8, w8, 16
	orr	w5, w8, w5, lsl 8
	orr	w5, w5, w9
	orr	w3, w5, w3, lsl 24
	cmp	x7, w3, uxtw
	bcc	.L11
	ldr	w5, [x0, x6]
	cmp	w5, w11
	ccmp	w3, 15, 0, eq
	bls	.L4
	ldrh	w5, [x4, 2]
	strh	w5, [x2]
	ldr	w5, [x4, 4]
	str	w5, [x2, 4]
	ldrh	w4, [x4, 14]
	strh	w4, [x2, 2]
	b	.L5
	.p2align 2,,3
.L10:
	adrp	x0, .LC2
	add	x0, x0, :lo12:.LC2
.L1:
	ret
	.p2align 2,,3
.L7:
	adrp	x0, .LC0
	add	x0, x0, :lo12:.LC0
	ret
	.p2align 2,,3
.L11:
	adrp	x0, .LC1
	add	x0, x0, :lo12:.LC1
	ret
	.p2align 2,,3
.L17:
	ldrh	w1, [x2]
	cbz	w1, .L12
	ldrh	w4, [x2, 2]
	adrp	x0, .LC3
	add	x0, x0, :lo12:.LC3
	cmp	w4, 7
	bls	.L1
	lsr	w4, w4, 3
	mov	x0, 0
	mul	w1, w4, w1
	udiv	w3, w3, w1
	str	w3, [x2, 8]
	ret
.L12:
	adrp	x0, .LC3
	add	x0, x0, :lo12:.LC3
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
