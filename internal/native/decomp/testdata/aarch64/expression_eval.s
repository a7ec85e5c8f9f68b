	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.type	sum, %function
sum:
	.cfi_startproc
	stp	x29, x30, [sp, -32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 29, -32
	.cfi_offset 30, -24
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -16
	.cfi_offset 20, -8
	mov	x19, x0
	bl	product
	mov	w20, w0
	mov	w2, 253
	ldr	x1, [x19]
	ldrb	w0, [x1]
	sub	w0, w0, #43
	tst	w0, w2
	beq	.L5
	b	.L1
	.p2align 2,,3
.L3:
	bl	product
	neg	w0, w0
	ldr	x1, [x19]
	add	w20, w20, w0
	mov	w0, 253
	ldrb	w2, [x1]
	sub	w2, w2, #43
	tst	w2, w0
	bne	.L1
.L5:
	add	x2, x1, 1
	str	x2, [x19]
	mov	x0, x19
	ldrsb	w1, [x1]
	cmp	w1, 43
	bne	.L3
	bl	product
	add	w20, w20, w0
	ldr	x1, [x19]
	mov	w0, 253
	ldrb	w2, [x1]
	sub	w2, w2, #43
	tst	w2, w0
	beq	.L5
.L1:
	mov	w0, w20
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 32
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	sum, .-sum
	.align	2
	.p2align 4,,11
	.type	atom, %function
atom:
	.cfi_startproc
	stp	x29, x30, [sp, -32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 29, -32
	.cfi_offset 30, -24
	mov	x29, sp
	ldr	x3, [x0]
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -16
	.cfi_offset 20, -8
	mov	x19, x0
	mov	w20, 1
	.p2align 3,,7
.L14:
	ldrsb	w2, [x3]
	cmp	w2, 32
	bne	.L11
	add	x1, x3, 1
	.p2align 3,,7
.L12:
	str	x1, [x19]
	mov	x3, x1
	ldrsb	w2, [x1], 1
	cmp	w2, 32
	beq	.L12
.L11:
	cmp	w2, 45
	bne	.L13
	add	x3, x3, 1
	neg	w20, w20
	str	x3, [x19]
	b	.L14
	.p2align 2,,3
.L13:
	cmp	w2, 40
	beq	.L32
	sub	w1, w2, #48
	and	w1, w1, 255
	ldr	x2, [x19]
	cmp	w1, 9
	bhi	.L18
	ldrsb	w3, [x2]
	sub	w0, w3, #48
	and	w0, w0, 255
	cmp	w0, 9
	bhi	.L23
	add	x4, x2, 1
	mov	w0, 0
	.p2align 3,,7
.L19:
	mov	x2, x4
	str	x2, [x19]
	add	w0, w0, w0, lsl 2
	add	x4, x4, 1
	ldrsb	w5, [x2, -1]
	ldrsb	w3, [x2]
	sub	w1, w3, #48
	add	w0, w5, w0, lsl 1
	and	w1, w1, 255
	sub	w0, w0, #48
	cmp	w1, 9
	bls	.L19
	mul	w0, w20, w0
	add	x1, x2, 1
	cmp	w3, 32
	beq	.L20
.L10:
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 32
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L18:
	.cfi_restore_state
	mov	w0, 1
	str	w0, [x19, 8]
	mov	w0, 0
	ldrsb	w3, [x2]
.L17:
	add	x1, x2, 1
	cmp	w3, 32
	bne	.L10
	.p2align 3,,7
.L20:
	str	x1, [x19]
	ldrsb	w2, [x1], 1
	cmp	w2, 32
	beq	.L20
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 32
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L32:
	.cfi_restore_state
	add	x3, x3, 1
	str	x3, [x19]
	mov	x0, x19
	bl	sum
	ldr	x2, [x19]
	ldrsb	w1, [x2]
	cmp	w1, 41
	beq	.L33
	mov	w1, 1
	str	w1, [x19, 8]
	mul	w0, w20, w0
	ldrsb	w3, [x2]
	b	.L17
.L33:
	add	x1, x2, 1
	str	x1, [x19]
	mul	w0, w20, w0
	ldrsb	w3, [x2, 1]
	mov	x2, x1
	b	.L17
.L23:
	mov	w0, 0
	b	.L17
	.cfi_endproc
	.size	atom, .-atom
	.align	2
	.p2align 4,,11
	.type	product, %function
product:
	.cfi_startproc
	stp	x29, x30, [sp, -64]!
	.cfi_def_cfa_offset 64
	.cfi_offset 29, -64
	.cfi_offset 30, -56
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	mov	x19, x0
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	bl	atom
	mov	w21, w0
	ldr	x1, [x19]
	ldrsb	w0, [x1]
	and	w2, w0, 255
	cmp	w2, 47
	bhi	.L34
	mov	x22, -145272973819905
	asr	x0, x22, x0
	tbnz	x0, 0, .L34
	str	x23, [sp, 48]
	.cfi_offset 23, -16
	mov	w23, 2
	.p2align 3,,7
.L40:
	add	x0, x1, 1
	str	x0, [x19]
	mov	x0, x19
	ldrsb	w20, [x1]
	bl	atom
	cmp	w20, 42
	beq	.L45
	cbnz	w0, .L38
	str	w23, [x19, 8]
.L37:
	ldr	x1, [x19]
	ldrsb	w2, [x1]
	and	w0, w2, 255
	cmp	w0, 47
	bhi	.L44
	asr	x2, x22, x2
	tbz	x2, 0, .L40
	.p2align 3,,7
.L44:
	ldr	x23, [sp, 48]
	.cfi_restore 23
.L34:
	mov	w0, w21
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 64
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
	.cfi_def_cfa_offset 64
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	.cfi_offset 23, -16
	.cfi_offset 29, -64
	.cfi_offset 30, -56
	mul	w21, w21, w0
	b	.L37
	.p2align 2,,3
.L38:
	cmp	w20, 47
	beq	.L46
	sdiv	w1, w21, w0
	msub	w21, w1, w0, w21
	b	.L37
	.p2align 2,,3
.L46:
	sdiv	w21, w21, w0
	b	.L37
	.cfi_endproc
	.size	product, .-product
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
	mov	x2, x0
	mov	x29, sp
	add	x0, sp, 32
	str	x19, [sp, 16]
	.cfi_offset 19, -32
	mov	x19, x1
	str	x2, [sp, 32]
	str	wzr, [sp, 40]
	bl	sum
	ldr	w2, [sp, 40]
	cbnz	w2, .L47
	mov	w1, w0
	ldr	x0, [sp, 32]
	ldrsb	w0, [x0]
	cbnz	w0, .L49
	str	w1, [x19]
.L47:
	ldr	x19, [sp, 16]
	mov	w0, w2
	ldp	x29, x30, [sp], 48
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L49:
	.cfi_restore_state
	ldr	x19, [sp, 16]
	mov	w2, 3
	ldp	x29, x30, [sp], 48
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_def_cfa_offset 0
	mov	w0, w2
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
