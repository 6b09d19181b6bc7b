package model

// This file remembers what a project has read, notices when that changes on disk, and forgets only what has.

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/scenescope/scenescope/model/tscn"
)

// fileCache is shared by a project and those that [Project.Forget] makes of it, while every path means the same file.
type fileCache struct {
	// newest is the project through which the cached files find others.
	newest atomic.Pointer[Project]

	mu        sync.Mutex
	consulted map[string]fs.FileInfo // as each file first was; nil if it was missing
	listed    map[string]listedFolder
	uids      map[string]uid // as each first was
	files     map[string]*cachedFile
	// inputs has the other files that the import of each model has looked at.
	inputs map[string][]string
}

func newFileCache() *fileCache {
	return &fileCache{
		consulted: map[string]fs.FileInfo{}, listed: map[string]listedFolder{}, files: map[string]*cachedFile{},
		uids: map[string]uid{}, inputs: map[string][]string{},
	}
}

// cachedFile stands for a file of any kind, read or not, until it changes or a file that it uses does.
type cachedFile struct {
	cache *fileCache
	// source reads a scene, resource or model, once.
	source   func() *source
	outdated atomic.Bool

	// The cache's mutex guards these.
	parsed parsedFile
	uses   map[*cachedFile]bool
}

// parsedFile is what is costly about reading a file, and does not depend on the scenes and resources around it.
type parsedFile struct {
	file     *tscn.File
	geometry map[*tscn.Section]*geometry
}

const (
	// anyFile is the input of a model whose import has searched the project, as for a script or a uid.
	anyFile = "*"
	// anyScript is used by a built-in script, which may extend a class from any other.
	anyScript = "*.gd"
)

// file gives the present version of a file. user, which may be nil, is outdated along with it.
func (c *fileCache) file(res string, user *cachedFile) *cachedFile {
	c.mu.Lock()
	defer c.mu.Unlock()
	file := c.files[res]
	if file == nil {
		file = c.add(res, parsedFile{})
	}
	if user != nil {
		user.uses[file] = true
	}
	return file
}

func (c *fileCache) add(res string, parsed parsedFile) *cachedFile {
	file := c.unsavedFile()
	file.parsed = parsed
	file.source = sync.OnceValue(func() *source { return readSource(file, res) })
	c.files[res] = file
	return file
}

// unsavedFile stands for a text in memory, which no other file can use.
func (c *fileCache) unsavedFile() *cachedFile {
	return &cachedFile{cache: c, uses: map[*cachedFile]bool{}}
}

// declare gives the file of an ext_resource. A file on disk is outdated along with it. An unsaved one is not, because
// [Scene.Reload] goes through its ext_resources one by one.
func (f *cachedFile) declare(res string) *cachedFile {
	if isUnsaved := f.source == nil; isUnsaved {
		return f.cache.file(res, nil)
	}
	return f.cache.file(res, f)
}

func (f *cachedFile) parsedSoFar() parsedFile {
	f.cache.mu.Lock()
	defer f.cache.mu.Unlock()
	return f.parsed
}

func (f *cachedFile) setParsed(parsed parsedFile) {
	f.cache.mu.Lock()
	defer f.cache.mu.Unlock()
	f.parsed = parsed
}

// isOutdated also serves for an unsaved file, which [Project.Forget] does not know of.
func (f *cachedFile) isOutdated() bool {
	f.cache.mu.Lock()
	defer f.cache.mu.Unlock()
	return f.usesOutdated()
}

// usesOutdated must be called with the cache's mutex held.
func (f *cachedFile) usesOutdated() bool {
	for used := range f.uses {
		if used.outdated.Load() {
			return true
		}
	}
	return false
}

func (c *fileCache) noteInput(model string, inputs ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inputs[model] = append(c.inputs[model], inputs...)
}

// FileVersion tells whether a file must be read again. Two are equal only if the file has not changed between them.
type FileVersion struct{ file *cachedFile }

// Version is that of the file at a res:// path, which becomes one to watch.
func (p *Project) Version(res string) FileVersion {
	p.Exists(res)
	return FileVersion{p.cache.file(res, nil)}
}

// Consulted lists the res:// paths that loading has read or looked for so far: the files to watch.
func (p *Project) Consulted() []string {
	p.cache.mu.Lock()
	defer p.cache.mu.Unlock()
	return slices.Sorted(maps.Keys(p.cache.consulted))
}

// listedFolder is a folder as it was when it was first listed.
type listedFolder struct {
	modified time.Time
	names    []string // sorted
}

