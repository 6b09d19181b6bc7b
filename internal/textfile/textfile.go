// Package textfile turns the bytes of any text file into UTF-8, and back.
//
// A byte order mark decides the encoding, and a file without one is UTF-8. Bytes that are not valid UTF-8 are passed
// through as they are, so that writing the text back loses nothing.
package textfile

import (
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Decode gives a file's text without its byte order mark. Plain UTF-8 is not copied.
func Decode(data string) string {
	text, _, _ := transform.String(decoder(), data) // the decoders replace what they cannot read, and never fail
	return text
}

// NewWriter decodes a file that arrives in pieces, and writes its text to out.
func NewWriter(out io.Writer) io.WriteCloser { return transform.NewWriter(out, decoder()) }

// Encoding is how a file stores its text.
type Encoding uint8

// All but UTF8 start with a byte order mark.
const (
	UTF8 Encoding = iota
	UTF8WithBOM
	UTF16LE
	UTF16BE
)

// EncodingOf names the encoding that [Decode] reads a file in, for writing it back and for warnings.
func EncodingOf(data string) Encoding {
	for e := UTF8WithBOM; e <= UTF16BE; e++ {
		if strings.HasPrefix(data, string(e.Encode(nil))) {
			return e
		}
	}
	return UTF8
}

// IsUTF16 reports whether e is UTF-16 of either byte order.
func (e Encoding) IsUTF16() bool { return e >= UTF16LE }

// Encode is the inverse of [Decode].
func (e Encoding) Encode(text []byte) []byte {
	if e == UTF8 {
		return text
	}
	target := [...]encoding.Encoding{
		UTF8WithBOM: encoding.Nop,
		UTF16LE:     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		UTF16BE:     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	}[e]
	data, _ := target.NewEncoder().Bytes(append([]byte("\uFEFF"), text...)) // every character has a UTF-16 form
	return data
}

// Problem says why Godot, which wants UTF-8, misreads a file. text is what [Decode] gave, and offset is a place in it.
// The message is empty for a sound file. A UTF-8 byte order mark is left to the caller, as only scenes suffer from it.
func Problem(e Encoding, text string) (message string, offset int) {
	if e.IsUTF16() {
		return "the file is UTF-16, which Godot cannot read", 0
	}
	if utf8.ValidString(text) {
		return "", 0
	}
	for offset, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[offset:], string(utf8.RuneError)) {
			return "this is not UTF-8, which Godot needs; the bytes were kept as they are", offset
		}
	}
	return "", 0
}

// Hint is the fix for every [Problem].
const Hint = "save the file as UTF-8 without a byte order mark"
