#include "go_asm.h"
#include "textflag.h"

// EIGHT declares a vector of eight equal 32-bit values, given as two.
#define EIGHT(name, pair) \
	DATA name+0(SB)/8, pair;  \
	DATA name+8(SB)/8, pair;  \
	DATA name+16(SB)/8, pair; \
	DATA name+24(SB)/8, pair; \
	GLOBL name(SB), RODATA|NOPTR, $32

EIGHT(magnitude<>, $0x7fffffff7fffffff)
EIGHT(zero<>, $0)
EIGHT(one<>, $0x3f8000003f800000)
EIGHT(minusOne<>, $0xbf800000bf800000)
EIGHT(eight<>, $0x4100000041000000)
EIGHT(fullByte<>, $0x437f0000437f0000)     // 255
EIGHT(leastWidth<>, $0x358637bd358637bd)   // 1e-6
EIGHT(smallestCell<>, $0x4040000040400000) // 3
EIGHT(lineSoftness<>, $0x3f4ccccd3f4ccccd) // 0.8
EIGHT(half<>, $0x3f0000003f000000)
EIGHT(perShare<>, $0x3b8000003b800000)     // 1/256
EIGHT(toneSteps<>, $0x4580000045800000)    // 4096
EIGHT(brightest<>, $0x46fff80046fff800)    // 32764
EIGHT(lowByte<>, $0x000000ff000000ff)
EIGHT(wholeShare<>, $0x0000010000000100)

DATA ramp<>+0(SB)/4, $0.0
DATA ramp<>+4(SB)/4, $1.0
DATA ramp<>+8(SB)/4, $2.0
DATA ramp<>+12(SB)/4, $3.0
DATA ramp<>+16(SB)/4, $4.0
DATA ramp<>+20(SB)/4, $5.0
DATA ramp<>+24(SB)/4, $6.0
DATA ramp<>+28(SB)/4, $7.0
GLOBL ramp<>(SB), RODATA|NOPTR, $32

// The gain and lift of red, green and blue, as in litColour.
DATA warmth<>+0(SB)/4, $1.03
DATA warmth<>+4(SB)/4, $0.0
DATA warmth<>+8(SB)/4, $1.0
DATA warmth<>+12(SB)/4, $0.012
DATA warmth<>+16(SB)/4, $0.95
DATA warmth<>+20(SB)/4, $0.045
GLOBL warmth<>(SB), RODATA|NOPTR, $24

// Registers of shadeVectors:
//   SI face, DX material, BX projection
//   Y0 x, Y1 y, Y2 scale, Y3 to Y5 albedo, Y6 checker, Y7 line, Y8 sub-line, Y15 ones

// PLANE leaves a plane's value in Y11, and its perX and perY in Y9 and Y10.
#define PLANE(offset, base) \
	VBROADCASTSS (offset+plane_perX)(base), Y9;   \
	VBROADCASTSS (offset+plane_perY)(base), Y10;  \
	VBROADCASTSS (offset+plane_first)(base), Y11; \
	VFMADD231PS  Y1, Y10, Y11;                    \
	VFMADD231PS  Y0, Y9, Y11

// COVER raises cover to that of a line at the distance in Y13, with the sharpness in Y10 and the fade in Y14.
#define COVER(halfWidth, cover) \
	VBROADCASTSS halfWidth(DX), Y12;           \
	VSUBPS       Y13, Y12, Y12;                \
	VFMADD213PS  lineSoftness<>(SB), Y10, Y12; \
	VMINPS       Y15, Y12, Y12;                \
	VMULPS       Y14, Y14, Y14;                \
	VMULPS       Y14, Y12, Y12;                \
	VMAXPS       cover, Y12, cover

