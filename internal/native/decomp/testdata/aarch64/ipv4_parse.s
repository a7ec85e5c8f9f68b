	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"%d"
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -64]!
	.cfi_def_cfa_offset 64
	.cfi_offset 29, -64
	.cfi_offset 30, -56
	mov	w9, 0
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	mov	x20, x2
	mov	w19, 0
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	mov	x22, x1
	ldrsb	w5, [x0]
	sub	w3, w5, #48
	and	w3, w3, 255
	cmp	w3, 9
	bhi	.L13
.L11:
	mov	w6, 0
	mov	w3, 0
	.p2align 3,,7
.L2:
	add	w3, w3, w3, lsl 2
	mov	x7, x0
	mov	w8, w6
	add	w6, w6, 1
	add	w3, w5, w3, lsl 1
	ldrsb	w5, [x0, 1]!
	sub	w3, w3, #48
	sub	w4, w5, #48
	and	w4, w4, 255
	cmp	w4, 9
	bls	.L2
	cmp	w3, 255
	ccmp	w8, 2, 2, ls
	bhi	.L13
	add	w9, w9, 1
	orr	w19, w3, w19, lsl 8
	cmp	w9, 4
	beq	.L5
	add	x7, x7, 2
	cmp	w5, 46
	bne	.L13
	ldrsb	w5, [x0, 1]
	mov	x0, x7
	sub	w3, w5, #48
	and	w3, w3, 255
	cmp	w3, 9
	bls	.L11
.L13:
	ldp	x19, x20, [sp, 16]
	mov	w0, -1
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 64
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
.L5:
	.cfi_restore_state
	mov	w21, 32
	str	w21, [sp, 60]
	cmp	w5, 47
	beq	.L23
	cbnz	w5, .L16
	mov	w0, w21
	mov	w1, -1
.L10:
	str	w1, [x20]
	str	w19, [x22]
.L1:
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 64
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L23:
	.cfi_restore_state
	adrp	x1, .LC0
	add	x0, x7, 2
	add	x2, sp, 60
	add	x1, x1, :lo12:.LC0
	bl	__isoc99_sscanf
	cmp	w0, 1
	bne	.L15
	ldr	w0, [sp, 60]
	cmp	w0, w21
	bhi	.L15
	cbnz	w0, .L24
	mov	w19, 0
	mov	w1, 0
	b	.L10
.L15:
	mov	w0, -2
	b	.L1
.L16:
	mov	w0, -3
	b	.L1
.L24:
	sub	w21, w21, w0
	mov	w1, -1
	lsl	w1, w1, w21
	and	w19, w19, w1
	b	.L10
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
