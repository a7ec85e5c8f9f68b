	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	cbz	x0, .L10
	stp	x29, x30, [sp, -96]!
	.cfi_def_cfa_offset 96
	.cfi_offset 29, -96
	.cfi_offset 30, -88
	mov	x29, sp
	ldr	x1, [x0]
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -80
	.cfi_offset 20, -72
	mov	x19, x0
	cbz	x1, .L1
	mov	x0, x1
	mov	x20, x19
	stp	x21, x22, [sp, 32]
	.cfi_offset 22, -56
	.cfi_offset 21, -64
	b	.L3
	.p2align 2,,3
.L5:
	ldr	x1, [x1]
	mov	x20, x0
	ldr	x0, [x0]
	cbz	x1, .L4
.L3:
	ldr	x1, [x1]
	cbnz	x1, .L5
.L4:
	bl	subject.localalias
	str	xzr, [x20]
	mov	x20, x0
	mov	x0, x19
	str	x20, [sp, 72]
	bl	subject.localalias
	str	x0, [sp, 80]
	cmp	x0, 0
	mov	x19, x0
	ccmp	x20, 0, 4, ne
	beq	.L13
	add	x21, sp, 88
	add	x22, sp, 72
	str	x23, [sp, 48]
	.cfi_offset 23, -48
	add	x23, sp, 80
	.p2align 3,,7
.L8:
	ldr	x1, [x20, 8]
	ldr	x0, [x19, 8]
	bl	strcmp
	cmp	w0, 0
	csel	x19, x19, x20, le
	csel	x1, x23, x22, le
	str	x19, [x21]
	mov	x21, x19
	ldr	x0, [x19]
	str	x0, [x1]
	ldp	x20, x19, [sp, 72]
	cmp	x19, 0
	ccmp	x20, 0, 4, ne
	bne	.L8
	ldr	x23, [sp, 48]
	.cfi_restore 23
.L6:
	cmp	x19, 0
	csel	x19, x19, x20, ne
	str	x19, [x21]
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
	ldr	x0, [sp, 88]
.L1:
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 96
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L10:
	mov	x0, 0
	ret
	.p2align 2,,3
.L13:
	.cfi_def_cfa_offset 96
	.cfi_offset 19, -80
	.cfi_offset 20, -72
	.cfi_offset 21, -64
	.cfi_offset 22, -56
	.cfi_offset 29, -96
	.cfi_offset 30, -88
	add	x21, sp, 88
	b	.L6
	.cfi_endproc
	.size	subject, .-subject
	.set	subject.localalias,subject
	.section	.note.GNU-stack,"",@progbits
