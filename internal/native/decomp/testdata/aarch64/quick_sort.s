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
	mov	x20, x0
	str	x21, [sp, 32]
	.cfi_offset 21, -16
	mov	w21, w1
	cmp	w1, 6
	ble	.L2
.L8:
	asr	w3, w21, 1
	sub	w4, w21, #1
	mov	x19, x0
	mov	x1, 0
	sxtw	x2, w4
	ldr	w6, [x0, w3, sxtw 2]
	.p2align 3,,7
.L3:
	ldr	w7, [x19]
	mov	x20, x19
	ldr	w3, [x0, x2, lsl 2]
	add	x5, x0, x2, lsl 2
	cmp	w7, w6
	blt	.L4
	cmp	w6, w3
	bge	.L5
	sub	x2, x2, #1
	add	x2, x0, x2, lsl 2
	.p2align 3,,7
.L6:
	mov	x5, x2
	ldr	w3, [x2], -4
	sub	w4, w4, #1
	cmp	w3, w6
	bgt	.L6
.L5:
	cmp	w4, w1
	ble	.L7
	sub	w4, w4, #1
	str	w3, [x19]
	str	w7, [x5]
	sxtw	x2, w4
.L4:
	add	x1, x1, 1
	add	x19, x19, 4
	b	.L3
	.p2align 2,,3
.L7:
	sub	w21, w21, w1
	bl	subject.localalias
	cmp	w21, 6
	ble	.L2
	mov	x0, x19
	b	.L8
.L2:
	add	x6, x20, 4
	mov	w5, 1
	cmp	w21, w5
	ble	.L1
	.p2align 3,,7
.L13:
	ldr	w4, [x6]
	mov	x0, x6
	mov	w1, w5
	b	.L10
	.p2align 2,,3
.L12:
	str	w2, [x0]
	subs	w1, w1, #1
	sub	x0, x3, #4
	beq	.L17
.L10:
	ldr	w2, [x0, -4]
	mov	x3, x0
	cmp	w2, w4
	bgt	.L12
	add	w5, w5, 1
	str	w4, [x3]
	add	x6, x6, 4
	cmp	w5, w21
	bne	.L13
.L1:
	ldp	x19, x20, [sp, 16]
	ldr	x21, [sp, 32]
	ldp	x29, x30, [sp], 48
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L17:
	.cfi_restore_state
	mov	x3, x20
	add	w5, w5, 1
	add	x6, x6, 4
	str	w4, [x3]
	cmp	w5, w21
	bne	.L13
	b	.L1
	.cfi_endproc
	.size	subject, .-subject
	.set	subject.localalias,subject
	.section	.note.GNU-stack,"",@progbits
