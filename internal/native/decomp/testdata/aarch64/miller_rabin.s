	.arch armv8-a
	.text
	.global	__umodti3
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	cmp	x0, 1
	bls	.L12
	stp	x29, x30, [sp, -96]!
	.cfi_def_cfa_offset 96
	.cfi_offset 29, -96
	.cfi_offset 30, -88
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	stp	x21, x22, [sp, 32]
	.cfi_offset 19, -80
	.cfi_offset 20, -72
	.cfi_offset 21, -64
	.cfi_offset 22, -56
	mov	x21, x0
	mov	w22, 0
	stp	x23, x24, [sp, 48]
	.cfi_offset 23, -48
	.cfi_offset 24, -40
	sub	x24, x0, #1
	mov	x23, x24
	stp	x25, x26, [sp, 64]
	str	x27, [sp, 80]
	.cfi_offset 25, -32
	.cfi_offset 26, -24
	.cfi_offset 27, -16
	tbz	x0, 0, .L3
	.p2align 3,,7
.L4:
	lsr	x23, x23, 1
	add	w22, w22, 1
	tbz	x23, 0, .L4
.L3:
	adrp	x26, .LANCHOR0
	add	x26, x26, :lo12:.LANCHOR0
	mov	x25, 0
.L11:
	ldrb	w19, [x25, x26]
	udiv	x0, x21, x19
	msub	x0, x0, x19, x21
	cbz	x0, .L34
	mov	x27, x23
	mov	x20, 1
	.p2align 3,,7
.L7:
	mul	x0, x20, x19
	mov	x2, x21
	umulh	x1, x20, x19
	mov	x3, 0
	tbz	x27, 0, .L6
	bl	__umodti3
	mov	x20, x0
.L6:
	mul	x0, x19, x19
	mov	x2, x21
	umulh	x1, x19, x19
	mov	x3, 0
	lsr	x27, x27, 1
	bl	__umodti3
	mov	x19, x0
	cbnz	x27, .L7
	cmp	x20, 1
	beq	.L8
	cmp	w22, 1
	ccmp	x20, x24, 4, gt
	beq	.L9
	mov	w19, 1
	.p2align 3,,7
.L10:
	mul	x0, x20, x20
	add	w19, w19, 1
	umulh	x1, x20, x20
	mov	x2, x21
	mov	x3, 0
	bl	__umodti3
	mov	x20, x0
	cmp	w19, w22
	ccmp	x24, x0, 4, lt
	bne	.L10
.L9:
	cmp	x24, x20
	bne	.L14
.L8:
	add	x25, x25, 1
	cmp	x25, 6
	bne	.L11
	mov	w0, 1
.L2:
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldp	x25, x26, [sp, 64]
	ldr	x27, [sp, 80]
	ldp	x29, x30, [sp], 96
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 27
	.cfi_restore 25
	.cfi_restore 26
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L12:
	mov	w0, 0
	ret
.L34:
	.cfi_def_cfa_offset 96
	.cfi_offset 19, -80
	.cfi_offset 20, -72
	.cfi_offset 21, -64
	.cfi_offset 22, -56
	.cfi_offset 23, -48
	.cfi_offset 24, -40
	.cfi_offset 25, -32
	.cfi_offset 26, -24
	.cfi_offset 27, -16
	.cfi_offset 29, -96
	.cfi_offset 30, -88
	cmp	x19, x21
	ldp	x19, x20, [sp, 16]
	cset	w0, eq
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldp	x25, x26, [sp, 64]
	ldr	x27, [sp, 80]
	ldp	x29, x30, [sp], 96
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 27
	.cfi_restore 25
	.cfi_restore 26
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L14:
	.cfi_restore_state
	mov	w0, 0
	b	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata
	.align	3
	.set	.LANCHOR0,. + 0
	.type	bases.0, %object
	.size	bases.0, 6
bases.0:
	.ascii	"\002\003\005\007\013\r"
	.section	.note.GNU-stack,"",@progbits
