	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.type	place, %function
place:
	.cfi_startproc
	stp	x29, x30, [sp, -64]!
	.cfi_def_cfa_offset 64
	.cfi_offset 29, -64
	.cfi_offset 30, -56
	mov	x29, sp
	stp	x23, x24, [sp, 48]
	.cfi_offset 23, -16
	.cfi_offset 24, -8
	mov	w24, 1
	cmp	w1, w0
	beq	.L1
	stp	x19, x20, [sp, 16]
	.cfi_offset 20, -40
	.cfi_offset 19, -48
	orr	w19, w2, w3
	orr	w19, w19, w1
	stp	x21, x22, [sp, 32]
	.cfi_offset 22, -24
	.cfi_offset 21, -32
	mov	w20, w0
	mov	w21, w1
	mov	w23, w2
	mov	w22, w3
	bics	w19, w0, w19
	mov	w24, 0
	beq	.L9
.L3:
	neg	w1, w19
	mov	w0, w20
	and	w1, w1, w19
	orr	w3, w22, w1
	orr	w2, w23, w1
	orr	w1, w21, w1
	lsr	w3, w3, 1
	lsl	w2, w2, 1
	bl	place
	add	w24, w24, w0
	sub	w1, w19, #1
	ands	w19, w19, w1
	bne	.L3
.L9:
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
.L1:
	mov	w0, w24
	ldp	x23, x24, [sp, 48]
	ldp	x29, x30, [sp], 64
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 23
	.cfi_restore 24
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	place, .-place
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	w7, w0
	sub	w0, w0, #1
	cmp	w0, 15
	bhi	.L15
	add	w9, w7, 1
	mov	w8, 1
	mov	w5, w8
	lsl	w8, w8, w7
	mov	w11, w5
	sub	w8, w8, #1
	asr	w9, w9, 1
	stp	x29, x30, [sp, -16]!
	.cfi_def_cfa_offset 16
	.cfi_offset 29, -16
	.cfi_offset 30, -8
	mov	w4, 0
	mov	w6, 0
	mov	w10, 2
	mov	x29, sp
	.p2align 3,,7
.L14:
	lsl	w1, w11, w4
	mov	w0, w8
	lsr	w3, w1, 1
	lsl	w2, w10, w4
	bl	place
	lsl	w1, w0, 1
	cmp	w7, w5
	add	w4, w4, 1
	csel	w0, w1, w0, ne
	add	w5, w5, 2
	add	w6, w6, w0
	cmp	w9, w4
	bne	.L14
	mov	w0, w6
	ldp	x29, x30, [sp], 16
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
.L15:
	mov	w6, -1
	mov	w0, w6
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
