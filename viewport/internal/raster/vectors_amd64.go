package raster

import "golang.org/x/sys/cpu"

func hasVectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// shadeVectors is face.shade in AVX2. It writes up to seven colours past the end.
// columns and rows place the first eight samples, as in a packet, and each further eight lie to the right of those.
//
//go:noescape
func shadeVectors(colours []uint32, f *face, columns, rows uint64)

// depthTestVectors is tile.depthTest in AVX2, for at least one span. It reads and rewrites,
// unchanged, up to seven samples past the end of each.
//
//go:noescape
func depthTestVectors(depths *float32, owners *uint32, spans []span, step float32, owner uint32)

// lightVectors is surfaceFace.lightUp in AVX2. It reads and writes up to seven texels past the end.
//
//go:noescape
func lightVectors(texels []uint32, f *surfaceFace, run *runLight, columns, rows uint64)

// shadowVectors is shadowMap.filtered along a ramp, in AVX2. It writes up to seven shares past the end.
//
//go:noescape
func shadowVectors(sunlit []uint32, depths *float32, side int32, ramp *shadowRamp)

// copyVectors writes whole rows of a tile, at least one, to an image, and makes them opaque.
//
//go:noescape
func copyVectors(pixels *uint8, stride int, colours *uint32, rows int)
