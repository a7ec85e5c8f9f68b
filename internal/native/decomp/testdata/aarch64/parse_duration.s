	.arch armv8-a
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
	str	x25, [sp, 64]
	.cfi_offset 25, -32
	mov	x25, x0
	stp	x19, x20, [sp, 16]
	stp	x21, x22, [sp, 32]
	stp	x23, x24, [sp, 48]
	.cfi_offset 19, -80
	.cfi_offset 20, -72
	.cfi_offset 21, -64
	.cfi_offset 22, -56
	.cfi_offset 23, -48
	.cfi_offset 24, -40
	mov	x23, x1
	bl	__errno_location
	str	wzr, [x0]
	mov	x20, x0
	ldrsb	w0, [x25]
	cbz	w0, .L10
	add	x22, sp, 88
	mov	x21, 0
.L9:
	mov	x1, x22
	mov	x0, x25
	mov	w2, 10
	bl	strtol
	ldr	x24, [sp, 88]
	mov	x19, x0
	cmp	x24, x25
	beq	.L12
	ldr	w0, [x20]
	cbnz	w0, .L12
	bl	__ctype_tolower_loc
	ldr	x0, [x0]
	ldrb	w1, [x24]
	ldr	w2, [x0, x1, lsl 2]
	cmp	w2, 109
	beq	.L4
	bgt	.L5
	cmp	w2, 100
	beq	.L6
	cmp	w2, 104
	bne	.L12
.L7:
	lsl	x0, x19, 4
	sub	x19, x0, x19
	lsl	x19, x19, 2
.L4:
	lsl	x0, x19, 4
	sub	x19, x0, x19
	lsl	x19, x19, 2
.L8:
	ldrsb	w0, [x24, 1]
	add	x21, x21, x19
	add	x25, x24, 1
	cbnz	w0, .L9
.L2:
	str	x21, [x23]
	mov	w0, 1
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldr	x25, [sp, 64]
	ldp	x29, x30, [sp], 96
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 25
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L5:
	.cfi_restore_state
	cmp	w2, 115
	beq	.L8
.L12:
	ldp	x19, x20, [sp, 16]
	mov	w0, 0
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldr	x25, [sp, 64]
	ldp	x29, x30, [sp], 96
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 25
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L6:
	.cfi_restore_state
	add	x19, x19, x19, lsl 1
	lsl	x19, x19, 3
	b	.L7
.L10:
	mov	x21, 0
	b	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
