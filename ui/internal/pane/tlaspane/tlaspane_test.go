package tlaspane_test

import (
	"testing"

	"github.com/scenescope/scenescope/ui/internal/pane/tlaspane"
	"github.com/scenescope/scenescope/ui/internal/uitest"
)

func TestALeafsEntitySelectsItsField(t *testing.T) {
	d := uitest.OpenSample(t, "observatory.tscn")
	d.Show(tlaspane.New(d.Session))
	d.Click("tlas.tree.0", "tlas.2")
	if _, isField := d.Session.SelectedInSnapshot(); !isField {
		t.Errorf("selected %q", d.Selected())
	}
}