// STRIPES is face.stripes, folded into Y6, Y7 and Y8.
#define STRIPES(offset) \
	PLANE(offset, BX);                               \
	VMULPS       Y2, Y11, Y11;                       \
	VBROADCASTSS (face_divisor+plane_perX)(SI), Y12; \
	VFNMADD231PS Y11, Y12, Y9;                       \
	VBROADCASTSS (face_divisor+plane_perY)(SI), Y12; \
	VFNMADD231PS Y11, Y12, Y10;                      \
	VANDPS       magnitude<>(SB), Y9, Y9;            \
	VANDPS       magnitude<>(SB), Y10, Y10;          \
	VADDPS       Y10, Y9, Y9;                        \
	VBROADCASTSS face_blur(SI), Y12;                 \
	VMULPS       Y2, Y12, Y12;                       \
	VMULPS       Y12, Y9, Y9;                        \
	VMAXPS       leastWidth<>(SB), Y9, Y9;           \
	VDIVPS       Y9, Y15, Y10;                       \
	VMULPS       smallestCell<>(SB), Y9, Y9;         \
	VSUBPS       Y9, Y15, Y14;                       \
	VMAXPS       zero<>(SB), Y14, Y14;               \
	VCVTPS2DQ    Y11, Y12;                           \
	VCVTDQ2PS    Y12, Y13;                           \
	VSUBPS       Y13, Y11, Y13;                      \
	VPSLLD       $31, Y12, Y12;                      \
	VXORPS       Y13, Y12, Y12;                      \
	VADDPS       Y12, Y12, Y12;                      \
	VMULPS       Y10, Y12, Y12;                      \
	VMINPS       Y15, Y12, Y12;                      \
	VMAXPS       minusOne<>(SB), Y12, Y12;           \
	VMULPS       Y14, Y12, Y12;                      \
	VMULPS       Y12, Y6, Y6;                        \
	VANDPS       magnitude<>(SB), Y13, Y13;          \
	COVER(clay_halfLine, Y7);                    \
	VBROADCASTSS clay_divisions(DX), Y14;        \
	VMULPS       Y14, Y11, Y11;                      \
	VFNMADD213PS Y15, Y9, Y14;                       \
	VMAXPS       zero<>(SB), Y14, Y14;               \
	VROUNDPS     $0, Y11, Y13;                       \
	VSUBPS       Y13, Y11, Y13;                      \
	VANDPS       magnitude<>(SB), Y13, Y13;          \
	VBROADCASTSS clay_perDivision(DX), Y12;      \
	VMULPS       Y12, Y13, Y13;                      \
	COVER(clay_halfSubLine, Y8)

// MIX adds one channel of a projection, whose weight is in Y11, to albedo.
#define MIX(channel, albedo) \
	VBROADCASTSS (clay_checker+channel)(DX), Y9;  \
	VMULPS       Y6, Y9, Y9;                          \
	VBROADCASTSS (clay_subLine+channel)(DX), Y10; \
	VSUBPS       Y9, Y10, Y10;                        \
	VFMADD231PS  Y8, Y10, Y9;                         \
	VBROADCASTSS (clay_line+channel)(DX), Y10;    \
	VSUBPS       Y9, Y10, Y10;                        \
	VFMADD231PS  Y7, Y10, Y9;                         \
	VFMADD231PS  Y11, Y9, albedo

// LIGHT turns one channel of albedo, under the light in Y11, into whole numbers up to 255.
#define LIGHT(offset, albedo) \
	VBROADCASTSS warmth<>+offset(SB), Y9;        \
	VBROADCASTSS warmth<>+(offset+4)(SB), Y10;   \
	VFMADD231PS  Y11, Y9, Y10;                   \
	VMULPS       Y10, albedo, albedo;            \
	VMAXPS       zero<>(SB), albedo, albedo;     \
	VMINPS       Y15, albedo, albedo;            \
	VSQRTPS      albedo, albedo;                 \
	VMULPS       fullByte<>(SB), albedo, albedo; \
	VCVTPS2DQ    albedo, albedo

