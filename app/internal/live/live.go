// Package live is a project that follows its folder. A [model.Project] never changes, so when files do, it is replaced
// by one that has forgotten them, and those who use it are told.
package live

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/app/internal/watch"
	"github.com/scenescope/scenescope/model"
)

// Project is safe for concurrent use.
type Project struct {
	files   fs.FS
	dir     string
	watcher *watch.Watcher // nil if the folder is not watched

	// replacing lets one goroutine at a time look for changes, without holding up the readers of current.
	replacing sync.Mutex
	// saved has the files that this program has written, as it left them, by res:// path.
	saved map[string]fs.FileInfo

	mu          sync.Mutex
	current     *model.Project
	subscribers map[*func()]bool
}

// New opens a project. dir is its folder on disk, or "" if it has none.
func New(files fs.FS, dir string, watching bool) *Project {
	p := &Project{
		files: files, dir: dir, current: model.NewProject(files),
		saved: map[string]fs.FileInfo{}, subscribers: map[*func()]bool{},
	}
	if watching && dir != "" {
		p.replacing.Lock() // the watcher may call back before it is assigned
		defer p.replacing.Unlock()
		p.watcher = watch.New(func(written []string) { p.Refresh(written...) })
	}
	return p
}

// Dir is the project's folder, or "".
func (p *Project) Dir() string { return p.dir }

// Current is the project as it was last seen on disk.
func (p *Project) Current() *model.Project {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.current
}

// Subscribe has changed called, from any goroutine, whenever Current is another.
func (p *Project) Subscribe(changed func()) (cancel func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.subscribers[&changed] = true
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.subscribers, &changed)
	}
}

// Refresh looks for changes to all that has been read. Files on disk that are known to have been written count as
// changed even if their size and time are the same.
func (p *Project) Refresh(written ...string) {
	p.replacing.Lock()
	defer p.replacing.Unlock()
	project := p.Current()
	changed := project.Changed()
	for _, name := range written {
		res, err := model.ResPath(p.dir, name)
		now, _ := os.Stat(name) // nil for a missing file
		if err == nil && (now == nil || !model.SameVersion(p.saved[res], now)) {
			changed = append(changed, res)
		}
	}
	if len(changed) > 0 {
		p.replace(project.Forget(changed))
	}
}

// Wrote tells of a file that this program has just saved. The system's notice of that is then no second change.
func (p *Project) Wrote(name string) {
	res, err := model.ResPath(p.dir, name)
	if err != nil || p.dir == "" {
		return
	}
	p.replacing.Lock()
	defer p.replacing.Unlock()
	next := p.Current().Forget([]string{res})
	p.saved[res], _ = next.Stat(res) // if it is gone already, the watcher will tell
	p.replace(next)
}

// Reset forgets every file.
func (p *Project) Reset() {
	p.replacing.Lock()
	defer p.replacing.Unlock()
	p.replace(model.NewProject(p.files))
}

func (p *Project) replace(next *model.Project) {
	p.mu.Lock()
	p.current = next
	subscribers := slices.Collect(maps.Keys(p.subscribers))
	p.mu.Unlock()
	if p.watcher != nil {
		p.watcher.Clear()
		p.watcher.Add(p.onDisk(next.Consulted()))
	}
	for _, changed := range subscribers {
		(*changed)()
	}
}

// WatchNewFiles watches the files that have been read since the last call.
func (p *Project) WatchNewFiles() {
	// A file may have changed between being read and being watched.
	if p.watcher != nil && p.watcher.Add(p.onDisk(p.Current().Consulted())) {
		p.Refresh()
	}
}

func (p *Project) onDisk(paths []string) []string {
	for i, res := range paths {
		paths[i] = filepath.Join(p.dir, filepath.FromSlash(strings.TrimPrefix(res, "res://")))
	}
	return paths
}

// Close stops watching. It may be called once.
func (p *Project) Close() {
	if p.watcher != nil {
		p.watcher.Close()
	}
}
