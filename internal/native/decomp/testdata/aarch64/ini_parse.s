	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.type	trim, %function
trim:
	.cfi_startproc
	stp	x29, x30, [sp, -48]!
	.cfi_def_cfa_offset 48
	.cfi_offset 29, -48
	.cfi_offset 30, -40
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -32
	.cfi_offset 20, -24
	mov	x19, x0
	str	x21, [sp, 32]
	.cfi_offset 21, -16
	bl	__ctype_b_loc
	mov	x21, x0
	ldrb	w0, [x19]
	ldr	x20, [x21]
	ldrh	w0, [x20, x0, lsl 1]
	tbz	x0, 13, .L2
	.p2align 3,,7
.L3:
	ldrb	w1, [x19, 1]!
	ldrh	w1, [x20, x1, lsl 1]
	tbnz	x1, 13, .L3
.L2:
	mov	x0, x19
	bl	strlen
	add	x1, x19, x0
	cmp	x1, x19
	bhi	.L4
	b	.L8
	.p2align 2,,3
.L6:
	strb	wzr, [x1, -1]!
	cmp	x1, x19
	beq	.L8
	ldr	x20, [x21]
.L4:
	ldrb	w2, [x1, -1]
	ldrh	w2, [x20, x2, lsl 1]
	tbnz	x2, 13, .L6
.L8:
	ldr	x21, [sp, 32]
	mov	x0, x19
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 48
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	trim, .-trim
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	""
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -96]!
	.cfi_def_cfa_offset 96
	.cfi_offset 29, -96
	.cfi_offset 30, -88
	mov	x29, sp
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -64
	.cfi_offset 22, -56
	adrp	x22, .LC0
	mov	w21, 0
	stp	x23, x24, [sp, 48]
	.cfi_offset 23, -48
	.cfi_offset 24, -40
	mov	x23, -2
	movk	x23, 0xfff7, lsl 32
	stp	x25, x26, [sp, 64]
	mov	x24, x2
	.cfi_offset 25, -32
	.cfi_offset 26, -24
	mov	x26, x0
	mov	x25, x1
	add	x22, x22, :lo12:.LC0
	movk	x23, 0xf7ff, lsl 48
	cbz	x0, .L25
	stp	x19, x20, [sp, 16]
	.cfi_offset 20, -72
	.cfi_offset 19, -80
	str	x27, [sp, 80]
	.cfi_offset 27, -16
	.p2align 3,,7
.L16:
	mov	x0, x26
	mov	w1, 10
	bl	strchr
	add	w21, w21, 1
	mov	x19, x0
	mov	x0, x26
	cbz	x19, .L18
.L47:
	strb	wzr, [x19], 1
	bl	trim
	mov	x20, x0
	ldrsb	w0, [x0]
	and	w1, w0, 255
	cmp	w1, 59
	bhi	.L19
	asr	x0, x23, x0
	tbnz	x0, 0, .L22
	mov	x26, x19
	mov	w1, 10
	mov	x0, x26
	bl	strchr
	add	w21, w21, 1
	mov	x19, x0
	mov	x0, x26
	cbnz	x19, .L47
.L18:
	bl	trim
	mov	x20, x0
	ldrsb	w0, [x0]
	and	w1, w0, 255
	cmp	w1, 59
	bhi	.L28
	asr	x0, x23, x0
	tbz	x0, 0, .L46
.L22:
	mov	x0, x20
	mov	w1, 61
	bl	strchr
	mov	x27, x0
	cbz	x0, .L45
	strb	wzr, [x27], 1
	mov	x0, x20
	mov	x26, x19
	bl	trim
	mov	x20, x0
	mov	x0, x27
	bl	trim
	mov	x2, x20
	mov	x3, x0
	mov	x1, x22
	mov	x0, x24
	blr	x25
	cbnz	x19, .L16
	.p2align 3,,7
.L46:
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
	ldr	x27, [sp, 80]
	.cfi_restore 27
.L25:
	mov	w21, 0
	ldp	x23, x24, [sp, 48]
	mov	w0, w21
	ldp	x21, x22, [sp, 32]
	ldp	x25, x26, [sp, 64]
	ldp	x29, x30, [sp], 96
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 25
	.cfi_restore 26
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L28:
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
	mov	x19, 0
.L19:
	cmp	w0, 91
	bne	.L22
	mov	x0, x20
	mov	w1, 93
	bl	strchr
	cbz	x0, .L45
	strb	wzr, [x0]
	add	x22, x20, 1
	mov	x26, x19
	cbnz	x19, .L16
	b	.L46
	.p2align 2,,3
.L45:
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
	mov	w0, w21
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldp	x25, x26, [sp, 64]
	ldr	x27, [sp, 80]
	.cfi_restore 27
	ldp	x29, x30, [sp], 96
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 25
	.cfi_restore 26
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
