package tscn

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestIndexFindsMovedSectionsWithoutSearchingTheFileEachTime(t *testing.T) {
	const count = 2000
	file := Parse("res://a.tscn", "[gd_scene format=3]\n[node name=\"A\" type=\"Node\"]\n"+
		strings.Repeat("[node name=\"B\" type=\"Node\" parent=\".\"]\n", count))
	sections := slices.Clone(file.Sections)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(sections), func(i, j int) {
		sections[i], sections[j] = sections[j], sections[i]
	})
	gone, shuffled := sections[0], file.withSections(sections[1:])
	for i, section := range shuffled.Sections {
		if at := shuffled.Index(section.ID()); at != i || shuffled.Index(gone.ID()) != -1 {
			t.Fatalf("section %d is found at %d, or one that is gone is found", i, at)
		}
	}
	if searched := shuffled.searched.Load(); searched < 8*count || searched > 40*count {
		t.Errorf("%d sections were looked at", searched)
	}
}
