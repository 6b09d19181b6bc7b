#include "go_asm.h"
#include "textflag.h"

// Only exactly rounded instructions are used, and no fused ones, so that the results are those of the Go versions.
// In both functions AX is the kernel, and CX the offset in bytes of the eight lanes that are being worked on.

#define CONSTANT(name) (kernel_constants+name)(AX)
#define LESS          $0x11
#define LESS_EQUAL    $0x12
#define GREATER_EQUAL $0x1d
#define NOT_LESS_EQUAL $0x16

// DOT sets out to the dot product of two vectors, and overwrites temp.
#define DOT(ax, ay, az, bx, by, bz, out, temp) \
	VMULPS bx, ax, out   \
	VMULPS by, ay, temp  \
	VADDPS temp, out, out \
	VMULPS bz, az, temp  \
	VADDPS temp, out, out

// CONFINE clears the lanes of the mask Y4 whose position is outside the field's box on one of its axes.
#define CONFINE(axis) \
	VBROADCASTSS (table_localFromWorld+12*axis)(DX), Y5   \
	VBROADCASTSS (table_localFromWorld+12*axis+4)(DX), Y6 \
	VBROADCASTSS (table_localFromWorld+12*axis+8)(DX), Y7 \
	DOT(Y5, Y6, Y7, row_px(SI)(CX*1), row_py(SI)(CX*1), row_pz(SI)(CX*1), Y5, Y6) \
	VBROADCASTSS (table_localFromWorld+36+4*axis)(DX), Y6 \
	VADDPS       Y6, Y5, Y5                               \
	VANDPS       CONSTANT(constants_withoutSign), Y5, Y5  \
	VBROADCASTSS (table_half+4*axis)(DX), Y6              \
	VCMPPS       LESS_EQUAL, Y6, Y5, Y5                   \
	VANDPS       Y5, Y4, Y4

// ACCUMULATE adds Y5 times a component, in the lanes of the mask Y4, to one of the acceleration.
#define ACCUMULATE(component, sum) \
	VMULPS  Y5, component, component            \
	VANDPS  Y4, component, component            \
	VADDPS  sum(AX)(CX*1), component, component \
	VMOVUPS component, sum(AX)(CX*1)

// PIECES loads the two pieces whose numbers are on the stack at an offset. A gather would take twice as long.
#define PIECES(offset, out) \
	MOVL    offset(SP), R9               \
	MOVL    (offset+4)(SP), R10          \
	VMOVQ   table_pieces(DX)(R9*8), out  \
	VMOVHPS table_pieces(DX)(R10*8), out, out

// func pullVectors(k *kernel, from *row, t *table, lanes int) (acts uint64)
TEXT ·pullVectors(SB), NOSPLIT, $32-40
	MOVQ k+0(FP), AX
	MOVQ from+8(FP), SI
	MOVQ t+16(FP), DX
	MOVQ lanes+24(FP), CX
	SHLQ $2, CX
	XORQ R8, R8

	VBROADCASTSS table_centre+0(DX), Y9
	VBROADCASTSS table_centre+4(DX), Y10
	VBROADCASTSS table_centre+8(DX), Y11
	VBROADCASTSS table_reach(DX), Y12
	VBROADCASTSS table_inner(DX), Y13
	VBROADCASTSS table_perMetre(DX), Y14
	VXORPS       Y8, Y8, Y8

next:
	SUBQ $32, CX
	JLT  done

	// Y0 to Y2 point to the centre, Y3 is the distance, and Y4 says where the field acts.
	VSUBPS  row_px(SI)(CX*1), Y9, Y0
	VSUBPS  row_py(SI)(CX*1), Y10, Y1
	VSUBPS  row_pz(SI)(CX*1), Y11, Y2
	DOT(Y0, Y1, Y2, Y0, Y1, Y2, Y3, Y4)
	VSQRTPS Y3, Y3
	VCMPPS  LESS, Y12, Y3, Y4
	VCMPPS  GREATER_EQUAL, CONSTANT(constants_epsilon), Y3, Y5
	VANDPS  Y5, Y4, Y4
	CMPL    table_boxed(DX), $0
	JEQ     confined
	CONFINE(0)
	CONFINE(1)
	CONFINE(2)

confined:
	VMOVMSKPS Y4, BX
	SHLQ      $8, R8
	ORQ       BX, R8
	TESTL     BX, BX
	JEQ       next

	// Y5 is the place in the table, and then the fraction of the piece whose number is in Y6.
	VSUBPS     Y13, Y3, Y5
	VMULPS     Y14, Y5, Y5
	VMAXPS     Y8, Y5, Y5
	VMINPS     CONSTANT(constants_tableSize), Y5, Y5
	VCVTTPS2DQ Y5, Y6
	VCVTDQ2PS  Y6, Y7
	VSUBPS     Y7, Y5, Y5

	VMOVDQU     Y6, (SP)
	PIECES(0, X6)
	PIECES(16, X15)
	VINSERTF128 $1, X15, Y6, Y6
	PIECES(8, X7)
	PIECES(24, X15)
	VINSERTF128 $1, X15, Y7, Y7
	VSHUFPS     $0xdd, Y7, Y6, Y15 // the slopes
	VSHUFPS     $0x88, Y7, Y6, Y7  // the values
	VMULPS      Y15, Y5, Y5
	VADDPS      Y7, Y5, Y5
	VDIVPS      Y3, Y5, Y5
	ACCUMULATE(Y0, kernel_ax)
	ACCUMULATE(Y1, kernel_ay)
	ACCUMULATE(Y2, kernel_az)
	JMP         next

