package tscn

import (
	"math"
	"strconv"
	"strings"
)

// parseNumber reads a number that the scanner has passed.
func parseNumber(text string) float64 {
	if f, length := plainNumber(text); length == len(text) {
		return f
	}
	f, err := strconv.ParseFloat(text, 64)
	switch {
	case err == nil || math.IsInf(f, 0):
		return f
	case strings.Contains(text, "nan"):
		return math.NaN()
	case strings.HasPrefix(text, "-inf") || text == "inf_neg":
		return math.Inf(-1)
	case strings.Contains(text, "inf"):
		return math.Inf(1)
	}
	f, _ = strconv.ParseFloat(strings.TrimRight(text, "eE+-"), 64) // an exponent with no digits
	return f
}

// plainNumber reads the sign, digits and point at the start of text, several times faster than strconv.
// Up to 15 digits and their power of ten are exact in a float64, so one division rounds just as strconv does.
// The length is 0 if there are no digits, or too many.
func plainNumber(text string) (f float64, length int) {
	const mostDigits = 15
	first, whole, scale := 0, int64(0), int64(1)
	if strings.HasPrefix(text, "-") {
		first = 1
	}
	end := first
	for ; end < len(text) && isDigit(text[end]); end++ {
		whole = 10*whole + int64(text[end]-'0')
	}
	if end == first {
		return 0, 0
	}
	if end < len(text) && text[end] == '.' {
		for end++; end < len(text) && isDigit(text[end]); end++ {
			whole, scale = 10*whole+int64(text[end]-'0'), 10*scale
		}
	}
	if end-first > mostDigits {
		return 0, 0
	}
	f = float64(whole) / float64(scale)
	if first > 0 {
		f = -f
	}
	return f, end
}

// appendNumbers appends the arguments of a constructor or a packed array.
func (v Value) appendNumbers(to []float32) []float32 {
	s := v.arguments()
	for more := s.peek() != ')'; more; more = s.take(',') {
		s.peek()
		rest := s.text[s.pos:]
		f, length := plainNumber(rest)
		if length > 0 && length < len(rest) && !isLetter(rest[length]) {
			s.pos += length
		} else if number, err := s.number(); err == nil {
			f = parseNumber(number)
		} else {
			break
		}
		to = append(to, float32(f))
	}
	return to
}
