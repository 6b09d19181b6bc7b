// Package watch tells when files may have changed.
//
// The system's notifications are quick, but there are none from a network drive, past the user's limit of watches, or
// when a folder further up is swapped for another. So a watcher also calls back at a steady pace, and its owner
// finds out what has really changed.
package watch

import (
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quietTime is how long after the last write a file counts as saved.
	quietTime  = 60 * time.Millisecond
	pollPeriod = 2 * time.Second
)

// Watcher watches files through their folders, because Godot saves by renaming, which ends a watch on the file itself.
type Watcher struct {
	events *fsnotify.Watcher // nil if the system has none to give
	stop   chan struct{}

	mu      sync.Mutex
	files   map[string]bool
	folders map[string]bool
}

// New starts a watcher. It calls look from another goroutine, with the files that are known to have been written.
func New(look func(written []string)) *Watcher {
	w := &Watcher{stop: make(chan struct{}), files: map[string]bool{}, folders: map[string]bool{}}
	w.events, _ = fsnotify.NewWatcher() // polling still works
	go w.loop(look)
	return w
}

// Add watches more files, which need not exist, and reports whether any was new.
func (w *Watcher) Add(names []string) (added bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, name := range names {
		if !w.files[name] {
			added = true
			w.add(name)
			if target, err := filepath.EvalSymlinks(name); err == nil {
				w.add(target)
			}
		}
	}
	return added
}

// add watches the nearest folder above a file that exists.
func (w *Watcher) add(name string) {
	w.files[name] = true
	for ; w.events != nil && name != filepath.Dir(name); name = filepath.Dir(name) {
		if dir := filepath.Dir(name); w.folders[dir] || w.events.Add(dir) == nil {
			w.folders[dir] = true
			return
		}
	}
}

// Clear forgets all files. Adding them again then finds the folders that have come, or taken another's place.
func (w *Watcher) Clear() {
	w.mu.Lock()
	defer w.mu.Unlock()
	clear(w.files)
	clear(w.folders)
}

// Close stops the watcher. It may be called once.
func (w *Watcher) Close() {
	close(w.stop)
	if w.events != nil {
		_ = w.events.Close() // nothing is lost
	}
}

func (w *Watcher) loop(look func(written []string)) {
	var events <-chan fsnotify.Event
	var lost <-chan error
	if w.events != nil {
		events, lost = w.events.Events, w.events.Errors
	}
	var written []string
	timer, deadline := time.NewTimer(pollPeriod), time.Now().Add(pollPeriod)
	defer timer.Stop()
	for {
		select {
		case <-w.stop:
			return
		case event := <-events:
			// Writes to other files, such as a log, are no reason to look.
			if watched := w.watches(event.Name); event.Op != fsnotify.Chmod && (watched || event.Op != fsnotify.Write) {
				if watched {
					written = append(written, event.Name)
				}
				timer.Reset(min(quietTime, time.Until(deadline)))
			}
		case <-lost: //nolint:errcheck // whatever was lost, a look finds it
			timer.Reset(quietTime)
		case <-timer.C:
			started := time.Now()
			look(written)
			// On a slow drive, looking takes no more than a twentieth of the time.
			wait := max(pollPeriod, 20*time.Since(started))
			written, deadline = nil, time.Now().Add(wait)
			timer.Reset(wait)
		}
	}
}

func (w *Watcher) watches(name string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.files[name]
}
