package binres

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

// Tags of the values that are not plain runs of numbers.
const (
	tagNull       = 1
	tagBool       = 2
	tagInt        = 3
	tagReal       = 4
	tagString     = 5
	tagNodePath   = 22
	tagRID        = 23
	tagObject     = 24
	tagDictionary = 26
	tagArray      = 30
	tagBytes      = 31
	tagInt32s     = 32
	tagStrings    = 34
	tagInt64      = 40
	tagDouble     = 41
	tagCallable   = 42
	tagSignal     = 43
	tagStringName = 44
	tagInt64s     = 48
)

// scalar is how one number is stored.
type scalar uint8

const (
	engineReal scalar = iota // as wide as the engine was built with
	single
	double
	integer
)

// run is a value made of numbers alone.
type run struct {
	kind       tscn.Type
	components int
	scalar     scalar
	packed     bool // a count comes first
}

func runOf(tag uint32) run {
	runs := [...]run{
		10: {tscn.Vector2, 2, engineReal, false}, 11: {tscn.Rect2, 4, engineReal, false},
		12: {tscn.Vector3, 3, engineReal, false},
		13: {tscn.Plane, 4, engineReal, false}, 14: {tscn.Quaternion, 4, engineReal, false},
		15: {tscn.AABB, 6, engineReal, false},
		16: {tscn.Basis, 9, engineReal, false}, 17: {tscn.Transform3D, 12, engineReal, false},
		18: {tscn.Transform2D, 6, engineReal, false},
		20: {tscn.Color, 4, single, false}, 50: {tscn.Vector4, 4, engineReal, false},
		52: {tscn.Projection, 16, engineReal, false},
		45: {tscn.Vector2, 2, integer, false}, 46: {tscn.Rect2, 4, integer, false},
		47: {tscn.Vector3, 3, integer, false}, 51: {tscn.Vector4, 4, integer, false},
		33: {tscn.PackedFloats, 1, single, true}, 49: {tscn.PackedFloats, 1, double, true},
		36: {tscn.PackedColors, 4, single, true},
		37: {tscn.PackedVector2s, 2, engineReal, true}, 35: {tscn.PackedVector3s, 3, engineReal, true},
		53: {tscn.PackedVector4s, 4, engineReal, true},
	}
	if tag >= uint32(len(runs)) {
		return run{}
	}
	return runs[tag]
}

func (d *decoder) value(depth int) tscn.Value {
	if depth > tscn.MaxNesting {
		d.fail(limit.Exceeded(fmt.Sprintf("a value nests deeper than the limit of %d levels", tscn.MaxNesting)))
	}
	switch tag := d.uint32(); tag {
	case tagRID:
		d.skip(4)
	case tagNull, tagCallable, tagSignal:
	case tagBool:
		return tscn.MakeBool(d.uint32() != 0)
	case tagInt:
		return tscn.MakeInt(int64(int32(d.uint32())))
	case tagInt64:
		return tscn.MakeInt(int64(d.uint64()))
	case tagReal:
		return tscn.MakeFloat(d.number(d.sized(engineReal)))
	case tagDouble:
		return tscn.MakeFloat(d.number(double))
	case tagString, tagStringName:
		return tscn.MakeString(d.text())
	case tagNodePath:
		return d.nodePath()
	case tagObject:
		return d.object()
	case tagDictionary, tagArray:
		return d.container(tag, depth)
	case tagBytes, tagInt32s, tagInt64s, tagStrings:
		return d.packed(tag)
	default:
		if run := runOf(tag); run.components > 0 {
			return d.numbers(run)
		}
		d.damaged("it holds a value of the unknown type " + strconv.Itoa(int(tag)))
	}
	return tscn.MakeNull()
}

func (d *decoder) sized(s scalar) scalar {
	if s == engineReal && d.flags&doubleReals != 0 {
		return double
	}
	return s
}

func (c *cursor) number(s scalar) float64 {
	switch s {
	case double:
		return math.Float64frombits(c.uint64())
	case integer:
		return float64(int32(c.uint32()))
	}
	return float64(math.Float32frombits(c.uint32()))
}

func (d *decoder) numbers(r run) tscn.Value {
	scalar, width, count := d.sized(r.scalar), 4, r.components
	if scalar == double {
		width = 8
	}
	if r.packed {
		count *= d.count(width * r.components)
	}
	data := d.take(width * count)
	decode := func() tscn.Value {
		from, floats := cursor{data: data}, make([]float32, count)
		for i := range floats {
			floats[i] = float32(from.number(scalar))
		}
		return tscn.MakeNumbers(r.kind, floats...)
	}
	if r.packed {
		return tscn.MakeDeferred(r.kind, decode)
	}
	return decode()
}

func (d *decoder) container(tag uint32, depth int) tscn.Value {
	var items []tscn.Value
	var entries []tscn.Entry
	for left := d.entries(4); left > 0 && d.fault == nil; left-- {
		if item := d.value(depth + 1); tag == tagArray {
			items = append(items, item)
		} else {
			entries = append(entries, tscn.Entry{Key: item, Value: d.value(depth + 1)})
		}
	}
	if tag == tagArray {
		return tscn.MakeArray(items...)
	}
	return tscn.MakeDictionary(entries...)
}

func (d *decoder) packed(tag uint32) tscn.Value {
	switch tag {
	case tagBytes:
		data := d.take(d.count(1))
		d.skip(-len(data) & 3)
		return tscn.MakeBytes([]byte(data))
	case tagStrings:
		texts := make([]string, d.entries(4))
		for i := range texts {
			texts[i] = d.text()
		}
		return tscn.MakeStrings(texts...)
	}
	ints := make([]int64, d.count(4))
	for i := range ints {
		if tag == tagInt64s {
			ints[i] = int64(d.uint64())
		} else {
			ints[i] = int64(int32(d.uint32()))
		}
	}
	return tscn.MakeInts(ints)
}

func (d *decoder) nodePath() tscn.Value {
	const absolute, longest = 1 << 15, 1 << 16
	names, subnames := int(d.unsigned(2)), int(d.unsigned(2))
	var path strings.Builder
	if subnames&absolute != 0 {
		path.WriteByte('/')
	}
	subnames &^= absolute
	if d.format < 3 {
		subnames++ // the property was once kept apart
	}
	for i := 0; i < names+subnames && d.fault == nil; i++ {
		if i >= names {
			path.WriteByte(':')
		} else if i > 0 {
			path.WriteByte('/')
		}
		path.WriteString(d.name())
		if path.Len() > longest {
			d.damaged("a node path is longer than 64 KiB")
		}
	}
	return tscn.MakeNodePath(path.String())
}

func (d *decoder) object() tscn.Value {
	const none, byPath, internal, external = 0, 1, 2, 3
	switch d.uint32() {
	case none:
		return tscn.MakeNull()
	case byPath:
		d.text() // its class
		if value, err := tscn.ParseValue("Resource(" + tscn.MakeString(d.text()).String() + ")"); err == nil {
			return value
		}
	case internal:
		if i := uint64(d.uint32()); d.flags&indexedResources == 0 {
			return tscn.MakeReference(tscn.SubResource, strconv.FormatUint(i, 10))
		} else if i < uint64(len(d.ids)) {
			return tscn.MakeReference(tscn.SubResource, d.ids[i])
		}
	case external:
		if i := uint64(d.uint32()); i < uint64(d.externals) {
			return tscn.MakeReference(tscn.ExtResource, strconv.FormatUint(i, 10))
		}
	}
	d.damaged("it refers to a resource that it does not list")
	return tscn.MakeNull()
}
