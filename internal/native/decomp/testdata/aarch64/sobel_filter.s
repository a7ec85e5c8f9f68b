	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	cmp	w3, 2
	ble	.L12
	stp	x29, x30, [sp, -64]!
	.cfi_def_cfa_offset 64
	.cfi_offset 29, -64
	.cfi_offset 30, -56
	sxtw	x17, w2
	sub	x8, x17, #2
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	sub	w19, w3, #1
	lsl	x3, x17, 1
	sub	x10, x3, #2
	sub	x3, x3, #1
	sub	x9, x1, #2
	sub	x11, x1, #1
	add	x8, x1, x8
	add	x10, x1, x10
	add	x7, x1, x3
	mov	w30, w2
	uxtw	x16, w2
	mov	w18, 1
	mov	w15, 255
	stp	x21, x22, [sp, 32]
	stp	x23, x24, [sp, 48]
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	.cfi_offset 23, -16
	.cfi_offset 24, -8
	.p2align 3,,7
.L4:
	sxtw	x6, w30
	sub	x6, x6, #1
	add	x14, x9, 2
	add	x13, x8, 2
	add	x6, x0, x6
	add	x12, x7, 1
	mov	x3, 2
	cmp	w2, 2
	ble	.L7
	.p2align 3,,7
.L6:
	ldrb	w21, [x14, x3]
	ldrb	w20, [x13, x3]
	ldrb	w22, [x10, x3]
	ldrb	w5, [x7, x3]
	ldrb	w24, [x12, x3]
	add	w20, w21, w20, lsl 1
	ldrb	w23, [x9, x3]
	ldrb	w1, [x8, x3]
	add	w20, w20, w24
	ldrb	w4, [x11, x3]
	add	w5, w22, w5, lsl 1
	add	w5, w5, w24
	sub	w20, w20, w23
	sub	w5, w5, w23
	sub	w1, w20, w1, lsl 1
	subs	w1, w1, w22
	sub	w4, w5, w4, lsl 1
	csneg	w1, w1, w1, pl
	subs	w4, w4, w21
	csneg	w4, w4, w4, pl
	add	w1, w1, w4
	cmp	w1, 255
	csel	w1, w1, w15, le
	strb	w1, [x6, x3]
	add	x3, x3, 1
	cmp	x16, x3
	bne	.L6
.L7:
	add	w18, w18, 1
	add	x9, x9, x17
	add	x8, x8, x17
	add	x10, x10, x17
	add	x7, x7, x17
	add	x11, x11, x17
	add	w30, w30, w2
	cmp	w18, w19
	bne	.L4
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldp	x29, x30, [sp], 64
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L12:
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
