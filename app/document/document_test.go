package document

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/geom"
)

const lensScene = `[gd_scene format=3 uid="uid://lens"]

[ext_resource type="Script" path="res://FieldSource3D.cs" id="1"]
[ext_resource type="PackedScene" path="res://parts/lamp.tscn" id="2"]

[node name="Level" type="Node3D"]

[node name="Lens" type="Node3D" parent="."]
script = ExtResource("1")
ROuter = 3.0

[node name="Lamp" parent="." instance=ExtResource("2")]
`

const lampScene = "[gd_scene format=3]\n[node name=\"Lamp\" type=\"OmniLight3D\"]\n"

// opened is a document on a scene in a new folder, with all that has been said and has failed so far.
type opened struct {
	*Document
	t      *testing.T
	file   string
	state  State
	notes  []string
	failed error
}

func put(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func openLens(t *testing.T, options Options) *opened {
	dir := t.TempDir()
	file := filepath.Join(dir, "level.tscn")
	put(t, file, lensScene)
	put(t, filepath.Join(dir, "parts", "lamp.tscn"), lampScene)
	origin, err := Locate(file, "")
	if err != nil {
		t.Fatal(err)
	}
	return openOrigin(t, origin, options)
}

func openOrigin(t *testing.T, origin Origin, options Options) *opened {
	o := &opened{Document: Open(origin, options), t: t, file: origin.File}
	t.Cleanup(func() { o.Close(); <-o.Closed() })
	return o.rest()
}

func (o *opened) await(what string, reached func() bool) *opened {
	o.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		var events []Event
		o.state, events = o.Take()
		for _, event := range events {
			o.notes, o.failed = append(o.notes, event.Note), errors.Join(o.failed, event.Err)
		}
		if !o.state.Busy && reached() {
			return o
		}
		if time.Now().After(deadline) {
			o.t.Fatalf("never %s: %v, %v", what, o.state.Fault, o.failed)
		}
	}
}

func (o *opened) rest() *opened { return o.await("at rest", func() bool { return true }) }

func (o *opened) set(gesture Gesture, assignment string) *opened {
	change, err := edit.ParseAssignment(assignment)
	if err != nil {
		o.t.Fatal(err)
	}
	o.Edit(assignment, gesture, change)
	return o
}

func (o *opened) text() string    { return string(o.state.Result.Saved.File().Bytes()) }
func (o *opened) radius() float32 { return o.state.Result.Snapshot.Block(0)[1] }

func (o *opened) onDisk() string {
	data, _ := os.ReadFile(o.file) // a missing file is no text
	return string(data)
}

func TestOneDragIsOneStep(t *testing.T) {
	o := openLens(t, Options{})
	drag := o.NewGesture()
	o.set(drag, "Level/Lens:ROuter=4").rest().set(drag, "Level/Lens:ROuter=2").rest().set(drag,
		"Level/Lens:ROuter=5").rest()
	if o.text() != strings.Replace(lensScene, "3.0", "5.0", 1) || !o.state.Dirty || len(o.state.Changes) != 1 {
		t.Errorf("after the drag: %+v\n%s", o.state.Changes, o.text())
	}
	o.Undo()
	if o.rest().text() != lensScene || o.state.Dirty || o.state.Undo != "" {
		t.Errorf("after one undo:\n%s", o.text())
	}
	o.Redo()
	if o.rest().radius() != 5 {
		t.Error("no redo")
	}
	drag = o.NewGesture()
	o.set(drag, "Level/Lens:ROuter=9").rest().CancelGesture(drag)
	if o.rest().radius() != 5 || o.state.Redo != "" {
		t.Errorf("a cancelled drag left %v", o.radius())
	}
}

func TestAnyEditsUndoneGiveTheOriginalBytes(t *testing.T) {
	o := openLens(t, Options{})
	for seed := range 40 {
		for _, choice := range rapid.SliceOfN(rapid.IntRange(0, 1<<16), 1, 8).Example(seed) {
			n := o.state.Result.Saved.Node(0)
			for below := range n.Subtree() {
				if int(below.ID()) == choice%o.state.Result.Saved.Len() {
					n = below
				}
			}
			edits := []edit.Edit{
				edit.Delete(n.Path()), edit.Duplicate(n.Path()), edit.Rename(n.Path(), "X"), edit.AddField(n.Path(),
					geom.Vec3{1}), edit.Wrap(n.Path(), "CSGRepeater3D"), edit.Bake(t.Context(), n.Path()),
			}
			o.Edit("step", 0, edits[choice/7%len(edits)])
			o.set(0, n.Path()+":scale=Vector3(1,2,3)").rest()
		}
		for o.state.Undo != "" {
			o.Undo()
			o.rest()
		}
		if o.text() != lensScene || o.state.Dirty {
			t.Fatalf("seed %d left:\n%s", seed, o.text())
		}
	}
}

