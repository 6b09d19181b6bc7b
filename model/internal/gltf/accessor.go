package gltf

import (
	"fmt"
	"math"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/limit"
)

// Component types.
const (
	signedByte = 5120 + iota
	unsignedByte
	signedShort
	unsignedShort
	_
	unsignedInt
	float
)

// A small file can declare any number of zeros, or use the same bytes again and again. The work of
// measuring it is held in proportion to its size, with far more room than a real model needs.
const (
	baseBudget   = 1 << 20
	scansPerByte = 16
)

// elements is a checked view of an accessor: every index below count can be read.
type elements struct {
	data                 string // empty for zeros
	count, stride, width int
	componentType        int
	normalized           bool

	replaced     map[uint32]int // for a sparse accessor: where in replacements an element is
	replacements *elements
}

func (r *reader) spend(elements int) bool {
	r.budget -= elements
	if r.budget < 0 {
		r.fail(limit.Exceeded("the model declares far more vertices than a file of its size can hold"))
	}
	return r.fault == nil
}

func (r *reader) buffer(i int) string {
	if _, done := r.buffers[i]; !done && r.has("buffer", i, len(r.Buffers)) {
		r.buffers[i] = r.fetch(r.Buffers[i].URI)
	}
	return r.buffers[i]
}

func (r *reader) fetch(uri string) string {
	if uri == "" {
		return r.embedded
	}
	if strings.HasPrefix(uri, "data:") {
		data, err := decodeDataURI(uri)
		if err != nil {
			r.damaged("a built-in buffer is not base64")
		}
		return data
	}
	uri = unescaped(uri)
	data, err := r.job.ReadFile(uri)
	if err != nil {
		r.fail(&diag.Diagnostic{
			Severity: diag.Error, Code: "missing-file", Message: fmt.Sprintf(
				"its vertices are in %s, which cannot be read: %v", uri, err),
			Hint: "put that file beside the model, or export the model as one .glb",
		})
	}
	r.budget += scansPerByte * len(data)
	return data
}

// elements checks accessor i, which must have the given type and so that many components.
func (r *reader) elements(i int, kind string, components int) *elements {
	if !r.has("accessor", i, len(r.Accessors)) {
		return &elements{}
	}
	a := r.Accessors[i]
	if a.Type != kind {
		r.damaged(fmt.Sprintf("accessor %d is a %s where a %s is needed", i, a.Type, kind))
	}
	e := r.view(a.storage, a.Count, components, a.Normalized)
	if a.Sparse != nil {
		a.Sparse.Values.ComponentType = a.ComponentType
		where := r.view(a.Sparse.Indices, a.Sparse.Count, 1, false)
		e.replaced, e.replacements = map[uint32]int{}, r.view(a.Sparse.Values, a.Sparse.Count, components, a.Normalized)
		for j := 0; j < where.count && r.spend(scansPerByte); j++ {
			e.replaced[where.integer(uint32(j))] = j
		}
	}
	if r.fault != nil {
		return &elements{}
	}
	return e
}

func (r *reader) view(s storage, count, components int, normalized bool) *elements {
	e := &elements{count: count, componentType: s.ComponentType, normalized: normalized}
	switch s.ComponentType {
	case signedByte, unsignedByte:
		e.width = 1
	case signedShort, unsignedShort:
		e.width = 2
	case unsignedInt, float:
		e.width = 4
	default:
		r.damaged(fmt.Sprintf("%d is no component type", s.ComponentType))
	}
	if count < 0 {
		r.damaged("an accessor has a negative count")
	} else if count > 3*limit.Triangles {
		r.fail(limit.TooManyTriangles())
	}
	if s.BufferView == nil || count == 0 || !r.has("buffer view", *s.BufferView, len(r.BufferViews)) {
		return e
	}
	view := r.BufferViews[*s.BufferView]
	data, size := r.buffer(view.Buffer), components*e.width
	e.stride = max(view.ByteStride, size)
	if e.stride > math.MaxUint8 || !within(view.ByteOffset, view.ByteLength, len(data)) ||
		!within(s.ByteOffset, (count-1)*e.stride+size, view.ByteLength) {
		r.damaged(fmt.Sprintf("buffer view %d has fewer bytes than are asked of it", *s.BufferView))
		return &elements{}
	}
	e.data = data[view.ByteOffset+s.ByteOffset:]
	return e
}

func within(offset, length, total int) bool {
	return offset >= 0 && length >= 0 && offset <= total && length <= total-offset
}

// bits is a component as it is stored.
func (e *elements) bits(i uint32, component int) uint32 {
	if len(e.replaced) > 0 {
		if j, ok := e.replaced[i]; ok {
			return e.replacements.bits(uint32(j), component)
		}
	}
	at := int(i)*e.stride + component*e.width
	switch {
	case e.data == "":
		return 0
	case e.width == 4:
		return uint32At(e.data, at)
	case e.width == 2:
		return uint32(e.data[at]) | uint32(e.data[at+1])<<8
	}
	return uint32(e.data[at])
}

func (e *elements) integer(i uint32) uint32 { return e.bits(i, 0) }

func (e *elements) number(i uint32, component int) float32 {
	bits := e.bits(i, component)
	value, full := float32(bits), float32(uint64(1)<<(8*e.width)-1)
	switch e.componentType {
	case float:
		return math.Float32frombits(bits)
	case signedByte:
		value, full = float32(int8(bits)), math.MaxInt8
	case signedShort:
		value, full = float32(int16(bits)), math.MaxInt16
	}
	if e.normalized {
		return max(value/full, -1)
	}
	return value
}

func (e *elements) vector(i uint32) geom.Vec3 {
	return geom.Vec3{e.number(i, 0), e.number(i, 1), e.number(i, 2)}
}
