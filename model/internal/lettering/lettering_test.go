package lettering_test

import (
	"testing"

	"github.com/scenescope/scenescope/model/internal/lettering"
)

func TestWrappedLinesHangFromTheirAnchor(t *testing.T) {
	const right, bottom = 2, 2
	lines := lettering.Lines("one two three\n\nfour", lettering.Style{
		FontSize: 25, WrapWidth: 110, Horizontal: right, Vertical: bottom,
	})
	if len(lines) != 4 || lines[0].Max[1] != 4*35 || lines[3].Min[1] != 0 {
		t.Fatalf("got %v", lines)
	}
	for _, line := range lines {
		if line.Max[0] != 0 || line.Min[0] < -110 {
			t.Errorf("%v is not within the width, against the right", line)
		}
	}
}

func TestALineHasTheSizeThatGodotGivesIt(t *testing.T) {
	for size, want := range map[float32][2]float32{
		8: {46, 12}, 20: {113, 28}, 21: {118, 30}, 32: {181, 45}, 100: {565, 137},
	} {
		line := lettering.Lines("Hello World", lettering.Style{FontSize: size})[0]
		got := [2]float32{line.Max[0] - line.Min[0], line.Max[1] - line.Min[1]}
		if got[1] != want[1] || got[0] < want[0]-1 || got[0] > want[0]+1 {
			t.Errorf("at size %v it is %v, and in Godot %v", size, got, want)
		}
	}
}
