package document

import "runtime"

// ReserveHeap makes Go's collector wait for about 50 MB more garbage, until release is called. Left to
// itself it runs each time the heap doubles, which is a dozen times in opening a large scene, and every
// few steps of a drag in a small one. The reserve is never touched, so it takes no memory of its own.
func ReserveHeap() (release func()) {
	reserve := make([]byte, 48<<20)
	return func() { runtime.KeepAlive(reserve) }
}
