package fbx

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/limit"
)

// scanner reads the ASCII form, in which a record is `Name: value, value { children }`.
type scanner struct {
	text    string
	at      int
	records int
	fault   *diag.Diagnostic
}

func (r *reader) parseASCII(data string) record {
	s := scanner{text: strings.TrimRight(strings.TrimPrefix(data, "\uFEFF"), "\x00")}
	root := record{children: s.children(0)}
	r.fault, r.ascii = s.fault, true
	r.fileVersion = root.child("FBXHeaderExtension").child("FBXVersion").value(0).integer
	return root
}

func (s *scanner) fail(fault *diag.Diagnostic) {
	if s.fault == nil {
		s.fault, fault.Line, fault.Column = fault, 1+strings.Count(s.text[:s.at], "\n"), 1
	}
	s.at = len(s.text)
}

// peek passes over blanks and comments, and gives the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		switch c := s.text[s.at]; {
		case c == ';':
			comment, _, _ := strings.Cut(s.text[s.at:], "\n")
			s.at += len(comment) - 1
		case c > ' ':
			return c
		}
	}
	return 0
}

// word is the run of plain characters at the scanner, and whether it names a record.
func (s *scanner) word() (word string, isName bool) {
	end := s.at
	for end < len(s.text) && s.text[end] > ' ' && strings.IndexByte(`,:;{}"`, s.text[end]) < 0 {
		end++
	}
	return s.text[s.at:end], end > s.at && end < len(s.text) && s.text[end] == ':'
}

func (s *scanner) children(depth int) (list []record) {
	if depth > maxRecordDepth {
		s.fail(limit.Exceeded(fmt.Sprintf("its records nest deeper than the limit of %d levels", maxRecordDepth)))
	}
	for s.fault == nil {
		c := s.peek()
		name, isName := s.word()
		s.records++
		switch {
		case c == 0 && depth == 0:
			return list
		case c == '}' && depth > 0:
			s.at++
			return list
		case c == 0:
			s.fail(limit.Damaged("it was cut short, or is still being written"))
		case !isName:
			s.fail(limit.Damaged("it is not FBX: a name and a colon should stand here"))
		case s.records > maxRecords:
			s.fail(tooManyRecords())
		default:
			s.at += len(name) + 1
			next := record{name: name, values: s.values()}
			if s.peek() == '{' {
				s.at++
				next.children = s.children(depth + 1)
			}
			list = append(list, next)
		}
	}
	return nil
}

func (s *scanner) values() (values []value) {
	s.peek()
	for start := s.at; ; {
		c := s.peek()
		word, isName := s.word()
		switch {
		case c == ',':
			s.at++
		case c == '"':
			values = s.appendText(values)
		case isName || word == "":
			return values
		case len(values) == maxValues && values[0].kind == scalar:
			return []value{{kind: asciiList, text: s.text[start:s.endOfList()]}}
		default:
			s.at += len(word)
			v, isNumber := parseNumber(word)
			if !isNumber {
				v = value{kind: text, text: word}
			}
			if len(values) < maxValues {
				values = append(values, v)
			}
		}
	}
}

// endOfList moves past a list of numbers without reading them. It ends at the last line before a name or a brace.
func (s *scanner) endOfList() int {
	rest := s.text[s.at:]
	end := strings.IndexAny(rest, ":;{}")
	if end < 0 {
		end = len(rest)
	} else if rest[end] == ':' {
		end = strings.LastIndexAny(rest[:end], " \t\r\n,") + 1
	}
	s.at += end
	return s.at
}

// appendText reads a quoted text. An embedded file comes in any number of pieces, which are kept as they are written.
func (s *scanner) appendText(values []value) []value {
	quoted, _, closed := strings.Cut(s.text[s.at+1:], `"`)
	if !closed {
		s.fail(limit.Damaged("a text has no closing quote"))
		return values
	}
	s.at += len(quoted) + 2
	s.records += min(len(values)/maxValues, 1)
	if s.records > maxRecords {
		s.fail(tooManyRecords())
	}
	return append(values, value{kind: text, text: strings.ReplaceAll(quoted, "&quot;", `"`)})
}

func parseNumber(word string) (value, bool) {
	if !strings.ContainsAny(word, ".eE") {
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			return integerValue(n), true
		}
	}
	f, err := strconv.ParseFloat(word, 64)
	if strings.Contains(word, "#") || strings.Contains(word, "nan") { // as in 1.#INF and -nan(ind)
		return value{number: math.NaN()}, true
	}
	return floatValue(f), err == nil || errors.Is(err, strconv.ErrRange)
}
