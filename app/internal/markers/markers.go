// Package markers writes and reads the conflict markers of version control in a scene's text.
package markers

import (
	"strings"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model/tscn"
)

const (
	oursMarker   = "<<<<<<<"
	baseMarker   = "|||||||"
	theirsMarker = "======="
	endMarker    = ">>>>>>>"
)

// line tells equal lines of different sections apart, so that a conflict never pairs one node's line with another's.
type line struct {
	section    tscn.SectionID
	text       string
	occurrence int
}

func linesOf(file *tscn.File) (lines []line) {
	for _, section := range file.Sections {
		counts, id := map[string]int{}, section.ID()
		if section.Tag == "gd_scene" {
			id = 0
		}
		for text := range strings.Lines(section.String()) {
			if !strings.HasSuffix(text, "\n") {
				text += file.Newline()
			}
			lines = append(lines, line{id, text, counts[text]})
			counts[text]++
		}
	}
	return lines
}

// Join is one text for two versions of a scene whose sections share their ids, with markers around what differs.
func Join(ours, theirs *tscn.File) string {
	a, b := linesOf(ours), linesOf(theirs)
	inOurs := map[line]int{}
	for i, l := range a {
		inOurs[l] = i
	}
	var positions, partners []int
	for j, l := range b {
		if i, ok := inOurs[l]; ok {
			positions, partners = append(positions, i), append(partners, j)
		}
	}
	var text strings.Builder
	write := func(lines []line) {
		for _, l := range lines {
			text.WriteString(l.text)
		}
	}
	i, j, newline := 0, 0, ours.Newline()
	writeUpTo := func(endOurs, endTheirs int) {
		if isBlank(a[i:endOurs]) && isBlank(b[j:endTheirs]) {
			write(a[i:endOurs])
			return
		}
		text.WriteString(oursMarker + " ours" + newline)
		write(a[i:endOurs])
		text.WriteString(theirsMarker + newline)
		write(b[j:endTheirs])
		text.WriteString(endMarker + " theirs" + newline)
	}
	for k, moved := range scenetree.OutOfOrder(positions) {
		if !moved {
			writeUpTo(positions[k], partners[k])
			text.WriteString(a[positions[k]].text)
			i, j = positions[k]+1, partners[k]+1
		}
	}
	writeUpTo(len(a), len(b))
	return text.String()
}

func isBlank(lines []line) bool {
	for _, l := range lines {
		if strings.TrimSpace(l.text) != "" {
			return false
		}
	}
	return true
}

// Sides are the versions in a text with conflict markers. Base has the lines outside the markers, and those that git
// writes for the common ancestor if it is asked to.
type Sides struct{ Base, Ours, Theirs string }

// Split takes a text apart. It gives false if there are no markers, or if they are not in order.
func Split(text string) (Sides, bool) {
	var base, ours, theirs strings.Builder
	within, found := endMarker, false
	for l := range strings.Lines(text) {
		switch marker := l[:min(len(l), len(endMarker))]; {
		case marker == oursMarker && within == endMarker, marker == baseMarker && within == oursMarker,
			marker == theirsMarker && (within == oursMarker || within == baseMarker),
			marker == endMarker && within == theirsMarker:
			within, found = marker, true
			continue
		}
		for marker, side := range map[string]*strings.Builder{
			baseMarker: &base, oursMarker: &ours,
			theirsMarker: &theirs,
		} {
			if within == marker || within == endMarker {
				side.WriteString(l)
			}
		}
	}
	return Sides{base.String(), ours.String(), theirs.String()}, found && within == endMarker
}
