package tscn

// This file reads the values that are lists of numbers.

import (
	"encoding/base64"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
)

// eachNumber visits the text of every number in a constructor or a packed array.
func (v Value) eachNumber(visit func(string)) {
	s := v.arguments()
	for more := s.peek() != ')'; more; more = s.take(',') {
		number, err := s.number()
		if err != nil {
			return
		}
		visit(number)
	}
}

// AppendFloats appends the components of a vector, colour, transform or packed array, or of each
// element of an array.
func (v Value) AppendFloats(to []float32) []float32 {
	switch kind := v.Type(); {
	case kind == Int || kind == Float:
		return append(to, float32(parseNumber(v.text)))
	case kind == Array:
		for _, item := range v.Items() {
			to = append(to, item.AppendFloats(nil)...)
		}
	case v.data != nil:
		return append(to, v.data.loaded().floats...)
	case kind == Color && v.text[0] == '#':
		rgba, _ := hexColour(strings.TrimSpace(v.text[1:]))
		return append(to, rgba[:]...)
	case kind != Absent && kind != ExtResource && kind != SubResource && isLetter(v.text[0]):
		return v.appendNumbers(to)
	}
	return to
}

// Ints gives the elements of a packed integer array, or of an array of integers.
func (v Value) Ints() (ints []int64) {
	switch v.Type() {
	case Array:
		for _, item := range v.Items() {
			n, _ := item.Int()
			ints = append(ints, n)
		}
	case PackedInts:
		v.eachNumber(func(number string) {
			n, _ := Value{text: number}.Int()
			ints = append(ints, n)
		})
	}
	return ints
}

// Bytes gives the contents of a packed byte array.
func (v Value) Bytes() (data []byte) {
	if v.Type() != PackedBytes {
		return nil
	}
	if v.data != nil {
		return v.data.loaded().bytes
	}
	if s := v.arguments(); s.peek() == '"' {
		text, _ := s.quoted()
		// A bad ending gives fewer bytes, which the reader of the data reports.
		data, _ = base64.StdEncoding.DecodeString(text)
		return data
	}
	data = make([]byte, 0, strings.Count(v.text, ",")+1)
	v.eachNumber(func(number string) {
		n, _ := strconv.Atoi(number)
		data = append(data, byte(n))
	})
	return data
}

// ByteCount is the length of [Value.Bytes], found without decoding. It reports false for a
// [MakeDeferred] value.
func (v Value) ByteCount() (int, bool) {
	switch {
	case v.Type() != PackedBytes:
		return 0, true
	case v.data != nil:
		return len(v.data.bytes), v.data.decode == nil
	}
	switch s := v.arguments(); s.peek() {
	case ')':
		return 0, true
	case '"':
		text, _ := s.quoted()
		return len(strings.TrimRight(text, "=")) * 3 / 4, true
	}
	return strings.Count(v.text, ",") + 1, true
}

// Vec3 gives a Vector3.
func (v Value) Vec3() (vec geom.Vec3, ok bool) {
	if v.Type() != Vector3 {
		return vec, false
	}
	copy(vec[:], v.AppendFloats(make([]float32, 0, 3)))
	return vec, true
}

// Points gives the elements of a packed Vector3 array.
func (v Value) Points() []geom.Vec3 {
	floats := v.AppendFloats(nil)
	points := make([]geom.Vec3, len(floats)/3)
	for i := range points {
		points[i] = geom.Vec3(floats[3*i:])
	}
	return points
}

// Transform gives a Transform3D, or a Basis with its origin at zero.
func (v Value) Transform() (geom.Transform, bool) {
	if kind := v.Type(); kind != Transform3D && kind != Basis {
		return geom.Identity(), false
	}
	var rows [12]float32
	copy(rows[:], v.AppendFloats(make([]float32, 0, 12)))
	return geom.FromRows(rows), true
}

// Box gives an AABB.
func (v Value) Box() (geom.Box, bool) {
	if v.Type() != AABB {
		return geom.Box{}, false
	}
	var n [6]float32
	copy(n[:], v.AppendFloats(make([]float32, 0, 6)))
	corner := geom.Vec3(n[:3])
	return geom.Box{Min: corner, Max: corner.Add(geom.Vec3(n[3:]))}, true
}

// FloatCount is the length of [Value.AppendFloats], found without decoding where the value is a packed array in text.
func (v Value) FloatCount() int {
	if v.data != nil || v.Type() != PackedFloats {
		return len(v.AppendFloats(nil))
	}
	if s := v.arguments(); s.peek() == ')' {
		return 0
	}
	return strings.Count(v.text, ",") + 1
}