done:
	MOVQ R8, acts+32(FP)
	VZEROUPPER
	RET

// ACROSS sets out to a component of the acceleration, less its part along the ray, whose size is in Y7.
#define ACROSS(a, v, out) \
	VMULPS v, Y7, out \
	VSUBPS out, a, out

// TURN sets out to a component of the direction plus the acceleration times the step Y3, and clears the latter.
#define TURN(a, v, out) \
	VMULPS  a(AX)(CX*1), Y3, out  \
	VADDPS  v(SI)(CX*1), out, out \
	VMOVUPS Y8, a(AX)(CX*1)

// MOVE scales a component of the direction by Y4, stores it, moves along it by the step Y3, and widens the bounds.
#define MOVE(component, v, p, low, high) \
	VMULPS  Y4, component, component          \
	VMOVUPS component, v(DI)(CX*1)            \
	VMULPS  Y3, component, component          \
	VADDPS  p(SI)(CX*1), component, component \
	VMOVUPS component, p(DI)(CX*1)            \
	VMINPS  low, component, low               \
	VMAXPS  high, component, high

// func advanceVectors(k *kernel, from, to *row, lanes int)
// It makes two passes, since the processor overlaps short chains of instructions better than one long one.
TEXT ·advanceVectors(SB), NOSPLIT, $0-32
	MOVQ k+0(FP), AX
	MOVQ from+8(FP), SI
	MOVQ to+16(FP), DI
	MOVQ lanes+24(FP), BX
	SHLQ $2, BX
	XORQ CX, CX

	VMOVUPS CONSTANT(constants_length), Y11
	VMOVUPS CONSTANT(constants_longest), Y12
	VMOVUPS CONSTANT(constants_maxDistance), Y13
	VMOVUPS CONSTANT(constants_one), Y9

measure:
	// Y0 to Y2 are the acceleration, Y3 is its size, and Y4 the step.
	VMOVUPS kernel_ax(AX)(CX*1), Y0
	VMOVUPS kernel_ay(AX)(CX*1), Y1
	VMOVUPS kernel_az(AX)(CX*1), Y2
	DOT(Y0, Y1, Y2, Y0, Y1, Y2, Y3, Y4)
	VSQRTPS Y3, Y3
	VMULPS  CONSTANT(constants_gain), Y3, Y4
	VADDPS  Y9, Y4, Y4
	VDIVPS  Y4, Y11, Y4
	VMINPS  Y12, Y4, Y4
	VMAXPS  CONSTANT(constants_shortest), Y4, Y4

	DOT(Y0, Y1, Y2, row_vx(SI)(CX*1), row_vy(SI)(CX*1), row_vz(SI)(CX*1), Y7, Y5)
	ACROSS(Y0, row_vx(SI)(CX*1), Y5)
	ACROSS(Y1, row_vy(SI)(CX*1), Y6)
	ACROSS(Y2, row_vz(SI)(CX*1), Y8)
	DOT(Y5, Y6, Y8, Y5, Y6, Y8, Y0, Y1)
	VCMPPS    LESS, CONSTANT(constants_lowCurvatureSquared), Y0, Y0
	VMULPS    CONSTANT(constants_boost), Y4, Y1
	VMINPS    Y12, Y1, Y1
	VBLENDVPS Y0, Y1, Y4, Y4

	VSUBPS  row_travelled(SI)(CX*1), Y13, Y0
	VMINPS  Y0, Y4, Y4
	VCMPPS  NOT_LESS_EQUAL, CONSTANT(constants_mostAcceleration), Y3, Y3
	VORPS   Y3, Y4, Y4                                                   // all bits set are a NaN
	VMOVUPS Y4, kernel_h(AX)(CX*1)
	ADDQ    $32, CX
	CMPQ    CX, BX
	JLT     measure

	XORQ    CX, CX
	VXORPS  Y8, Y8, Y8
	VMOVUPS kernel_low+0(AX), Y10
	VMOVUPS kernel_low+32(AX), Y11
	VMOVUPS kernel_low+64(AX), Y12
	VMOVUPS kernel_high+0(AX), Y13
	VMOVUPS kernel_high+32(AX), Y14
	VMOVUPS kernel_high+64(AX), Y7

move:
	VMOVUPS kernel_h(AX)(CX*1), Y3
	TURN(kernel_ax, row_vx, Y0)
	TURN(kernel_ay, row_vy, Y1)
	TURN(kernel_az, row_vz, Y2)
	DOT(Y0, Y1, Y2, Y0, Y1, Y2, Y4, Y5)
	VSQRTPS Y4, Y4
	VDIVPS  Y4, Y9, Y4
	MOVE(Y0, row_vx, row_px, Y10, Y13)
	MOVE(Y1, row_vy, row_py, Y11, Y14)
	MOVE(Y2, row_vz, row_pz, Y12, Y7)
	VADDPS  row_travelled(SI)(CX*1), Y3, Y3
	VMOVUPS Y3, row_travelled(DI)(CX*1)
	ADDQ    $32, CX
	CMPQ    CX, BX
	JLT     move

	VMOVUPS Y10, kernel_low+0(AX)
	VMOVUPS Y11, kernel_low+32(AX)
	VMOVUPS Y12, kernel_low+64(AX)
	VMOVUPS Y13, kernel_high+0(AX)
	VMOVUPS Y14, kernel_high+32(AX)
	VMOVUPS Y7, kernel_high+64(AX)
	VZEROUPPER
	RET
