package document

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/scenescope/scenescope/app/dump"
)

// Dump reports whether the origin is a JSON dump and not a scene.
func (o Origin) Dump() bool { return strings.EqualFold(filepath.Ext(o.File), ".json") }

// ReadDump gives a result that has only a snapshot.
func ReadDump(name string) (*Result, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	read, err := dump.Read(name, data)
	if err != nil {
		return nil, err
	}
	return &Result{Snapshot: read.Snapshot, Diagnostics: read.Diagnostics, Res: read.Scene}, nil
}
