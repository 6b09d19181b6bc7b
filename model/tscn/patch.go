package tscn

import (
	"slices"
	"strings"
)

// This file edits text in place: each function changes the bytes it must and no others.

// Newline is the line end that the file uses.
func (f *File) Newline() string {
	for _, section := range f.Sections {
		if i := strings.IndexByte(section.text, '\n'); i > 0 {
			if section.text[i-1] == '\r' {
				return "\r\n"
			}
			break
		}
	}
	return "\n"
}

func (f *File) withSections(sections []*Section) *File {
	return &File{Name: f.Name, Sections: sections, Problems: f.Problems, lead: f.lead, encoding: f.encoding}
}

// Renamed is f under another name.
func (f *File) Renamed(name string) *File {
	renamed := f.withSections(f.Sections)
	renamed.Name, renamed.original = name, f.original
	return renamed
}

// Replace is f with section i exchanged.
func (f *File) Replace(i int, section *Section) *File {
	sections := slices.Clone(f.Sections)
	sections[i] = section
	return f.withSections(sections)
}

// Rewrite is f with each section exchanged for what change gives, or deleted where that is nil.
// Comments below a deleted section stay, since they are about the next one.
func (f *File) Rewrite(change func(i int, section *Section) *Section) *File {
	sections := make([]*Section, 0, len(f.Sections))
	for i, old := range f.Sections {
		if section := change(i, old); section != nil {
			sections = append(sections, section)
		} else if last := len(sections) - 1; last >= 0 {
			sections[last] = sections[last].inheritTail(old)
		}
	}
	return f.withSections(sections)
}

// inheritTail gives s the spacing and comments that followed the deleted section after it.
func (s *Section) inheritTail(deleted *Section) *Section {
	end := s.contentEnd()
	if strings.TrimSpace(s.text[end:]) != "" {
		end = len(s.text)
	}
	tail := deleted.text[deleted.contentEnd():]
	if end == len(s.text) && strings.Contains(s.text[s.contentEnd():], ";") {
		tail = strings.TrimLeft(tail, "\r\n")
	}
	return s.splice(end, len(s.text), tail)
}

// Insert is f with sections put before section i, which is at least 1. They are spaced as Godot
// spaces them: by a blank line, except between ext_resource, connection or editable lines.
func (f *File) Insert(i int, added ...*Section) *File {
	newline := f.Newline()
	before := f.Sections[i-1]
	end := before.contentEnd()
	tail := before.text[end:] // it moves below the new sections, to stay with what follows
	run := append([]*Section{before}, added...)
	for j, section := range run {
		text := section.text[:section.contentEnd()]
		if j > 0 {
			text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", newline)
		}
		if !strings.HasSuffix(text, "\n") {
			text += newline
		}
		if j+1 < len(run) {
			text += gap(section, run[j+1], newline)
		} else if tail == "" && i < len(f.Sections) {
			text += gap(section, f.Sections[i], newline)
		} else {
			text += tail
		}
		run[j] = section.splice(0, len(section.text), text)
	}
	return f.withSections(slices.Concat(f.Sections[:i-1], run, f.Sections[i:]))
}

func gap(above, below *Section, newline string) string {
	if above.Tag == below.Tag && (above.Tag == "ext_resource" || above.Tag == "connection" || above.Tag == "editable") {
		return ""
	}
	return newline
}

// NewSection writes a section as Godot does.
func NewSection(tag string, attributes, properties []Field) *Section {
	var text strings.Builder
	text.WriteString("[" + tag)
	for _, field := range attributes {
		text.WriteString(" " + field.Key + "=" + field.Value.String())
	}
	text.WriteString("]\n")
	for _, field := range properties {
		text.WriteString(spellKey(field.Key) + " = " + field.Value.String() + "\n")
	}
	return (&Section{id: newSectionID()}).splice(0, 0, text.String())
}

func spellKey(key string) string {
	if strings.ContainsFunc(key,
		func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`="[];#`, r) }) {
		return quote(key)
	}
	return key
}

// WithProperty is s with a property's value changed, or the property added on a new line in the style
// of f. The new line goes above the property called before, or last if there is none. To put the result
// into f, use [File.Replace].
func (f *File) WithProperty(s *Section, key string, value Value, before string) *Section {
	if i := lastIndex(s.Properties, key); i >= 0 {
		return s.withValue(s.Properties[i], value)
	}
	equals := " = "
	if !strings.HasPrefix(f.Sections[0].Tag, "gd_") {
		equals = "=" // project.godot
	}
	at, line := s.contentEnd(), spellKey(key)+equals+value.String()+f.Newline()
	if i := slices.IndexFunc(s.Properties, func(field Field) bool { return field.Key == before }); i >= 0 {
		at = int(s.Properties[i].keyAt)
	} else if !strings.HasSuffix(s.text[:at], "\n") {
		line = f.Newline() + line
	}
	return s.splice(at, at, line)
}

// WithoutProperty is s without any line that sets a property.
func (s *Section) WithoutProperty(key string) *Section {
	for i := lastIndex(s.Properties, key); i >= 0; i = lastIndex(s.Properties, key) {
		field := s.Properties[i]
		start, end := int(field.keyAt), field.end()
		rest, _, _ := strings.Cut(s.text[end:], "\n")
		if s.text[max(start-1, 0)] == '\n' && strings.TrimSpace(rest) == "" {
			end = min(end+len(rest)+1, len(s.text))
		}
		s = s.splice(start, end, "")
	}
	return s
}

// WithAttribute is s with a header attribute changed, added last, or removed if value is absent.
func (s *Section) WithAttribute(key string, value Value) *Section {
	i := lastIndex(s.Attributes, key)
	switch {
	case i < 0 && !value.Present():
		return s
	case i < 0:
		return s.splice(int(s.headerEnd)-1, int(s.headerEnd)-1, " "+key+"="+value.String())
	case !value.Present():
		field := s.Attributes[i]
		return s.splice(len(strings.TrimRight(s.text[:field.keyAt], " ")), field.end(), "")
	}
	return s.withValue(s.Attributes[i], value)
}

func (s *Section) withValue(field Field, value Value) *Section {
	return s.splice(int(field.valueAt), field.end(), value.String())
}

func (f Field) end() int { return int(f.valueAt) + len(f.Value.text) }

// contentEnd is the offset after the line that holds the last property, or the header.
func (s *Section) contentEnd() int {
	end := int(s.headerEnd)
	if n := len(s.Properties); n > 0 {
		end = s.Properties[n-1].end()
	}
	if n := strings.IndexByte(s.text[end:], '\n'); n >= 0 {
		return end + n + 1
	}
	return len(s.text)
}

// splice exchanges a range of the text and parses the section again.
func (s *Section) splice(start, end int, text string) *Section {
	if s.text[start:end] == text {
		return s
	}
	config := s.text != "" && stageOf(s.Tag) == 0 && !strings.HasPrefix(s.Tag, "gd_")
	return parseSection(s.text[:start]+text+s.text[end:], s.id, config)
}

func parseSection(text string, id SectionID, config bool) *Section {
	p := newParser("", text)
	p.config = config
	section := &Section{text: text, id: id}
	if p.peek() == '[' {
		p.header(section, 0)
	}
	p.properties(section, 0)
	return section
}
