// Package variant compares and rewrites the values in scene files, which Godot calls variants.
package variant

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// Equal reports whether two values mean the same, however they are spelled.
func Equal(a, b tscn.Value) bool {
	x, aIsNumber := a.Float()
	y, bIsNumber := b.Float()
	switch kind := a.Type(); {
	case a == b || a.String() == b.String():
		return true
	case kind == tscn.Int && b.Type() == tscn.Int: // a seed has more digits than a float
		m, _ := a.Int()
		n, _ := b.Int()
		return m == n
	case aIsNumber && bIsNumber:
		return x == y
	case kind != b.Type():
		return false
	case kind == tscn.String || kind == tscn.NodePath:
		return Text(a) == Text(b)
	case kind == tscn.Array || kind == tscn.PackedStrings:
		return slices.EqualFunc(a.Items(), b.Items(), Equal)
	case kind == tscn.Dictionary:
		return equalEntries(a.Entries(), b.Entries())
	case kind == tscn.PackedInts:
		return slices.Equal(a.Ints(), b.Ints())
	case kind == tscn.PackedBytes:
		return slices.Equal(a.Bytes(), b.Bytes())
	case a.ID() != "":
		return a.ID() == b.ID()
	case FinerThanFloat32(a) && FinerThanFloat32(b):
		return withoutBlanks(a) == withoutBlanks(b)
	}
	numbers := a.AppendFloats(nil)
	return len(numbers) > 0 && slices.Equal(numbers, b.AppendFloats(nil))
}

// equalEntries ignores the order, since Godot sorts a dictionary when it saves one.
func equalEntries(a, b []tscn.Entry) bool {
	byKey := func(x, y tscn.Entry) int { return strings.Compare(Text(x.Key), Text(y.Key)) }
	a, b = slices.Clone(a), slices.Clone(b)
	slices.SortStableFunc(a, byKey)
	slices.SortStableFunc(b, byKey)
	return slices.EqualFunc(a, b, func(x, y tscn.Entry) bool { return Equal(x.Key, y.Key) && Equal(x.Value, y.Value) })
}

// FinerThanFloat32 reports whether a value holds integers or doubles, as a Vector3i does.
func FinerThanFloat32(v tscn.Value) bool {
	constructor, _, _ := strings.Cut(v.String(), "(")
	return slices.Contains([]string{"Vector2i", "Vector3i", "Vector4i", "Rect2i", "PackedFloat64Array"}, constructor)
}

func withoutBlanks(v tscn.Value) string { return strings.Join(strings.Fields(v.String()), "") }

// Text is the content of a string or a node path, and any other value as it is written.
func Text(v tscn.Value) string {
	if text, ok := v.Text(); ok {
		return text
	}
	return v.String()
}

// Strings gives the texts in an array.
func Strings(list tscn.Value) (all []string) {
	for _, item := range list.Items() {
		all = append(all, Text(item))
	}
	return all
}

// StringArray is an array of strings.
func StringArray(texts []string) tscn.Value {
	items := make([]tscn.Value, len(texts))
	for i, text := range texts {
		items[i] = tscn.MakeString(text)
	}
	return tscn.MakeArray(items...)
}

// MapResources rewrites each ExtResource and SubResource in a value, and leaves the rest of its text alone.
func MapResources(value tscn.Value, change func(tscn.Value) tscn.Value) tscn.Value {
	if kind := value.Type(); kind == tscn.ExtResource || kind == tscn.SubResource {
		return change(value)
	}
	return mapCalls(value, "Resource(", len("Sub"), func(call tscn.Value) tscn.Value {
		if call.ID() == "" {
			return call
		}
		return change(call)
	})
}

// MapNodePaths rewrites each NodePath in a value, and leaves the rest of its text alone.
func MapNodePaths(value tscn.Value, change func(path string) string) tscn.Value {
	one := func(call tscn.Value) tscn.Value {
		if changed := change(Text(call)); changed != Text(call) {
			return tscn.MakeNodePath(changed)
		}
		return call
	}
	if value.Type() == tscn.NodePath {
		return one(value)
	}
	return mapCalls(value, "NodePath(", 0, one)
}

// mapCalls rewrites the constructors within a container whose names are some letters and then opening. Text in
// strings that looks like one is passed over.
func mapCalls(container tscn.Value, opening string, letters int, change func(tscn.Value) tscn.Value) tscn.Value {
	if kind := container.Type(); kind != tscn.Array && kind != tscn.Dictionary && kind != tscn.Object {
		return container
	}
	text := container.String()
	if !strings.Contains(text, opening) {
		return container
	}
	var mapped strings.Builder
	copied := 0
	for at := 0; at < len(text); at = skip(text, at) {
		if at < letters || !strings.HasPrefix(text[at:], opening) {
			continue
		}
		start := at - letters
		for at < len(text)-1 && text[at] != ')' {
			at = skip(text, at)
		}
		call, err := tscn.ParseValue(text[start:min(at+1, len(text))])
		if err != nil {
			continue
		}
		if changed := change(call); changed != call {
			mapped.WriteString(text[copied:start] + changed.String())
			copied = at + 1
		}
	}
	if parsed, err := tscn.ParseValue(mapped.String() + text[copied:]); copied > 0 && err == nil {
		return parsed
	}
	return container
}

// skip gives the offset after the byte or the whole quoted string at an offset.
func skip(text string, at int) int {
	if text[at] == '"' {
		for at++; at < len(text) && text[at] != '"'; at++ {
			if text[at] == '\\' {
				at++
			}
		}
	}
	return at + 1
}