// readFolder lists a folder of the file system, and remembers what was in it. An unreadable one is empty.
func (p *Project) readFolder(dir string) []fs.DirEntry {
	folder := listedFolder{modified: modTime(p.fsys, dir)}
	entries, _ := fs.ReadDir(p.fsys, dir)
	folder.names = lastingNames(entries)
	p.cache.mu.Lock()
	defer p.cache.mu.Unlock()
	if _, known := p.cache.listed[dir]; !known {
		p.cache.listed[dir] = folder
	}
	return entries
}

func modTime(fsys fs.FS, dir string) time.Time {
	if info, err := fs.Stat(fsys, dir); err == nil {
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
	p.cache.mu.Lock()
	consulted, listed := maps.Clone(p.cache.consulted), maps.Clone(p.cache.listed)
	p.cache.mu.Unlock()
	for res, old := range consulted {
		if now, _ := fs.Stat(p.fsys, fsPath(res)); !SameVersion(old, now) { // now is nil for a missing file
			changed = append(changed, res)
		}
	}
	for dir, old := range listed {
		// A file system's clock ticks as slowly as every two seconds, so a recent time proves nothing.
		if modified := modTime(p.fsys, dir); modified.Equal(old.modified) && time.Since(modified) > 5*time.Second {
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

// Forget gives the project as it is after some files, named by res:// path, have changed on disk. Only those are
// parsed again, and only the scenes and resources that use them are resolved again. Scenes that were loaded from p stay
// as they are, and [Scene.Reload] brings one up to date. p itself may see the new files too.
func (p *Project) Forget(changed []string) *Project {
	if slices.ContainsFunc(changed, p.changesPaths) {
		return p.fork(changed)
	}
	scripts, c := p.scripts, p.cache
	if slices.ContainsFunc(changed, isScript) || scripts.lacksBase.Load() { // any class may extend any other
		scripts = nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, res := range changed {
		delete(c.consulted, res)
	}
	for res, file := range c.files {
		if c.mustParse(res, changed) || scripts == nil && isScript(res) {
			file.outdated.Store(true)
			delete(c.files, res)
			delete(c.inputs, res)
		}
	}
	for spreading := true; spreading; {
		spreading = false
		for res, file := range c.files {
			if file.usesOutdated() {
				file.outdated.Store(true)
				c.add(res, file.parsed)
				spreading = true
			}
		}
	}
	next := newProject(p.fsys, c, scripts)
	next.edited = p.editedGeometry()
	return next
}

// Fork gives a project that starts with the files that p has parsed, and keeps what else it reads to itself.
func (p *Project) Fork() *Project { return p.fork(nil) }

func (p *Project) fork(changed []string) *Project {
	next := NewProject(p.fsys)
	p.cache.mu.Lock()
	defer p.cache.mu.Unlock()
	next.cache.consulted = maps.Clone(p.cache.consulted)
	for _, res := range changed {
		delete(next.cache.consulted, res)
	}
	if slices.Contains(changed, resPrefix+projectFile) { // its version decides the defaults
		return next
	}
	next.edited = p.editedGeometry()
	for res, file := range p.cache.files {
		if file.parsed.file != nil && !p.cache.mustParse(res, changed) {
			next.cache.add(res, file.parsed)
			next.cache.inputs[res] = slices.Clip(p.cache.inputs[res])
		}
	}
	return next
}

// changesPaths reports whether a change to a file may make any path or uid lead elsewhere: it has come or gone, has
// another uid, or is the project's settings.
func (p *Project) changesPaths(res string) bool {
	owner := strings.TrimSuffix(strings.TrimSuffix(res, ".import"), ".uid")
	p.cache.mu.Lock()
	before := p.cache.consulted[res]
	id, hasRead := p.cache.uids[owner]
	folder, isListed := p.cache.listed[path.Dir(fsPath(res))]
	p.cache.mu.Unlock()
	now, _ := fs.Stat(p.fsys, fsPath(res)) // nil for a missing file
	return before == nil || now == nil || before.IsDir() || now.IsDir() || res == resPrefix+projectFile ||
		isListed && !slices.Contains(folder.names, path.Base(res)) || hasRead && id != p.readUID(owner)
}

// mustParse reports whether some changes touch a file itself, or anything that its import has looked at.
func (c *fileCache) mustParse(res string, changed []string) bool {
	hasChanged := func(res string) bool {
		return slices.ContainsFunc(changed, func(name string) bool {
			// No import reads a text scene.
			return res == name || strings.HasPrefix(res, name+"/") || res == anyFile && extension(name) != ".tscn"
		})
	}
	return hasChanged(res) || hasChanged(res+".import") || slices.ContainsFunc(c.inputs[res], hasChanged)
}

func isScript(res string) bool { return extension(res) == ".gd" || extension(res) == ".cs" }
