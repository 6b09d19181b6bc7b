package fields_test

import (
	"slices"
	"testing"

	"github.com/scenescope/scenescope/ui/internal/pane/fields"
	"github.com/scenescope/scenescope/ui/internal/uitest"
)

func TestARowSelectsItsField(t *testing.T) {
	d := uitest.OpenSample(t, "observatory.tscn")
	d.Show(fields.New(d.Session))
	d.Click("fields.3")
	if want := d.Session.Result().Snapshot.FieldPath(3); !slices.Equal(d.Selected(), []string{want}) {
		t.Errorf("selected %q, want %s", d.Selected(), want)
	}
}
