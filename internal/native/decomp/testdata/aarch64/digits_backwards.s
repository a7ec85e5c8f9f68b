	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -96]!
	.cfi_def_cfa_offset 96
	.cfi_offset 29, -96
	.cfi_offset 30, -88
	cmp	x1, 0
	mov	x9, x1
	mov	x29, sp
	csneg	x3, x1, x1, ge
	adrp	x7, .LC0
	uxtw	x2, w2
	add	x1, sp, 95
	add	x7, x7, :lo12:.LC0
	strb	wzr, [sp, 95]
	.p2align 3,,7
.L3:
	udiv	x4, x3, x2
	mov	x5, x3
	mov	x8, x1
	msub	x6, x4, x2, x3
	mov	x3, x4
	ldrb	w4, [x7, x6]
	strb	w4, [x1, -1]!
	cmp	x5, x2
	bcs	.L3
	tbz	x9, #63, .L4
	mov	w2, 45
	strb	w2, [x1, -1]
	sub	x1, x8, #2
.L4:
	bl	strcpy
	ldp	x29, x30, [sp], 96
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"0123456789abcdefghijklmnopqrstuvwxyz"
	.text
	.section	.note.GNU-stack,"",@progbits
