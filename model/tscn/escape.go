package tscn

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// unescape decodes the inside of a quoted string. Bytes that are not UTF-8 stay as they are.
func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	var out []byte
	for text != "" {
		if text[0] != '\\' || len(text) == 1 {
			out, text = append(out, text[0]), text[1:]
			continue
		}
		r, rest, known := escaped(text)
		if !known {
			out, text = append(out, text[1]), text[2:] // the backslash drops out
			continue
		}
		if low, after, known := escaped(rest); known && utf16.IsSurrogate(r) && utf16.IsSurrogate(low) {
			r, rest = utf16.DecodeRune(r, low), after
		}
		out, text = utf8.AppendRune(out, r), rest
	}
	return string(out)
}

// escaped decodes an escape such as \n or \u00e9 at the start of text.
func escaped(text string) (r rune, rest string, known bool) {
	if len(text) < 2 || text[0] != '\\' {
		return 0, text, false
	}
	if i := strings.IndexByte("btnfr", text[1]); i >= 0 {
		return rune("\b\t\n\f\r"[i]), text[2:], true
	}
	end := len(`\u0000`)
	if text[1] == 'U' {
		end = len(`\U000000`)
	}
	if text[1] != 'u' && text[1] != 'U' || len(text) < end {
		return 0, text, false
	}
	code, err := strconv.ParseUint(text[2:end], 16, 31)
	return rune(code), text[end:], err == nil
}

// checkEscapes reports half of a surrogate pair in a quoted string, as a cut-off emoji leaves.
func (s *scanner) checkEscapes(start, end int) {
	for text := s.text[start:end]; s.tolerated != nil; {
		at := strings.IndexByte(text, '\\')
		if at < 0 {
			return
		}
		r, rest, known := escaped(text[at:])
		if !known {
			rest = text[min(at+2, len(text)):]
		} else if low, after, _ := escaped(rest); utf16.DecodeRune(r, low) != utf8.RuneError {
			rest = after
		} else if utf16.IsSurrogate(r) {
			s.tolerated(fault{
				end - len(text) + at, "encoding", "this escape is half of a surrogate pair, and Godot stops here",
				"write the whole character, or delete the escape",
			})
		}
		text = rest
	}
}
