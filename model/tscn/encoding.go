package tscn

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// encoding is how a file's text was stored, so that saving can store it the same way.
type encoding struct {
	marked bool                   // starts with a byte order mark
	wide   binary.AppendByteOrder // UTF-16 in this byte order; nil for UTF-8
}

const byteOrderMark = "\uFEFF"

// decode turns a file's bytes into UTF-8 without a byte order mark.
func decode(data string) (string, encoding) {
	var enc encoding
	switch {
	case len(data) < 2:
	case data[:2] == "\xFF\xFE", data[0] != 0 && data[1] == 0:
		data, enc.wide = fromUTF16(data, 0), binary.LittleEndian
	case data[:2] == "\xFE\xFF", data[0] == 0 && data[1] != 0:
		data, enc.wide = fromUTF16(data, 1), binary.BigEndian
	}
	data, enc.marked = strings.CutPrefix(data, byteOrderMark)
	return data, enc
}

// fromUTF16 decodes pairs of bytes whose low byte is at index low.
func fromUTF16(data string, low int) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = uint16(data[2*i+low]) | uint16(data[2*i+1-low])<<8
	}
	return string(utf16.Decode(units))
}

func (e encoding) encode(text []byte) []byte {
	if e.marked {
		text = append([]byte(byteOrderMark), text...)
	}
	if e.wide == nil {
		return text
	}
	wide := make([]byte, 0, 2*len(text))
	for _, unit := range utf16.Encode([]rune(string(text))) {
		wide = e.wide.AppendUint16(wide, unit)
	}
	return wide
}

// repairUTF8 reads the bytes of text that are not UTF-8 as Windows-1252, which is what an editor
// set to "ANSI" writes.
func repairUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var repaired strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		repaired.WriteRune(r)
		text = text[size:]
	}
	return repaired.String()
}

// firstInvalidUTF8 is the offset of the first byte that is not UTF-8, or -1.
func firstInvalidUTF8(text string) int {
	if utf8.ValidString(text) {
		return -1
	}
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return -1
}
