package tscn

import (
	"fmt"
	"strings"
)

// scanner steps over tokens. The parser uses it to check values, and Value to take them apart.
type scanner struct {
	text string
	pos  int

	// Both hooks may be nil.
	tolerated func(fault)                         // a form that Godot refuses but whose meaning is plain
	reference func(kind Type, id string, pos int) // an ExtResource or SubResource
}

// fault is a problem at a byte offset.
type fault struct {
	pos                 int
	code, message, hint string
}

func (f *fault) Error() string { return f.message }

const restoreHint = "fix the line, or restore the file from version control"

func syntaxFault(pos int, format string, words ...any) *fault {
	return &fault{pos, "syntax", fmt.Sprintf(format, words...), restoreHint}
}

// peek skips blanks and comments and gives the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	text, pos := s.text, s.pos
	for inComment := false; pos < len(text); pos++ {
		switch c := text[pos]; {
		case inComment:
			inComment = c != '\n' && c != '\r'
		case c == ';':
			inComment = true
		case c > ' ':
			s.pos = pos
			return c
		}
	}
	s.pos = pos
	return 0
}

func (s *scanner) skipLine() {
	if n := strings.IndexAny(s.text[s.pos:], "\r\n"); n >= 0 {
		s.pos += n + 1
	} else {
		s.pos = len(s.text)
	}
}

// take steps over c if it comes next.
func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

func (s *scanner) expect(c byte) *fault {
	if s.take(c) {
		return nil
	}
	return s.unexpected(fmt.Sprintf("%q", string(c)))
}

func (s *scanner) unexpected(wanted string) *fault {
	if s.peek() == 0 {
		return cutShort(s.pos)
	}
	found := s.text[s.pos:min(s.pos+24, len(s.text))]
	if end := strings.IndexAny(found, " \t\r\n"); end > 0 {
		found = found[:end]
	}
	return syntaxFault(s.pos, "expected %s, but found `%s`", wanted, strings.ToValidUTF8(found, ""))
}

func cutShort(pos int) *fault {
	return &fault{pos, "cut-short",
		"the file ends in the middle of this line: it was cut short, or is still being written",
		"save it again from Godot, or restore it from version control"}
}

func isDigit(c byte) bool  { return c-'0' <= 9 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' }

// word takes an identifier, which may be empty.
func (s *scanner) word() string {
	s.peek()
	rest, length := s.text[s.pos:], 0
	for length < len(rest) && (isLetter(rest[length]) || isDigit(rest[length])) {
		length++
	}
	s.pos += length
	return rest[:length]
}

// quoted takes a string and gives what is between the quotes, still escaped.
func (s *scanner) quoted() (string, *fault) {
	if s.peek() != '"' {
		return "", s.unexpected("a quoted string")
	}
	start := s.pos + 1
	for end := start; ; end++ {
		n := strings.IndexByte(s.text[end:], '"')
		if n < 0 {
			return "", &fault{
				s.pos, "cut-short", "this string is never closed: a quote is missing, or the file was cut short",
				restoreHint,
			}
		}
		end += n
		backslashes := 0
		for s.text[end-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			s.pos = end + 1
			s.checkEscapes(start, end)
			return s.text[start:end], nil
		}
	}
}

func (s *scanner) digits() (count int) {
	for rest := s.text[s.pos:]; count < len(rest) && isDigit(rest[count]); {
		count++
	}
	s.pos += count
	return count
}

// at reports whether the very next byte is a or b.
func (s *scanner) at(a, b byte) bool {
	return s.pos < len(s.text) && (s.text[s.pos] == a || s.text[s.pos] == b)
}

// number takes a number, or one of the words for infinity and NaN.
func (s *scanner) number() (string, *fault) {
	first := s.peek()
	start := s.pos
	if s.at('-', '+') {
		s.pos++
	}
	if s.pos < len(s.text) && isLetter(s.text[s.pos]) {
		return s.nonFinite(start)
	}
	whole, fraction := s.digits(), 0
	if s.at('.', '.') {
		s.pos++
		fraction = s.digits()
	}
	if whole+fraction == 0 {
		s.pos = start
		return "", s.unexpected("a number")
	}
	if s.at('e', 'E') {
		s.pos++
		if s.at('-', '+') {
			s.pos++
		}
		s.digits()
	}
	if s.pos < len(s.text) && isLetter(s.text[s.pos]) {
		s.pos = start
		return "", s.unexpected("a decimal number")
	}
	if whole == 0 || first == '+' {
		s.oddNumber(start, "start the number with a digit or a minus sign, as in 0.5")
	}
	return s.text[start:s.pos], nil
}

func (s *scanner) nonFinite(start int) (string, *fault) {
	word := s.word()
	if word != "inf" && word != "inf_neg" && word != "nan" {
		s.pos = start
		return "", s.unexpected("a number")
	}
	if s.at('.', '.') { // some builds write "-nan.0"
		s.pos++
		s.digits()
	}
	number := s.text[start:s.pos]
	if number != word && number != "-inf" {
		s.oddNumber(start, "write "+word+", or better a real number")
	}
	return number, nil
}

func (s *scanner) oddNumber(start int, hint string) {
	if s.tolerated != nil {
		number := s.text[start:s.pos]
		s.tolerated(fault{
			start, "odd-number", fmt.Sprintf("Godot cannot read the number %s and stops here; it was taken as %g",
				number, parseNumber(number)), hint,
		})
	}
}
