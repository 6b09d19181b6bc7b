package document

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/model/tscn"
)

const (
	recoveryFormat  = "scenescope.recovery"
	recoveryVersion = 1
)

// Recovery is the unsaved work of a run that did not end in good order. It holds two whole texts and no
// list of edits, so that any later version can merge it.
type Recovery struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Process int       `json:"process"`
	Time    time.Time `json:"time"`
	// Dir, File and Res are those of the Origin. Sample is set for a bundled sample.
	Dir    string `json:"project"`
	File   string `json:"file"`
	Res    string `json:"scene"`
	Sample bool   `json:"sample"`
	Saved  []byte `json:"saved"`
	Edited []byte `json:"edited"`

	path string
}

// FindRecoveries lists the unsaved work in a folder whose program is no longer running. Files that
// cannot be understood are passed over, and left alone.
func FindRecoveries(dir string) (found []*Recovery) {
	entries, _ := os.ReadDir(dir) // no folder, no work
	for _, entry := range entries {
		r := &Recovery{path: filepath.Join(dir, entry.Name())}
		data, err := os.ReadFile(r.path)
		if err == nil && json.Unmarshal(data, r) == nil && r.Format == recoveryFormat && r.Version == recoveryVersion &&
			!running(r.Process) {
			found = append(found, r)
		}
	}
	return found
}

func running(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil || pid <= 0 || pid == os.Getpid() {
		return false
	}
	defer func() { _ = process.Release() }() // only a handle
	return runtime.GOOS == "windows" || process.Signal(syscall.Signal(0)) == nil
}

// Discard deletes the work for good.
func (r *Recovery) Discard() error { return os.Remove(r.path) }

// Origin is where to open the work. If its file is gone, it opens as a new scene with the text it had.
func (r *Recovery) Origin() Origin {
	if r.Sample {
		return SampleOrigin(r.Res)
	}
	if _, err := os.Stat(r.File); err == nil {
		if origin, err := Locate(r.File, r.Dir); err == nil {
			return origin
		}
	}
	origin := NewOrigin(r.Dir)
	origin.Res, origin.unsaved = r.Res, string(r.Saved)
	return origin
}

// recoveryFile is where one document keeps its unsaved work.
type recoveryFile struct {
	dir, path     string
	saved, edited *tscn.File // what it holds
}

// working is false if there is no folder, or once a write has failed.
func (f *recoveryFile) working() bool { return f.dir != "" }

func (f *recoveryFile) keep(state State, saved, edited *tscn.File) error {
	if !f.working() || f.saved == saved && f.edited == edited {
		return nil
	}
	f.saved, f.edited = saved, edited
	if !state.Dirty {
		f.remove()
		return nil
	}
	if f.path == "" {
		f.path = filepath.Join(f.dir, rand.Text()+".json")
	}
	origin := state.Origin
	data, err := json.Marshal(Recovery{
		Format: recoveryFormat, Version: recoveryVersion, Process: os.Getpid(), Time: time.Now(),
		Dir: origin.Dir, File: origin.File, Res: origin.Res, Sample: origin.Sample(), Saved: saved.Bytes(),
		Edited: edited.Bytes(),
	})
	if err == nil {
		err = os.MkdirAll(f.dir, 0o700)
	}
	if err == nil {
		err = atomicfile.WriteBytes(f.path, data)
	}
	if err != nil {
		f.dir = "" // say so once
		return fmt.Errorf("unsaved changes would not survive a crash: %w", err)
	}
	return nil
}

func (f *recoveryFile) remove() {
	if f.path != "" {
		_ = os.Remove(f.path) // at worst it is offered once more
		f.path = ""
	}
}
