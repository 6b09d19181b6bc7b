package snapshot_test

import (
	"testing"

	"github.com/scenescope/scenescope/ui/internal/pane/snapshot"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/uitest"
)

func TestACounterFiltersTheTree(t *testing.T) {
	d := uitest.OpenSample(t, "observatory.tscn")
	d.Show(snapshot.New(d.Session))
	d.Click("counter.visualSkippedPref")
	if got := uitest.Last[session.FilterTree](d).Filter; got != "is:visualSkippedPref" {
		t.Errorf("the filter is %q", got)
	}
}
