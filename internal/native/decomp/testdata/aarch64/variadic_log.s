	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"%03d [%s] %s\n"
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	stp	x29, x30, [sp, -336]!
	.cfi_def_cfa_offset 336
	.cfi_offset 29, -336
	.cfi_offset 30, -328
	mov	x29, sp
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -304
	.cfi_offset 22, -296
	adrp	x21, .LANCHOR0
	stp	x19, x20, [sp, 16]
	.cfi_offset 19, -320
	.cfi_offset 20, -312
	mov	w19, w0
	ldr	w0, [x21, #:lo12:.LANCHOR0]
	str	q0, [sp, 160]
	mov	w20, 0
	cmp	w0, w19
	str	q1, [sp, 176]
	ccmp	w19, 3, 0, le
	str	q2, [sp, 192]
	str	q3, [sp, 208]
	str	q4, [sp, 224]
	str	q5, [sp, 240]
	str	q6, [sp, 256]
	str	q7, [sp, 272]
	stp	x2, x3, [sp, 288]
	stp	x4, x5, [sp, 304]
	stp	x6, x7, [sp, 320]
	ble	.L8
	ldp	x21, x22, [sp, 32]
	mov	w0, w20
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 336
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L8:
	.cfi_restore_state
	add	x4, sp, 288
	add	x3, sp, 336
	mov	w2, -48
	mov	w0, -128
	stp	x3, x3, [sp, 80]
	add	x3, sp, 48
	add	x22, sp, 112
	str	x4, [sp, 96]
	stp	w2, w0, [sp, 104]
	mov	x2, x1
	mov	x0, x22
	mov	x1, 48
	ldp	q0, q1, [sp, 80]
	stp	q0, q1, [x3]
	bl	vsnprintf
	mov	w20, w0
	cmp	w0, 47
	bgt	.L9
.L3:
	cmp	w19, 3
	bne	.L4
	str	wzr, [x21, #:lo12:.LANCHOR0]
.L4:
	adrp	x0, :got:stdout
	ldr	x0, [x0, :got_lo12:stdout]
	adrp	x2, .LANCHOR2
	add	x2, x2, :lo12:.LANCHOR2
	adrp	x5, .LANCHOR1
	mov	x4, x22
	adrp	x1, .LC0
	ldr	x0, [x0]
	add	x1, x1, :lo12:.LC0
	ldr	x3, [x2, w19, sxtw 3]
	ldr	w2, [x5, #:lo12:.LANCHOR1]
	add	w2, w2, 1
	str	w2, [x5, #:lo12:.LANCHOR1]
	bl	fprintf
	ldp	x21, x22, [sp, 32]
	mov	w0, w20
	ldp	x19, x20, [sp, 16]
	ldp	x29, x30, [sp], 336
	.cfi_remember_state
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L9:
	.cfi_restore_state
	mov	w0, 11822
	movk	w0, 0x2e, lsl 16
	str	w0, [sp, 156]
	b	.L3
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
	.align	3
.LC4:
	.string	"error"
	.data
	.align	2
	.set	.LANCHOR0,. + 0
	.type	threshold, %object
	.size	threshold, 4
threshold:
	.word	1
	.bss
	.align	2
	.set	.LANCHOR1,. + 0
	.type	lines, %object
	.size	lines, 4
lines:
	.zero	4
	.section	.data.rel.ro.local,"aw"
	.align	4
	.set	.LANCHOR2,. + 0
	.type	names.0, %object
	.size	names.0, 32
names.0:
	.xword	.LC1
	.xword	.LC2
	.xword	.LC3
	.xword	.LC4
	.section	.note.GNU-stack,"",@progbits
