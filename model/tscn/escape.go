package tscn

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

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
