package document

import (
	"os"
	"path/filepath"

	"github.com/scenescope/scenescope/app/internal/live"
	"github.com/scenescope/scenescope/model"
)

// projectFiles ties a document to the files on disk.
type projectFiles struct {
	// shared is the workspace's project, or nil. Without it, or once the scene is saved elsewhere, the document has
	// one of its own, which follows the disk if watch is set.
	shared *live.Project
	watch  bool

	project *live.Project
	// outside is the folder of a scene that does not lie in its project, or nil.
	outside *live.Project
	// dir and file are those of the origin that was joined.
	dir, file string
	undo      []func()
}

// join finds the project of an origin, and has changed called whenever its files change.
func (f *projectFiles) join(origin Origin, changed func()) {
	if f.project != nil && f.dir == origin.Dir && f.file == origin.File {
		return
	}
	f.leave()
	f.dir, f.file, f.project, f.outside = origin.Dir, origin.File, f.shared, nil
	if f.shared == nil || origin.Dir == "" || f.shared.Dir() != origin.Dir {
		f.project = live.New(origin.Files, origin.Dir, f.watch)
		f.undo = append(f.undo, f.project.Close)
	}
	f.undo = append(f.undo, f.project.Subscribe(changed))
	if origin.outsideProject() {
		folder := filepath.Dir(origin.File)
		f.outside = live.New(os.DirFS(folder), folder, f.watch)
		f.undo = append(f.undo, f.outside.Close, f.outside.Subscribe(changed))
	}
}

func (f *projectFiles) leave() {
	for _, undo := range f.undo {
		undo()
	}
	f.undo = nil
}

// watchScene makes the scene's own file one to watch, and gives its version. It is called before the file is read.
func (f *projectFiles) watchScene(origin Origin) model.FileVersion {
	switch {
	case f.outside != nil:
		return f.outside.Current().Version(resPrefix + filepath.Base(origin.File))
	case origin.File != "":
		return f.project.Current().Version(origin.Res)
	}
	return model.FileVersion{}
}

func (f *projectFiles) watchNewFiles() {
	for _, project := range []*live.Project{f.project, f.outside} {
		if project != nil {
			project.WatchNewFiles()
		}
	}
}

// wrote tells the project of a save, so that the scenes which instance this one follow at once.
func (f *projectFiles) wrote(name string) {
	if f.outside != nil {
		f.outside.Wrote(name)
	} else {
		f.project.Wrote(name)
	}
}
