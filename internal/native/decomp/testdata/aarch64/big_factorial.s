	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"%u"
	.align	3
.LC1:
	.string	"%09u"
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -160]!
	.cfi_def_cfa_offset 160
	.cfi_offset 29, -160
	.cfi_offset 30, -152
	mov	w2, 1
	movi	v0.4s, 0
	add	x3, sp, 68
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -144
	.cfi_offset 20, -136
	mov	x19, x1
	stp	x21, x22, [sp, 32]
	str	q0, [x3, 64]
	stp	q0, q0, [x3]
	stp	q0, q0, [x3, 32]
	str	w2, [sp, 64]
	str	q0, [x3, 76]
	cmp	w0, w2
	.cfi_offset 21, -128
	.cfi_offset 22, -120
	bls	.L17
	mov	x8, 23123
	mov	x7, 51712
	movk	x8, 0xa09b, lsl 16
	mov	x9, 51711
	movk	x8, 0xb82f, lsl 32
	mov	w20, w2
	add	x21, sp, 64
	mov	w6, 2
	movk	x8, 0x44, lsl 48
	movk	x7, 0x3b9a, lsl 16
	movk	x9, 0x3b9a, lsl 16
	.p2align 3,,7
.L2:
	mov	x4, x21
	sxtw	x10, w20
	add	x1, x21, w20, sxtw 2
	mov	x5, 0
	.p2align 3,,7
.L4:
	ldr	w3, [x4]
	umaddl	x3, w3, w6, x5
	lsr	x2, x3, 9
	umulh	x2, x2, x8
	lsr	x2, x2, 11
	mov	x5, x2
	msub	x2, x2, x7, x3
	str	w2, [x4], 4
	cmp	x4, x1
	bne	.L4
	cmp	x3, x9
	ccmp	w20, 24, 0, hi
	beq	.L10
	cmp	x3, x9
	bls	.L6
	add	w20, w20, 1
	str	w5, [x21, x10, lsl 2]
.L6:
	add	w6, w6, 1
	cmp	w0, w6
	bcs	.L2
	stp	x23, x24, [sp, 48]
	.cfi_offset 24, -104
	.cfi_offset 23, -112
	sub	w23, w20, #1
	mov	x0, x19
	adrp	x1, .LC0
	add	x1, x1, :lo12:.LC0
	ldr	w2, [x21, w23, sxtw 2]
	bl	sprintf
	mov	w22, w0
	cbz	w23, .L19
	sxtw	x23, w20
	sub	w1, w20, #3
	sub	x23, x23, #4
	sub	w20, w20, #2
	sub	x23, x23, x20
	adrp	x24, .LC1
	sxtw	x20, w1
	add	x24, x24, :lo12:.LC1
	.p2align 3,,7
.L8:
	add	x2, x21, x20, lsl 2
	add	x0, x19, w22, sxtw
	mov	x1, x24
	sub	x20, x20, #1
	ldr	w2, [x2, 4]
	bl	sprintf
	add	w22, w22, w0
	cmp	x23, x20
	bne	.L8
.L19:
	ldp	x23, x24, [sp, 48]
	.cfi_restore 24
	.cfi_restore 23
.L1:
	mov	w0, w22
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 160
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L10:
	.cfi_restore_state
	mov	w22, -1
	mov	w0, w22
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 160
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L17:
	.cfi_restore_state
	mov	w22, w2
	mov	x0, x1
	adrp	x1, .LC0
	add	x1, x1, :lo12:.LC0
	bl	sprintf
	b	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
