//go:build !amd64

package raster

// Only amd64 has vector loops, so these are never reached.

func hasVectors() bool { return false }

func shadeVectors([]uint32, *face, uint64, uint64) {}

func depthTestVectors(*float32, *uint32, []span, float32, uint32) {}

func lightVectors([]uint32, *surfaceFace, *runLight, uint64, uint64) {}

func shadowVectors([]uint32, *float32, int32, *shadowRamp) {}

func copyVectors(*uint8, int, *uint32, int) {}
