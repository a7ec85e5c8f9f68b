	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	cmp	w2, 0
	ble	.L22
	stp	x29, x30, [sp, -304]!
	.cfi_def_cfa_offset 304
	.cfi_offset 29, -304
	.cfi_offset 30, -296
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -288
	.cfi_offset 20, -280
	add	x19, sp, 48
	mov	w20, 0
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -272
	.cfi_offset 22, -264
	mov	x21, x0
	mov	w22, w1
	mov	x0, x19
	.p2align 3,,7
.L3:
	str	w20, [x0], 4
	add	w20, w20, 1
	cmp	w2, w20
	bne	.L3
	add	x9, sp, 176
	ubfiz	x2, x20, 2, 32
	mov	x0, x9
	mov	w1, 0
	bl	memset
	mov	x9, x0
	cmp	w22, 0
	ccmp	w20, 1, 4, gt
	ble	.L14
	mov	x6, x21
	mov	w7, 0
	mov	w8, 1
	mov	w0, 0
	.p2align 3,,7
.L12:
	ldrb	w2, [x6]
	mov	x3, x2
	add	x4, x19, w2, uxtb 2
	ldr	w2, [x19, x2, lsl 2]
	cmp	w3, w2
	beq	.L5
	.p2align 3,,7
.L6:
	ldr	w3, [x19, w2, sxtw 2]
	str	w3, [x4]
	add	x4, x19, w3, sxtw 2
	ldr	w2, [x19, w3, sxtw 2]
	cmp	w2, w3
	bne	.L6
.L5:
	ldrb	w4, [x6, 1]
	mov	x2, x4
	add	x5, x19, w4, uxtb 2
	ldr	w4, [x19, x4, lsl 2]
	cmp	w2, w4
	beq	.L7
	.p2align 3,,7
.L8:
	ldr	w2, [x19, w4, sxtw 2]
	str	w2, [x5]
	add	x5, x19, w2, sxtw 2
	ldr	w4, [x19, w2, sxtw 2]
	cmp	w4, w2
	bne	.L8
.L7:
	cmp	w2, w3
	beq	.L9
	sxtw	x5, w3
	sxtw	x10, w2
	ldr	w4, [x9, x5, lsl 2]
	ldr	w1, [x9, x10, lsl 2]
	cmp	w4, w1
	blt	.L10
	str	w3, [x19, x10, lsl 2]
	bne	.L11
	add	w4, w4, 1
	str	w4, [x9, x5, lsl 2]
.L11:
	ldrsh	w1, [x6, 2]
	add	w8, w8, 1
	add	w0, w0, w1
.L9:
	add	w7, w7, 1
	add	x6, x6, 4
	cmp	w22, w7
	ccmp	w8, w20, 0, gt
	blt	.L12
.L4:
	cmp	w8, w20
	bne	.L26
.L1:
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 304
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
.L10:
	.cfi_restore_state
	str	w2, [x19, x5, lsl 2]
	b	.L11
.L26:
	mov	w0, -1
	b	.L1
.L14:
	mov	w8, 1
	mov	w0, 0
	b	.L4
.L22:
	.cfi_def_cfa_offset 0
	.cfi_restore 19
	.cfi_restore 20
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 29
	.cfi_restore 30
	mov	w0, -1
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
