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

// addedLater marks the id of a section that no parser has placed.
const addedLater = 1 << 62

func newSectionID() SectionID { return SectionID(rand.Uint64() | 1<<63 | addedLater) }

func numberSections(sections []*Section) {
	first := newSectionID() &^ addedLater >> positionBits << positionBits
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
	// Edits seldom move a section far from where it was parsed, and move its neighbours just as far. So the search goes
	// outwards from there, until that has cost as much as an index would.
	const nearby, indexCost = 8, 8
	count, parsedAt := len(f.Sections), int(id&(1<<positionBits-1))
	start := max(0, min(parsedAt+int(f.lastShift.Load()), count-1))
	reach := max(nearby, min(count, indexCost*count-int(f.searched.Load())))
	for step := range reach {
		for _, i := range [2]int{start + step, start - step - 1} {
			if i >= 0 && i < count && f.Sections[i].id == id {
				f.noteSearch(step, i-parsedAt, id)
				return i
			}
		}
	}
	f.searched.Add(int64(reach))
	if reach >= count {
		return -1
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

func (f *File) noteSearch(steps, shift int, id SectionID) {
	if steps > 0 {
		f.searched.Add(int64(steps))
		if id&addedLater == 0 {
			f.lastShift.Store(int64(shift))
		}
	}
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