// func shadeVectors(colours []uint32, f *face, columns, rows uint64)
TEXT ·shadeVectors(SB), NOSPLIT, $0-48
	MOVQ         colours_base+0(FP), DI
	MOVQ         colours_len+8(FP), CX
	MOVQ         f+24(FP), SI
	MOVQ         face_material(SI), DX
	VPMOVZXBD    columns+32(FP), Y0
	VPMOVZXBD    rows+40(FP), Y1
	VCVTDQ2PS    Y0, Y0
	VCVTDQ2PS    Y1, Y1
	VMOVUPS      one<>(SB), Y15

samples:
	PLANE(face_divisor, SI)
	VDIVPS       Y11, Y15, Y2
	VBROADCASTSS (clay_mean+0)(DX), Y3
	VBROADCASTSS (clay_mean+4)(DX), Y4
	VBROADCASTSS (clay_mean+8)(DX), Y5
	LEAQ         face_projections(SI), BX
	MOVL         face_count(SI), AX
	TESTL        AX, AX
	JZ           light

project:
	VMOVAPS      Y15, Y6
	VXORPS       Y7, Y7, Y7
	VXORPS       Y8, Y8, Y8
	STRIPES(projection_u)
	STRIPES(projection_v)
	VBROADCASTSS clay_lineOpacity(DX), Y9
	VMULPS       Y9, Y7, Y7
	VBROADCASTSS clay_subLineOpacity(DX), Y9
	VMULPS       Y9, Y8, Y8
	PLANE(projection_weight, BX)
	VMULPS       Y2, Y11, Y11
	MIX(0, Y3)
	MIX(4, Y4)
	MIX(8, Y5)
	ADDQ         $projection__size, BX
	DECL         AX
	JNZ          project

light:
	PLANE(face_light, SI)
	VMULPS  Y2, Y11, Y11
	LIGHT(0, Y3)
	LIGHT(8, Y4)
	LIGHT(16, Y5)
	VPSLLD  $8, Y4, Y4
	VPSLLD  $16, Y5, Y5
	VPOR    Y4, Y3, Y3
	VPOR    Y5, Y3, Y3
	VMOVDQU Y3, (DI)
	VADDPS  eight<>(SB), Y0, Y0
	ADDQ    $32, DI
	SUBQ    $8, CX
	JG      samples
	VZEROUPPER
	RET

// func depthTestVectors(depths *float32, owners *uint32, spans []span, step float32, owner uint32)
TEXT ·depthTestVectors(SB), NOSPLIT, $0-48
	MOVQ         depths+0(FP), DI
	MOVQ         owners+8(FP), DX
	MOVQ         spans_base+16(FP), SI
	MOVQ         spans_len+24(FP), BX
	VBROADCASTSS step+40(FP), Y0
	MOVL         owner+44(FP), AX
	VMOVD        AX, X1
	VPBROADCASTD X1, Y1

nextSpan:
	MOVL         span_start(SI), AX
	MOVL         span_length(SI), CX
	VPBROADCASTD span_length(SI), Y2
	VCVTDQ2PS    Y2, Y2
	VBROADCASTSS span_invDepth(SI), Y3
	VMOVUPS      ramp<>(SB), Y4

samples:
	// No fused multiply here: the closeness must be the Go loop's, bit for bit.
	VMULPS    Y0, Y4, Y5
	VADDPS    Y3, Y5, Y5
	VMOVUPS   (DI)(AX*4), Y6
	VMOVUPS   (DX)(AX*4), Y7
	VCMPPS    $1, Y5, Y6, Y8 // old < new
	VCMPPS    $1, Y2, Y4, Y9 // index < length
	VANDPS    Y9, Y8, Y8
	VBLENDVPS Y8, Y5, Y6, Y6
	VBLENDVPS Y8, Y1, Y7, Y7
	VMOVUPS   Y6, (DI)(AX*4)
	VMOVUPS   Y7, (DX)(AX*4)
	VADDPS    eight<>(SB), Y4, Y4
	ADDQ      $8, AX
	SUBQ      $8, CX
	JG        samples
	ADDQ      $span__size, SI
	DECQ      BX
	JNZ       nextSpan
	VZEROUPPER
	RET

