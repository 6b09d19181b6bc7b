package texture

// These AVX2 loops take eight texels at a time, and so may write up to seven past the end.

//go:noescape
func nearestVectors(out []uint32, texels *uint32, w *walk)

//go:noescape
func bilinearVectors(out []uint32, texels *uint32, w *walk)

//go:noescape
func mixVectors(from []uint32, to *uint32, weight uint32)
