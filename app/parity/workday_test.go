package parity_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model"
)

// workday is a user who edits a scene while another program does too.
type workday struct {
	*tagger
	t        *testing.T
	file     string
	recovery string
	open     *document.Document
	state    document.State
	changed  chan struct{}
	// made has the tags of the user's own nodes, by the label of the undo step that holds them.
	made map[string][]int64
}

func (w *workday) onDisk() *model.Scene {
	scene, err := model.Open(w.t.Context(), w.file)
	if err != nil {
		w.t.Fatal(err)
	}
	return scene
}

func (w *workday) write(text []byte) {
	if err := os.WriteFile(w.file, text, 0o644); err != nil {
		w.t.Fatal(err)
	}
}

func (w *workday) start(recovered *document.Recovery) {
	origin, err := document.Locate(w.file, "")
	if err != nil {
		w.t.Fatal(err)
	}
	changed := make(chan struct{}, 1)
	w.recovery, w.changed = w.t.TempDir(), changed
	w.open = document.Open(origin, document.Options{RecoveryDir: w.recovery, Recovered: recovered, Notify: func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}})
	w.wait()
}

// wait lets the document finish, and answers its questions.
func (w *workday) wait() {
	for {
		w.state, _ = w.open.Take()
		if w.state.Busy {
			<-w.changed
			continue
		}
		if len(w.state.Conflicts) == 0 {
			return
		}
		w.open.ResolveConflicts(w.keepNodes(w.state.Conflicts))
	}
}

func (w *workday) stop() {
	w.open.Close()
	<-w.open.Closed()
}

func (w *workday) crash() {
	for ; !w.open.Idle(); w.open.Take() { // the work is written for recovery once the user pauses
		time.Sleep(5 * time.Millisecond)
	}
	left := w.t.TempDir()
	if err := os.CopyFS(left, os.DirFS(w.recovery)); err != nil {
		w.t.Fatal(err)
	}
	w.stop()
	var recovered *document.Recovery
	if found := document.FindRecoveries(left); len(found) > 0 {
		recovered = found[0]
	}
	w.start(recovered)
}

func (w *workday) save() {
	for range 2 { // the first may have led to questions
		w.open.Save()
		w.wait()
	}
	if w.state.Dirty {
		w.t.Fatal("not saved after", w.story)
	}
}

// step does one random thing. It reports whether the document has seen the file on disk since that last changed.
func (w *workday) step() (upToDate bool) {
	say := func(what string) { w.story = append(w.story, what) }
	switch roll := w.IntN(20); {
	case roll < 7:
		change, tag := w.change("we", w.state.Result.Saved)
		label := w.story[len(w.story)-1]
		if tag != 0 {
			w.made[label], w.made["Recover"] = []int64{tag}, append(w.made["Recover"], tag)
		}
		w.open.Edit(label, 0, change)
	case roll < 12:
		scene := w.onDisk()
		change, _ := w.change("they", scene)
		outcome, err := change.Apply(scene)
		if err != nil {
			w.t.Fatal(err)
		}
		w.write(outcome.File.Bytes())
	case roll < 14:
		say("undo " + w.state.Undo)
		for _, tag := range w.made[w.state.Undo] {
			w.doomed[tag] = true
		}
		w.open.Undo()
	case roll < 15:
		say("redo " + w.state.Redo)
		w.open.Redo()
	case roll < 17:
		say("reload")
		w.open.Reload()
		upToDate = true
	case roll < 19:
		say("save")
		w.save()
		upToDate = true
	default:
		say("crash")
		w.crash()
		upToDate = true
	}
	w.wait()
	return upToDate
}

func TestADayOfEditsLosesNothing(t *testing.T) {
	var scenes []*model.Scene
	var taggers []*tagger
	for run := range *sceneCount / 4 {
		t.Run(strconv.Itoa(run), func(t *testing.T) {
			w := &workday{
				tagger: newTagger(*seed, run), t: t, file: filepath.Join(t.TempDir(), "level.tscn"),
				made: map[string][]int64{},
			}
			w.write([]byte(taggedScene(w.Rand, run%2 == 0)))
			w.start(nil)
			defer func() { w.stop() }()
			for range 20 {
				upToDate := w.step()
				w.verify(t, w.state.Result.Saved, upToDate)
			}
			w.save()
			w.verify(t, w.onDisk(), true)
			scenes, taggers = append(scenes, w.onDisk()), append(taggers, w.tagger)
		})
	}
	t.Run("in Godot", func(t *testing.T) { verifyInGodot(t, scenes, taggers) })
}
