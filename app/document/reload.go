package document

// This file reads the scene, at first and whenever the disk changes.

import (
	"errors"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/tscn"
)

func (w *worker) open(options Options) error {
	w.enter(Reading)
	w.reload()
	if w.saved == nil {
		return nil
	}
	// Work laid over a damaged file could not be saved, so it is left to be offered again.
	if options.Recovered != nil && !w.saved.Broken() {
		w.recover(options.Recovered)
	}
	var failures error
	for _, change := range options.Edits {
		failures = errors.Join(failures, w.edit("Set", 0, change))
	}
	w.findBaseline()
	return failures
}

// recover goes back to the moment of a crash, and then meets the file on disk as any other change to it.
func (w *worker) recover(r *Recovery) {
	onDisk, theirs := w.saved, w.incoming
	saved, edited := r.versions(onDisk)
	if saved.Broken() || edited.Broken() {
		w.say("The unsaved work cannot be read. It was left in " + r.path)
		return
	}
	w.startHistory(saved)
	w.history.push(edited, "Recover")
	w.recovered = r
	w.receive(onDisk)
	if w.incoming == nil { // the other side of the file's conflict markers, if it has any
		w.incoming = theirs
	}
}

// reload takes in the project's files as they now are, and the scene's own if that may have changed.
func (w *worker) reload() {
	w.files.join(w.state.Origin, w.document.filesChanged)
	if w.state.Origin.Dump() {
		w.showDump()
		return
	}
	w.adoptProject()
	if w.files.watchScene(w.state.Origin) != w.savedVersion || w.saved == nil || w.state.Stale {
		_ = w.readScene() // the state tells of it
	}
	w.findBaseline()
}

// filesChanged is called from any goroutine when files of the project have changed.
func (d *Document) filesChanged() {
	d.post(job{replaces: diskJob, run: func(w *worker) error {
		// Otherwise it was this document's own save, or the files have been read since.
		if w.project != w.files.project.Current() || w.files.outside != nil {
			w.reload()
		}
		return nil
	}})
}

func (w *worker) adoptProject() {
	if project := w.files.project.Current(); project != w.project {
		w.project, w.outdated, w.history.before = project, true, nil
	}
}

// readScene takes in the scene's file as it now is. If that cannot be read it is most likely being written, so the
// last good picture stays.
func (w *worker) readScene() error {
	version := w.files.watchScene(w.state.Origin)
	_, file, err := w.state.Origin.reread(w.saved)
	if err == nil && file.Broken() && w.openConflicted(file) {
		w.outdated, w.state.Stale = true, false
		w.mergeIncoming()
		return nil
	}
	if err == nil && w.state.Result != nil && !w.saved.Broken() && file.Broken() {
		err = file.FirstError()
	}
	if err != nil {
		w.state.Fault, w.state.Stale = err, w.state.Result != nil
		return err
	}
	w.outdated, w.state.Stale, w.conflicted = w.outdated || w.state.Stale, false, nil
	w.savedVersion = version
	if w.saved == nil || w.saved.Broken() || !edit.IsText(file) {
		w.startHistory(file)
	} else {
		w.receive(file)
	}
	return nil
}

func (w *worker) startHistory(file *tscn.File) {
	w.saved, w.history, w.outdated = file, history{steps: []step{{file: file}}}, true
	w.setIncoming(nil, nil)
}

// findBaseline builds the saved scene, if the next result will not be of it anyway.
func (w *worker) findBaseline() {
	// Without one there are only no revert arrows, so errors are dropped.
	switch baseline := w.state.Baseline; {
	case w.saved == nil || w.history.current() == w.saved || w.hasBaseline():
	case baseline != nil && w.isLarge():
		w.state.Baseline, _ = baseline.Reload(w.ctx, w.project, w.saved)
	default:
		w.state.Baseline, _ = w.project.Build(w.ctx, w.saved)
	}
}

func (w *worker) hasBaseline() bool {
	baseline := w.state.Baseline
	return baseline != nil && baseline.File() == w.saved && baseline.Project() == w.project
}

func (w *worker) showDump() {
	w.files.watchScene(w.state.Origin)
	result, err := ReadDump(w.state.Origin.File)
	w.state.Fault, w.state.Stale = err, err != nil && w.state.Result != nil
	if err == nil {
		w.state.Result = result
	}
}
