	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	sub	sp, sp, #64
	.cfi_def_cfa_offset 64
	mov	x11, x0
	stp	xzr, xzr, [sp]
	stp	xzr, xzr, [sp, 16]
	cmp	w1, 0
	ble	.L12
	mov	x5, x0
	mov	x6, sp
	add	x0, x0, w1, sxtw
	.p2align 3,,7
.L3:
	ldrb	w3, [x5], 1
	lsl	x3, x3, 1
	ldrh	w4, [x6, x3]
	add	w4, w4, 1
	strh	w4, [x6, x3]
	cmp	x5, x0
	bne	.L3
	ldrh	w0, [sp, 2]
	mov	w3, 2
	strh	wzr, [sp]
	subs	w0, w3, w0
	bmi	.L4
.L2:
	ldrh	w8, [sp, 2]
	add	x10, sp, 32
	mov	x12, sp
	mov	x5, 0
	mov	w7, 0
	mov	w4, 0
	b	.L5
	.p2align 2,,3
.L7:
	ldrh	w3, [x9, 4]
	add	x5, x5, 2
	mov	w8, w3
	subs	w0, w6, w3
	bmi	.L4
.L5:
	add	x3, x10, x5
	add	w4, w7, w4
	add	x9, x5, x12
	lsl	w6, w0, 1
	lsl	w4, w4, 1
	mov	w7, w8
	strh	w4, [x3, 2]
	cmp	x5, 28
	bne	.L7
	cmp	w1, 0
	ble	.L1
	sxtw	x7, w1
	mov	x5, 0
	.p2align 3,,7
.L11:
	ldrb	w1, [x11, x5]
	mov	w4, 0
	cbz	w1, .L9
	sbfiz	x8, x1, 1, 32
	ldrh	w6, [x10, x8]
	mov	w3, w6
	add	w6, w6, 1
	strh	w6, [x10, x8]
	.p2align 3,,7
.L10:
	mov	w6, w3
	subs	w1, w1, #1
	bfi	w6, w4, 1, 31
	lsr	w3, w3, 1
	mov	w4, w6
	bne	.L10
	and	w4, w6, 65535
.L9:
	strh	w4, [x2, x5, lsl 1]
	add	x5, x5, 1
	cmp	x5, x7
	bne	.L11
.L1:
	add	sp, sp, 64
	.cfi_remember_state
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L4:
	.cfi_restore_state
	mov	w0, -1
	add	sp, sp, 64
	.cfi_remember_state
	.cfi_def_cfa_offset 0
	ret
.L12:
	.cfi_restore_state
	mov	w0, 2
	b	.L2
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
