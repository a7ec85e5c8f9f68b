	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -112]!
	.cfi_def_cfa_offset 112
	.cfi_offset 29, -112
	.cfi_offset 30, -104
	mov	x29, sp
	str	w3, [sp, 100]
	cmp	w3, 0
	ble	.L1
	stp	x21, x22, [sp, 32]
	.cfi_offset 22, -72
	.cfi_offset 21, -80
	sub	w21, w5, #1
	add	x21, x21, 1
	mov	x22, x1
	stp	x19, x20, [sp, 16]
	.cfi_offset 20, -88
	.cfi_offset 19, -96
	lsl	x21, x21, 2
	mov	w20, w5
	sbfiz	x19, x5, 2, 32
	stp	x25, x26, [sp, 64]
	.cfi_offset 26, -40
	.cfi_offset 25, -48
	mov	x26, x2
	mov	w25, 0
	stp	x27, x28, [sp, 80]
	.cfi_offset 28, -24
	.cfi_offset 27, -32
	mov	w28, w4
	mov	w27, 0
	stp	x23, x24, [sp, 48]
	.cfi_offset 24, -56
	.cfi_offset 23, -64
	mov	x23, x0
	mov	w24, 0
	sxtw	x0, w4
	str	x0, [sp, 104]
	.p2align 3,,7
.L3:
	cmp	w20, 0
	ble	.L9
	mov	x2, x21
	add	x0, x23, w25, sxtw 2
	mov	w1, 0
	bl	memset
.L9:
	cmp	w28, 0
	ble	.L4
	ldr	x0, [sp, 104]
	add	x2, x22, w24, sxtw 2
	add	x1, x23, w25, sxtw 2
	mov	w4, 0
	add	x5, x0, w24, sxtw
	add	x5, x22, x5, lsl 2
	b	.L7
	.p2align 2,,3
.L5:
	add	x2, x2, 4
	add	w4, w4, w20
	cmp	x5, x2
	beq	.L4
.L7:
	ldr	s2, [x2]
	fcmp	s2, #0.0
	beq	.L5
	cmp	w20, 0
	ble	.L5
	add	x3, x26, w4, sxtw 2
	mov	x0, 0
	.p2align 3,,7
.L6:
	ldr	s1, [x3, x0]
	ldr	s0, [x1, x0]
	fmul	s1, s2, s1
	fadd	s0, s0, s1
	str	s0, [x1, x0]
	add	x0, x0, 4
	cmp	x0, x19
	bne	.L6
	add	x2, x2, 4
	add	w4, w4, w20
	cmp	x5, x2
	bne	.L7
.L4:
	ldr	w0, [sp, 100]
	add	w27, w27, 1
	add	w24, w24, w28
	add	w25, w25, w20
	cmp	w0, w27
	bne	.L3
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
	ldp	x23, x24, [sp, 48]
	.cfi_restore 24
	.cfi_restore 23
	ldp	x25, x26, [sp, 64]
	.cfi_restore 26
	.cfi_restore 25
	ldp	x27, x28, [sp, 80]
	.cfi_restore 28
	.cfi_restore 27
.L1:
	ldp	x29, x30, [sp], 112
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
