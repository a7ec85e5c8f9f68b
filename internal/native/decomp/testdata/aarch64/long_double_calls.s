	.arch armv8-a
	.text
	.global	__addtf3
	.global	__floatsitf
	.global	__divtf3
	.global	__multf3
	.align	2
	.p2align 4,,11
	.type	series, %function
series:
	.cfi_startproc
	stp	x29, x30, [sp, -80]!
	.cfi_def_cfa_offset 80
	.cfi_offset 29, -80
	.cfi_offset 30, -72
	mov	x29, sp
	str	q0, [sp, 64]
	cmp	w0, 0
	ble	.L4
	stp	x19, x20, [sp, 16]
	.cfi_offset 20, -56
	.cfi_offset 19, -64
	add	w20, w0, 1
	adrp	x0, .LC0
	add	x0, x0, :lo12:.LC0
	mov	w19, 1
	stp	xzr, xzr, [sp, 32]
	ldr	q2, [x0]
	.p2align 3,,7
.L3:
	ldr	q0, [sp, 32]
	mov	v1.16b, v2.16b
	str	q2, [sp, 48]
	bl	__addtf3
	str	q0, [sp, 32]
	mov	w0, w19
	bl	__floatsitf
	mov	v1.16b, v0.16b
	ldr	q0, [sp, 64]
	add	w19, w19, 1
	bl	__divtf3
	mov	v1.16b, v0.16b
	ldr	q2, [sp, 48]
	mov	v0.16b, v2.16b
	bl	__multf3
	mov	v2.16b, v0.16b
	cmp	w20, w19
	bne	.L3
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
	ldr	q0, [sp, 32]
	ldp	x29, x30, [sp], 80
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L4:
	.cfi_def_cfa_offset 80
	.cfi_offset 29, -80
	.cfi_offset 30, -72
	stp	xzr, xzr, [sp, 32]
	ldr	q0, [sp, 32]
	ldp	x29, x30, [sp], 80
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	series, .-series
	.global	__subtf3
	.global	__trunctfdf2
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
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -64
	.cfi_offset 20, -56
	mov	w19, w1
	mov	x1, 0
	str	x21, [sp, 32]
	.cfi_offset 21, -48
	bl	strtold
	fmov	x20, d0
	fmov	x21, v0.d[1]
	mov	w0, w19
	bl	series
	str	q0, [sp, 64]
	add	w19, w19, w19, lsr 31
	eor	x0, x21, -9223372036854775808
	stp	x20, x0, [sp, 48]
	asr	w0, w19, 1
	ldr	q0, [sp, 48]
	bl	series
	mov	v1.16b, v0.16b
	ldr	q0, [sp, 64]
	bl	__subtf3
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
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst16,"aM",@progbits,16
	.align	4
.LC0:
	.word	0
	.word	0
	.word	0
	.word	1073676288
	.section	.note.GNU-stack,"",@progbits
