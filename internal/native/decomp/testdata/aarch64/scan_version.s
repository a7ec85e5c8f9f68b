	.arch armv8-a
	.text
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC0:
	.string	"%d.%d.%hd-%15s"
	.align	3
.LC1:
	.string	"bad version: %s\n"
	.align	3
.LC2:
	.string	"%s %d/%d/%d (%d of %d, %c, %.1f%%)"
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	sub	sp, sp, #96
	.cfi_def_cfa_offset 96
	mov	x6, 29811
	movk	x6, 0x6261, lsl 16
	mov	x7, 0
	movk	x6, 0x656c, lsl 32
	add	x4, sp, 70
	stp	x29, x30, [sp, 16]
	.cfi_offset 29, -80
	.cfi_offset 30, -72
	add	x29, sp, 16
	add	x3, sp, 76
	add	x2, sp, 72
	str	x21, [sp, 48]
	.cfi_offset 21, -48
	add	x21, sp, 80
	mov	x5, x21
	stp	x19, x20, [sp, 32]
	.cfi_offset 19, -64
	.cfi_offset 20, -56
	mov	x19, x1
	mov	x20, x0
	adrp	x1, .LC0
	add	x1, x1, :lo12:.LC0
	strh	wzr, [sp, 70]
	str	wzr, [sp, 76]
	stp	x6, x7, [sp, 80]
	bl	__isoc99_sscanf
	cmp	w0, 0
	ble	.L6
	scvtf	d1, w0
	fmov	d0, 2.5e+1
	ldrsh	w5, [sp, 70]
	mov	w6, w0
	ldp	w3, w4, [sp, 72]
	mov	x2, x21
	fmul	d0, d1, d0
	ldrsb	w1, [sp, 80]
	str	w1, [sp]
	mov	x0, x19
	adrp	x1, .LC2
	mov	w7, 4
	add	x1, x1, :lo12:.LC2
	bl	sprintf
.L1:
	ldp	x29, x30, [sp, 16]
	ldp	x19, x20, [sp, 32]
	ldr	x21, [sp, 48]
	add	sp, sp, 96
	.cfi_remember_state
	.cfi_restore 29
	.cfi_restore 30
	.cfi_restore 21
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
.L6:
	.cfi_restore_state
	adrp	x0, :got:stderr
	ldr	x0, [x0, :got_lo12:stderr]
	mov	x2, x20
	adrp	x1, .LC1
	add	x1, x1, :lo12:.LC1
	ldr	x0, [x0]
	bl	fprintf
	mov	w0, -1
	b	.L1
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
