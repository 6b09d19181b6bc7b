package trace

import "golang.org/x/sys/cpu"

func hasVectors() bool { return cpu.X86.HasAVX2 }

// pullVectors is kernel.pull in AVX2.
//
//go:noescape
func pullVectors(k *kernel, from *row, t *table, lanes int) (acts uint64)

// advanceVectors is kernel.advance in AVX2.
//
//go:noescape
func advanceVectors(k *kernel, from, to *row, lanes int)
