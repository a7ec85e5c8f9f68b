	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -80]!
	.cfi_def_cfa_offset 80
	.cfi_offset 29, -80
	.cfi_offset 30, -72
	mov	x29, sp
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -48
	.cfi_offset 22, -40
	add	x22, x0, x1
	cmp	x0, x22
	bcs	.L7
	mov	x6, x2
	stp	x19, x20, [sp, 16]
	.cfi_offset 20, -56
	.cfi_offset 19, -64
	mov	x20, x0
	stp	x23, x24, [sp, 48]
	.cfi_offset 24, -24
	.cfi_offset 23, -32
	mov	x23, x2
	mov	x24, x3
	str	x25, [sp, 64]
	.cfi_offset 25, -16
	.p2align 3,,7
.L6:
	ldrb	w19, [x20], 1
	sub	x0, x22, x20
	ubfx	x21, x19, 4, 4
	lsr	w25, w19, 4
	cmp	x0, x21
	bcc	.L9
	sub	x0, x6, x23
	sub	x0, x24, x0
	cmp	x0, x21
	bcc	.L9
	mov	x0, x6
	mov	x2, x21
	mov	x1, x20
	bl	memcpy
	mov	x6, x0
	add	x0, x20, x21
	add	x6, x6, x21
	cmp	x22, x0
	beq	.L17
	sub	x1, x22, x0
	cmp	x1, 1
	ble	.L10
	ldrh	w8, [x20, w25, uxtw]
	and	x5, x19, 15
	add	x5, x5, 4
	add	x20, x0, 2
	cbz	w8, .L13
	sub	x0, x6, x23
	cmp	x0, x8
	bcc	.L13
	sub	x0, x24, x0
	cmp	x0, x5
	bcc	.L13
	sub	x8, x6, x8
	mov	x4, 0
	.p2align 3,,7
.L5:
	ldrb	w7, [x8, x4]
	strb	w7, [x6, x4]
	add	x4, x4, 1
	cmp	x5, x4
	bne	.L5
	add	x6, x6, x5
	cmp	x22, x20
	bhi	.L6
.L17:
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
	sub	w0, w6, w23
	ldp	x23, x24, [sp, 48]
	.cfi_restore 24
	.cfi_restore 23
	ldr	x25, [sp, 64]
	.cfi_restore 25
.L1:
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 80
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_def_cfa_offset 0
	ret
.L13:
	.cfi_def_cfa_offset 80
	.cfi_offset 19, -64
	.cfi_offset 20, -56
	.cfi_offset 21, -48
	.cfi_offset 22, -40
	.cfi_offset 23, -32
	.cfi_offset 24, -24
	.cfi_offset 25, -16
	.cfi_offset 29, -80
	.cfi_offset 30, -72
	ldp	x19, x20, [sp, 16]
	.cfi_remember_state
	.cfi_restore 20
	.cfi_restore 19
	mov	w0, -3
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	.cfi_restore 24
	.cfi_restore 23
	ldr	x25, [sp, 64]
	.cfi_restore 25
	ldp	x29, x30, [sp], 80
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_def_cfa_offset 0
	ret
.L9:
	.cfi_restore_state
	ldp	x19, x20, [sp, 16]
	.cfi_remember_state
	.cfi_restore 20
	.cfi_restore 19
	mov	w0, -1
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	.cfi_restore 24
	.cfi_restore 23
	ldr	x25, [sp, 64]
	.cfi_restore 25
	ldp	x29, x30, [sp], 80
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_def_cfa_offset 0
	ret
.L10:
	.cfi_restore_state
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
	mov	w0, -2
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	.cfi_restore 24
	.cfi_restore 23
	ldr	x25, [sp, 64]
	.cfi_restore 25
	ldp	x29, x30, [sp], 80
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_def_cfa_offset 0
	ret
.L7:
	.cfi_def_cfa_offset 80
	.cfi_offset 21, -48
	.cfi_offset 22, -40
	.cfi_offset 29, -80
	.cfi_offset 30, -72
	mov	w0, 0
	b	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
