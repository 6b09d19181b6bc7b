package document

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/tscn"
)

// Save writes the scene over its file, after taking in whatever has changed there meanwhile.
func (d *Document) Save() { d.post(job{run: (*worker).save}) }

// SaveAs writes the scene to another file, which it then is.
func (d *Document) SaveAs(name string) {
	d.post(job{run: func(w *worker) error { return w.saveAs(name) }})
}

// SaveSample copies a bundled sample's whole project into a new folder, and saves it there. If the name is
// taken, the folder gets a number.
func (d *Document) SaveSample(name string) {
	d.post(job{run: func(w *worker) error { return w.saveSample(name) }})
}

func (w *worker) savable() error {
	switch {
	case w.saved == nil || !edit.IsText(w.saved):
		return errors.New("only text scenes can be saved")
	case w.saved.Broken():
		return fmt.Errorf("not saved, because some of the file's text could not be read: %w", w.saved.FirstError())
	}
	return nil
}

func (w *worker) save() error {
	name := w.state.Origin.File
	if name == "" {
		return errors.New("this scene has no file yet: use Save As")
	}
	if w.saved == nil {
		return w.savable()
	}
	if _, err := os.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		if err := w.readScene(); err != nil {
			return fmt.Errorf(
				"not saved, because the file on disk has changed and cannot be read; fix it, or use Save As: %w", err)
		}
		if w.incoming != nil {
			return errors.New(
				"not saved yet, because the file has changed on disk: choose which values to keep, and save again")
		}
	}
	if err := w.savable(); err != nil {
		return err
	}
	return w.write(w.state.Origin, w.history.current())
}

func (w *worker) write(origin Origin, file *tscn.File) error {
	if err := atomicfile.WriteBytes(origin.File, file.Bytes()); err != nil {
		return fmt.Errorf("%w; the old file is whole, and your changes are still here", err)
	}
	w.saved, w.state.Origin, w.outdated, w.state.Stale = file, origin, true, false
	w.conflicted = nil
	w.setIncoming(nil, nil)
	w.recovery.remove()
	w.files.wrote(origin.File)
	w.adoptProject()
	w.events = append(w.events, Event{Saved: true})
	return nil
}

// sceneFileName adds .tscn to a name that has no extension, and refuses any other.
func sceneFileName(name string) (string, error) {
	if filepath.Ext(name) == "" {
		name += ".tscn"
		if _, err := os.Lstat(name); err == nil { // the dialog asked about another name
			return "", fmt.Errorf("not saved, because %s exists; choose it by its whole name to replace it", name)
		}
	}
	if !edit.IsTextName(name) {
		return "", fmt.Errorf("not saved, because Godot would not read %s as a text scene; end its name with .tscn",
			filepath.Base(name))
	}
	return name, nil
}

func (w *worker) saveAs(name string) error {
	if err := w.savable(); err != nil {
		return err
	}
	name, err := sceneFileName(name)
	if err != nil {
		return err
	}
	old := w.state.Origin
	origin, err := Locate(name, "")
	if err != nil {
		return err
	}
	if origin.File == old.File {
		return w.save()
	}
	if inside, err := filepath.Rel(old.Dir, origin.File); old.Dir != "" && err == nil && filepath.IsLocal(inside) {
		origin, err = Locate(name, old.Dir)
		if err != nil {
			return err
		}
	}
	relocate := func(file *tscn.File) *tscn.File { return edit.Relocated(file, origin.Res) }
	if err := w.write(origin, relocate(w.history.current())); err != nil {
		return err
	}
	w.history.rewrite(relocate)
	w.history.steps[w.history.position].file = w.saved
	if origin.Dir != old.Dir && w.saved.Section("ext_resource").Tag != "" {
		w.say("The scene is now in another project, where the files that it uses may be missing.")
	}
	w.reload()
	return nil
}

func (w *worker) saveSample(name string) error {
	if err := w.savable(); err != nil {
		return err
	}
	sample := w.state.Origin
	folder := filepath.Clean(name)
	for n := 2; os.Mkdir(folder, 0o777) != nil; n++ {
		if _, err := os.Lstat(folder); err != nil {
			return fmt.Errorf("cannot make the folder %s", folder)
		}
		folder = fmt.Sprintf("%s-%d", filepath.Clean(name), n)
	}
	if err := os.CopyFS(folder, sample.Files); err != nil {
		return err
	}
	origin, err := Locate(filepath.Join(folder, filepath.FromSlash(strings.TrimPrefix(sample.Res, resPrefix))), folder)
	if err != nil {
		return err
	}
	if err := w.write(origin, w.history.current()); err != nil {
		return err
	}
	w.say("The samples' project was copied to " + folder)
	w.reload()
	return nil
}
