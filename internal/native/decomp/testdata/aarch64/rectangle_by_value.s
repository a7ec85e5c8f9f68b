	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.type	area, %function
area:
	.cfi_startproc
	ldr	x3, [x0]
	mov	x1, x0
	ldr	x2, [x0, 16]
	mov	x0, 0
	cmp	x2, x3
	ble	.L1
	ldr	x4, [x1, 8]
	mov	x0, 0
	ldr	x1, [x1, 24]
	cmp	x1, x4
	ble	.L1
	sub	x2, x2, x3
	sub	x1, x1, x4
	mul	x0, x2, x1
.L1:
	ret
	.cfi_endproc
	.size	area, .-area
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 29, -16
	.cfi_offset 30, -8
	mov	x5, x0
	mov	x29, sp
	ldp	x10, x9, [x1]
	ldp	x8, x7, [x1, 16]
	bl	area
	ldr	x1, [x5]
	mov	x6, x0
	cmp	x1, x10
	bge	.L7
	str	x10, [x5]
.L7:
	ldr	x0, [x5, 8]
	cmp	x0, x9
	bge	.L8
	str	x9, [x5, 8]
.L8:
	ldr	x0, [x5, 16]
	cmp	x0, x8
	ble	.L9
	str	x8, [x5, 16]
.L9:
	ldr	x0, [x5, 24]
	cmp	x0, x7
	ble	.L10
	str	x7, [x5, 24]
.L10:
	mov	x0, x5
	bl	area
	ldp	x29, x30, [sp], 16
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	sub	x0, x6, x0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
