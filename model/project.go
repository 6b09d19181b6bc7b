package model

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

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
	fsys  fs.FS
	cache *fileCache

	settings func() *tscn.File
	listing  func() []string // every file that Godot would scan, as res:// paths
	scripts  *scriptReader
	pictures memo[string, [2]float32]
	folders  memo[string, []fs.DirEntry]
	loads    memo[string, []Use]
	uids     uidIndex

	mu     sync.Mutex
	edited []*source // the latest versions of the last few files given to Build, newest last
}

// NewProject is the project whose res:// is the top of fsys. Use [os.DirFS] for a folder.
func NewProject(fsys fs.FS) *Project { return newProject(fsys, newFileCache(), nil) }

// newProject becomes the newest that uses a cache. scripts may be nil.
func newProject(fsys fs.FS, cache *fileCache, scripts *scriptReader) *Project {
	p := &Project{fsys: fsys, cache: cache, scripts: cmp.Or(scripts, &scriptReader{cache: cache})}
	p.settings = sync.OnceValue(func() *tscn.File { return p.config(resPrefix + projectFile) })
	p.listing = sync.OnceValue(func() []string { return p.list(".", nil, nil) })
	cache.newest.Store(p)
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
	p.cache.mu.Lock()
	defer p.cache.mu.Unlock()
	if _, known := p.cache.consulted[res]; !known {
		p.cache.consulted[res] = info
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
