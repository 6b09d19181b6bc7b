package tscn

import (
	"encoding/base64"
	"math"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
)

// This file makes values, spelled as Godot spells them.

// MakeNull is null.
func MakeNull() Value { return Value{text: "null"} }

// MakeBool is true or false.
func MakeBool(b bool) Value { return Value{text: strconv.FormatBool(b)} }

// MakeInt is an integer.
func MakeInt(n int64) Value { return Value{text: strconv.FormatInt(n, 10)} }

// MakeFloat is a float. A whole one keeps its ".0", which tells Godot that it is no integer.
func MakeFloat(f float64) Value {
	text := formatNumber(f, 64)
	if !strings.ContainsAny(text, ".en") {
		text += ".0"
	}
	return Value{text: text}
}

// MakeString is a string.
func MakeString(text string) Value { return Value{text: quote(text)} }

// MakeNodePath is a node path.
func MakeNodePath(path string) Value { return Value{text: "NodePath(" + quote(path) + ")"} }

// MakeReference is an ExtResource or a SubResource.
func MakeReference(kind Type, id string) Value {
	return Value{text: string(kind) + "(" + quote(id) + ")"}
}

// MakeNumbers is a vector, colour, transform or packed array of floats with these components.
// It keeps the slice.
func MakeNumbers(kind Type, components ...float32) Value {
	return Value{data: &payload{kind: kind, floats: components}}
}

// MakeVec3 is a Vector3.
func MakeVec3(v geom.Vec3) Value { return MakeNumbers(Vector3, v[:]...) }

// MakeTransform is a Transform3D.
func MakeTransform(t geom.Transform) Value {
	rows := t.Rows()
	return MakeNumbers(Transform3D, rows[:]...)
}

// MakeInts is a packed integer array.
func MakeInts(ints []int64) Value {
	return Value{
		text: joined(string(PackedInts)+"(", ints, ")", func(n int64) string { return strconv.FormatInt(n, 10) }),
	}
}

// MakeBytes is a packed byte array. It keeps the slice.
func MakeBytes(data []byte) Value { return Value{data: &payload{kind: PackedBytes, bytes: data}} }

// MakeDeferred is a packed array that is not worked out until it is read, and then every time.
// decode must give a [MakeBytes] or [MakeNumbers] of that kind.
func MakeDeferred(kind Type, decode func() Value) Value {
	return Value{data: &payload{kind: kind, decode: decode}}
}

// MakeStrings is a packed string array.
func MakeStrings(texts ...string) Value {
	return Value{text: joined(string(PackedStrings)+"(", texts, ")", quote)}
}

// MakeArray is an array. It keeps the slice.
func MakeArray(items ...Value) Value { return Value{data: &payload{kind: Array, items: items}} }

// MakeDictionary is a dictionary. It keeps the slice.
func MakeDictionary(entries ...Entry) Value {
	return Value{data: &payload{kind: Dictionary, entries: entries}}
}

// String is the value in Godot's syntax: as it stands in the file, if it came from one.
func (v Value) String() string {
	if v.data == nil {
		return v.text
	}
	switch v.data.kind {
	case Array:
		return joined("[", v.data.items, "]", Value.String)
	case Dictionary:
		return joined("{", v.data.entries, "}", func(e Entry) string {
			return e.Key.String() + ": " + e.Value.String()
		})
	case PackedBytes:
		return string(PackedBytes) + `("` + base64.StdEncoding.EncodeToString(v.Bytes()) + `")`
	}
	return joined(string(v.data.kind)+"(", v.data.loaded().floats, ")", func(f float32) string {
		return formatNumber(float64(f), 32)
	})
}

func joined[T any](opening string, items []T, closing string, spell func(T) string) string {
	var text strings.Builder
	text.WriteString(opening)
	for i, item := range items {
		if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(spell(item))
	}
	return text.String() + closing
}

func formatNumber(f float64, bits int) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "inf_neg" // every Godot 4 reads this; only later ones read -inf
	case f == 0:
		return "0"
	case size < 1e-4 || size >= 1e15:
		return strconv.FormatFloat(f, 'e', -1, bits)
	}
	return strconv.FormatFloat(f, 'f', -1, bits)
}

// quote keeps a string on one line, so that it reads back the same whatever the file's line ends.
func quote(text string) string {
	if strings.ContainsAny(text, "\\\"\n\r\x00") {
		text = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\x00", `\u0000`).Replace(text)
	}
	return `"` + text + `"`
}
