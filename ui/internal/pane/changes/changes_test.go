package changes_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/ui/internal/pane/changes"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/uitest"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

func TestRevertingAWrapKeepsTheProp(t *testing.T) {
	d := uitest.OpenSample(t, "courtyard.tscn")
	d.Show(changes.New(d.Session))
	before, tower := d.Save(), d.Node("Courtyard/Tower").Ref()
	d.Do(session.ApplyEdit{Phase: widget.Done, Edit: func(tx *edit.Tx) error {
		return tx.Wrap(tower, blockout.Repeater)
	}})
	if !d.Shows("changes.0") {
		t.Fatal("the change is not listed")
	}
	for i := 0; i < 5 && d.Shows("revert.0"); i++ {
		d.Click("revert.0")
		if _, found := d.Session.Scene().Lookup(tower); !found {
			t.Fatal("the prop was deleted")
		}
	}
	if after := d.Save(); after != before {
		t.Error(cmp.Diff(before, after))
	}
}
