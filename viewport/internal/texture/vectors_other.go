//go:build !amd64

package texture

// Only amd64 has vector loops, so these are never reached.

func nearestVectors([]uint32, *uint32, *walk) {}

func bilinearVectors([]uint32, *uint32, *walk) {}

func mixVectors([]uint32, *uint32, uint32) {}