func TestItFollowsTheFilesOnDisk(t *testing.T) {
	o := openLens(t, Options{Watch: true})
	o.set(0, "Level/Lens:Amp=2").rest()
	put(t, o.file+".tmp", strings.Replace(lensScene, "3.0", "4.0", 1))
	if err := os.Rename(o.file+".tmp", o.file); err != nil { // as Godot saves
		t.Fatal(err)
	}
	o.await("reloaded", func() bool { return o.radius() == 4 })
	if o.state.Result.Snapshot.Block(0)[2] != 2 {
		t.Error("the pending change was lost")
	}
	o.Undo()
	if o.rest().radius() != 4 || o.state.Dirty {
		t.Error("undo took back the other program's change")
	}

	put(t, filepath.Join(filepath.Dir(o.file), "parts", "lamp.tscn"), lampScene+"omni_range = 9.0\n")
	o.await("reloaded for an instanced scene", func() bool {
		return o.state.Result.Snapshot.Geometry.Bounds[0].Max[0] > 9
	})

	put(t, o.file, lensScene[:len(lensScene)-8])
	o.await("stale", func() bool { return o.state.Stale })
	if o.radius() != 4 || o.state.Fault == nil {
		t.Error("a half-written file replaced the last good one")
	}
	o.Save()
	if o.rest().failed == nil || o.onDisk() != lensScene[:len(lensScene)-8] {
		t.Error("a file that could not be read was overwritten")
	}
	put(t, o.file, lensScene)
	o.await("fresh again", func() bool { return !o.state.Stale && o.state.Fault == nil && o.radius() == 3 })
}

func TestSavingAsksWhereTheFileHasChangedToo(t *testing.T) {
	o := openLens(t, Options{})
	theirs := strings.Replace(lensScene, "ROuter = 3.0", "ROuter = 4.0\nAmp = 7.0", 1)
	put(t, o.file, theirs)
	o.set(0, "Level/Lens:ROuter=5").Save()
	if len(o.rest().state.Clashes) != 1 || o.onDisk() != theirs {
		t.Fatalf("clashes %v, and on disk:\n%s", o.state.Clashes, o.onDisk())
	}
	o.ResolveClashes(true)
	o.Save()
	if o.rest().onDisk() != strings.Replace(theirs, "4.0", "5.0", 1) || o.state.Dirty {
		t.Errorf("on disk:\n%s", o.onDisk())
	}
}

func TestAFailedSaveLosesNothing(t *testing.T) {
	o := openLens(t, Options{})
	if err := os.Chmod(o.file, 0o444); err != nil {
		t.Fatal(err)
	}
	o.set(0, "Level/Lens:ROuter=5").Save()
	if o.rest().failed == nil || o.onDisk() != lensScene || !o.state.Dirty || o.radius() != 5 {
		t.Errorf("%v, and on disk:\n%s", o.failed, o.onDisk())
	}
	o.file = filepath.Join(filepath.Dir(o.file), "parts", "copy.tscn")
	o.SaveAs(o.file)
	if text := o.rest().onDisk(); !strings.Contains(text, "ROuter = 5.0") || strings.Contains(text, "uid") ||
		o.state.Dirty || o.state.Origin.Res != "res://parts/copy.tscn" {
		t.Errorf("saved as %s:\n%s", o.state.Origin.Res, text)
	}
}

func TestSaveAsRefusesANameThatIsNoTextScenes(t *testing.T) {
	o, name := openLens(t, Options{}), filepath.Join(t.TempDir(), "level.glb")
	o.SaveAs(name)
	o.rest()
	if _, err := os.Stat(name); o.failed == nil || !strings.Contains(o.failed.Error(), ".tscn") || err == nil {
		t.Errorf("%v, %v", o.failed, err)
	}
}

func TestASampleIsSavedWithItsWholeProject(t *testing.T) {
	o, dir := openOrigin(t, SampleOrigin("res://observatory.tscn"), Options{}), t.TempDir()
	put(t, filepath.Join(dir, "scenescope-samples", "observatory.tscn"), "mine")
	o.set(0, "Observatory/Slab:Amp=9").SaveSample(filepath.Join(dir, "scenescope-samples"))
	o.file = o.rest().state.Origin.File
	_, err := os.Stat(filepath.Join(dir, "scenescope-samples-2", "project.godot"))
	if err != nil || !strings.Contains(o.onDisk(), "Amp = 9.0") || o.state.Dirty {
		t.Errorf("%v, %v, in %s", err, o.failed, o.file)
	}
}

