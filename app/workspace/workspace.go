// Package workspace is an open project: its files, their caches, the watcher, and the scenes that are open in it.
//
// Documents of one workspace read each file once between them. When a file changes, by a save here or by another
// program, only what was read from it is dropped, and every document takes in the change.
package workspace

import (
	"os"
	"slices"
	"sync"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/internal/deps"
	"github.com/scenescope/scenescope/app/internal/live"
	"github.com/scenescope/scenescope/model"
)

// Options say how to open a workspace. All may be left out.
type Options struct {
	// Watch follows changes that other programs make.
	Watch bool
	// Notify is called, from another goroutine, when [Workspace.Project] is another.
	Notify func()
}

// Workspace is safe for concurrent use.
type Workspace struct {
	project *live.Project
	watch   bool

	mu        sync.Mutex
	documents []*document.Document
	// users is the index of indexed, which is made when it is first needed.
	indexed *model.Project
	users   func() deps.Index
}

// New opens the project in a folder, given by its absolute path. It reads nothing yet.
func New(dir string, options Options) *Workspace {
	w := &Workspace{project: live.New(os.DirFS(dir), dir, options.Watch), watch: options.Watch}
	if options.Notify != nil {
		w.project.Subscribe(options.Notify)
	}
	return w
}

// Dir is the project's folder.
func (w *Workspace) Dir() string { return w.project.Dir() }

// Project is the project as it now is on disk. It is another value after any change to a file that was read, and
// after a file has come or gone once [Workspace.Scenes] has been called.
func (w *Workspace) Project() *model.Project { return w.project.Current() }

// Open starts to load a scene. One whose origin is in another project works too, but shares nothing.
func (w *Workspace) Open(origin document.Origin, options document.Options) *document.Document {
	options.Project, options.Watch = w.project, w.watch
	opened := document.Open(origin, options)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.documents = append(slices.DeleteFunc(w.documents, (*document.Document).IsClosed), opened)
	return opened
}

// Documents lists those that are open, oldest first.
func (w *Workspace) Documents() []*document.Document {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.documents), (*document.Document).IsClosed)
}

// Scenes lists the project's scenes and models by res:// path. It reads the disk.
func (w *Workspace) Scenes() []string {
	return slices.DeleteFunc(w.Project().Files(), func(res string) bool {
		return !deps.IsScene(res) && !deps.IsModel(res)
	})
}

// UsersOf lists the scenes that use a file themselves, by res:// path. It reads the disk.
func (w *Workspace) UsersOf(res string) (users []string) {
	for _, edge := range w.index()[res] {
		users = append(users, edge.User)
	}
	return users
}

func (w *Workspace) index() deps.Index {
	w.mu.Lock()
	if project := w.Project(); project != w.indexed {
		w.indexed = project
		w.users = sync.OnceValue(func() deps.Index {
			// Every scene is made one to watch, since any of them may come to use a file.
			scenes := slices.DeleteFunc(deps.Scenes(project), func(res string) bool { return !project.Exists(res) })
			return deps.NewIndex(project, scenes)
		})
	}
	users := w.users
	w.mu.Unlock()
	return users()
}

// Refresh looks for changes on disk now, without waiting for the watcher.
func (w *Workspace) Refresh() { w.project.Refresh() }

// Close closes every document, which forgets its unsaved changes, and stops watching. It may be called once.
func (w *Workspace) Close() {
	for _, d := range w.Documents() {
		d.Close()
	}
	w.project.Close()
}
