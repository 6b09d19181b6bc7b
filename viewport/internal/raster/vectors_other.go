//go:build !amd64

package raster

// Only amd64 has vector loops, so these two are never reached.

func hasVectors() bool { return false }

func shadeVectors([]uint32, *face, float32, float32) {}

func depthTestVectors(*float32, *uint32, []span, float32, uint32) {}
