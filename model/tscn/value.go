package tscn

import (
	"encoding/base64"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/scenescope/scenescope/model/geom"
)

// Value is a checked value, decoded when asked. The zero Value is absent.
// Methods that give a slice may share it with the Value: do not change it.
type Value struct {
	text string
	data *payload // set instead of text for bulk data from binary files
}

type payload struct {
	kind    Type
	bytes   []byte
	floats  []float32
	items   []Value
	entries []Entry
	decode  func() Value // gives the bytes or floats, if they are not held
}

func (p *payload) loaded() *payload {
	if p.decode != nil {
		return p.decode().data
	}
	return p
}

// Entry is a key and its value in a dictionary.
type Entry struct {
	Key, Value Value
}

// ParseValue reads one value in Godot's syntax.
func ParseValue(text string) (Value, error) {
	var odd *fault
	s := scanner{text: text + "\n", tolerated: func(f fault) { odd = &f }} // so a last word does not look cut short
	value, err := s.value(0)
	switch {
	case err != nil && err.code == "cut-short", err == nil && s.peek() != 0:
		return Value{}, syntaxFault(0, "`%s` is not one whole value", text)
	case err != nil:
		return Value{}, err
	case odd != nil:
		return Value{}, syntaxFault(0, "Godot cannot read `%s`: %s", text, odd.hint)
	}
	return value, nil
}

// Type is the value's type.
func (v Value) Type() Type {
	switch {
	case v.data != nil:
		return v.data.kind
	case v.text == "":
		return Absent
	}
	switch c := v.text[0]; {
	case c == '"' || c == '&' || c == '@':
		return String
	case c == '[':
		return Array
	case c == '{':
		return Dictionary
	case c == '#':
		return Color
	case isLetter(c):
		s := scanner{text: v.text}
		kind, _ := typeOfWord(s.word())
		return kind
	case strings.ContainsAny(v.text, ".eEn"):
		return Float
	}
	return Int
}

// Present reports whether v is a value, even null, and not the zero Value.
func (v Value) Present() bool { return v.text != "" || v.data != nil }

// Float gives a number, or a bool as 0 or 1.
func (v Value) Float() (float64, bool) {
	switch v.Type() {
	case Int, Float:
		return parseNumber(v.text), true
	case Bool:
		if v.text == "true" {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

// Int gives an integer. As in Godot, a float loses its fraction and a bool is 0 or 1.
func (v Value) Int() (int64, bool) {
	if v.Type() == Int {
		n, _ := strconv.ParseInt(v.text, 10, 64) // saturates when out of range, as Godot does
		return n, true
	}
	f, ok := v.Float()
	if math.IsNaN(f) {
		return 0, ok
	}
	return int64(max(-1<<62, min(f, 1<<62))), ok
}

// Bool gives a bool. As in Godot, a number is true unless it is 0.
func (v Value) Bool() (value, ok bool) {
	f, ok := v.Float()
	return f != 0, ok
}

// Text gives a string, a name or a node path.
func (v Value) Text() (string, bool) {
	if last := len(v.text) - 1; last > 0 && v.text[0] == '"' {
		return unescape(v.text[1:last]), true
	}
	if kind := v.Type(); kind != String && kind != NodePath {
		return "", false
	}
	s := scanner{text: v.text, pos: max(0, strings.IndexByte(v.text, '"'))}
	text, err := s.quoted()
	return unescape(text), err == nil
}

// word is a string's text, or else the value as written.
func (v Value) word() string {
	if text, ok := v.Text(); ok {
		return text
	}
	return v.text
}

// arguments is a scanner just inside a constructor's round bracket.
func (v Value) arguments() scanner {
	s := scanner{text: v.text}
	if word := s.word(); word == string(Array) || word == string(Dictionary) {
		_ = s.elementTypes(0) // checked when parsed, like everything that is skipped below
	}
	s.take('(')
	return s
}

// ID gives the id of an ExtResource or a SubResource, and "" for any other value.
func (v Value) ID() string {
	if kind := v.Type(); kind != ExtResource && kind != SubResource {
		return ""
	}
	s := v.arguments()
	id, _ := s.value(0)
	return id.word()
}

// Class gives the class of an Object, and "" for any other value.
func (v Value) Class() string {
	if v.Type() != Object {
		return ""
	}
	s := v.arguments()
	return s.word()
}

// Items gives the elements of an array or a packed string array, or the arguments of Resource.
func (v Value) Items() (items []Value) {
	if v.data != nil {
		return v.data.items
	}
	switch v.Type() {
	case Array:
		if s := v.arguments(); s.take('[') {
			_ = s.items(']', 0, &items)
		}
	case PackedStrings, ResourcePath:
		s := v.arguments()
		_ = s.items(')', 0, &items)
	}
	return items
}

// Entries gives the contents of a dictionary, or the properties of an Object.
func (v Value) Entries() (entries []Entry) {
	if v.data != nil {
		return v.data.entries
	}
	switch v.Type() {
	case Dictionary:
		if s := v.arguments(); s.take('{') {
			_ = s.entries('}', 0, &entries)
		}
	case Object:
		s := v.arguments()
		s.word()
		s.take(',')
		_ = s.entries(')', 0, &entries)
	}
	return entries
}

// Map gives the entries whose keys are text.
func (v Value) Map() map[string]Value {
	entries := v.Entries()
	byKey := make(map[string]Value, len(entries))
	for _, entry := range entries {
		if key, ok := entry.Key.Text(); ok {
			byKey[key] = entry.Value
		}
	}
	return byKey
}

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

// unescape decodes the inside of a quoted string.
func unescape(text string) string {
	if isPlain(text) {
		return text
	}
	text = repairUTF8(text)
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	var out []rune
	for in := []rune(text); len(in) > 0; in = in[1:] {
		r := in[0]
		if r == '\\' && len(in) > 1 {
			r, in = escaped(in[1:])
		}
		if n := len(out); n > 0 && utf16.IsSurrogate(out[n-1]) && utf16.IsSurrogate(r) {
			out[n-1] = utf16.DecodeRune(out[n-1], r)
		} else {
			out = append(out, r)
		}
	}
	return string(out)
}

// isPlain reports whether text is a short run of ASCII with no escapes, as nearly every name is.
func isPlain(text string) bool {
	const longestName = 32 // past which the library's vector loops are quicker
	if len(text) > longestName {
		return false
	}
	for i := range len(text) {
		if text[i] == '\\' || text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// escaped decodes what follows a backslash. The rest starts at the escape's last character.
func escaped(in []rune) (r rune, rest []rune) {
	if i := strings.IndexRune("btnfr", in[0]); i >= 0 {
		return rune("\b\t\n\f\r"[i]), in
	}
	width := 4
	if in[0] == 'U' {
		width = 6
	}
	if (in[0] == 'u' || in[0] == 'U') && len(in) > width {
		if code, err := strconv.ParseUint(string(in[1:1+width]), 16, 31); err == nil {
			return rune(code), in[width:]
		}
	}
	return in[0], in
}