func TestUnsavedWorkSurvivesACrash(t *testing.T) {
	kept, afterCrash := t.TempDir(), t.TempDir()
	o := openLens(t, Options{RecoveryDir: kept})
	o.set(0, "Level/Lens:ROuter=5").await("idle", o.Idle)
	if err := os.CopyFS(afterCrash, os.DirFS(kept)); err != nil {
		t.Fatal(err)
	}
	o.Save()
	if o.rest().failed != nil || len(FindRecoveries(kept)) != 0 {
		t.Error("saved work is still offered", o.failed)
	}
	put(t, o.file, lensScene+"visible = false\n")
	found := FindRecoveries(afterCrash)
	if len(found) != 1 {
		t.Fatalf("%d recoveries", len(found))
	}
	again := openOrigin(t, found[0].Origin(), Options{Recovered: found[0]})
	if again.radius() != 5 || !again.state.Dirty || !strings.HasSuffix(again.text(), "visible = false\n") {
		t.Errorf("recovered:\n%s", again.text())
	}
}

// This stands for the files that version 1 leaves behind, and is never to be rewritten.
func TestAVersion1RecoveryOpensThoughItsFileIsGone(t *testing.T) {
	dir := t.TempDir()
	saved, _ := json.Marshal([]byte(lampScene))
	edited, _ := json.Marshal([]byte(lampScene + "omni_range = 2.0\n"))
	put(t, filepath.Join(dir, "a.json"),
		`{"format":"scenescope.recovery","version":1,"process":0,"time":"2026-01-02T03:04:05Z",
		"project":"","file":"gone.tscn","scene":"res://gone.tscn","sample":false,"saved":`+string(
			saved)+`,"edited":`+string(edited)+`}`)
	lost := FindRecoveries(dir)[0]
	if o := openOrigin(t, lost.Origin(), Options{Recovered: lost}); o.text() != lampScene+"omni_range = 2.0\n" {
		t.Error(o.text())
	}
}

// crashed gives the work that a run left in a folder, after it had set the lens's radius to 5.
func crashed(t *testing.T) (dir string, lost *Recovery) {
	kept, dir := t.TempDir(), t.TempDir()
	o := openLens(t, Options{RecoveryDir: kept})
	o.set(0, "Level/Lens:ROuter=5").await("idle", o.Idle)
	if err := os.CopyFS(dir, os.DirFS(kept)); err != nil {
		t.Fatal(err)
	}
	return dir, FindRecoveries(dir)[0]
}

func TestRecoveredWorkStaysOnDiskUntilItIsSafe(t *testing.T) {
	dir, lost := crashed(t)
	notAFolder := filepath.Join(t.TempDir(), "file")
	put(t, notAFolder, "")
	o := openOrigin(t, lost.Origin(), Options{Recovered: lost, RecoveryDir: notAFolder})
	o.await("idle", o.Idle).set(0, "Level/Lens:Amp=2").await("idle again", o.Idle)
	if o.failed == nil || len(FindRecoveries(dir)) != 1 {
		t.Fatal("the only copy on disk was deleted", o.failed)
	}
	o.Save()
	o.await("idle once saved", o.Idle)
	if len(FindRecoveries(dir)) != 0 {
		t.Error("saved work is still offered")
	}
}

func TestWorkIsNotRecoveredOntoADamagedFile(t *testing.T) {
	dir, lost := crashed(t)
	put(t, lost.File, lensScene[:len(lensScene)-8])
	o := openOrigin(t, lost.Origin(), Options{Recovered: lost, RecoveryDir: dir})
	o.await("idle", o.Idle)
	put(t, lost.File, lensScene)
	o.Reload()
	o.await("idle once mended", o.Idle)
	found := FindRecoveries(dir)
	if len(found) != 1 || openOrigin(t, found[0].Origin(), Options{Recovered: found[0]}).radius() != 5 {
		t.Errorf("the work is lost; %d recoveries", len(found))
	}
}

func TestAnEditIsUnsavedBeforeItIsBuilt(t *testing.T) {
	o, letGo := openLens(t, Options{}), make(chan struct{})
	o.post(job{run: func(*worker) error { <-letGo; return nil }})
	if o.Unsaved() {
		t.Error("other work counts as a change")
	}
	o.set(0, "Level/Lens:ROuter=4")
	if !o.Unsaved() {
		t.Error("quitting now would not ask")
	}
	close(letGo)
	o.Undo()
	if o.rest().Unsaved() {
		t.Error("it is still unsaved after the undo")
	}
}
