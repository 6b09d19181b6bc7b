package tscn

import (
	"math/rand/v2"
	"slices"
)

// SectionID tells a section from every other, in any file. The parser gives it, every patch keeps it, and it is
// never saved. A section that came from a binary file or a model has the id 0.
type SectionID uint64

// positionBits is the number of low bits of a parsed section's id that hold its position. The rest are random.
const positionBits = 26

func newSectionID() SectionID { return SectionID(rand.Uint64() | 1<<63) }

func numberSections(sections []*Section) {
	first := newSectionID() >> positionBits << positionBits
	for i, section := range sections {
		section.id = first + SectionID(i)
	}
}

// ID is the section's identity.
func (s *Section) ID() SectionID { return s.id }

// WithID is s with the identity of another section, of which it is a later version.
func (s *Section) WithID(id SectionID) *Section {
	if s.id == id {
		return s
	}
	relabelled := *s
	relabelled.id = id
	return &relabelled
}

// Copy is s with an identity of its own.
func (s *Section) Copy() *Section { return s.WithID(newSectionID()) }

// Index gives the position of the section with an id, or -1.
func (f *File) Index(id SectionID) int {
	if id == 0 {
		return -1
	}
	// Edits seldom move a section far from where it was parsed.
	const nearby = 8
	parsedAt := int(id & (1<<positionBits - 1))
	for i := max(0, parsedAt-nearby); i < min(len(f.Sections), parsedAt+nearby); i++ {
		if f.Sections[i].id == id {
			return i
		}
	}
	f.indexIDs.Do(func() {
		f.positions = make(map[SectionID]int32, len(f.Sections))
		for i, section := range f.Sections {
			f.positions[section.id] = int32(i)
		}
	})
	if i, ok := f.positions[id]; ok {
		return int(i)
	}
	return -1
}

// WithIDs is f with the identities of some sections exchanged. The keys of renamed are their present ids.
func (f *File) WithIDs(renamed map[SectionID]SectionID) *File {
	relabelled := f.Renamed(f.Name)
	relabelled.Sections = slices.Clone(f.Sections)
	for i, section := range f.Sections {
		if id, ok := renamed[section.id]; ok {
			relabelled.Sections[i] = section.WithID(id)
		}
	}
	return relabelled
}

// CreatesNode tells a node section that makes a node from one that overrides a node of an instanced scene.
func (s *Section) CreatesNode() bool {
	return s.Attribute("type").Present() || s.Attribute("instance").Present() ||
		s.Attribute("instance_placeholder").Present()
}
