	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.type	nested, %function
nested:
	.cfi_startproc
	stp	x29, x30, [sp, -32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 29, -32
	.cfi_offset 30, -24
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -16
	.cfi_offset 20, -8
	mov	x20, x0
	mov	w19, 0
	ldr	x0, [x0]
	ldrsb	w1, [x0]
	cmp	w1, 40
	bne	.L1
	.p2align 3,,7
.L4:
	add	x0, x0, 1
	str	x0, [x20]
	mov	x0, x20
	bl	nested
	add	w1, w0, 1
	ldr	x2, [x20]
	add	x0, x2, 1
	str	x0, [x20]
	ldrsb	w3, [x2]
	cmp	w3, 41
	bne	.L10
	ldrsb	w2, [x2, 1]
	cmp	w19, w1
	csel	w19, w19, w1, ge
	cmp	w2, 40
	beq	.L4
.L1:
	mov	w0, w19
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 32
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L10:
	.cfi_restore_state
	add	x0, x20, 8
	mov	w1, 1
	bl	longjmp
	.cfi_endproc
	.size	nested, .-nested
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -352]!
	.cfi_def_cfa_offset 352
	.cfi_offset 29, -352
	.cfi_offset 30, -344
	mov	x2, 320
	mov	w1, 0
	mov	x29, sp
	str	x19, [sp, 16]
	.cfi_offset 19, -336
	mov	x19, x0
	add	x0, sp, 32
	bl	memset
	add	x0, sp, 40
	str	x19, [sp, 32]
	bl	_setjmp
	cbnz	w0, .L14
	add	x0, sp, 32
	bl	nested
	ldr	x2, [sp, 32]
	mov	w1, -2
	ldrsb	w2, [x2]
	cmp	w2, 0
	csel	w0, w0, w1, eq
.L11:
	ldr	x19, [sp, 16]
	ldp	x29, x30, [sp], 352
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L14:
	.cfi_restore_state
	mov	w0, -1
	b	.L11
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
