	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	adrp	x5, .LANCHOR0
	add	x3, x5, :lo12:.LANCHOR0
	mov	w6, w0
	mov	x4, x1
	ldr	w0, [x3, 4]
	cbnz	w0, .L2
	adrp	x0, .LC0
	mov	x1, x3
	movi	v6.4s, 0x4
	add	x3, x3, 1024
	ldr	q5, [x0, #:lo12:.LC0]
	adrp	x0, .LC1
	movi	v4.4s, 0x1
	ldr	q3, [x0, #:lo12:.LC1]
	.p2align 3,,7
.L3:
	mov	w0, 8
	mov	v0.16b, v5.16b
	add	v5.4s, v5.4s, v6.4s
	.p2align 3,,7
.L4:
	ushr	v2.4s, v0.4s, 1
	subs	w0, w0, #1
	and	v0.16b, v0.16b, v4.16b
	eor	v1.16b, v2.16b, v3.16b
	cmeq	v0.4s, v0.4s, #0
	bsl	v0.16b, v2.16b, v1.16b
	bne	.L4
	str	q0, [x1], 16
	cmp	x1, x3
	bne	.L3
.L2:
	mvn	w1, w6
	cbz	x2, .L7
	add	x2, x4, x2
	add	x3, x5, :lo12:.LANCHOR0
	.p2align 3,,7
.L6:
	ldrb	w0, [x4], 1
	eor	w0, w0, w1
	and	x0, x0, 255
	ldr	w0, [x3, x0, lsl 2]
	eor	w1, w0, w1, lsr 8
	cmp	x4, x2
	bne	.L6
	mvn	w0, w1
	ret
.L7:
	mov	w0, w6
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
	.align	4
.LC1:
	.word	-306674912
	.word	-306674912
	.word	-306674912
	.word	-306674912
	.bss
	.align	4
	.set	.LANCHOR0,. + 0
	.type	table, %object
	.size	table, 1024
table:
	.zero	1024
	.section	.note.GNU-stack,"",@progbits
