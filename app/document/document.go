// Package document is an open scene: the pipeline from its text to its snapshot, and the edits,
// history and background work around that. It belongs to the application, and uses no Gio.
package document

// One goroutine owns the text, the history and the pipeline. The window only queues jobs and reads the
// newest State, so it never waits. A build that has begun is allowed to finish, which keeps pictures
// coming during a drag; of the steps of that drag which queue up meanwhile, only the newest is kept.

import (
	"context"
	"io"
	"slices"
	"sync"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/internal/live"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

// Options say how to open a document. All may be left out.
type Options struct {
	Runtime bool
	// Edits are made on opening, as pending changes.
	Edits []edit.Edit
	// Recovered holds the unsaved changes of an earlier run, to be laid over the file.
	Recovered *Recovery
	// RecoveryDir is where unsaved changes are kept against a crash.
	RecoveryDir string
	// Watch reloads when the scene or anything that it uses changes on disk.
	Watch bool
	// Project is shared with other documents, and package workspace sets it. It then decides whether files are watched.
	Project *live.Project
	// Feed, if set, is opened as by [Document.OpenFeed], with Stdin.
	Feed  string
	Stdin io.Reader
	// Provisional lets the results of edits to a large scene be provisional, so that each comes within a frame. The
	// exact one follows when edits have paused; see [Result.Provisional].
	Provisional bool
	// Notify is called, from another goroutine, whenever there is a new State.
	Notify func()
}

// State is the document at one moment. It is never changed.
type State struct {
	Origin Origin
	// Result is the newest one that could be built, or nil.
	Result *Result
	// Findings are what `check` adds to the result's diagnostics. They come a little after it.
	Findings []diag.Diagnostic
	// Problems are both, without those that the project or a node has switched off. They come with the findings.
	Problems []diag.Diagnostic
	// Fault is why the scene as it now is on disk cannot be shown whole. If Stale is set, Result is of an
	// earlier version.
	Fault error
	Stale bool

	// Busy is set while jobs wait or run. Loading is set too if the file is being read, and Stage says how far that is.
	Busy, Loading bool
	Stage         Stage

	// Baseline is the scene as it is saved, which is what a revert arrow goes back to.
	Baseline *model.Scene
	Changes  []edit.Change
	Dirty    bool
	// Undo and Redo name the steps that they would take back and repeat, and are empty if there is none.
	Undo, Redo string
	// Conflicts between the pending changes and the file on disk wait for [Document.ResolveConflicts].
	Conflicts []edit.Conflict
	// FromMarkers is set if they are between the two sides of a merge that left conflict markers in the file.
	FromMarkers bool
	// Clashes repeats Conflicts.
	//
	// Deprecated: Use Conflicts.
	Clashes []edit.Clash //nolint:staticcheck // a released name
	Runtime bool

	Entities EntityState
}

// Event is something that happened once.
type Event struct {
	// Select is the path of a node to select.
	Select string
	// Outcome is set when an edit has been made. Its Selection and its notes are about the state's result.
	Outcome *edit.Outcome
	Note    string
	Err     error
	// Saved is set when the file has been written.
	Saved bool
}

// Document is an open scene. Its methods return at once, and may be called from any goroutine.
type Document struct {
	notify func()
	close  context.CancelFunc
	wake   chan struct{}
	done   chan struct{}

	mu        sync.Mutex
	queue     []job
	state     State
	events    []Event
	interrupt func(hard bool) // stops idle work; if hard, a build too
	gestures  Gesture
	idle      bool
	dragging  bool // see [Document.SetDragging]
	fresh     bool // the state has not been taken
	changing  bool // a job that may change the text is not in the state yet
}

// job is work for the document's goroutine.
type job struct {
	// replaces, if not empty, lets the job take the place of a waiting one with the same value.
	replaces string
	run      func(*worker) error
	changes  bool // it may change the text
}

// Open starts to load a scene, or a JSON dump.
func Open(origin Origin, options Options) *Document {
	ctx, cancel := context.WithCancel(context.Background())
	d := &Document{
		notify: options.Notify, close: cancel, wake: make(chan struct{}, 1), done: make(chan struct{}),
		state: State{Origin: origin, Loading: true}, interrupt: func(bool) {},
	}
	if d.notify == nil {
		d.notify = func() {}
	}
	d.post(job{run: func(w *worker) error { return w.open(options) }})
	if options.Feed != "" {
		d.OpenFeed(options.Feed, options.Stdin)
	}
	go newWorker(ctx, d, origin, options).loop()
	return d
}

// Close stops all work, and forgets the unsaved changes, also those kept against a crash.
func (d *Document) Close() { d.close() }

// Closed is closed once the document has cleaned up after Close.
func (d *Document) Closed() <-chan struct{} { return d.done }

// IsClosed reports whether the document has cleaned up after Close.
func (d *Document) IsClosed() bool {
	select {
	case <-d.done:
		return true
	default:
		return false
	}
}

// Take gives the newest state, and the events that led to it since the last call.
func (d *Document) Take() (State, []Event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	events := d.events
	d.events, d.fresh = nil, false
	return d.state, events
}

// Idle reports whether all work is done, that for idle moments too, and Take has nothing new to give.
func (d *Document) Idle() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.idle && !d.fresh
}

// Unsaved reports whether closing now could lose changes. Unlike State.Dirty, it counts an edit that is
// still being built.
func (d *Document) Unsaved() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.state.Dirty || d.changing
}

func (d *Document) post(j job) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.changing = d.changing || j.changes
	if last := len(d.queue) - 1; j.replaces != "" && last >= 0 {
		// Only entity updates are independent of the jobs between.
		i := slices.IndexFunc(d.queue, func(waiting job) bool { return waiting.replaces == j.replaces })
		if i == last || i >= 0 && j.replaces == entitiesJob {
			d.queue = slices.Delete(d.queue, i, i+1)
		}
	}
	d.queue, d.state.Busy, d.idle = append(d.queue, j), true, false
	if j.replaces != entitiesJob { // or a running feed would keep idle work from ever finishing
		d.interrupt(j.replaces == reloadJob)
	}
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

const (
	reloadJob   = "reload"
	diskJob     = "files changed"
	entitiesJob = "entities"
)

// Reload reads every file again, and lays the pending changes over the scene's new version.
func (d *Document) Reload() {
	d.post(job{replaces: reloadJob, run: func(w *worker) error {
		w.enter(Reading)
		w.files.project.Reset()
		w.savedVersion = model.FileVersion{}
		w.reload()
		return nil
	}})
}

// SetRuntime chooses between what the editor shows and what a running game has.
func (d *Document) SetRuntime(on bool) {
	d.post(job{run: func(w *worker) error {
		w.state.Runtime, w.outdated = on, true
		return nil
	}})
}
