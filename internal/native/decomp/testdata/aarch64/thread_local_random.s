	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 29, -16
	.cfi_offset 30, -8
	mrs	x9, tpidr_el0
	mov	w5, w0
	mov	x29, sp
	adrp	x0, :tlsdesc:.LANCHOR0
	ldr	x1, [x0, #:tlsdesc_lo12:.LANCHOR0]
	add	x0, x0, :tlsdesc_lo12:.LANCHOR0
	.tlsdesccall	.LANCHOR0
	blr	x1
	ldr	w3, [x9, x0]
	cbz	w5, .L1
	neg	w1, w5
	adrp	x0, :tlsdesc:.LANCHOR1
	ldr	x2, [x0, #:tlsdesc_lo12:.LANCHOR1]
	add	x0, x0, :tlsdesc_lo12:.LANCHOR1
	.tlsdesccall	.LANCHOR1
	blr	x2
	ldr	x4, [x9, x0]
	mov	x8, 32557
	udiv	w0, w1, w5
	mov	x7, 33103
	movk	x8, 0x4c95, lsl 16
	movk	x7, 0xf767, lsl 16
	movk	x8, 0xf42d, lsl 32
	movk	x7, 0x7b7e, lsl 32
	add	w3, w3, 1
	movk	x8, 0x5851, lsl 48
	msub	w0, w0, w5, w1
	movk	x7, 0x1405, lsl 48
	.p2align 3,,7
.L3:
	mov	x2, x4
	mov	w6, w3
	madd	x4, x4, x8, x7
	add	w3, w3, 1
	eor	x1, x2, x2, lsr 18
	lsr	x2, x2, 59
	lsr	x1, x1, 27
	ror	w1, w1, w2
	cmp	w0, w1
	bhi	.L3
	udiv	w3, w1, w5
	adrp	x0, :tlsdesc:.LANCHOR1
	ldr	x2, [x0, #:tlsdesc_lo12:.LANCHOR1]
	add	x0, x0, :tlsdesc_lo12:.LANCHOR1
	.tlsdesccall	.LANCHOR1
	blr	x2
	str	x4, [x9, x0]
	adrp	x0, :tlsdesc:.LANCHOR0
	ldr	x2, [x0, #:tlsdesc_lo12:.LANCHOR0]
	add	x0, x0, :tlsdesc_lo12:.LANCHOR0
	.tlsdesccall	.LANCHOR0
	blr	x2
	str	w6, [x9, x0]
	msub	w3, w3, w5, w1
.L1:
	mov	w0, w3
	ldp	x29, x30, [sp], 16
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.tbss,"awT",@nobits
	.align	2
	.set	.LANCHOR0,. + 0
	.type	draws, %object
	.size	draws, 4
draws:
	.zero	4
	.section	.tdata,"awT",@progbits
	.align	3
	.set	.LANCHOR1,. + 0
	.type	state, %object
	.size	state, 8
state:
	.xword	-8846114313915602277
	.section	.note.GNU-stack,"",@progbits
