	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	ldr	d6, [x0, w1, sxtw 3]
	str	wzr, [x2]
	cmp	w1, 0
	ble	.L2
	adrp	x4, .LC0
	sub	w1, w1, #1
	mov	w3, 1
	ldr	d5, [x4, #:lo12:.LC0]
	sxtw	x4, w1
	.p2align 3,,7
.L5:
	movi	d1, #0
	fmov	d2, d6
	mov	x1, x4
	.p2align 3,,7
.L3:
	fmul	d1, d0, d1
	fmul	d4, d2, d0
	ldr	d3, [x0, x1, lsl 3]
	sub	x1, x1, #1
	fadd	d1, d1, d2
	fadd	d2, d4, d3
	tbz	w1, #31, .L3
	fcmp	d1, #0.0
	beq	.L2
	fdiv	d2, d2, d1
	fabs	d1, d2
	fsub	d0, d0, d2
	fcmpe	d1, d5
	bmi	.L1
	str	w3, [x2]
	add	w3, w3, 1
	cmp	w3, 41
	bne	.L5
.L1:
	ret
.L2:
	mov	x0, 9221120237041090560
	fmov	d0, x0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align	3
.LC0:
	.word	-1698910392
	.word	1048238066
	.section	.note.GNU-stack,"",@progbits
