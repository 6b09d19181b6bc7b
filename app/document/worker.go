package document

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// idleDelay is how long the queue must stay empty before idle work starts.
const idleDelay = 150 * time.Millisecond

// worker is the state that only the document's goroutine touches.
type worker struct {
	ctx      context.Context
	document *Document
	state    State
	events   []Event

	pipeline *Pipeline
	editor   edit.Editor
	project  *model.Project
	saved    *tscn.File // as on disk; nil until it has been read
	// savedVersion is that of the file on disk when it was last read whole.
	savedVersion model.FileVersion
	history      history
	incoming     *incoming // a version on disk that conflicts with the pending changes
	// provisional is [Options.Provisional].
	provisional bool
	outdated    bool // the result is not of the current text and settings
	// conflicted is the file on disk, if that has conflict markers. saved is then its side that is ours.
	conflicted *tscn.File
	// compared has the saved and the edited file that state.Changes is of.
	compared [2]*tscn.File
	// unsearched has the edits whose effect on other files is still to be looked for.
	unsearched []madeEdit

	files    projectFiles
	entities entityWork
	checked  checked
	recovery recoveryFile
	// recovered is the earlier run's file, which stays until its work is safe again.
	recovered *Recovery
}

func newWorker(ctx context.Context, d *Document, origin Origin, options Options) *worker {
	w := &worker{ctx: ctx, document: d, pipeline: NewPipeline(), recovery: recoveryFile{dir: options.RecoveryDir}}
	w.provisional = options.Provisional
	w.state = State{Origin: origin, Runtime: options.Runtime}
	w.files = projectFiles{shared: options.Project, watch: options.Watch}
	return w
}

func (w *worker) loop() {
	defer close(w.document.done)
	defer w.recovery.remove()
	defer w.files.leave()
	var rested <-chan time.Time
	for {
		select {
		case <-w.ctx.Done():
			return
		case <-w.document.wake:
			if onlyFeed := w.work(); !onlyFeed {
				rested = time.After(idleDelay)
			} else if rested == nil { // a feed never rests, so idle work gets a tenth of the time
				rested = time.After(max(idleDelay, 10*w.checked.took))
			}
		case <-rested:
			rested = nil
			w.idle()
			w.document.mu.Lock()
			w.document.idle = len(w.document.queue) == 0
			w.document.mu.Unlock()
		}
	}
}

// work runs the jobs that wait, and then builds once. It reports whether they all came from a feed.
func (w *worker) work() bool {
	d := w.document
	d.mu.Lock()
	jobs := d.queue
	d.queue = nil
	d.mu.Unlock()
	for _, j := range jobs {
		if err := j.run(w); err != nil && w.ctx.Err() == nil {
			w.events = append(w.events, Event{Err: err})
		}
	}
	if w.saved != nil {
		w.mergeIncoming()
		if w.outdated {
			w.build(true)
		}
		w.state.Dirty = w.dirty()
		w.state.Undo, w.state.Redo = w.history.labels()
		if !w.isLarge() || w.history.gesture == 0 && !w.provisional {
			w.listChanges()
		}
	}
	w.files.watchNewFiles()
	w.state.Loading = false
	w.publish(false)
	return !slices.ContainsFunc(jobs, notFromFeed)
}

func (w *worker) dirty() bool { return w.conflicted != nil || !w.history.current().Equal(w.saved) }

// largeScene is the number of nodes from which building everything again takes a noticeable part of a frame.
const largeScene = 3000

func (w *worker) isLarge() bool {
	result := w.state.Result
	return result != nil && result.Scene != nil && result.Scene.Len() >= largeScene
}

func (w *worker) listChanges() {
	if pair := [2]*tscn.File{w.saved, w.history.current()}; pair != w.compared {
		w.state.Changes, w.compared = edit.Diff(pair[0], pair[1]), pair
	}
}

func notFromFeed(j job) bool { return j.replaces != entitiesJob }

// interruptible gives a context that ends when a job is posted: any job, or only a reload if the work
// is a build.
func (w *worker) interruptible(isBuild bool) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(w.ctx)
	d := w.document
	d.mu.Lock()
	defer d.mu.Unlock()
	d.interrupt = func(hard bool) {
		if hard || !isBuild {
			cancel()
		}
	}
	if !isBuild && slices.ContainsFunc(d.queue, notFromFeed) {
		cancel()
	}
	return ctx, cancel
}

// build makes a new result. One that the user is not waiting for gives way to any job.
func (w *worker) build(awaited bool) {
	ctx, cancel := w.interruptible(awaited)
	defer cancel()
	request := Request{
		Project: w.project, File: w.history.current(), Runtime: w.state.Runtime, Entities: w.world().Population(),
		Provisional: awaited && w.provisional && w.isLarge(),
	}
	if w.state.Loading {
		request.Progress = w.enter
	}
	result, err := w.pipeline.Run(ctx, request)
	if errors.Is(err, context.Canceled) {
		return
	}
	w.outdated = false
	if !w.state.Stale || w.state.Result == nil || err != nil {
		w.state.Fault = err
	}
	if result == nil {
		w.state.Stale = w.state.Result != nil
		return
	}
	if w.state.Origin.Sample() {
		// A sample names the addon's scripts and materials, which are not ours to bundle.
		result.Diagnostics = slices.DeleteFunc(result.Diagnostics, isMissingAsset)
	}
	w.state.Result = result
	if request.File == w.saved && (!result.Saved.Provisional() || !w.hasBaseline()) {
		w.state.Baseline = result.Saved
	}
}

func (w *worker) enter(stage Stage) {
	w.state.Stage, w.state.Loading = stage, true
	w.publish(true)
}

// publish makes the state visible. Events wait for the result that they speak of.
func (w *worker) publish(interim bool) {
	d := w.document
	d.mu.Lock()
	d.state, d.fresh = w.state, true
	d.state.Busy = interim || len(d.queue) > 0
	if !interim {
		d.events, w.events = append(d.events, w.events...), nil
		d.changing = slices.ContainsFunc(d.queue, func(j job) bool { return j.changes })
	}
	d.mu.Unlock()
	d.notify()
}

// idle does what can wait until a drag is over.
func (w *worker) idle() {
	if w.saved == nil {
		return
	}
	if w.state.Result != nil && w.state.Result.Provisional {
		if w.document.isDragging() {
			return
		}
		w.build(false)
		w.publish(false)
	}
	if err := w.recovery.keep(w.state, w.saved, w.history.current()); err != nil {
		w.events = append(w.events, Event{Err: err})
	} else if w.recovered != nil && (!w.state.Dirty || w.recovery.working()) {
		// It is saved, or in this document's own file; at worst it is offered again.
		_, w.recovered = w.recovered.Discard(), nil
	}
	ctx, cancel := w.interruptible(false)
	defer cancel()
	w.listChanges()
	w.searchOtherFiles(ctx)
	w.check(ctx)
	w.files.watchNewFiles()
	w.publish(false)
	if w.isLarge() && w.provisional && ctx.Err() == nil {
		w.editor.Prepare(w.state.Result.Saved)
	}
	w.history.catchUpOldest(ctx)
}

func (w *worker) say(note string) { w.events = append(w.events, Event{Note: note}) }
