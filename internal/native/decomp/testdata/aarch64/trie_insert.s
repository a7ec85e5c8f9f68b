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
	mov	x19, x0
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -16
	.cfi_offset 22, -8
	ldrsb	w2, [x1]
	cbz	w2, .L6
	mov	x20, x1
	mov	w22, 0
	b	.L5
	.p2align 2,,3
.L8:
	mov	x19, x0
.L4:
	ldrh	w0, [x19, 208]
	add	w0, w0, 1
	strh	w0, [x19, 208]
	ldrsb	w2, [x20, 1]!
	cbz	w2, .L2
.L5:
	orr	w2, w2, 32
	sub	w21, w2, #97
	cmp	w21, 25
	bhi	.L7
	ldr	x0, [x19, x21, lsl 3]
	cbnz	x0, .L8
	mov	x1, 216
	mov	x0, 1
	bl	calloc
	str	x0, [x19, x21, lsl 3]
	add	w22, w22, 1
	mov	x19, x0
	cbnz	x0, .L4
	mov	w22, -2
	b	.L1
	.p2align 2,,3
.L6:
	mov	w22, 0
	.p2align 3,,7
.L2:
	mov	w0, 1
	strb	w0, [x19, 210]
.L1:
	ldp	x19, x20, [sp, 16]
	mov	w0, w22
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 48
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L7:
	.cfi_restore_state
	mov	w22, -1
	mov	w0, w22
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 48
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
