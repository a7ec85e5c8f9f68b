	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.type	find, %function
find:
	.cfi_startproc
	stp	x29, x30, [sp, -64]!
	.cfi_def_cfa_offset 64
	.cfi_offset 29, -64
	.cfi_offset 30, -56
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	stp	x21, x22, [sp, 32]
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	mov	x21, x2
	mov	x22, x0
	str	x23, [sp, 48]
	.cfi_offset 23, -16
	ldrsb	w4, [x2]
	cbz	w4, .L7
	mov	w3, 40389
	mov	w5, 403
	mov	x0, x2
	movk	w3, 0x811c, lsl 16
	movk	w5, 0x100, lsl 16
	.p2align 3,,7
.L3:
	and	w2, w4, 255
	ldrsb	w4, [x0, 1]!
	eor	w3, w2, w3
	mul	w3, w3, w5
	cbnz	w4, .L3
.L2:
	sub	w20, w1, #1
	and	w0, w20, w3
	and	w19, w20, w3
	lsl	x0, x0, 4
	add	x23, x22, x0
	ldr	x0, [x22, x0]
	cbnz	x0, .L4
	b	.L1
	.p2align 2,,3
.L6:
	and	w4, w20, w3
	and	w19, w20, w3
	lsl	x3, x4, 4
	add	x23, x22, x3
	ldr	x0, [x22, x3]
	cbz	x0, .L1
.L4:
	mov	x1, x21
	bl	strcmp
	add	w3, w19, 1
	cbnz	w0, .L6
.L1:
	ldp	x19, x20, [sp, 16]
	mov	x0, x23
	ldp	x21, x22, [sp, 32]
	ldr	x23, [sp, 48]
	ldp	x29, x30, [sp], 64
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 23
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L7:
	.cfi_restore_state
	mov	w3, 40389
	movk	w3, 0x811c, lsl 16
	b	.L2
	.cfi_endproc
	.size	find, .-find
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -80]!
	.cfi_def_cfa_offset 80
	.cfi_offset 29, -80
	.cfi_offset 30, -72
	mov	x29, sp
	stp	x21, x22, [sp, 32]
	stp	x23, x24, [sp, 48]
	.cfi_offset 21, -48
	.cfi_offset 22, -40
	.cfi_offset 23, -32
	.cfi_offset 24, -24
	mov	x24, x1
	mov	x23, x0
	ldp	w21, w1, [x0, 8]
	stp	x19, x20, [sp, 16]
	stp	x25, x26, [sp, 64]
	.cfi_offset 19, -64
	.cfi_offset 20, -56
	.cfi_offset 25, -16
	.cfi_offset 26, -8
	lsl	w22, w21, 1
	add	w0, w22, w21
	cmp	w0, w1, lsl 2
	bhi	.L34
	mov	x1, 16
	cbnz	w21, .L18
	mov	x0, 4
	bl	calloc
	mov	x20, x0
	cbz	x0, .L21
	ldr	x26, [x23]
	mov	w25, 4
.L24:
	mov	x0, x26
	bl	free
	str	x20, [x23]
	mov	w1, w25
	str	w25, [x23, 8]
	mov	x0, x20
	mov	x2, x24
	bl	find
	mov	x19, x0
	ldr	x0, [x0]
	cbz	x0, .L35
.L25:
	ldr	w0, [x19, 8]
	add	w0, w0, 1
	str	w0, [x19, 8]
.L15:
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldp	x25, x26, [sp, 64]
	ldp	x29, x30, [sp], 80
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 25
	.cfi_restore 26
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L18:
	.cfi_restore_state
	uxtw	x0, w22
	mov	w25, w22
	bl	calloc
	mov	x20, x0
	cbz	x0, .L21
	ldr	x26, [x23]
	mov	x19, x26
	add	x21, x26, w21, uxtw 4
	.p2align 3,,7
.L23:
	ldr	x2, [x19]
	mov	w1, w22
	mov	x0, x20
	cbz	x2, .L22
	bl	find
	ldp	x2, x3, [x19]
	stp	x2, x3, [x0]
.L22:
	add	x19, x19, 16
	cmp	x19, x21
	bne	.L23
	b	.L24
	.p2align 2,,3
.L34:
	ldr	x20, [x23]
	mov	w25, w21
	mov	w1, w25
	mov	x2, x24
	mov	x0, x20
	bl	find
	mov	x19, x0
	ldr	x0, [x0]
	cbnz	x0, .L25
.L35:
	mov	x0, x24
	bl	strdup
	ldr	w1, [x23, 12]
	str	x0, [x19]
	add	w1, w1, 1
	str	w1, [x23, 12]
	b	.L25
.L21:
	mov	w0, -1
	b	.L15
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
