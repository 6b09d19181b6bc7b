package document

import (
	"os"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

func TestARenameMeetsTheirWorkWithNoQuestion(t *testing.T) {
	o := openLens(t, Options{})
	o.Edit("Rename", 0, edit.Rename("Level/Lens", "Prism"))
	o.rest()
	theirs := strings.Replace(lensScene, `type="Node3D" parent="."`, `type="Node3D" parent="." groups=["optics"]`, 1) +
		"\n[node name=\"Mark\" type=\"Marker3D\" parent=\"Lens\"]\n\n" +
		"[connection signal=\"ready\" from=\"Lens\" to=\".\" method=\"show\"]\n"
	put(t, o.file, theirs)
	o.Save()
	if o.rest().failed != nil || o.onDisk() != strings.ReplaceAll(theirs, `"Lens"`, `"Prism"`) {
		t.Error(o.failed, o.onDisk())
	}
}

func TestADuplicateIsNotFusedWithTheirNodeOfThatName(t *testing.T) {
	o := openLens(t, Options{})
	o.Edit("Duplicate", 0, edit.Duplicate("Level/Lens"))
	o.rest()
	put(t, o.file, lensScene+"\n[node name=\"Lens2\" type=\"Marker3D\" parent=\".\"]\n")
	o.Save()
	if text := o.rest().onDisk(); !strings.Contains(text, `"Lens2" type="Marker3D"`) ||
		!strings.Contains(text, `"Lens3" type="Node3D"`) {
		t.Error(o.failed, text)
	}
}

func TestEachConflictHasItsOwnAnswer(t *testing.T) {
	o := openLens(t, Options{})
	o.set(0, "Level/Lens:Amp=2").set(0, "Level/Lens:ROuter=5").set(0, "Level/Lens:RInner=0.5").rest()
	put(t, o.file, strings.Replace(lensScene, "ROuter = 3.0", "RInner = 0.25\nROuter = 4.0\nAmp = 7.0", 1))
	o.Reload()
	if len(o.rest().state.Conflicts) != 3 {
		t.Fatal(o.state.Conflicts)
	}
	o.Undo() // which does away with one of them
	for left := 2; left > 0; left-- {
		conflicts := o.rest().state.Conflicts
		if len(conflicts) != left {
			t.Fatal(conflicts)
		}
		side := map[string]edit.Side{"Amp": edit.Theirs, "ROuter": edit.Ours}[conflicts[0].Property]
		o.ResolveConflicts(map[edit.ConflictID]edit.Side{conflicts[0].ID: side})
	}
	if text := o.rest().text(); !strings.Contains(text, "RInner = 0.25\nROuter = 5.0\nAmp = 7.0") {
		t.Error(text)
	}
}

func TestADragOutlastsAReload(t *testing.T) {
	o := openLens(t, Options{})
	drag := o.NewGesture()
	moveBy := func(x float32) {
		o.Edit("Move", drag, func(tx *edit.Tx) error {
			lens, _ := tx.Find("Level/Lens")
			return tx.Set(lens, "position", edit.Plain(tscn.MakeVec3(tx.Local(lens).Origin.Add(geom.Vec3{x, 0, 0}))))
		})
		o.rest()
	}
	moveBy(1)
	put(t, o.file, lensScene+"visible = false\n")
	o.Reload()
	moveBy(2)
	if !strings.Contains(o.text(), "1, 2, 0, 0)") {
		t.Error(o.text())
	}
	o.Undo()
	if o.rest().state.Dirty || o.state.Undo != "" {
		t.Error("the drag was more than one step")
	}
}

func TestALockTellsWhoseRecoveryFileIsInUse(t *testing.T) {
	dir, lost := crashed(t)
	text, _ := os.ReadFile(lost.path)
	before, after, _ := strings.Cut(string(text), `"process":`)
	put(t, lost.path, before+`"process":1,`+after[strings.Index(after, ",")+1:]) // a process that is always running
	if len(FindRecoveries(dir)) != 1 {
		t.Error("the work is hidden, though its program is gone")
	}
	lock := lockFor(lost.path)
	if locked, err := lock.TryLock(); !locked {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = lock.Close() })
	if len(FindRecoveries(dir)) != 0 {
		t.Error("the work of a running program is offered")
	}
}

func TestAFileWithConflictMarkersOpensAsQuestions(t *testing.T) {
	o := openLens(t, Options{})
	put(t, o.file, strings.Replace(lensScene, "ROuter = 3.0\n",
		"<<<<<<< ours\nROuter = 4.0\n=======\nROuter = 5.0\nAmp = 2.0\n>>>>>>> theirs\n", 1))
	o.Reload()
	o.Save()
	if len(o.rest().state.Conflicts) != 1 || !o.state.Dirty || !strings.Contains(o.onDisk(), "<<<<<<<") {
		t.Fatal(o.state.Conflicts, o.state.Fault, o.onDisk())
	}
	o.ResolveConflicts(map[edit.ConflictID]edit.Side{o.state.Conflicts[0].ID: edit.Ours})
	o.Save()
	if o.rest().onDisk() != strings.Replace(lensScene, "3.0\n", "4.0\nAmp = 2.0\n", 1) || o.state.Dirty {
		t.Error(o.onDisk())
	}
}
