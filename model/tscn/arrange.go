package tscn

import (
	"slices"
	"strings"
)

// Arranged is f with other sections, in another order. Those that keep their neighbour keep their bytes. The
// blank lines and comments above a section go with it, new sections are spaced as Godot spaces them, and the
// comments above a deleted section stay. The file takes the slice over.
func (f *File) Arranged(sections []*Section) *File {
	if slices.EqualFunc(f.Sections, sections, sameID) {
		return f.withSections(sections)
	}
	positions, kept := make([]int32, len(sections)+1), make([]bool, len(f.Sections)+1)
	expected := 0
	for i, section := range sections {
		if expected < 0 || expected >= len(f.Sections) || !sameID(f.Sections[expected], section) {
			expected = f.Index(section.id)
		}
		positions[i] = int32(expected)
		if expected >= 0 {
			kept[expected] = true
			expected++
		}
	}
	positions[len(sections)], kept[len(f.Sections)] = int32(len(f.Sections)), true

	newline := f.Newline()
	for i, section := range sections {
		was, nextWas := positions[i], positions[i+1]
		if was >= 0 && nextWas == was+1 {
			continue
		}
		text := section.text[:section.contentEnd()]
		if was < 0 {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", newline)
		}
		if !strings.HasSuffix(text, "\n") {
			text += newline
		}
		for ; was >= 0 && !kept[was+1]; was++ {
			if tail := f.Sections[was].tail(); hasComment(tail) {
				text += tail
			}
		}
		if above := f.Sections[max(0, nextWas-1)]; nextWas > 0 &&
			(i+1 == len(sections) || above.Tag == section.Tag || hasComment(above.tail())) {
			text += above.tail()
		} else {
			text += gap(section, sections[i+1], newline)
		}
		sections[i] = section.withText(text)
	}
	return f.withSections(sections)
}

func sameID(a, b *Section) bool { return a == b || a.id == b.id }

// tail is the blank lines and comments between a section and the next.
func (s *Section) tail() string { return s.text[s.contentEnd():] }

func hasComment(tail string) bool { return strings.Contains(tail, ";") }

// withText is s with another text. It is not parsed again if only its tail differs.
func (s *Section) withText(text string) *Section {
	end := s.contentEnd()
	if text == s.text || !strings.HasPrefix(text, s.text[:end]) {
		return s.splice(0, len(s.text), text)
	}
	respaced := *s
	respaced.text = text
	return &respaced
}
