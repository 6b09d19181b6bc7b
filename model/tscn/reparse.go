package tscn

// This file reads a later version of a file, at little more than the cost of comparing its text.

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/textfile"
)

// Reparse is [Parse] for a file of which there is an earlier version, or nil. A section whose text has not changed is
// the very same one, and a section whose header has not changed keeps its identity. Nothing is shared if either version
// has problems, or if most of the text is new.
func Reparse(name, data string, earlier *File) *File {
	if earlier == nil || len(earlier.Problems) > 0 || len(earlier.Sections) == 0 || earlier.Sections[0].id == 0 {
		return Parse(name, data)
	}
	text, enc := textfile.Decode(data), textfile.EncodingOf(data)
	p := newParser(name, text)
	p.file.Sections = make([]*Section, 0, len(earlier.Sections))
	r := &reparser{layout: newLayout(p), old: earlier.Sections, taken: make([]bool, len(earlier.Sections))}
	p.reference = r.use
	p.lead()
	if p.file.lead != earlier.lead { // every line has moved
		return Parse(name, data)
	}
	const fewSections = 1000
	for p.peek() != 0 {
		if len(p.found) > 0 || r.changed > max(fewSections, len(r.old)/4) {
			return Parse(name, data)
		}
		r.readSection()
	}
	r.finish()
	p.checkEncoding(enc)
	if len(p.found) > 0 || enc.IsUTF16() { // which may have been damaged
		return Parse(name, data)
	}
	p.file.lead, p.file.encoding = earlier.lead, enc
	return p.file
}

type reparser struct {
	*layout
	old   []*Section
	taken []bool
	// next is the old section that is likely to follow.
	next     int
	byHeader map[string]int
	changed  int

	// undeclared has those of the resources in old[:checked] that the new text has not declared so far.
	undeclared []reference
	checked    int
}

func (r *reparser) readSection() {
	p := r.parser
	if r.repeats(r.next) && r.hasItsResources(r.next) {
		section := r.old[r.next]
		r.section(section, p.pos)
		p.file.Sections, p.pos = append(p.file.Sections, section), p.pos+len(section.text)
		r.taken[r.next], r.next = true, r.next+1
		return
	}
	p.section(r.section)
	last := &p.file.Sections[len(p.file.Sections)-1]
	section, id := *last, newSectionID()
	if i := r.findHeader(section); i >= 0 {
		r.taken[i], r.next, id = true, i+1, r.old[i].id
		if section.text == r.old[i].text {
			*last = r.old[i]
			return
		}
	}
	*last = parseSection(strings.Clone(section.text), id, false) // or it would keep all of the new text in memory
	r.changed++
}

// repeats reports whether the text goes on with an old section, and then with a header or with nothing.
func (r *reparser) repeats(i int) bool {
	if i >= len(r.old) || r.taken[i] {
		return false
	}
	rest, ok := strings.CutPrefix(r.parser.text[r.parser.pos:], r.old[i].text)
	return ok && (rest == "" || rest[0] == '[' && strings.HasSuffix(r.old[i].text, "\n"))
}

// hasItsResources is false if an old section may use a resource that is gone, which only parsing it would report.
func (r *reparser) hasItsResources(i int) bool {
	for ; r.checked < i; r.checked++ {
		if declared, ok := declaration(r.old[r.checked]); ok {
			r.undeclared = append(r.undeclared, declared)
		}
	}
	if len(r.undeclared) == 0 {
		return true
	}
	const fewIDs = 8 // for which a search of the text is quicker than parsing it
	if r.stage < stageOf("node") || len(r.undeclared) <= fewIDs {
		r.undeclared = slices.DeleteFunc(r.undeclared, func(id reference) bool { return r.declared[id] })
	}
	return len(r.undeclared) <= fewIDs &&
		!slices.ContainsFunc(r.undeclared, func(id reference) bool { return r.old[i].MayMention(id.id) })
}

// findHeader gives the position of the old section with the same header, or -1.
func (r *reparser) findHeader(section *Section) int {
	if r.next < len(r.old) && !r.taken[r.next] && r.old[r.next].SameHeader(section) {
		return r.next
	}
	if r.byHeader == nil {
		r.byHeader = make(map[string]int, len(r.old))
		for i, old := range slices.Backward(r.old) {
			r.byHeader[old.text[:old.headerEnd]] = i
		}
	}
	if i, ok := r.byHeader[section.text[:section.headerEnd]]; ok && !r.taken[i] {
		return i
	}
	return -1
}
