package model

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

// Past these limits loading is refused, before the memory is spent.
const (
	MaxFileBytes     = limit.FileBytes // 1 GiB, also once unpacked
	MaxInstanceDepth = 128             // scenes within scenes
	MaxNodeDepth     = limit.NodeDepth // 4,096 nodes within nodes
	MaxNodes         = limit.Nodes     // 5 million, after instancing
	MaxTriangles     = limit.Triangles // 50 million in one mesh
)

const (
	resPrefix   = "res://"
	projectFile = "project.godot"
)

// Project is a folder of Godot files. It reads each file once; [Project.Forget] gives one that sees changes
// on disk. It is safe for concurrent use.
type Project struct {
	fsys fs.FS

	settings func() *tscn.File
	listing  func() []string // every file that Godot would scan, as res:// paths
	sources  memo[string, *source]
	scripts  *scriptReader
	pictures memo[string, [2]float32]
	folders  memo[string, []fs.DirEntry]
	loads    memo[string, []Use]
	uids     uidIndex

	mu        sync.Mutex
	consulted map[string]fs.FileInfo // as each file first was; nil if it was missing
	listed    map[string]listedFolder
	edited    []*source // the latest versions of the last few files given to Build, newest last
	parsed    map[string]parsedFile
	// inputs has the other files that the import of each model has looked at.
	inputs map[string][]string
}

// NewProject is the project whose res:// is the top of fsys. Use [os.DirFS] for a folder.
func NewProject(fsys fs.FS) *Project {
	p := &Project{
		fsys: fsys, consulted: map[string]fs.FileInfo{}, listed: map[string]listedFolder{},
		parsed: map[string]parsedFile{}, inputs: map[string][]string{},
	}
	p.scripts = &scriptReader{project: p}
	p.settings = sync.OnceValue(func() *tscn.File { return p.config(resPrefix + projectFile) })
	p.listing = sync.OnceValue(func() []string { return p.list(".", nil, nil) })
	return p
}

// FindProject gives the project folder of a file or folder: the nearest one at or above it with a
// project.godot, or else the file's own.
func FindProject(name string) (string, error) {
	own, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(own); err != nil || !info.IsDir() {
		own = filepath.Dir(own)
	}
	for dir := own; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, projectFile)); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return own, nil
		}
	}
}

// Settings is project.godot, with no sections if there is none.
func (p *Project) Settings() *tscn.File { return p.settings() }

// Exists reports whether there is a file at a res:// path.
func (p *Project) Exists(res string) bool {
	_, err := p.stat(res)
	return err == nil
}

func (p *Project) stat(res string) (fs.FileInfo, error) {
	info, err := fs.Stat(p.fsys, fsPath(res))
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, known := p.consulted[res]; !known {
		p.consulted[res] = info
	}
	return info, err
}

func fsPath(res string) string { return path.Clean(strings.TrimPrefix(res, resPrefix)) }

var errTooLarge = errors.New("it is larger than the limit of 1 GiB")

// read gives a whole file.
func (p *Project) read(res string) (string, error) {
	info, err := p.stat(res)
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		return "", errors.New("it is a folder, and not a file")
	case !info.Mode().IsRegular():
		return "", errors.New("it is a device or a pipe, and not a file")
	case info.Size() > MaxFileBytes:
		return "", errTooLarge
	}
	return p.head(res, info.Size())
}

// smallHead is more than is ever asked of a file whose size is unknown.
const smallHead = 64 << 10

// head gives the first bytes of a file, without making it one to watch.
func (p *Project) head(res string, size int64) (string, error) {
	file, err := p.fsys.Open(fsPath(res))
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // nothing was written
	var data strings.Builder
	if size > smallHead {
		data.Grow(int(size))
	}
	if _, err := io.Copy(&data, io.LimitReader(file, size)); err != nil {
		return "", fmt.Errorf("reading it failed: %w", err)
	}
	return data.String(), nil
}

// config reads project.godot or an .import file. A missing one has no sections.
func (p *Project) config(res string) *tscn.File {
	data, _ := p.read(res) // both kinds are optional
	return tscn.ParseConfig(res, data)
}

// godot3 reports whether a file's missing properties take Godot 3's defaults.
func (p *Project) godot3(file *tscn.File) bool {
	if format, _ := file.Sections[0].Attribute("format").Int(); format != 1 && format != 2 {
		return false
	}
	version, known := p.configVersion()
	return !known || version <= lastGodot3Config
}

const lastGodot3Config = 4

func (p *Project) configVersion() (int64, bool) {
	return p.Settings().Section("").Property("config_version").Int()
}

// memo computes each key's value once, however many goroutines ask.
type memo[K comparable, V any] struct {
	mu    sync.Mutex
	cells map[K]func() V
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	m.mu.Lock()
	cell, ok := m.cells[key]
	if !ok {
		if m.cells == nil {
			m.cells = map[K]func() V{}
		}
		cell = sync.OnceValue(compute)
		m.cells[key] = cell
	}
	m.mu.Unlock()
	return cell()
}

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

// anyFile is the input of a model whose import has searched the project, as for a script or a uid.
const anyFile = "*"

func (p *Project) noteInput(model string, inputs ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inputs[model] = append(p.inputs[model], inputs...)
}

// Forget gives the project as it is after some files, named by res:// path, have changed on disk. Other files are not
// parsed again, and their meshes are not decoded again. Scenes that were loaded from p stay as they are.
func (p *Project) Forget(changed []string) *Project {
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
	hasChanged := func(res string) bool {
		return slices.ContainsFunc(changed, func(name string) bool {
			// No import reads a text scene.
			return res == name || strings.HasPrefix(res, name+"/") || res == anyFile && extension(name) != ".tscn"
		})
	}
	for res, parsed := range p.parsed {
		if !hasChanged(res) && !hasChanged(res+".import") && !slices.ContainsFunc(p.inputs[res], hasChanged) {
			next.parsed[res], next.inputs[res] = parsed, slices.Clip(p.inputs[res])
		}
	}
	return next
}
