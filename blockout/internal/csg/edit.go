package csg

const (
	// brushesWorthComparing is the size from which a tree is compared with its last version.
	brushesWorthComparing = 64
	// fewBrushes is how many plain scans of every box cost less than building a tree of them.
	fewBrushes = 48
)

// version is one solution of a tree, brush by brush. The next version of a tree with the same structure
// copies it wherever no changed brush is near, without even looking for neighbours.
type version struct {
	brushes        []digest
	boxes          []box
	clippedBrushes []*clippedBrush
	// keys are the clipped brushes' places in the solver's memory, or 0 for those that are not kept there.
	keys []digest
}

func newVersion(l *layout) *version {
	n := len(l.brushes)
	v := &version{make([]digest, n), l.boxes, make([]*clippedBrush, n), make([]digest, n)}
	for i := range l.brushes {
		v.brushes[i] = l.brushes[i].digest
	}
	return v
}

// structure digests everything about a layout but its brushes' shapes and places.
func (l *layout) structure() digest {
	key := digest(0)
	for _, c := range l.children {
		n := &l.tree[c.node]
		key = key.with(uint64(c.node)<<32 | uint64(n.Descendants)<<2 | uint64(n.Operation))
	}
	for i := range l.brushes {
		key = key.with(uint64(l.brushes[i].node))
	}
	for i := 0; l.inverts && i < len(l.inverted); i++ {
		key = key.with(uint64(l.inverted[i]))
	}
	return key
}

// inherit takes over what still holds of an earlier version, which may be nil, and lists the brushes left to cut.
func (v *version) inherit(earlier *version) (stale []int32) {
	var changes []*box
	for i := 0; earlier != nil && i < len(v.brushes); i++ {
		if v.brushes[i] != earlier.brushes[i] {
			changes = append(changes, &v.boxes[i], &earlier.boxes[i])
		}
		if len(changes) > fewBrushes {
			earlier = nil
		}
	}
	for i := range v.brushes {
		valid := earlier != nil
		for k := 0; valid && k < len(changes); k++ {
			valid = !changes[k].overlaps(&v.boxes[i])
		}
		if valid {
			v.clippedBrushes[i], v.keys[i] = earlier.clippedBrushes[i], earlier.keys[i]
		} else {
			stale = append(stale, int32(i))
		}
	}
	return stale
}
