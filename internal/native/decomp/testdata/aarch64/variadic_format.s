	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"%d"
	.align	3
.LC1:
	.string	"%lld"
	.align	3
.LC2:
	.string	"%.2f"
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -256]!
	.cfi_def_cfa_offset 256
	.cfi_offset 29, -256
	.cfi_offset 30, -248
	mov	w9, -48
	mov	w8, -128
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	add	x10, sp, 208
	.cfi_offset 19, -240
	.cfi_offset 20, -232
	mov	x20, x0
	str	q0, [sp, 80]
	add	x0, sp, 256
	str	q1, [sp, 96]
	str	q2, [sp, 112]
	str	q3, [sp, 128]
	str	q4, [sp, 144]
	str	q5, [sp, 160]
	str	q6, [sp, 176]
	str	q7, [sp, 192]
	stp	x2, x3, [sp, 208]
	stp	x4, x5, [sp, 224]
	stp	x6, x7, [sp, 240]
	ldrsb	w2, [x1]
	stp	x0, x0, [sp, 48]
	str	x10, [sp, 64]
	stp	w9, w8, [sp, 72]
	cbz	w2, .L34
	mov	x19, x20
	str	x21, [sp, 32]
	.cfi_offset 21, -224
	b	.L33
	.p2align 2,,3
.L48:
	mov	x21, x1
	strb	w2, [x19], 1
.L4:
	ldrsb	w2, [x21, 1]
	add	x1, x21, 1
	cbz	w2, .L47
.L33:
	add	x21, x1, 1
	cmp	w2, 37
	bne	.L48
	ldrsb	w1, [x1, 1]
	cmp	w1, 102
	beq	.L5
	bgt	.L6
	cmp	w1, 99
	beq	.L7
	cmp	w1, 100
	bne	.L9
	ldr	w1, [sp, 72]
	ldr	x0, [sp, 48]
	tbnz	w1, #31, .L21
.L43:
	add	x1, x0, 11
	and	x1, x1, -8
	str	x1, [sp, 48]
.L22:
	ldr	w2, [x0]
	adrp	x1, .LC0
	mov	x0, x19
	add	x1, x1, :lo12:.LC0
	bl	sprintf
	add	x19, x19, w0, sxtw
	ldrsb	w2, [x21, 1]
	add	x1, x21, 1
	cbnz	w2, .L33
.L47:
	ldr	x21, [sp, 32]
	.cfi_remember_state
	.cfi_restore 21
	strb	wzr, [x19]
	sub	w0, w19, w20
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 256
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L6:
	.cfi_restore_state
	cmp	w1, 113
	beq	.L10
	cmp	w1, 115
	bne	.L9
	ldr	w1, [sp, 72]
	ldr	x0, [sp, 48]
	tbnz	w1, #31, .L16
.L42:
	add	x1, x0, 15
	and	x1, x1, -8
	str	x1, [sp, 48]
.L17:
	ldr	x2, [x0]
	ldrsb	w1, [x2]
	cbz	w1, .L4
	.p2align 3,,7
.L20:
	strb	w1, [x19], 1
	ldrsb	w1, [x2, 1]!
	cbnz	w1, .L20
	b	.L4
	.p2align 2,,3
.L10:
	ldr	w1, [sp, 72]
	ldr	x0, [sp, 48]
	tbnz	w1, #31, .L25
.L44:
	add	x1, x0, 15
	and	x1, x1, -8
	str	x1, [sp, 48]
.L26:
	ldr	x2, [x0]
	adrp	x1, .LC1
	mov	x0, x19
	add	x1, x1, :lo12:.LC1
	bl	sprintf
	add	x19, x19, w0, sxtw
	b	.L4
	.p2align 2,,3
.L5:
	ldr	w1, [sp, 76]
	ldr	x0, [sp, 48]
	tbnz	w1, #31, .L29
.L45:
	add	x1, x0, 15
	and	x1, x1, -8
	str	x1, [sp, 48]
.L30:
	ldr	d0, [x0]
	adrp	x1, .LC2
	mov	x0, x19
	add	x1, x1, :lo12:.LC2
	bl	sprintf
	add	x19, x19, w0, sxtw
	b	.L4
.L9:
	strb	w1, [x19], 1
	b	.L4
	.p2align 2,,3
.L7:
	ldr	w1, [sp, 72]
	ldr	x0, [sp, 48]
	tbnz	w1, #31, .L12
.L41:
	add	x1, x0, 11
	and	x1, x1, -8
	str	x1, [sp, 48]
.L13:
	ldr	w0, [x0]
	strb	w0, [x19], 1
	b	.L4
	.p2align 2,,3
.L12:
	add	w2, w1, 8
	str	w2, [sp, 72]
	cmp	w2, 0
	bgt	.L41
	ldr	x0, [sp, 56]
	add	x0, x0, w1, sxtw
	b	.L13
	.p2align 2,,3
.L29:
	add	w2, w1, 16
	str	w2, [sp, 76]
	cmp	w2, 0
	bgt	.L45
	ldr	x0, [sp, 64]
	add	x0, x0, w1, sxtw
	b	.L30
	.p2align 2,,3
.L25:
	add	w2, w1, 8
	str	w2, [sp, 72]
	cmp	w2, 0
	bgt	.L44
	ldr	x0, [sp, 56]
	add	x0, x0, w1, sxtw
	b	.L26
	.p2align 2,,3
.L16:
	add	w2, w1, 8
	str	w2, [sp, 72]
	cmp	w2, 0
	bgt	.L42
	ldr	x0, [sp, 56]
	add	x0, x0, w1, sxtw
	b	.L17
	.p2align 2,,3
.L21:
	add	w2, w1, 8
	str	w2, [sp, 72]
	cmp	w2, 0
	bgt	.L43
	ldr	x0, [sp, 56]
	add	x0, x0, w1, sxtw
	b	.L22
	.p2align 2,,3
.L34:
	.cfi_restore 21
	mov	x19, x20
	mov	w0, 0
	strb	wzr, [x19]
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 256
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
