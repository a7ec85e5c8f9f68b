	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"/"
	.align	3
.LC1:
	.string	"://"
	.align	3
.LC2:
	.string	":/"
	.align	3
.LC3:
	.string	"https"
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
	mov	x29, sp
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	mov	x19, x1
	mov	x20, x0
	adrp	x1, .LC1
	add	x1, x1, :lo12:.LC1
	bl	strstr
	cbz	x0, .L12
	stp	x21, x22, [sp, 32]
	.cfi_offset 22, -24
	.cfi_offset 21, -32
	sub	x22, x0, x20
	mov	x21, x0
	cmp	x22, 7
	bgt	.L13
	movi	v0.4s, 0
	str	xzr, [x19, 48]
	stp	q0, q0, [x19]
	str	q0, [x19, 32]
	cmp	x0, x20
	bls	.L6
	bl	__ctype_tolower_loc
	ldr	x0, [x0]
	mov	x2, 0
	.p2align 3,,7
.L5:
	ldrb	w1, [x20, x2]
	ldr	w1, [x0, x1, lsl 2]
	strb	w1, [x19, x2]
	add	x2, x2, 1
	cmp	x2, x22
	bne	.L5
.L6:
	add	x21, x21, 3
	adrp	x1, .LC2
	mov	x0, x21
	add	x1, x1, :lo12:.LC2
	bl	strcspn
	mov	x20, x0
	sub	x0, x0, #1
	cmp	x0, 30
	bhi	.L21
	mov	x2, x20
	mov	x1, x21
	add	x0, x19, 8
	bl	memcpy
	mov	x0, x19
	adrp	x1, .LC3
	add	x1, x1, :lo12:.LC3
	bl	strcmp
	cmp	w0, 0
	mov	w1, 80
	mov	w0, 443
	csel	w1, w1, w0, ne
	strh	w1, [x19, 40]
	add	x1, x21, x20
	ldrsb	w0, [x21, x20]
	cmp	w0, 58
	beq	.L22
.L8:
	cmp	w0, 0
	adrp	x2, .LC0
	add	x2, x2, :lo12:.LC0
	mov	w0, 0
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
	csel	x1, x2, x1, eq
	str	x1, [x19, 48]
.L1:
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 64
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L22:
	.cfi_def_cfa_offset 64
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	.cfi_offset 29, -64
	.cfi_offset 30, -56
	add	x20, x1, 1
	mov	w2, 10
	add	x1, sp, 56
	mov	x0, x20
	bl	strtol
	ldr	x1, [sp, 56]
	cmp	x20, x1
	beq	.L9
	sub	x3, x0, #1
	mov	x2, 65534
	cmp	x3, x2
	bhi	.L9
	strh	w0, [x19, 40]
	ldrsb	w0, [x1]
	b	.L8
.L13:
	ldp	x21, x22, [sp, 32]
	.cfi_remember_state
	.cfi_restore 22
	.cfi_restore 21
	mov	w0, -1
	b	.L1
.L21:
	.cfi_restore_state
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
	mov	w0, -2
	b	.L1
.L12:
	mov	w0, -1
	b	.L1
.L9:
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
	mov	w0, -3
	b	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