// LINEAR looks up the lowest byte of each of some texels in the table at R8, into Y13, and drops that byte.
#define LINEAR(texels) \
	VPAND      lowByte<>(SB), texels, Y12; \
	VPSRLD     $8, texels, texels;         \
	VPCMPEQD   Y14, Y14, Y14;              \
	VPXOR      Y13, Y13, Y13;              \
	VPGATHERDD Y14, (R8)(Y12*4), Y13

// Registers:
//   SI face, DX shader, R10 the run's light, R8 linear, R9 tone, R11 the channel's planes, BX its number
//   Y0 x, Y1 y, Y2 scale, Y3 texels, Y4 the sun's share, Y5 emission texels, Y6 colours, Y7 light

// func lightVectors(texels []uint32, f *surfaceFace, run *runLight, columns, rows uint64)
TEXT ·lightVectors(SB), NOSPLIT, $0-56
	MOVQ         texels_base+0(FP), DI
	MOVQ         texels_len+8(FP), CX
	MOVQ         f+24(FP), SI
	MOVQ         run+32(FP), R10
	MOVQ         surfaceFace_shader(SI), DX
	MOVQ         runLight_linear(R10), R8
	MOVQ         runLight_tone(R10), R9
	VPMOVZXBD    columns+40(FP), Y0
	VPMOVZXBD    rows+48(FP), Y1
	VCVTDQ2PS    Y0, Y0
	VCVTDQ2PS    Y1, Y1
	VMOVUPS      one<>(SB), Y15

samples:
	PLANE(surfaceFace_lightDivisor, SI)
	VDIVPS    Y11, Y15, Y2
	VMOVDQU   (DI), Y3
	VCVTDQ2PS runLight_sunlit(R10), Y4
	VMULPS    perShare<>(SB), Y4, Y4
	VMOVDQU   runLight_glowing(R10), Y5
	VPXOR     Y6, Y6, Y6
	MOVQ      SI, R11
	XORL      BX, BX

channel:
	PLANE(surfaceFace_light, R11)
	VMOVAPS     Y11, Y7
	CMPB        surfaceFace_shadowed(SI), $0
	JE          albedo
	PLANE(surfaceFace_sun, R11)
	VFMADD231PS Y4, Y11, Y7

albedo:
	VMULPS       Y2, Y7, Y7
	LINEAR(Y3)
	VBROADCASTSS shader_glow(DX)(BX*4), Y9
	VFMADD213PS  Y9, Y13, Y7
	CMPB         shader_emits(DX), $0
	JE           tone
	LINEAR(Y5)
	VBROADCASTSS shader_glowPerTexel(DX)(BX*4), Y9
	VFMADD231PS  Y9, Y13, Y7

tone:
	VMULPS     toneSteps<>(SB), Y7, Y7
	VADDPS     half<>(SB), Y7, Y7
	VMAXPS     zero<>(SB), Y7, Y7 // which also turns NaN into 0
	VMINPS     brightest<>(SB), Y7, Y7
	VCVTTPS2DQ Y7, Y7
	VPCMPEQD   Y14, Y14, Y14
	VPXOR      Y13, Y13, Y13
	VPGATHERDD Y14, (R9)(Y7*1), Y13

	// Each channel comes in at the top, and moves the earlier ones down.
	VPSLLD $24, Y13, Y13
	VPOR   Y13, Y6, Y6
	VPSRLD $8, Y6, Y6
	ADDQ   $plane__size, R11
	INCL   BX
	CMPL   BX, $3
	JL     channel

	VPSLLD  $24, Y3, Y3
	VPOR    Y3, Y6, Y6
	VMOVDQU Y6, (DI)
	VADDPS  eight<>(SB), Y0, Y0
	ADDQ    $32, DI
	ADDQ    $32, R10
	SUBQ    $8, CX
	JG      samples
	VZEROUPPER
	RET

