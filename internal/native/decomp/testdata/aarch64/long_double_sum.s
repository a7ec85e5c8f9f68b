	.arch armv8-a
	.text
	.global	__floatunditf
	.global	__extenddftf2
	.global	__multf3
	.global	__addtf3
	.global	__divtf3
	.global	__trunctfdf2
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	cbz	x1, .L4
	stp	x29, x30, [sp, -80]!
	.cfi_def_cfa_offset 80
	.cfi_offset 29, -80
	.cfi_offset 30, -72
	mov	x29, sp
	str	x21, [sp, 32]
	.cfi_offset 21, -48
	mov	x21, x1
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -64
	.cfi_offset 20, -56
	mov	x19, x0
	add	x20, x19, x21, lsl 3
	mov	x0, x2
	bl	__floatunditf
	stp	xzr, xzr, [sp, 48]
	str	q0, [sp, 64]
	.p2align 3,,7
.L3:
	ldr	d0, [x19], 8
	bl	__extenddftf2
	ldr	q1, [sp, 64]
	bl	__multf3
	mov	v1.16b, v0.16b
	ldr	q0, [sp, 48]
	bl	__addtf3
	str	q0, [sp, 48]
	cmp	x20, x19
	bne	.L3
	mov	x0, x21
	bl	__floatunditf
	mov	v1.16b, v0.16b
	ldr	q0, [sp, 48]
	bl	__divtf3
	bl	__trunctfdf2
	ldp	x19, x20, [sp, 16]
	ldr	x21, [sp, 32]
	ldp	x29, x30, [sp], 80
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L4:
	mov	x0, 9221120237041090560
	fmov	d0, x0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
