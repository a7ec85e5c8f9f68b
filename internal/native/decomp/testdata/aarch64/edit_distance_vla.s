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
	.cfi_def_cfa_register 29
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -16
	.cfi_offset 20, -8
	mov	x19, x1
	mov	x20, x0
	mov	x0, x1
	bl	strlen
	lsl	x2, x0, 2
	mov	x1, 0
	add	x2, x2, 19
	and	x2, x2, -16
	sub	sp, sp, x2
	mov	x7, sp
	.p2align 3,,7
.L2:
	mov	x8, x1
	str	w1, [x7, x1, lsl 2]
	add	x1, x1, 1
	cmp	x0, x8
	bne	.L2
	ldrsb	w9, [x20]
	cbz	w9, .L7
	ldr	w11, [x7]
	sub	x10, x19, #1
	.p2align 3,,7
.L6:
	mov	w5, w11
	add	w11, w11, 1
	str	w11, [x7]
	cbz	x8, .L4
	mov	w2, w11
	mov	x1, 1
	.p2align 3,,7
.L5:
	ldrsb	w3, [x10, x1]
	add	w2, w2, 1
	cmp	w3, w9
	cinc	w6, w5, ne
	ldr	w5, [x7, x1, lsl 2]
	add	w3, w5, 1
	cmp	w3, w6
	csel	w3, w3, w6, le
	cmp	w3, w2
	csel	w2, w3, w2, le
	str	w2, [x7, x1, lsl 2]
	cmp	x8, x1
	add	x1, x1, 1
	bne	.L5
.L4:
	ldrsb	w9, [x20, 1]!
	cbnz	w9, .L6
.L7:
	ldr	w0, [x7, x8, lsl 2]
	mov	sp, x29
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 32
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa 31, 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
