package tscn

import (
	"fmt"
	"strconv"
	"strings"
)

// value checks one value and steps over it.
func (s *scanner) value(depth int) (Value, *fault) {
	c := s.peek()
	start := s.pos
	if depth > MaxNesting {
		return Value{}, &fault{
			start, "limit", fmt.Sprintf("this value nests deeper than the limit of %d levels", MaxNesting), restoreHint,
		}
	}
	var err *fault
	switch {
	case c == '"':
		_, err = s.quoted()
	case c == '&' || c == '@':
		s.pos++
		_, err = s.quoted()
	case c == '[':
		s.pos++
		err = s.items(']', depth, nil)
	case c == '{':
		s.pos++
		err = s.entries('}', depth, nil)
	case c == '#':
		s.pos++
		if _, ok := hexColour(s.word()); !ok {
			err = syntaxFault(start, "`#` must start a colour such as #ff8000; comments start with `;`")
		}
	case isDigit(c) || c == '-' || c == '+' || c == '.':
		_, err = s.number()
	case isLetter(c):
		err = s.construction(depth)
	default:
		err = s.unexpected("a value")
	}
	if err != nil {
		return Value{}, err
	}
	return Value{text: s.text[start:s.pos]}, nil
}

// separated runs item for each element of a comma-separated list, up to and including closer.
func (s *scanner) separated(closer byte, item func() *fault) *fault {
	for !s.take(closer) {
		if err := item(); err != nil {
			return err
		}
		if !s.take(',') && s.peek() != closer {
			return s.unexpected(fmt.Sprintf("a comma or `%c`", closer))
		}
	}
	return nil
}

func (s *scanner) items(closer byte, depth int, into *[]Value) *fault {
	return s.separated(closer, func() *fault {
		item, err := s.value(depth + 1)
		if err == nil && into != nil {
			*into = append(*into, item)
		}
		return err
	})
}

func (s *scanner) entries(closer byte, depth int, into *[]Entry) *fault {
	return s.separated(closer, func() *fault {
		key, err := s.value(depth + 1)
		if err != nil {
			return err
		}
		if err := s.expect(':'); err != nil {
			return err
		}
		value, err := s.value(depth + 1)
		if err == nil && into != nil {
			*into = append(*into, Entry{key, value})
		}
		return err
	})
}

// construction checks a value that starts with a word.
func (s *scanner) construction(depth int) *fault {
	start := s.pos
	word := s.word()
	kind, count := typeOfWord(word)
	switch kind {
	case Null, Bool:
		return nil
	case Float:
		_, err := s.nonFiniteAt(start)
		return err
	case Absent:
		return s.unknownWord(start, word)
	case Array, Dictionary:
		if err := s.elementTypes(depth); err != nil {
			return err
		}
	}
	if s.at('.', '.') {
		return s.unknownWord(start, word)
	}
	if err := s.expect('('); err != nil {
		return err
	}
	switch kind {
	case ExtResource, SubResource:
		return s.id(kind, start)
	case Object:
		s.word()
		s.take(',')
		return s.entries(')', depth, nil)
	case NodePath, ResourcePath, Array, Dictionary, PackedStrings, Opaque:
		return s.items(')', depth, nil)
	case PackedBytes:
		if s.peek() == '"' {
			return s.base64()
		}
	}
	return s.numbers(start, word, count)
}

func (s *scanner) nonFiniteAt(start int) (string, *fault) {
	s.pos = start
	return s.nonFinite(start)
}

func (s *scanner) unknownWord(start int, word string) *fault {
	if s.pos == len(s.text) {
		return cutShort(start)
	}
	if s.at('.', '.') {
		s.pos++
		return &fault{start, "syntax",
			fmt.Sprintf("%s.%s is script syntax, which a scene file cannot hold", word, s.word()),
			"write the value out in numbers, as in Vector3(0, 1, 0)"}
	}
	return &fault{
		start, "syntax", fmt.Sprintf("`%s` is not a value that Godot knows", word),
		"put text in double quotes; write true, false and null in lower case",
	}
}

// elementTypes steps over the [T] of a typed array or the [K, V] of a typed dictionary.
func (s *scanner) elementTypes(depth int) *fault {
	if err := s.expect('['); err != nil {
		return err
	}
	return s.separated(']', func() *fault {
		start := s.pos
		if s.word() != "" && s.peek() != '(' {
			return nil
		}
		s.pos = start
		_, err := s.value(depth + 1)
		return err
	})
}

func (s *scanner) id(kind Type, start int) (err *fault) {
	var id string
	if s.peek() == '"' {
		id, err = s.quoted()
	} else {
		id, err = s.number()
	}
	if err != nil {
		return err
	}
	if s.reference != nil {
		s.reference(kind, unescape(id), start)
	}
	return s.expect(')')
}

func (s *scanner) base64() *fault {
	start := s.pos
	text, err := s.quoted()
	if err != nil {
		return err
	}
	for i := 0; s.tolerated != nil && i < len(text); i++ { // a Value has been checked already
		if c := text[i]; !isDigit(c) && (!isLetter(c) || c == '_') && c != '+' && c != '/' && c != '=' && c > ' ' {
			return syntaxFault(start, "this byte array is damaged: `%c` is not base64", c)
		}
	}
	return s.expect(')')
}

// numbers checks the arguments of a constructor that takes want numbers, or any count if want is 0.
func (s *scanner) numbers(start int, word string, want int) *fault {
	count := 0
	for more := s.peek() != ')'; more; more = s.take(',') {
		if _, err := s.number(); err != nil {
			return err
		}
		count++
	}
	if !s.take(')') {
		return s.unexpected("a comma or `)`")
	}
	if want != 0 && count != want {
		return &fault{start, "syntax", fmt.Sprintf("%s needs %d numbers, but has %d", word, want, count),
			"add or remove numbers; a decimal comma splits a number in two, so write 1.5 and not 1,5"}
	}
	return nil
}

// hexColour reads rgb, rgba, rrggbb or rrggbbaa.
func hexColour(digits string) (rgba [4]float32, ok bool) {
	width := 2
	switch len(digits) {
	case 3, 4:
		width = 1
	case 6, 8:
	default:
		return rgba, false
	}
	rgba[3] = 1
	for i := range len(digits) / width {
		channel, err := strconv.ParseUint(strings.Repeat(digits[i*width:][:width], 2/width), 16, 8)
		if err != nil {
			return rgba, false
		}
		rgba[i] = float32(channel) / 255
	}
	return rgba, true
}
