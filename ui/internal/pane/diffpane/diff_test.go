package diffpane_test

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/pane/diffpane"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/uitest"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

const level = `[node name="Level" type="Node3D"]
[node name="Box" type="CSGBox3D" parent="."]
[node name="Lamp" type="OmniLight3D" parent="."]
`

func git(t *testing.T, dir string, arguments ...string) {
	t.Helper()
	identity := []string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.invalid"}
	if out, err := exec.Command("git", append(identity, arguments...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

// moveTheBox also dims the lamp, which no snapshot shows.
func moveTheBox(d *uitest.Tab) {
	box, lamp := d.Node("Level/Box").Ref(), d.Node("Level/Lamp").Ref()
	d.Do(session.ApplyEdit{Phase: widget.Done, Edit: func(tx *edit.Tx) error {
		return errors.Join(tx.SetWorld(box, geom.Translation(geom.Vec3{4, 0, 0})),
			tx.Set(lamp, "light_energy", edit.Plain(tscn.MakeFloat(0.5))))
	}})
}

func TestACommitIsComparedAndARowLeadsToBothPlaces(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("it needs git")
	}
	d := uitest.OpenText(t, level)
	dir, pane := filepath.Dir(d.File), diffpane.New(d.Session)
	git(t, dir, "init")
	git(t, dir, "add", ".")
	git(t, dir, "commit", "-m", "First")
	d.Show(pane)
	moveTheBox(d)
	d.Save()
	git(t, dir, "commit", "-am", "Second")
	for _, c := range []struct {
		typed   string
		differs bool
	}{{"second", false}, {"no-such-branch", false}, {"HEAD~1", true}, {"first", true}} {
		d.Run("diff.with.commit")
		d.Type(c.typed)
		d.Key(key.NameReturn)
		d.Do()
		if d.Shows("diff.1") != c.differs || d.Shows("diff.2") {
			t.Errorf("%s has the wrong number of changes", c.typed)
		}
	}
	d.Click("diff.0")
	var shown viewport.View
	pane.AddToView(&shown)
	arrow := shown.Overlay.Lines[0]
	if arrow.From[0] != 0 || arrow.To[0] != 4 || !slices.Equal(d.Selected(), []string{"Level/Box"}) {
		t.Errorf("%q is selected, and the arrow is %+v", d.Selected(), arrow)
	}
}

func TestOutsideARepositoryThereIsAMessage(t *testing.T) {
	d := uitest.OpenText(t, level)
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(filepath.Dir(d.File)))
	d.Show(diffpane.New(d.Session))
	d.Run("diff.with.commit")
	if len(d.Errors) != 1 || d.Shows("dialog") {
		t.Errorf("the failures are %v", d.Errors)
	}
}

func TestSnapshotsShowOnlyWhatTheRendererGets(t *testing.T) {
	d := uitest.OpenText(t, level)
	d.Show(diffpane.New(d.Session))
	moveTheBox(d)
	d.Click("diff.by", "item.diff.by.snapshots")
	d.Do()
	if !d.Shows("diff.0") || d.Shows("diff.1") {
		t.Error("the moved box is not the only change")
	}
}
