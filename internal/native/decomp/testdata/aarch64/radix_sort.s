	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	sub	sp, sp, #2160
	.cfi_def_cfa_offset 2160
	stp	x29, x30, [sp]
	.cfi_offset 29, -2160
	.cfi_offset 30, -2152
	mov	x29, sp
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -2128
	.cfi_offset 22, -2120
	lsl	x22, x1, 2
	mov	x21, x1
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -2144
	.cfi_offset 20, -2136
	mov	x20, x0
	mov	x0, x22
	bl	malloc
	cbz	x0, .L9
	add	x19, sp, 2160
	stp	x23, x24, [sp, 48]
	.cfi_offset 24, -2104
	.cfi_offset 23, -2112
	add	x24, sp, 104
	add	x23, sp, 112
	stp	x25, x26, [sp, 64]
	.cfi_offset 26, -2088
	.cfi_offset 25, -2096
	add	x26, x22, x20
	str	x27, [sp, 80]
	.cfi_offset 27, -2080
	mov	x27, x0
	mov	w25, 0
.L8:
	mov	x0, x24
	mov	x2, 2056
	mov	w1, 0
	bl	memset
	cbz	x21, .L3
	mov	x2, x20
	.p2align 3,,7
.L4:
	ldr	w0, [x2], 4
	lsr	w0, w0, w25
	and	x0, x0, 255
	add	x0, x0, 1
	ldr	x1, [x24, x0, lsl 3]
	add	x1, x1, 1
	str	x1, [x24, x0, lsl 3]
	cmp	x26, x2
	bne	.L4
.L3:
	mov	x0, x23
	mov	x1, 0
	.p2align 3,,7
.L5:
	ldr	x2, [x0]
	add	x1, x1, x2
	str	x1, [x0], 8
	cmp	x19, x0
	bne	.L5
	cbz	x21, .L6
	mov	x1, x20
	.p2align 3,,7
.L7:
	ldr	w3, [x1], 4
	lsr	w0, w3, w25
	and	x0, x0, 255
	ldr	x2, [x24, x0, lsl 3]
	add	x4, x2, 1
	str	x4, [x24, x0, lsl 3]
	str	w3, [x27, x2, lsl 2]
	cmp	x26, x1
	bne	.L7
.L6:
	add	w25, w25, 8
	mov	x2, x22
	mov	x1, x27
	mov	x0, x20
	bl	memcpy
	cmp	w25, 32
	bne	.L8
	mov	x0, x27
	bl	free
	ldp	x23, x24, [sp, 48]
	.cfi_restore 24
	.cfi_restore 23
	mov	w0, 0
	ldp	x25, x26, [sp, 64]
	.cfi_restore 26
	.cfi_restore 25
	ldr	x27, [sp, 80]
	.cfi_restore 27
.L1:
	ldp	x29, x30, [sp]
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	add	sp, sp, 2160
	.cfi_remember_state
	.cfi_restore 29
	.cfi_restore 30
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L9:
	.cfi_restore_state
	mov	w0, -1
	b	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
