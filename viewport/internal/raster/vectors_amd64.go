package raster

import "golang.org/x/sys/cpu"

func hasVectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// shadeVectors is face.shade in AVX2. It writes up to seven colours past the end.
//
//go:noescape
func shadeVectors(colours []uint32, f *face, x, y float32)

// depthTestVectors is tile.depthTest in AVX2, for at least one span. It reads and rewrites,
// unchanged, up to seven samples past the end of each.
//
//go:noescape
func depthTestVectors(depths *float32, owners *uint32, spans []span, step float32, owner uint32)
