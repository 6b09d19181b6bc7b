package model

import (
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/scenescope/scenescope/model/diag"
)

// resolvePath turns a path written in the file from into a clean res:// path. It reports false for
// one that would lead outside the project.
func resolvePath(from, written string) (string, bool) {
	name := strings.ReplaceAll(written, `\`, "/")
	if rest, ok := strings.CutPrefix(name, resPrefix); ok {
		name = strings.TrimLeft(rest, "/")
	} else if strings.HasPrefix(name, "/") || strings.Contains(name, ":/") {
		return written, false
	} else {
		name = path.Join(path.Dir(fsPath(from)), name)
	}
	name = path.Clean(name)
	return resPrefix + name, fs.ValidPath(name)
}

// validPath reports whether a path that resolvePath gave is inside the project.
func validPath(res string) bool {
	return strings.HasPrefix(res, resPrefix) && fs.ValidPath(fsPath(res))
}

// folder lists a folder of the file system; an unreadable one is empty.
func (p *Project) folder(dir string) []fs.DirEntry {
	return p.folders.get(dir, func() []fs.DirEntry {
		entries, _ := fs.ReadDir(p.fsys, dir)
		return entries
	})
}

// findLoosely finds the file that Windows or macOS would open for a path: in any letter case, and
// with accents composed or not.
func (p *Project) findLoosely(res string) (string, bool) {
	found := "."
	for part := range strings.SplitSeq(fsPath(res), "/") {
		entries, wanted := p.folder(found), norm.NFC.String(part)
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return e.Name() == part })
		if i < 0 {
			i = slices.IndexFunc(entries, func(e fs.DirEntry) bool {
				return strings.EqualFold(norm.NFC.String(e.Name()), wanted)
			})
		}
		if i < 0 {
			return res, false
		}
		found = path.Join(found, entries[i].Name())
	}
	return resPrefix + found, true
}

func wrongCase(written, onDisk string) diag.Diagnostic {
	return diag.Diagnostic{
		Severity: diag.Warning, Code: "path-case", Hint: "make the path match the file's name exactly",
		Message: written + " is spelled " + onDisk +
			" on disk, so Godot finds it on Windows but not on Linux or in an exported game",
	}
}

// Files lists the res:// paths of the files that Godot's editor would scan.
func (p *Project) Files() []string { return slices.Clone(p.listing()) }

// list appends the files below dir. Links are followed, since addons are often linked in; entered
// holds the folders above, so that a link to one of them does not loop.
func (p *Project) list(dir string, entered []fs.FileInfo, files []string) []string {
	info, err := fs.Stat(p.fsys, dir)
	if err != nil || slices.ContainsFunc(entered, func(above fs.FileInfo) bool { return os.SameFile(above, info) }) {
		return files
	}
	entries := p.folder(dir)
	if dir != "." && slices.ContainsFunc(entries,
		func(e fs.DirEntry) bool { return e.Name() == ".gdignore" || e.Name() == projectFile }) {
		return files
	}
	for _, entry := range entries {
		name, kind := path.Join(dir, entry.Name()), entry.Type()
		if kind&fs.ModeSymlink != 0 {
			if target, err := fs.Stat(p.fsys, name); err == nil {
				kind = target.Mode()
			}
		}
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case kind.IsDir():
			files = p.list(name, append(entered, info), files)
		case kind.IsRegular():
			files = append(files, resPrefix+name)
		}
	}
	return files
}

func (p *Project) filesEnding(ext string) (files []string) {
	for _, res := range p.listing() {
		if extension(res) == ext {
			files = append(files, res)
		}
	}
	return files
}

// readEach gives read of each file, using every core.
func readEach[T any](files []string, read func(string) T) []T {
	results := make([]T, len(files))
	var readers sync.WaitGroup
	for first, cores := 0, runtime.GOMAXPROCS(0); first < cores; first++ {
		readers.Go(func() {
			for i := first; i < len(files); i += cores {
				results[i] = read(files[i])
			}
		})
	}
	readers.Wait()
	return results
}

// extension is a path's ending in lower case, with its dot.
func extension(res string) string { return strings.ToLower(path.Ext(res)) }
