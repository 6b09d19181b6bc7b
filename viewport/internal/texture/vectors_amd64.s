#include "go_asm.h"
#include "textflag.h"

DATA ramp<>+0(SB)/8, $0x0000000100000000
DATA ramp<>+8(SB)/8, $0x0000000300000002
DATA ramp<>+16(SB)/8, $0x0000000500000004
DATA ramp<>+24(SB)/8, $0x0000000700000006
GLOBL ramp<>(SB), RODATA|NOPTR, $32

// fraction shuffles the second byte of each position into both of its 16-bit halves.
DATA fraction<>+0(SB)/8, $0x8005800580018001
DATA fraction<>+8(SB)/8, $0x800d800d80098009
DATA fraction<>+16(SB)/8, $0x8005800580018001
DATA fraction<>+24(SB)/8, $0x800d800d80098009
GLOBL fraction<>(SB), RODATA|NOPTR, $32

// Registers: DI out, CX its length, R8 texels, SI the walk, Y0 x, Y1 y, Y12 the width, Y13 to Y15 constants.

// CONSTANTS sets each 16-bit lane of Y15 to 255 and of Y14 to 128, and all the bits of Y13.
#define CONSTANTS \
	VPCMPEQD Y13, Y13, Y13; \
	VPSRLW   $8, Y13, Y15;  \
	VPSRLW   $15, Y13, Y14; \
	VPSLLW   $7, Y14, Y14

#define START(start, step, place) \
	VPBROADCASTD step(SI), place;          \
	VPMULLD      ramp<>(SB), place, place; \
	VPBROADCASTD start(SI), Y2;            \
	VPADDD       Y2, place, place

#define BEGIN \
	CONSTANTS;                        \
	START(walk_x, walk_stepX, Y0);    \
	START(walk_y, walk_stepY, Y1);    \
	VPBROADCASTD walk_lastX(SI), Y12; \
	VPSUBD       Y13, Y12, Y12

#define ADVANCE(step, place) \
	VPBROADCASTD step(SI), Y2; \
	VPSLLD       $3, Y2, Y2;   \
	VPADDD       Y2, place, place

// WRAP is Sampler.wrap.
#define WRAP(mask, last, index) \
	VPBROADCASTD mask(SI), Y10;     \
	VPAND        Y10, index, index; \
	VPXOR        Y10, Y10, Y10;     \
	VPMAXSD      Y10, index, index; \
	VPBROADCASTD last(SI), Y10;     \
	VPMINSD      Y10, index, index

#define FETCH(column, row, out) \
	VPADDD     column, row, Y10; \
	VMOVDQU    Y13, Y11;         \
	VPXOR      out, out, out;    \
	VPGATHERDD Y11, (R8)(Y10*4), out

// LERP is lerp on 16-bit lanes, without its last shift. It leaves the result in to, and spoils from.
#define LERP(from, to, weight) \
	VPSUBW  from, to, to;   \
	VPMULLW weight, to, to; \
	VPSLLW  $8, from, from; \
	VPADDW  from, to, to;   \
	VPADDW  Y14, to, to

// MIX is Mix. It leaves the result in to, and spoils from.
#define MIX(from, to, weight) \
	VPAND  Y15, from, Y10;  \
	VPAND  Y15, to, Y11;    \
	VPSRLW $8, from, from;  \
	VPSRLW $8, to, to;      \
	LERP(Y10, Y11, weight); \
	LERP(from, to, weight); \
	VPSRLW $8, Y11, Y11;    \
	VPANDN to, Y15, to;     \
	VPOR   Y11, to, to

// func nearestVectors(out []uint32, texels *uint32, w *walk)
TEXT ·nearestVectors(SB), NOSPLIT, $0-40
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ texels+24(FP), R8
	MOVQ w+32(FP), SI
	BEGIN

next:
	VPSRAD  $16, Y0, Y2
	VPSRAD  $16, Y1, Y4
	WRAP(walk_maskX, walk_lastX, Y2)
	WRAP(walk_maskY, walk_lastY, Y4)
	VPMULLD Y12, Y4, Y4
	FETCH(Y2, Y4, Y6)
	VMOVDQU Y6, (DI)
	ADVANCE(walk_stepX, Y0)
	ADVANCE(walk_stepY, Y1)
	ADDQ    $32, DI
	SUBQ    $8, CX
	JG      next
	VZEROUPPER
	RET

// func bilinearVectors(out []uint32, texels *uint32, w *walk)
TEXT ·bilinearVectors(SB), NOSPLIT, $0-40
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ texels+24(FP), R8
	MOVQ w+32(FP), SI
	BEGIN

next:
	VPSRAD  $16, Y0, Y2
	VPSUBD  Y13, Y2, Y3
	VPSRAD  $16, Y1, Y4
	VPSUBD  Y13, Y4, Y5
	WRAP(walk_maskX, walk_lastX, Y2)
	WRAP(walk_maskX, walk_lastX, Y3)
	WRAP(walk_maskY, walk_lastY, Y4)
	WRAP(walk_maskY, walk_lastY, Y5)
	VPMULLD Y12, Y4, Y4
	VPMULLD Y12, Y5, Y5
	FETCH(Y2, Y4, Y6)
	FETCH(Y3, Y4, Y7)
	FETCH(Y2, Y5, Y8)
	FETCH(Y3, Y5, Y9)
	VPSHUFB fraction<>(SB), Y0, Y2
	VPSHUFB fraction<>(SB), Y1, Y3
	MIX(Y6, Y7, Y2)
	MIX(Y8, Y9, Y2)
	MIX(Y7, Y9, Y3)
	VMOVDQU Y9, (DI)
	ADVANCE(walk_stepX, Y0)
	ADVANCE(walk_stepY, Y1)
	ADDQ    $32, DI
	SUBQ    $8, CX
	JG      next
	VZEROUPPER
	RET

// func mixVectors(from []uint32, to *uint32, weight uint32)
TEXT ·mixVectors(SB), NOSPLIT, $0-36
	MOVQ         from_base+0(FP), DI
	MOVQ         from_len+8(FP), CX
	MOVQ         to+24(FP), SI
	MOVL         weight+32(FP), AX
	VMOVD        AX, X2
	VPBROADCASTW X2, Y2
	CONSTANTS

next:
	VMOVDQU (DI), Y0
	VMOVDQU (SI), Y1
	MIX(Y0, Y1, Y2)
	VMOVDQU Y1, (DI)
	ADDQ    $32, DI
	ADDQ    $32, SI
	SUBQ    $8, CX
	JG      next
	VZEROUPPER
	RET
