	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"%s/%s"
	.align	3
.LC1:
	.string	"/"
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
	.cfi_def_cfa_register 29
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -48
	.cfi_offset 20, -40
	mov	x20, x2
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	mov	x21, x1
	mov	x22, x0
	str	x23, [sp, 48]
	.cfi_offset 23, -16
	bl	strlen
	mov	x19, x0
	mov	x0, x21
	bl	strlen
	add	x2, x19, x0
	mov	x3, x22
	add	x1, x2, 2
	add	x2, x2, 17
	and	x2, x2, -16
	mov	x4, x21
	lsl	x0, x1, 3
	sub	sp, sp, x2
	add	x0, x0, 15
	adrp	x2, .LC0
	add	x2, x2, :lo12:.LC0
	mov	x19, sp
	and	x0, x0, -16
	adrp	x22, .LC1
	sub	sp, sp, x0
	add	x22, x22, :lo12:.LC1
	mov	x0, x19
	bl	snprintf
	mov	x0, x19
	mov	x1, x22
	bl	strtok
	cbz	x0, .L2
	mov	x19, sp
	mov	w21, 0
	b	.L7
	.p2align 2,,3
.L23:
	ldrb	w1, [x0, 1]
	cmp	w1, 46
	bne	.L4
	ldrb	w2, [x0, 2]
	cmp	w21, 0
	cset	w1, gt
	cbnz	w2, .L4
	sub	w21, w21, w1
.L5:
	mov	x1, x22
	mov	x0, 0
	bl	strtok
	cbz	x0, .L22
.L7:
	ldrb	w1, [x0]
	cmp	w1, 46
	beq	.L23
.L4:
	ldrb	w1, [x0]
	cmp	w1, 46
	bne	.L13
	ldrb	w1, [x0, 1]
	cbz	w1, .L5
	.p2align 3,,7
.L13:
	str	x0, [x19, w21, sxtw 3]
	mov	x1, x22
	add	w21, w21, 1
	mov	x0, 0
	bl	strtok
	cbnz	x0, .L7
.L22:
	cmp	w21, 0
	cbz	w21, .L24
	strb	wzr, [x20]
	ble	.L1
	add	x22, x19, w21, sxtw 3
	mov	w23, 47
	.p2align 3,,7
.L12:
	mov	x0, x20
	bl	strlen
	ldr	x1, [x19], 8
	add	x2, x0, 1
	strh	w23, [x20, x0]
	add	x0, x20, x2
	bl	strcpy
	cmp	x19, x22
	bne	.L12
.L1:
	mov	sp, x29
	mov	w0, w21
	ldp	x19, x20, [sp, 16]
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
	.cfi_def_cfa 31, 0
	ret
	.p2align 2,,3
.L24:
	.cfi_restore_state
	mov	w0, 47
	strh	w0, [x20]
	mov	w0, w21
	mov	sp, x29
	ldp	x19, x20, [sp, 16]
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
	.cfi_def_cfa 31, 0
	ret
	.p2align 2,,3
.L2:
	.cfi_restore_state
	mov	w0, 47
	strh	w0, [x20]
	mov	w21, 0
	mov	w0, w21
	mov	sp, x29
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldr	x23, [sp, 48]
	ldp	x29, x30, [sp], 64
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 23
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa 31, 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
