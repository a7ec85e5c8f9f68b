	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"%08x "
	.align	3
.LC1:
	.string	" %02x"
	.align	3
.LC2:
	.string	""
	.align	3
.LC3:
	.string	"%*s  |%s|\n"
	.align	3
.LC4:
	.string	"  %02x"
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -144]!
	.cfi_def_cfa_offset 144
	.cfi_offset 29, -144
	.cfi_offset 30, -136
	mov	x29, sp
	str	w2, [sp, 108]
	cbz	x1, .L1
	stp	x19, x20, [sp, 16]
	.cfi_offset 20, -120
	.cfi_offset 19, -128
	mov	x20, x0
	mov	x19, 0
	stp	x21, x22, [sp, 32]
	.cfi_offset 22, -104
	.cfi_offset 21, -112
	adrp	x22, .LC1
	mov	x21, x1
	add	x22, x22, :lo12:.LC1
	stp	x23, x24, [sp, 48]
	.cfi_offset 24, -88
	.cfi_offset 23, -96
	add	x23, sp, 120
	stp	x25, x26, [sp, 64]
	.cfi_offset 26, -72
	.cfi_offset 25, -80
	adrp	x25, .LC4
	add	x25, x25, :lo12:.LC4
	stp	x27, x28, [sp, 80]
	.cfi_offset 28, -56
	.cfi_offset 27, -64
	.p2align 3,,7
.L7:
	ldr	w0, [sp, 108]
	add	w1, w0, w19
	adrp	x0, .LC0
	add	x0, x0, :lo12:.LC0
	bl	printf
	cmp	x21, x19
	bls	.L11
	mov	x27, 0
	mov	w24, 46
	b	.L6
	.p2align 2,,3
.L18:
	bl	printf
	add	x0, x23, x27
	cmp	w26, 95
	mov	w1, 46
	csel	w28, w28, w1, cc
	strb	w28, [x0, -1]
	cmp	x27, 16
	beq	.L12
	add	x0, x19, x27
	cmp	x21, x0
	bls	.L17
.L6:
	ldrb	w28, [x20, x27]
	cmp	x27, 8
	mov	x0, x22
	add	x27, x27, 1
	sub	w5, w28, #32
	mov	w1, w28
	and	w26, w5, 255
	bne	.L18
	mov	x0, x25
	bl	printf
	cmp	w26, 94
	add	x0, x19, x27
	csel	w2, w28, w24, ls
	strb	w2, [sp, 128]
	cmp	x21, x0
	bhi	.L6
.L17:
	cmp	x27, 8
	sub	w1, w27, w27, lsl 2
	cinc	w1, w1, ls
	add	w1, w1, 48
	b	.L3
	.p2align 2,,3
.L12:
	mov	w1, 0
.L3:
	adrp	x0, .LC2
	mov	x3, x23
	add	x2, x0, :lo12:.LC2
	add	x19, x19, 16
	adrp	x0, .LC3
	add	x0, x0, :lo12:.LC3
	strb	wzr, [x23, x27]
	bl	printf
	add	x20, x20, 16
	cmp	x21, x19
	bhi	.L7
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
	ldp	x23, x24, [sp, 48]
	.cfi_restore 24
	.cfi_restore 23
	ldp	x25, x26, [sp, 64]
	.cfi_restore 26
	.cfi_restore 25
	ldp	x27, x28, [sp, 80]
	.cfi_restore 28
	.cfi_restore 27
.L1:
	ldp	x29, x30, [sp], 144
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
.L11:
	.cfi_def_cfa_offset 144
	.cfi_offset 19, -128
	.cfi_offset 20, -120
	.cfi_offset 21, -112
	.cfi_offset 22, -104
	.cfi_offset 23, -96
	.cfi_offset 24, -88
	.cfi_offset 25, -80
	.cfi_offset 26, -72
	.cfi_offset 27, -64
	.cfi_offset 28, -56
	.cfi_offset 29, -144
	.cfi_offset 30, -136
	mov	w1, 49
	mov	x27, 0
	b	.L3
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
