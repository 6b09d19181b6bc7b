package document

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/app/edit"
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
	// origins is as in storedRecovery.
	origins []int
}

// storedRecovery is a recovery file.
type storedRecovery struct {
	Recovery
	// Origins gives, for each section of Edited, the index of the same node or resource in Saved, or -1. Without it
	// they are matched by unique_id, path and content.
	Origins []int `json:"origins,omitempty"`
}

// versions parses the two texts, with the identities that their nodes have in the file as it now is.
func (r *Recovery) versions(now *tscn.File) (saved, edited *tscn.File) {
	saved, edited = tscn.Parse(now.Name, string(r.Saved)), tscn.Parse(now.Name, string(r.Edited))
	if saved.Equal(now) {
		saved = now
	} else {
		saved = edit.Identified(now, saved)
	}
	if len(r.origins) != len(edited.Sections) {
		return saved, edit.Identified(saved, edited)
	}
	ids := map[tscn.SectionID]tscn.SectionID{}
	for i, origin := range r.origins {
		if origin >= 0 && origin < len(saved.Sections) {
			ids[edited.Sections[i].ID()] = saved.Sections[origin].ID()
		}
	}
	return saved, edited.WithIDs(ids)
}

// FindRecoveries lists the unsaved work in a folder whose program is no longer running. Files that
// cannot be understood are passed over, and left alone.
func FindRecoveries(dir string) (found []*Recovery) {
	entries, _ := os.ReadDir(dir) // no folder, no work
	for _, entry := range entries {
		stored := storedRecovery{Recovery: Recovery{path: filepath.Join(dir, entry.Name())}}
		data, err := os.ReadFile(stored.path)
		if err != nil || json.Unmarshal(data, &stored) != nil {
			continue
		}
		r := &stored.Recovery
		r.origins = stored.Origins
		if r.Format == recoveryFormat && r.Version == recoveryVersion && !r.ownerIsRunning() {
			found = append(found, r)
		}
	}
	return found
}

// lockFor is held by the program that writes a recovery file. The system releases it however that program ends,
// whereas its process id may be given to another.
func lockFor(path string) *flock.Flock { return flock.New(path + ".lock") }

// ownerIsRunning reports whether another program is still working on the scene.
func (r *Recovery) ownerIsRunning() bool {
	lock := lockFor(r.path)
	if _, err := os.Stat(lock.Path()); err != nil || r.Process == os.Getpid() {
		return false
	}
	defer func() { _ = lock.Close() }() // nothing was written
	free, err := lock.TryLock()
	return err == nil && !free
}

// Discard deletes the work for good.
func (r *Recovery) Discard() error {
	_ = os.Remove(lockFor(r.path).Path()) // there may be none
	return os.Remove(r.path)
}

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
	lock          *flock.Flock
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
	if err := f.write(state.Origin); err != nil {
		f.dir = "" // say so once
		return fmt.Errorf("unsaved changes would not survive a crash: %w", err)
	}
	return nil
}

func (f *recoveryFile) write(origin Origin) error {
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return err
	}
	if f.path == "" {
		f.path = filepath.Join(f.dir, rand.Text()+".json")
		f.lock = lockFor(f.path)
		_, _ = f.lock.TryLock() // without it the work is only offered too soon
	}
	stored := storedRecovery{Recovery: Recovery{
		Format: recoveryFormat, Version: recoveryVersion, Process: os.Getpid(), Time: time.Now(),
		Dir: origin.Dir, File: origin.File, Res: origin.Res, Sample: origin.Sample(),
		Saved: f.saved.Bytes(), Edited: f.edited.Bytes(),
	}}
	for _, section := range f.edited.Sections {
		stored.Origins = append(stored.Origins, f.saved.Index(section.ID()))
	}
	data, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(f.path, data)
}

func (f *recoveryFile) remove() {
	if f.path != "" {
		_ = errors.Join(os.Remove(f.path), f.lock.Close(), os.Remove(f.lock.Path())) // at worst it is offered again
		f.path = ""
	}
}
