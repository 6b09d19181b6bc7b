package lettering_test

import (
	"testing"

	"github.com/scenescope/scenescope/model/internal/lettering"
)

func TestWrappedLinesHangFromTheirAnchor(t *testing.T) {
	const right, bottom = 2, 2
	lines := lettering.Lines("one two three\n\nfour", lettering.Style{FontSize: 25, WrapWidth: 110, Horizontal: right, Vertical: bottom})
	if len(lines) != 3 || lines[0].Max[1] != 4*34 || lines[2].Min[1] != 0 {
		t.Fatalf("got %v", lines)
	}
	for _, line := range lines {
		if line.Max[0] != 0 || line.Min[0] < -110 {
			t.Errorf("%v is not within the width, against the right", line)
		}
	}
}
