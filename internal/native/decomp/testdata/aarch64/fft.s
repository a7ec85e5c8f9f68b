	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	cmp	w1, 1
	bls	.L23
	stp	x29, x30, [sp, -112]!
	.cfi_def_cfa_offset 112
	.cfi_offset 29, -112
	.cfi_offset 30, -104
	add	x2, x0, 16
	mov	w4, w1
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -96
	.cfi_offset 20, -88
	mov	x19, x0
	lsr	w3, w1, 1
	mov	w20, 1
	mov	w1, 0
	stp	x21, x22, [sp, 32]
	stp	x23, x24, [sp, 48]
	str	x25, [sp, 64]
	stp	d8, d9, [sp, 80]
	.cfi_offset 21, -80
	.cfi_offset 22, -72
	.cfi_offset 23, -64
	.cfi_offset 24, -56
	.cfi_offset 25, -48
	.cfi_offset 72, -32
	.cfi_offset 73, -24
	.p2align 3,,7
.L6:
	mov	w0, w3
	tst	w3, w1
	beq	.L3
	.p2align 3,,7
.L4:
	eor	w1, w1, w0
	lsr	w0, w0, 1
	tst	w1, w0
	bne	.L4
.L3:
	eor	w1, w1, w0
	cmp	w1, w20
	bls	.L5
	ubfiz	x0, x1, 4, 32
	add	x5, x19, x0
	ldr	q0, [x2]
	ldp	x6, x7, [x5]
	stp	x6, x7, [x2]
	str	q0, [x19, x0]
.L5:
	add	w20, w20, 1
	add	x2, x2, 16
	cmp	w4, w20
	bne	.L6
	adrp	x0, .LC0
	add	x22, sp, 104
	add	x21, sp, 96
	mov	w24, 2
	ldr	d9, [x0, #:lo12:.LC0]
	.p2align 3,,7
.L7:
	lsr	w23, w24, 1
	cbz	w24, .L7
	ucvtf	d8, w24
	mov	w25, 0
	.p2align 3,,7
.L9:
	scvtf	d0, w25
	mov	x1, x21
	mov	x0, x22
	fmul	d0, d0, d9
	fdiv	d0, d0, d8
	bl	sincos
	ldp	d6, d5, [sp, 96]
	mov	w1, w25
	cmp	w20, w25
	bls	.L11
	.p2align 3,,7
.L8:
	add	w0, w23, w1
	ubfiz	x2, x1, 4, 32
	add	x4, x19, x2
	add	w1, w1, w24
	lsl	x0, x0, 4
	add	x3, x19, x0
	ldr	d2, [x19, x2]
	ldr	d1, [x4, 8]
	ldr	d0, [x19, x0]
	ldr	d4, [x3, 8]
	fmul	d3, d0, d6
	fmul	d0, d0, d5
	fmul	d7, d4, d5
	fmul	d4, d4, d6
	fsub	d3, d3, d7
	fadd	d0, d0, d4
	fadd	d7, d2, d3
	fadd	d4, d1, d0
	fsub	d2, d2, d3
	fsub	d1, d1, d0
	str	d7, [x19, x2]
	str	d4, [x4, 8]
	str	d2, [x19, x0]
	str	d1, [x3, 8]
	cmp	w1, w20
	bcc	.L8
.L11:
	add	w25, w25, 1
	cmp	w25, w23
	bne	.L9
	lsl	w24, w24, 1
	cmp	w24, w20
	bls	.L7
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldr	x25, [sp, 64]
	ldp	d8, d9, [sp, 80]
	ldp	x29, x30, [sp], 112
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 25
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_restore 72
	.cfi_restore 73
	.cfi_def_cfa_offset 0
	ret
.L23:
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.cst8,"aM",@progbits,8
	.align	3
.LC0:
	.word	1413754136
	.word	-1072094725
	.section	.note.GNU-stack,"",@progbits
