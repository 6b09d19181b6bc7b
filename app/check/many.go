package check

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
)

// Scenes lists the scene files in and below a folder, passing over the folders that Godot's editor does.
// Links to folders are followed, each folder once, since addons are often linked in.
func Scenes(folder string) (files []string, err error) {
	visited := map[string]bool{}
	var walk func(dir string) error
	walk = func(dir string) error {
		real, err := filepath.EvalSymlinks(dir)
		if err != nil || visited[real] {
			return err
		}
		visited[real] = true
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			switch name := filepath.Join(dir, entry.Name()); {
			case strings.HasPrefix(entry.Name(), "."):
			case isFolder(entry, name):
				if _, ignored := os.Stat(filepath.Join(name, ".gdignore")); errors.Is(ignored, fs.ErrNotExist) {
					err = errors.Join(err, walk(name))
				}
			case slices.Contains([]string{".tscn", ".scn", ".escn"}, strings.ToLower(filepath.Ext(name))):
				files = append(files, name)
			}
		}
		return err
	}
	err = walk(folder)
	return files, err
}

func isFolder(entry fs.DirEntry, name string) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.IsDir()
	}
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// Report is the diagnostics of one scene. File names it as they do.
type Report struct {
	File        string
	Diagnostics []diag.Diagnostic
}

// Merge lists each fault once, in order of place. Where it can, it words a fault as the scene that holds
// the line does, and not as one that instances it.
func Merge(reports []Report) (merged []diag.Diagnostic) {
	seen := map[place]int{}
	for _, own := range []bool{true, false} {
		for _, report := range reports {
			for _, d := range report.Diagnostics {
				if (d.File == report.File) != own {
					continue
				}
				if i, again := seen[placeOf(&d)]; !again {
					seen[placeOf(&d)], merged = len(merged), append(merged, d)
				} else if d.Severity > merged[i].Severity { // the scene that uses the line leaves it unfinished
					merged[i] = d
				}
			}
		}
	}
	slices.SortStableFunc(merged, func(a, b diag.Diagnostic) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return merged
}

// Off is a set of codes that have been switched off.
type Off map[string]bool

// ParseOff refuses a code that does not exist, since a misspelt one would silently stay on.
func ParseOff(codes []string) (Off, error) {
	off := Off{}
	for _, code := range codes {
		if _, ok := Lookup(code); !ok {
			return nil, fmt.Errorf("there is no code %q; `scenescope check --list-codes` lists them", code)
		}
		off[code] = true
	}
	return off, nil
}

// Filter gives a new list without the codes that are off.
func (o Off) Filter(list []diag.Diagnostic) []diag.Diagnostic {
	return slices.DeleteFunc(slices.Clone(list), func(d diag.Diagnostic) bool { return o[d.Code] })
}
