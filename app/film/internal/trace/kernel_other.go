//go:build !amd64

package trace

func hasVectors() bool { return false }

func pullVectors(k *kernel, from *row, t *table, lanes int) uint64 { return k.pull(from, t, lanes) }

func advanceVectors(k *kernel, from, to *row, lanes int) { k.advance(from, to, lanes) }
