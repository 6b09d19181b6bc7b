package tscn

import (
	"math"
	"strconv"
	"strings"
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

// Present reports whether v is not the zero Value. A null is present.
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
