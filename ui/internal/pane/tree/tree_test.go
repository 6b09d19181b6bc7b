package tree_test

import (
	"slices"
	"strings"
	"testing"

	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/ui/internal/pane/tree"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/uitest"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

const level = `[node name="Level" type="Node3D"]
[node name="A" type="Node3D" parent="."]
[node name="Lamp" type="OmniLight3D" parent="A"]
[node name="B" type="CSGBox3D" parent="."]
[node name="C" type="CSGBox3D" parent="."]
`

func open(t *testing.T) *uitest.Tab {
	d := uitest.OpenText(t, level)
	d.Show(tree.New(d.Session))
	return d
}

func TestShiftSelectsARangeAndCtrlOneMore(t *testing.T) {
	d := open(t)
	d.Click("node.Level/A")
	d.Modifiers = key.ModShift
	d.Click("node.Level/C")
	d.Modifiers = key.ModShortcut
	d.Click("node.Level/B")
	if got := d.Selected(); !slices.Equal(got, []string{"Level/A", "Level/C"}) {
		t.Errorf("selected %q", got)
	}
}

func TestARowIsDraggedIntoAndBetweenOthers(t *testing.T) {
	d := open(t)
	above := d.Area("node.Level/B")
	d.Drag(d.Area("node.Level/C").Centre(), f32.Pt(above.Centre().X, above.Y0+2))
	if d.Node("Level/C").ID() > d.Node("Level/B").ID() {
		t.Error("C did not go before B")
	}
	d.Drag(d.Area("node.Level/B").Centre(), d.Area("node.Level/A").Centre())
	d.Drag(d.Area("node.Level/A").Centre(), d.Area("node.Level/A/B").Centre())
	if !strings.Contains(d.Save(), `name="B" type="CSGBox3D" parent="A"`) || len(d.Errors) > 0 {
		t.Errorf("B is not under A, or A was put into itself: %v", d.Errors)
	}
}

func TestFoldingAndTheSelectionOutlastARename(t *testing.T) {
	d := open(t)
	d.Click("open.node.Level/A", "node.Level/A/Lamp")
	parent := d.Node("Level/A").Ref()
	d.Do(session.ApplyEdit{Phase: widget.Done, Edit: func(tx *edit.Tx) error {
		defer tx.Select()
		return tx.Rename(parent, "Hall")
	}})
	if !d.Shows("node.Level/Hall/Lamp") || !slices.Equal(d.Selected(), []string{"Level/Hall/Lamp"}) {
		t.Errorf("the branch folded, or the selection became %q", d.Selected())
	}
}

func TestTheFilterFindsAClassInAFoldedBranch(t *testing.T) {
	d := open(t)
	d.Enter("tree.filter", "omni")
	if !d.Shows("node.Level/A/Lamp") || d.Shows("node.Level/B") {
		t.Error("the filter did not leave the lamp alone")
	}
}
