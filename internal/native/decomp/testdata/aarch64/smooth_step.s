	.arch armv8-a
	.text
	.align	2
	.p2align 4,,11
	.global	subject
	.type	subject, %function
subject:
	.cfi_startproc
	fmov	s5, s0
	fsub	s3, s0, s1
	fsub	s0, s2, s1
	movi	v16.2s, #0
	fmov	s7, 1.0e+0
	fmov	s4, 3.0e+0
	movi	v6.2s, 0x80, lsl 24
	fdiv	s3, s3, s0
	fmaxnm	s3, s3, s16
	fminnm	s3, s3, s7
	fadd	s0, s3, s3
	fmul	s3, s3, s3
	fsub	s4, s4, s0
	fmul	s0, s4, s3
	bit	v0.8b, v5.8b, v6.8b
	tst	w0, 128
	bne	.L5
	frintm	s2, s2
	fmov	s1, 2.5e-1
	fmul	s2, s2, s1
	fadd	s0, s2, s0
	ret
	.p2align 2,,3
.L5:
	fabs	s1, s1
	fneg	s2, s1
	fmov	s1, 2.5e-1
	fmul	s2, s2, s1
	fadd	s0, s2, s0
	ret
	.cfi_endproc
	.size	subject, .-subject
	.section	.note.GNU-stack,"",@progbits
