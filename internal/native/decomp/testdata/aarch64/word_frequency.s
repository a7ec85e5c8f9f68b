	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	""
	.align	3
.LC1:
	.string	" ,."
	.align	3
.LC2:
	.string	"%s"
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	sub	sp, sp, #752
	.cfi_def_cfa_offset 752
	mov	x2, 127
	add	x3, sp, 112
	stp	x29, x30, [sp]
	.cfi_offset 29, -752
	.cfi_offset 30, -744
	mov	x29, sp
	stp	x25, x26, [sp, 64]
	.cfi_offset 25, -688
	.cfi_offset 26, -680
	adrp	x25, .LC1
	add	x25, x25, :lo12:.LC1
	str	x1, [sp, 104]
	mov	x1, x0
	mov	x0, x3
	bl	strncpy
	mov	x1, x25
	strb	wzr, [sp, 239]
	bl	strtok
	cbz	x0, .L3
	stp	x19, x20, [sp, 16]
	.cfi_offset 20, -728
	.cfi_offset 19, -736
	mov	x20, x0
	stp	x23, x24, [sp, 48]
	.cfi_offset 24, -696
	.cfi_offset 23, -704
	add	x23, sp, 252
	add	x24, sp, 240
	stp	x27, x28, [sp, 80]
	.cfi_offset 28, -664
	.cfi_offset 27, -672
	adrp	x27, .LC2
	add	x27, x27, :lo12:.LC2
	stp	x21, x22, [sp, 32]
	.cfi_offset 22, -712
	.cfi_offset 21, -720
	mov	w22, 0
	mov	w21, 0
	.p2align 3,,7
.L2:
	cmp	w21, 0
	ble	.L15
	mov	x26, x24
	mov	x28, x24
	mov	w19, 0
	b	.L10
	.p2align 2,,3
.L5:
	add	w19, w19, 1
	add	x28, x28, 16
	cmp	w19, w21
	beq	.L4
.L10:
	mov	x1, x20
	mov	x0, x28
	bl	strcmp
	cbnz	w0, .L5
.L9:
	cmp	w21, w19
	beq	.L24
.L6:
	sbfiz	x3, x19, 4, 32
	sbfiz	x4, x22, 4, 32
	mov	x1, x25
	mov	x0, 0
	ldr	w2, [x23, x3]
	add	w2, w2, 1
	str	w2, [x23, x3]
	ldr	w3, [x23, x4]
	cmp	w2, w3
	csel	w22, w22, w19, le
	bl	strtok
	cmp	x0, 0
	mov	x20, x0
	ccmp	w21, 31, 0, ne
	ble	.L2
	cbz	w21, .L22
	add	x0, sp, 240
	add	x1, x0, w22, sxtw 4
	ldr	x0, [sp, 104]
	ldp	x19, x20, [sp, 16]
	.cfi_remember_state
	.cfi_restore 20
	.cfi_restore 19
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
	ldp	x23, x24, [sp, 48]
	.cfi_restore 24
	.cfi_restore 23
	ldp	x27, x28, [sp, 80]
	.cfi_restore 28
	.cfi_restore 27
	bl	strcpy
	ldp	x29, x30, [sp]
	ldp	x25, x26, [sp, 64]
	add	sp, sp, 752
	.cfi_restore 29
	.cfi_restore 30
	.cfi_restore 25
	.cfi_restore 26
	.cfi_def_cfa_offset 0
	ret
.L24:
	.cfi_restore_state
	add	x26, sp, 240
	.p2align 3,,7
.L4:
	sbfiz	x0, x21, 4, 32
	mov	x3, x20
	mov	x20, x0
	mov	x2, x27
	add	x0, x26, x0
	mov	x1, 12
	add	w21, w21, 1
	bl	snprintf
	str	wzr, [x23, x20]
	b	.L6
.L22:
	ldp	x19, x20, [sp, 16]
	.cfi_restore 20
	.cfi_restore 19
	ldp	x21, x22, [sp, 32]
	.cfi_restore 22
	.cfi_restore 21
	ldp	x23, x24, [sp, 48]
	.cfi_restore 24
	.cfi_restore 23
	ldp	x27, x28, [sp, 80]
	.cfi_restore 28
	.cfi_restore 27
.L3:
	adrp	x1, .LC0
	ldr	x0, [sp, 104]
	add	x1, x1, :lo12:.LC0
	bl	strcpy
	ldp	x29, x30, [sp]
	ldp	x25, x26, [sp, 64]
	add	sp, sp, 752
	.cfi_restore 29
	.cfi_restore 30
	.cfi_restore 25
	.cfi_restore 26
	.cfi_def_cfa_offset 0
	ret
.L15:
	.cfi_def_cfa_offset 752
	.cfi_offset 19, -736
	.cfi_offset 20, -728
	.cfi_offset 21, -720
	.cfi_offset 22, -712
	.cfi_offset 23, -704
	.cfi_offset 24, -696
	.cfi_offset 25, -688
	.cfi_offset 26, -680
	.cfi_offset 27, -672
	.cfi_offset 28, -664
	.cfi_offset 29, -752
	.cfi_offset 30, -744
	mov	w19, 0
	b	.L9
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
