package tscn

import (
	"iter"
	"slices"
	"strings"
)

// Run is a stretch of sections that two versions of a file have in common, by identity. Their text may differ.
type Run struct {
	// Old and New are where it starts in each version.
	Old, New, Length int
}

// Align finds the runs that two versions share, in the order of both. A section that has moved is in no run. The
// work is proportional to the number of sections that differ, apart from one pass over two lists of pointers.
func Align(old, new *File) (runs []Run) {
	olds, news := old.Sections, new.Sections
	for i, j := 0, 0; i < len(olds) && j < len(news); {
		run := Run{Old: i, New: j}
		for i < len(olds) && j < len(news) && (olds[i] == news[j] || olds[i].id == news[j].id && olds[i].id != 0) {
			i, j, run.Length = i+1, j+1, run.Length+1
		}
		if run.Length > 0 {
			runs = append(runs, run)
		}
		skipOld, skipNew := nextShared(olds[i:], news[j:])
		i, j = i+skipOld, j+skipNew
	}
	return runs
}

// nextShared looks ahead in both lists at the same pace, for the nearest section that both have unchanged.
func nextShared(olds, news []*Section) (inOld, inNew int) {
	seenOld, seenNew := map[*Section]int{}, map[*Section]int{}
	for step := 0; step < max(len(olds), len(news)) && len(olds) > 0 && len(news) > 0; step++ {
		if step < len(olds) {
			if at, ok := seenNew[olds[step]]; ok {
				return step, at
			}
			seenOld[olds[step]] = step
		}
		if step < len(news) {
			if at, ok := seenOld[news[step]]; ok {
				return at, step
			}
			seenNew[news[step]] = step
		}
	}
	return len(olds), len(news)
}

// DifferingPositions visits, in order, where the sections stand that are not the very same in two versions. runs is
// what [Align] gives for them. A section that is in no run has -1 for its position in the other version.
func DifferingPositions(old, new *File, runs []Run) iter.Seq2[int, int] {
	return func(yield func(inOld, inNew int) bool) {
		i, j, more := 0, 0, true
		for _, run := range append(slices.Clip(runs), Run{Old: len(old.Sections), New: len(new.Sections)}) {
			for ; more && i < run.Old; i++ {
				more = yield(i, -1)
			}
			for ; more && j < run.New; j++ {
				more = yield(-1, j)
			}
			for ; more && i < run.Old+run.Length; i, j = i+1, j+1 {
				more = old.Sections[i] == new.Sections[j] || yield(i, j)
			}
		}
	}
}

// Differences visits the sections that are not the very same in two versions, each with its other version, or with
// nil if it was added or removed. A section that has only moved is visited too.
func Differences(old, new *File) iter.Seq2[*Section, *Section] {
	return func(yield func(old, new *Section) bool) {
		var gone, come []*Section
		for i, j := range DifferingPositions(old, new, Align(old, new)) {
			switch {
			case j < 0:
				gone = append(gone, old.Sections[i])
			case i < 0:
				come = append(come, new.Sections[j])
			case !yield(old.Sections[i], new.Sections[j]):
				return
			}
		}
		unpaired := map[SectionID]*Section{}
		for _, section := range gone {
			unpaired[section.id] = section
		}
		for _, section := range come {
			if !yield(unpaired[section.id], section) {
				return
			}
			delete(unpaired, section.id)
		}
		for _, section := range gone {
			if unpaired[section.id] != nil && !yield(section, nil) {
				return
			}
		}
	}
}

// MayMention is false if a resource's id is nowhere in the section, which it can tell without decoding any value.
func (s *Section) MayMention(id string) bool {
	isEscaped := strings.IndexByte(id, '"') >= 0 || strings.IndexByte(id, '\\') >= 0
	return isEscaped || s.text == "" || strings.Contains(s.text, id)
}

// SameHeader reports whether two sections have the same text between their square brackets.
func (s *Section) SameHeader(other *Section) bool {
	return s.text != "" && s.text[:s.headerEnd] == other.text[:other.headerEnd]
}
