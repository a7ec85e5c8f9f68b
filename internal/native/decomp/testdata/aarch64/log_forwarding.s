	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"%u %s: "
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	mov	w8, 21846
	stp	x29, x30, [sp, -272]!
	.cfi_def_cfa_offset 272
	.cfi_offset 29, -272
	.cfi_offset 30, -264
	movk	w8, 0x5555, lsl 16
	adrp	x10, .LANCHOR0
	mov	x29, sp
	smull	x8, w2, w8
	stp	x4, x5, [sp, 240]
	adrp	x9, .LANCHOR1
	ldr	w4, [x10, #:lo12:.LANCHOR0]
	lsr	x8, x8, 32
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -256
	.cfi_offset 20, -248
	mov	x20, x3
	add	w3, w4, 1
	sub	w4, w8, w2, asr 31
	add	x9, x9, :lo12:.LANCHOR1
	adrp	x8, .LC0
	add	w4, w4, w4, lsl 1
	str	w3, [x10, #:lo12:.LANCHOR0]
	sub	w4, w2, w4
	add	x2, x8, :lo12:.LC0
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -240
	.cfi_offset 22, -232
	mov	x22, x1
	mov	x21, x0
	ldr	x4, [x9, w4, sxtw 3]
	str	q0, [sp, 112]
	str	q1, [sp, 128]
	str	q2, [sp, 144]
	str	q3, [sp, 160]
	str	q4, [sp, 176]
	str	q5, [sp, 192]
	str	q6, [sp, 208]
	str	q7, [sp, 224]
	stp	x6, x7, [sp, 256]
	bl	snprintf
	add	x4, sp, 240
	add	x3, sp, 272
	mov	w2, -32
	mov	w1, -128
	stp	x3, x3, [sp, 80]
	add	x3, sp, 48
	str	x4, [sp, 96]
	mov	w19, w0
	stp	w2, w1, [sp, 104]
	sxtw	x0, w0
	sub	x1, x22, x0
	mov	x2, x20
	ldp	q0, q1, [sp, 80]
	add	x0, x21, x0
	stp	q0, q1, [x3]
	bl	vsnprintf
	add	w0, w19, w0
	ldp	x19, x20, [sp, 16]
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 272
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.rodata.str1.8
	.align	3
.LC1:
	.string	"debug"
	.align	3
.LC2:
	.string	"info"
	.align	3
.LC3:
	.string	"warning"
	.bss
	.align	2
	.set	.LANCHOR0,. + 0
	.type	count.1, %object
	.size	count.1, 4
count.1:
	.zero	4
	.section	.data.rel.ro.local,"aw"
	.align	4
	.set	.LANCHOR1,. + 0
	.type	names.0, %object
	.size	names.0, 24
names.0:
	.xword	.LC1
	.xword	.LC2
	.xword	.LC3
	.section	.note.GNU-stack,"",@progbits
