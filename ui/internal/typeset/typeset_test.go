package typeset

import (
	"regexp"
	"slices"
	"testing"
)

func TestEveryFaceLeavesInk(t *testing.T) {
	s := New(false)
	for face := range Mono + 1 {
		if line := s.Line("Сцена é", Style{face, 13}); line.Width() < 30 || slices.Max(line.Mask().Pix) < 200 {
			t.Errorf("face %d is %v wide", face, line.Width())
		}
	}
	if !s.Covers("Русский → ç") || s.Covers("日本語") {
		t.Error("the built-in fonts have Cyrillic and arrows, and no Han")
	}
}

func TestTextStaysWithinItsWidth(t *testing.T) {
	s, style := New(false), Style{Regular, 13}
	if line := s.Fit("CanonicalEnableInnerRadius", style, 80); line.Width() > 80 ||
		line.runes[len(line.runes)-1] != '…' {
		t.Errorf("%q is %v wide", string(line.runes), line.Width())
	}
	var got []string
	for _, line := range s.Wrap("one two three\nWWWWWWWW", style, 55) {
		got = append(got, string(line.runes))
	}
	if !slices.Equal(got, []string{"one two", "three", "WWWW", "WWWW"}) {
		t.Errorf("%q", got)
	}
}

func TestALongPathIsCutInTheMiddle(t *testing.T) {
	s, style := New(false), Style{Size: 13}
	for path, want := range map[string]string{
		"Level/Lamp": `^Level/Lamp$`,
		"Level/Northern wing/Second floor/Corridor/Lamp":      `^Level/N.*…/Lamp$`,
		"Level/a_very_long_name_that_never_seems_to_end.tscn": `^a_very.*….*end\.tscn$`,
	} {
		if line := s.FitPath(path, style, 150); line.Width() > 151 ||
			!regexp.MustCompile(want).MatchString(string(line.runes)) {
			t.Errorf("%q is shown as %q, %v wide", path, string(line.runes), line.Width())
		}
	}
}
