package document

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

// Dump reports whether the origin is a JSON dump and not a scene.
func (o Origin) Dump() bool { return strings.EqualFold(filepath.Ext(o.File), ".json") }

// ReadDump gives a result that has only a snapshot.
func ReadDump(name string) (*Result, error) {
	return readDump(name, os.Stat, os.ReadFile)
}

// ReadDumpFrom is ReadDump for any file system.
func ReadDumpFrom(files fs.FS, name string) (*Result, error) {
	return readDump(name, func(name string) (fs.FileInfo, error) { return fs.Stat(files, name) },
		func(name string) ([]byte, error) { return fs.ReadFile(files, name) })
}

func readDump(name string, stat func(string) (fs.FileInfo, error), load func(string) ([]byte, error)) (*Result, error) {
	if info, err := stat(name); err == nil && info.Size() > model.MaxFileBytes {
		return nil, &diag.Diagnostic{
			Location: diag.Location{File: name}, Severity: diag.Error, Code: "limit",
			Message: "the file cannot be read: it is larger than the limit of 1 GiB",
		}
	}
	data, err := load(name)
	if err != nil {
		return nil, err
	}
	read, err := dump.Read(name, data)
	if err != nil {
		return nil, err
	}
	return &Result{Snapshot: read.Snapshot, Diagnostics: read.Diagnostics, Res: read.Scene}, nil
}