// ALONG leaves in out the value of a shadowRamp at the steps in Y0, rounded as Go rounds it.
#define ALONG(start, step, out) \
	VBROADCASTSS step(SI), out; \
	VBROADCASTSS start(SI), Y9; \
	VMULPS       Y0, out, out;  \
	VADDPS       Y9, out, out

// TEXEL splits a place into its texel, kept within the map, and its 256ths.
#define TEXEL(place, fraction) \
	VCVTTPS2DQ place, place;                   \
	VPAND      lowByte<>(SB), place, fraction; \
	VPSRAD     $8, place, place;               \
	VPMAXSD    zero<>(SB), place, place;       \
	VPMINSD    Y14, place, place

// LIT leaves a weight in out where the depth in Y3 is not behind the map's.
#define LIT(offset, base, weight, out) \
	VPCMPEQD   Y9, Y9, Y9;                  \
	VPXOR      out, out, out;               \
	VPGATHERDD Y9, offset(base)(Y1*4), out; \
	VCMPPS     $2, Y3, out, out;            \
	VPAND      weight, out, out

// func shadowVectors(sunlit []uint32, depths *float32, side int32, ramp *shadowRamp)
TEXT ·shadowVectors(SB), NOSPLIT, $0-48
	MOVQ         sunlit_base+0(FP), DI
	MOVQ         sunlit_len+8(FP), CX
	MOVQ         depths+24(FP), R8
	MOVL         side+32(FP), AX
	MOVQ         ramp+40(FP), SI
	LEAQ         (R8)(AX*4), R9
	VMOVD        AX, X15
	VPBROADCASTD X15, Y15
	SUBL         $2, AX
	VMOVD        AX, X14
	VPBROADCASTD X14, Y14
	VMOVDQU      wholeShare<>(SB), Y13
	VMOVUPS      ramp<>(SB), Y0

samples:
	ALONG(shadowRamp_column, shadowRamp_perColumn, Y1)
	ALONG(shadowRamp_row, shadowRamp_perRow, Y2)
	ALONG(shadowRamp_depth, shadowRamp_perDepth, Y3)
	TEXEL(Y1, Y4)
	TEXEL(Y2, Y5)
	VPMULLD Y15, Y2, Y2
	VPADDD  Y2, Y1, Y1
	VPSUBD  Y4, Y13, Y6
	LIT(0, R8, Y6, Y7)
	LIT(4, R8, Y4, Y8)
	LIT(0, R9, Y6, Y10)
	LIT(4, R9, Y4, Y11)
	VPADDD  Y8, Y7, Y7
	VPADDD  Y11, Y10, Y10
	VPSUBD  Y5, Y13, Y6
	VPMULLD Y6, Y7, Y7
	VPMULLD Y5, Y10, Y10
	VPADDD  Y10, Y7, Y7
	VPSRLD  $8, Y7, Y7
	VMOVDQU Y7, (DI)
	VADDPS  eight<>(SB), Y0, Y0
	ADDQ    $32, DI
	SUBQ    $8, CX
	JG      samples
	VZEROUPPER
	RET

// func copyVectors(pixels *uint8, stride int, colours *uint32, rows int)
TEXT ·copyVectors(SB), NOSPLIT, $0-32
	MOVQ     pixels+0(FP), DI
	MOVQ     stride+8(FP), DX
	MOVQ     colours+16(FP), SI
	MOVQ     rows+24(FP), CX
	VPCMPEQD Y0, Y0, Y0
	VPSLLD   $24, Y0, Y0

row:
	XORL AX, AX

samples:
	// The rows are far apart, so the processor would not fetch them ahead by itself.
	LEAQ       (DI)(DX*8), BX
	PREFETCHT0 (BX)(AX*4)
	VPOR       (SI)(AX*4), Y0, Y1
	VMOVDQU    Y1, (DI)(AX*4)
	ADDL       $8, AX
	CMPL       AX, $const_tileSize
	JL         samples
	ADDQ       DX, DI
	ADDQ       $(4*const_tileStride), SI
	DECQ       CX
	JNZ        row
	VZEROUPPER
	RET
