package model

// This file keeps a project in step with its folder: it finds what has changed there, and forgets that.

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/scenescope/scenescope/model/tscn"
)

// Consulted lists the res:// paths that loading has read or looked for so far: the files to watch.
func (p *Project) Consulted() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Sorted(maps.Keys(p.consulted))
}

// listedFolder is a folder as it was when it was listed.
type listedFolder struct {
	modified time.Time
	names    []string // sorted
}

// readFolder lists a folder of the file system, and remembers what was in it. An unreadable one is empty.
func (p *Project) readFolder(dir string) []fs.DirEntry {
	folder := listedFolder{modified: p.modified(dir)}
	entries, _ := fs.ReadDir(p.fsys, dir)
	folder.names = lastingNames(entries)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.listed[dir] = folder
	return entries
}

func (p *Project) modified(dir string) time.Time {
	if info, err := fs.Stat(p.fsys, dir); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// lastingNames leaves out hidden files, and those that exist only while Godot saves.
func lastingNames(entries []fs.DirEntry) (names []string) {
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && extension(name) != ".tmp" {
			names = append(names, name)
		}
	}
	return names
}

// Changed lists, by res:// path, the files that differ from what the project has read or looked for, and those that
// have come to or gone from the folders that it has listed.
func (p *Project) Changed() (changed []string) {
	p.mu.Lock()
	consulted, listed := maps.Clone(p.consulted), maps.Clone(p.listed)
	p.mu.Unlock()
	for res, old := range consulted {
		if now, _ := fs.Stat(p.fsys, fsPath(res)); !SameVersion(old, now) { // now is nil for a missing file
			changed = append(changed, res)
		}
	}
	for dir, old := range listed {
		// A file system's clock ticks as slowly as every two seconds, so a recent time proves nothing.
		if modified := p.modified(dir); modified.Equal(old.modified) && time.Since(modified) > 5*time.Second {
			continue
		}
		entries, _ := fs.ReadDir(p.fsys, dir) // an unreadable folder is empty
		names := lastingNames(entries)
		for _, name := range slices.Concat(old.names, names) {
			_, was := slices.BinarySearch(old.names, name)
			if _, is := slices.BinarySearch(names, name); is != was {
				changed = append(changed, resPrefix+path.Join(dir, name))
			}
		}
	}
	slices.Sort(changed)
	return slices.Compact(changed)
}

// SameVersion reports whether two looks at a file, each nil if it was missing, saw the same version of it.
func SameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil || a.IsDir() && b.IsDir() {
		return (a == nil) == (b == nil)
	}
	onDisk := a.Sys() != nil
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode() &&
		(!onDisk || os.SameFile(a, b))
}

// parsedFile is what is costly about reading a file, and does not depend on the scenes and resources around it.
type parsedFile struct {
	file     *tscn.File
	geometry map[*tscn.Section]*geometry
}

// Forget gives the project as it is after some files, named by res:// path, have changed on disk. Other files are not
// parsed again, and their meshes are not decoded again. Scenes that were loaded from p stay as they are.
func (p *Project) Forget(changed []string) *Project {
	// A model's import may read options, buffers, scripts and materials, but no scene.
	keepModels := !slices.ContainsFunc(changed, func(res string) bool { return extension(res) != ".tscn" })
	next := NewProject(p.fsys)
	p.mu.Lock()
	defer p.mu.Unlock()
	next.consulted = maps.Clone(p.consulted)
	for _, res := range changed {
		delete(next.consulted, res)
	}
	if slices.Contains(changed, resPrefix+projectFile) { // its version decides the defaults
		return next
	}
	for _, src := range p.edited {
		next.edited = append(next.edited, &source{path: src.path, geometry: src.geometry})
	}
	for res, parsed := range p.parsed {
		isChanged := func(name string) bool { return res == name || strings.HasPrefix(res, name+"/") }
		if !slices.ContainsFunc(changed, isChanged) && (keepModels || uidStorageOf(res) == inHeader) {
			next.parsed[res] = parsed
		}
	}
	return next
}
