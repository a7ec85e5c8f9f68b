	.arch armv8-a
	.text
	.global	__aarch64_swp4_acq_rel
	.global	__aarch64_ldadd4_acq_rel
	.global	__aarch64_cas4_acq_rel
	.global	__aarch64_ldset4_acq_rel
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
	mov	x19, x0
	mov	w20, w1
	mov	x1, x0
	mov	w0, 1
	stp	x21, x22, [sp, 32]
	.cfi_offset 21, -32
	.cfi_offset 22, -24
	mov	w21, 0
	bl	__aarch64_swp4_acq_rel
	cbz	w0, .L14
	ldp	x19, x20, [sp, 16]
	mov	w0, w21
	ldp	x21, x22, [sp, 32]
	ldp	x29, x30, [sp], 64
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
.L14:
	.cfi_restore_state
	stp	x23, x24, [sp, 48]
	.cfi_offset 24, -8
	.cfi_offset 23, -16
	add	x24, x19, 4
	mov	x1, x24
	mov	w0, 1
	add	x23, x19, 8
	bl	__aarch64_ldadd4_acq_rel
	add	w21, w0, 1
	ldar	w22, [x23]
.L4:
	mov	w0, w22
	mov	x2, x23
	mov	w1, w20
	cmp	w20, w22
	bls	.L3
	bl	__aarch64_cas4_acq_rel
	cmp	w0, w22
	mov	w22, w0
	bne	.L4
.L3:
	and	w20, w20, 31
	mov	w0, 1
	add	x1, x19, 12
	lsl	w0, w0, w20
	bl	__aarch64_ldset4_acq_rel
	lsr	w0, w0, w20
	tbnz	x0, 0, .L15
.L5:
	stlr	wzr, [x19]
	ldp	x19, x20, [sp, 16]
	mov	w0, w21
	ldp	x21, x22, [sp, 32]
	ldp	x23, x24, [sp, 48]
	.cfi_remember_state
	.cfi_restore 24
	.cfi_restore 23
	ldp	x29, x30, [sp], 64
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 21
	.cfi_restore 22
	.cfi_restore 19
	.cfi_restore 20
	.cfi_def_cfa_offset 0
	ret
	.p2align 2,,3
.L15:
	.cfi_restore_state
	orr	w21, w21, 256
	mov	x1, x24
	mov	w0, -1
	bl	__aarch64_ldadd4_acq_rel
	b	.L5
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
