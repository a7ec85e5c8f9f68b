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
	mov	x20, x1
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -16
	.cfi_offset 22, -8
	mov	x21, x0
	ldrsb	w19, [x0]
	ldrsb	w22, [x1]
	.p2align 3,,7
.L2:
	orr	w0, w19, w22
	cbnz	w0, .L17
.L1:
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 48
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
.L17:
	.cfi_restore_state
	bl	__ctype_b_loc
	ldr	x0, [x0]
	ubfiz	x1, x19, 1, 8
	ldrh	w1, [x0, x1]
	and	w4, w1, 2048
	tbz	x1, 11, .L3
	ubfiz	x1, x22, 1, 8
	ldrh	w1, [x0, x1]
	and	w3, w1, 2048
	tbnz	x1, 11, .L43
.L3:
	cmp	w19, w22
	bne	.L44
	ldrsb	w19, [x21, 1]
	add	x20, x20, 1
	ldrsb	w22, [x20]
	add	x21, x21, 1
	b	.L2
	.p2align 2,,3
.L43:
	cmp	w19, 48
	bne	.L4
	.p2align 3,,7
.L5:
	ldrsb	w19, [x21, 1]!
	cmp	w19, 48
	beq	.L5
	ubfiz	x1, x19, 1, 8
	ldrh	w4, [x0, x1]
	and	w4, w4, 2048
.L4:
	cmp	w22, 48
	bne	.L45
	.p2align 3,,7
.L6:
	ldrsb	w22, [x20, 1]!
	cmp	w22, 48
	beq	.L6
	ubfiz	x1, x22, 1, 8
	ldrh	w1, [x0, x1]
	cbz	w4, .L9
	and	w3, w1, 2048
.L7:
	mov	w2, 0
	cbz	w3, .L46
	.p2align 3,,7
.L14:
	cbnz	w2, .L12
	ldrsb	w2, [x20]
	sub	w2, w19, w2
.L12:
	ldrsb	w19, [x21, 1]!
	add	x20, x20, 1
	ubfiz	x1, x19, 1, 8
	ldrh	w1, [x0, x1]
	and	w4, w1, 2048
	tbz	x1, 11, .L13
	ldrb	w1, [x20]
	ldrh	w1, [x0, x1, lsl 1]
	and	w3, w1, 2048
	cbnz	w3, .L14
.L46:
	cbnz	w4, .L19
.L13:
	ldrsb	w22, [x20]
	ubfiz	x1, x22, 1, 8
	ldrh	w0, [x0, x1]
	tbnz	x0, 11, .L20
	cmp	w2, 0
	cbnz	w2, .L15
	ldrsb	w19, [x21]
	b	.L2
	.p2align 2,,3
.L44:
	mov	w0, -1
	cmp	w19, 126
	beq	.L1
	cmp	w22, 126
	ccmp	w19, w22, 0, ne
	ldp	x19, x20, [sp, 16]
	csneg	w0, w0, w0, lt
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 48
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
.L45:
	.cfi_restore_state
	cbnz	w4, .L7
.L20:
	mov	w0, -1
	b	.L1
.L19:
	mov	w0, 1
	b	.L1
.L9:
	tbz	x1, 11, .L2
	mov	w0, -1
	b	.L1
	.p2align 2,,3
.L15:
	mov	w0, -1
	csinc	w0, w0, wzr, lt
	b	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
