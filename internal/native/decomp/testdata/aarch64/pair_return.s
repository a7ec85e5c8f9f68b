	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"."
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	b	.L4
	.p2align 2,,3
.L2:
	ldrsb	w3, [x0, x2]
	cmp	w3, 47
	bne	.L21
	mov	x1, x2
.L4:
	subs	x2, x1, 1
	bhi	.L2
.L21:
	mov	x3, x1
	b	.L3
	.p2align 2,,3
.L24:
	ldrsb	w4, [x0, x2]
	cmp	w4, 47
	beq	.L6
	mov	x3, x2
.L3:
	sub	x2, x3, #1
	cbnz	x3, .L24
.L6:
	cmp	x3, x1
	beq	.L12
	sub	x2, x1, x3
	add	x0, x0, x3
	subs	x1, x2, #1
	bne	.L9
	b	.L22
	.p2align 2,,3
.L26:
	subs	x1, x1, #1
	beq	.L25
.L9:
	ldrsb	w3, [x0, x1]
	cmp	w3, 46
	bne	.L26
	ret
	.p2align 2,,3
.L25:
	mov	x1, x2
	ret
	.p2align 2,,3
.L12:
	adrp	x0, .LC0
	add	x0, x0, :lo12:.LC0
.L22:
	mov	x1, 1
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
