	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 29, -32
	.cfi_offset 30, -24
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -16
	.cfi_offset 20, -8
	mov	x19, x0
	cbz	x0, .L8
	ldr	w2, [x0]
	cmp	w2, w1
	bgt	.L16
	ldr	x20, [x19, 16]
	blt	.L17
	ldr	x0, [x19, 8]
	cbz	x0, .L6
	cbz	x20, .L9
	mov	x1, x20
	.p2align 3,,7
.L7:
	mov	x0, x1
	ldr	x1, [x1, 8]
	cbnz	x1, .L7
	ldr	w1, [x0]
	mov	x0, x20
	str	w1, [x19]
	bl	subject.localalias
	str	x0, [x19, 16]
.L5:
	mov	x20, x19
.L1:
	mov	x0, x20
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 32
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L17:
	.cfi_restore_state
	mov	x0, x20
	bl	subject.localalias
	str	x0, [x19, 16]
	b	.L5
	.p2align 2,,3
.L16:
	ldr	x0, [x19, 8]
	bl	subject.localalias
	str	x0, [x19, 8]
	b	.L5
	.p2align 2,,3
.L9:
	mov	x20, x0
.L6:
	mov	x0, x19
	bl	free
	mov	x0, x20
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 32
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L8:
	.cfi_restore_state
	mov	x20, 0
	b	.L1
	.cfi_endproc
	.size	subject, .-subject
	.set	subject.localalias,subject
	.section	.note.GNU-stack,"",@progbits
