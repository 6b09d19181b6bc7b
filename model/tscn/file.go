// Package tscn reads and patches Godot's text formats: .tscn, .tres, project.godot and .import.
//
// It knows the syntax and no classes. Parsing checks every value but decodes none: a [Value] is
// its text until asked. Each [Section] owns its bytes, so an edit replaces one section, shares the
// rest with the old [File], and leaves everything else exactly as it was written.
package tscn

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/diag"
)

// MaxNesting is the deepest that arrays, dictionaries and objects may nest in a value.
const MaxNesting = 256

// File is a parsed file. It is never changed; edits return a new File.
type File struct {
	// Name is used in locations.
	Name     string
	Sections []*Section
	// Problems are the faults found while parsing. Where one is an error, text was skipped.
	Problems []diag.Diagnostic

	lead     string // blanks and comments before the first section
	encoding textfile.Encoding
	// original is the whole file, where reading lost a part: the other side of a merge, or bad UTF-16.
	original string

	countLines sync.Once
	firstLines []int32 // for each section
	indexIDs   sync.Once
	positions  map[SectionID]int32
	// These guide [File.Index]: how far the section last found had moved, and how many have been looked at.
	lastShift, searched atomic.Int64
}

// Section is a header in square brackets and the properties below it.
type Section struct {
	Tag        string
	Attributes []Field
	Properties []Field

	text      string // from "[" up to the next header; empty if the section came from no text
	headerEnd int32  // offset just past "]"
	id        SectionID
}

// Field is an attribute or a property.
type Field struct {
	Key   string
	Value Value

	keyAt, valueAt int32 // offsets in the section's text
}

// Broken reports whether some of the text could not be understood.
func (f *File) Broken() bool {
	return f.FirstError() != nil
}

// FirstError is the first problem that is an error, or nil.
func (f *File) FirstError() *diag.Diagnostic {
	for i := range f.Problems {
		if f.Problems[i].Severity == diag.Error {
			return &f.Problems[i]
		}
	}
	return nil
}

// Bytes is the file as it would be saved. For a file that was parsed and not edited, these are the
// bytes it came from.
func (f *File) Bytes() []byte {
	if f.original != "" {
		return []byte(f.original)
	}
	size := len(f.lead)
	for _, section := range f.Sections {
		size += len(section.text)
	}
	text := append(make([]byte, 0, size), f.lead...)
	for _, section := range f.Sections {
		text = append(text, section.text...)
	}
	return f.encoding.Encode(text)
}

// Equal reports whether two files would be saved as the same bytes.
func (f *File) Equal(other *File) bool {
	return f.lead == other.lead && f.original == other.original && f.encoding == other.encoding &&
		slices.EqualFunc(f.Sections, other.Sections, func(a, b *Section) bool {
			return a == b || a.text == b.text && a.text != ""
		})
}

// String is the section's text, with the blank lines and comments below it. It is empty for a section
// that came from a binary file or a model.
func (s *Section) String() string { return s.text }

// Section finds the first section with a tag. It gives an empty section if there is none.
func (f *File) Section(tag string) *Section {
	for _, section := range f.Sections {
		if section.Tag == tag {
			return section
		}
	}
	return &Section{}
}

// Locate gives the place of a field of section i. The zero Field stands for the header.
func (f *File) Locate(i int, field Field) diag.Location {
	section := f.Sections[i]
	if section.text == "" {
		return diag.Location{File: f.Name}
	}
	f.countLines.Do(func() {
		f.firstLines = make([]int32, len(f.Sections))
		line := 1 + strings.Count(f.lead, "\n")
		for j, s := range f.Sections {
			f.firstLines[j] = int32(line)
			line += strings.Count(s.text, "\n")
		}
	})
	return locate(f.Name, section.text, int(field.keyAt), int(f.firstLines[i]))
}

// locate turns an offset in text, whose first line has the given number, into a location.
func locate(name, text string, offset, firstLine int) diag.Location {
	const quoteBytes = 120
	start := strings.LastIndexByte(text[:offset], '\n') + 1
	line := text[start:min(len(text), start+quoteBytes)]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	} else if start+quoteBytes < len(text) {
		line = strings.ToValidUTF8(line, "") + "…"
	}
	return diag.Location{
		File:   name,
		Line:   firstLine + strings.Count(text[:start], "\n"),
		Column: 1 + utf8.RuneCountInString(text[start:offset]),
		Quote:  strings.ReplaceAll(line, "\t", " "),
	}
}

// Attribute is the value of a header attribute, or the zero Value.
func (s *Section) Attribute(key string) Value {
	return lastValue(s.Attributes, key)
}

// Property is the last value given to a property, or the zero Value.
func (s *Section) Property(key string) Value {
	return lastValue(s.Properties, key)
}

// Word is an attribute as text: a string without its quotes, any other value as it is written, and ""
// if there is none. So the ids 1 and "1" are equal.
func (s *Section) Word(key string) string {
	return s.Attribute(key).word()
}

func lastValue(fields []Field, key string) Value {
	if i := lastIndex(fields, key); i >= 0 {
		return fields[i].Value
	}
	return Value{}
}

func lastIndex(fields []Field, key string) int {
	for i := len(fields) - 1; i >= 0; i-- {
		if fields[i].Key == key {
			return i
		}
	}
	return -1
}
