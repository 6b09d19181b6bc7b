package document

import (
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quietTime is how long after the last write a file counts as saved.
const quietTime = 60 * time.Millisecond

// watcher tells when files change. It watches their folders, because Godot saves by renaming, which
// ends a watch on the file itself. Its methods accept nil.
type watcher struct {
	events *fsnotify.Watcher

	mu      sync.Mutex
	scene   string
	files   map[string]bool // and the folders on the way to missing ones
	folders map[string]bool
	renew   bool // a folder may have come or gone, so everything is to be watched afresh
}

// newWatcher gives nil if the system has no watches left; reloading by hand still works then.
func newWatcher(changed func(sceneOnly bool)) *watcher {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil
	}
	w := &watcher{events: events, files: map[string]bool{}, folders: map[string]bool{}}
	go w.loop(changed)
	return w
}

func (w *watcher) watch(origin Origin, consulted []string) {
	if w == nil || origin.Dir == "" {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.renew {
		clear(w.files)
		clear(w.folders)
	}
	w.scene, w.renew = origin.File, false
	for _, res := range append(consulted, origin.Res) {
		if name := origin.OnDisk(res); !w.files[name] {
			w.add(name)
			if target, err := filepath.EvalSymlinks(name); err == nil {
				w.add(target)
			}
		}
	}
}

func (w *watcher) add(name string) {
	for ; name != filepath.Dir(name); name = filepath.Dir(name) {
		w.files[name] = true
		if dir := filepath.Dir(name); w.folders[dir] || w.events.Add(dir) == nil {
			w.folders[dir] = true
			return
		}
	}
}

func (w *watcher) loop(changed func(sceneOnly bool)) {
	var quiet <-chan time.Time
	sceneOnly := true
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if wanted, isScene := w.classify(event); wanted {
				sceneOnly, quiet = sceneOnly && isScene, time.After(quietTime)
			}
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
			sceneOnly, quiet = false, time.After(quietTime) // events were lost
		case <-quiet:
			changed(sceneOnly)
			sceneOnly = true
		}
	}
}

func (w *watcher) classify(event fsnotify.Event) (wanted, isScene bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	wanted = (w.files[event.Name] || w.folders[event.Name]) && event.Op != fsnotify.Chmod
	isScene = event.Name == w.scene
	w.renew = w.renew || wanted && !isScene
	return wanted, isScene
}

func (w *watcher) close() {
	if w != nil {
		_ = w.events.Close() // nothing is lost
	}
}
