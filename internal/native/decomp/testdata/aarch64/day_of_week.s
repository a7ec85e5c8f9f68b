	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	and	w1, w1, 255
	sxth	w0, w0
	cmp	w1, 2
	mov	w4, 34079
	cset	w3, ls
	movk	w4, 0x51eb, lsl 16
	subs	w0, w0, w3
	adrp	x5, .LANCHOR0
	add	w3, w0, 3
	add	x5, x5, :lo12:.LANCHOR0
	sub	w6, w1, #1
	csel	w1, w3, w0, mi
	smull	x3, w0, w4
	sub	sp, sp, #48
	.cfi_def_cfa_offset 48
	ldp	q1, q2, [x5]
	mov	x4, sp
	ldr	q0, [x5, 32]
	asr	w7, w0, 31
	asr	x5, x3, 37
	add	w1, w0, w1, asr 2
	asr	x3, x3, 39
	sub	w0, w7, w5
	sub	w3, w3, w7
	add	w1, w1, w0
	add	w1, w1, w3
	stp	q1, q2, [x4]
	mov	w0, 9363
	str	q0, [x4, 32]
	movk	w0, 0x9249, lsl 16
	ldr	w3, [x4, w6, sxtw 2]
	add	sp, sp, 48
	.cfi_def_cfa_offset 0
	add	w1, w1, w3
	add	w2, w1, w2, uxtb
	smull	x1, w2, w0
	lsr	x1, x1, 32
	add	w1, w2, w1
	asr	w1, w1, 2
	sub	w1, w1, w2, asr 31
	lsl	w0, w1, 3
	sub	w1, w0, w1
	subs	w1, w2, w1
	add	w0, w1, 7
	and	w1, w1, 255
	and	w0, w0, 255
	csel	w0, w1, w0, pl
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata
	.align	3
	.set	.LANCHOR0,. + 0
.LC0:
	.word	0
	.word	3
	.word	2
	.word	5
	.word	0
	.word	3
	.word	5
	.word	1
	.word	4
	.word	6
	.word	2
	.word	4
	.section	.note.GNU-stack,"",@progbits
