	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.type	add, %function
add:
	.cfi_startproc
	mov	x2, x0
	mov	w0, 0
	ldr	w3, [x2]
	add	w3, w3, w1
	str	w3, [x2]
	ret
	.cfi_endproc
	.size	add, .-add
	.align	2
	.p2align 4,,11
	.type	scale, %function
scale:
	.cfi_startproc
	mov	x2, x0
	mov	w0, 0
	ldr	w3, [x2]
	mul	w3, w3, w1
	str	w3, [x2]
	ret
	.cfi_endproc
	.size	scale, .-scale
	.align	2
	.p2align 4,,11
	.type	divide, %function
divide:
	.cfi_startproc
	mov	x2, x0
	cbz	w1, .L6
	ldr	w3, [x2]
	mov	w0, 0
	sdiv	w1, w3, w1
	str	w1, [x2]
	ret
	.p2align 2,,3
.L6:
	mov	w0, -2
	ret
	.cfi_endproc
	.size	divide, .-divide
	.align	2
	.p2align 4,,11
	.type	clear, %function
clear:
	.cfi_startproc
	mov	x2, x0
	mov	w0, 1
	str	w1, [x2]
	ret
	.cfi_endproc
	.size	clear, .-clear
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	" "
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
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	mov	x22, x0
	mov	x0, x1
	adrp	x1, .LC0
	add	x1, x1, :lo12:.LC0
	stp	x23, x24, [sp, 48]
	.cfi_offset 23, -16
	.cfi_offset 24, -8
	adrp	x24, .LANCHOR0
	bl	strcspn
	add	x20, x24, :lo12:.LANCHOR0
	mov	x21, x0
.L11:
	ldr	x23, [x20]
	mov	x2, x21
	mov	x1, x19
	mov	x0, x23
	bl	strncmp
	add	x1, x24, :lo12:.LANCHOR0
	add	x2, x1, 96
	mov	w1, w0
	cbnz	w0, .L9
	ldrsb	w0, [x23, x21]
	cbnz	w0, .L9
	ldrb	w0, [x20, 16]
	cbz	w0, .L18
	ldrsb	w1, [x19, x21]
	add	x0, x19, x21
	cbz	w1, .L15
	ldr	x19, [x20, 8]
	mov	w2, 10
	mov	x1, 0
	bl	strtol
	ldp	x23, x24, [sp, 48]
	mov	w1, w0
	mov	x16, x19
	mov	x0, x22
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 64
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	br	x16
	.p2align 2,,3
.L9:
	.cfi_restore_state
	add	x20, x20, 24
	cmp	x20, x2
	bne	.L11
	mov	w0, -1
.L8:
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	ldp	x29, x30, [sp], 64
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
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
	ldr	x19, [x20, 8]
	mov	x0, x22
	ldp	x21, x22, [sp, 32]
	mov	x16, x19
	ldp	x19, x20, [sp, 16]
	ldp	x23, x24, [sp, 48]
	ldp	x29, x30, [sp], 64
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 23
	.cfi_restore 24
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	br	x16
.L15:
	.cfi_restore_state
	mov	w0, -3
	b	.L8
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.str1.8
	.align	3
.LC1:
	.string	"add"
	.align	3
.LC2:
	.string	"scale"
	.align	3
.LC3:
	.string	"divide"
	.align	3
.LC4:
	.string	"clear"
	.section	.data.rel.ro.local,"aw"
	.align	3
	.set	.LANCHOR0,. + 0
	.type	commands, %object
	.size	commands, 96
commands:
	.xword	.LC1
	.xword	add
	.byte	1
	.zero	7
	.xword	.LC2
	.xword	scale
	.byte	1
	.zero	7
	.xword	.LC3
	.xword	divide
	.byte	1
	.zero	7
	.xword	.LC4
	.xword	clear
	.byte	0
	.zero	7
	.section	.note.GNU-stack,"",@progbits
