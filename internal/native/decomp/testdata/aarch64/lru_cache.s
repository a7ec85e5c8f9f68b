	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -48]!
	.cfi_def_cfa_offset 48
	.cfi_offset 29, -48
	.cfi_offset 30, -40
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -32
	.cfi_offset 20, -24
	mov	x20, x0
	mov	x4, x20
	mov	w0, w1
	ldr	x19, [x20, 8]
	cmp	x20, x19
	bne	.L2
	b	.L16
	.p2align 2,,3
.L4:
	ldr	x19, [x19, 8]
	cmp	x20, x19
	beq	.L16
.L2:
	ldr	w3, [x19, 16]
	cmp	w3, w0
	bne	.L4
	cmp	x20, x19
	beq	.L16
	ldr	x1, [x20, 128]
	ldr	w0, [x19, 20]
	add	x1, x1, 1
	str	x1, [x20, 128]
.L5:
	ldr	x1, [x19, 8]
	cbz	x1, .L8
	ldr	x2, [x19]
	str	x1, [x2, 8]
	str	x2, [x1]
.L8:
	ldr	x1, [x20, 8]
	stp	x4, x1, [x19]
	str	x19, [x1]
	str	x19, [x20, 8]
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 48
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L16:
	.cfi_restore_state
	ldr	x3, [x20, 136]
	ldr	w1, [x20, 120]
	str	x21, [sp, 32]
	.cfi_offset 21, -16
	add	x3, x3, 1
	str	x3, [x20, 136]
	cmp	w1, 3
	ble	.L18
	ldr	x21, [x20]
.L7:
	str	w0, [x21, 16]
	blr	x2
	str	w0, [x21, 20]
	mov	x4, x19
	mov	x19, x21
	ldr	x21, [sp, 32]
	.cfi_remember_state
	.cfi_restore 21
	b	.L5
	.p2align 2,,3
.L18:
	.cfi_restore_state
	sxtw	x21, w1
	add	w1, w1, 1
	add	x21, x21, 1
	str	w1, [x20, 120]
	add	x21, x21, x21, lsl 1
	add	x21, x20, x21, lsl 3
	b	.L7
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
