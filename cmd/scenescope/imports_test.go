package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/scenescope/scenescope/"

// row is a package's place in the order of docs/architecture.md. An internal package has its parent's,
// except for those of app, which several of its packages share.
func row(pkg string) int {
	if !strings.HasPrefix(pkg, "app/internal/") {
		pkg, _, _ = strings.Cut(pkg, "/internal/")
	}
	return slices.IndexFunc([]string{
		"assets internal/noise internal/picture internal/srgb internal/textfile internal/gitfs model/geom " +
			"model/diag app/atomicfile",
		"model/tscn model/curve extract/tlas viewport/camera ui/canvas",
		"internal/variant internal/cireport",
		"model internal/nodepath",
		"internal/material model/entity extract blockout",
		"app/internal/scenetree app/internal/references app/internal/watch app/internal/meshwriter internal/collision",
		"app/internal/scenemerge app/internal/markers app/internal/deps app/internal/live",
		"app/dump",
		"app/film",
		"viewport app/edit app/check app/explain app/feed app/probe",
		"app/diff app/settings",
		"app/document",
		"app/workspace",
		"ui",
		"app",
		"cmd",
		"cmd/scenescope cmd/scenescope-bench",
	}, func(names string) bool { return slices.Contains(strings.Fields(names), pkg) })
}

func TestPackagesImportOnlyDownward(t *testing.T) {
	const top = "../.."
	files := 0
	err := filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		if filepath.Base(name) == "bin" { // it may hold all of Godot and Wine
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		pkg := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(name)), top+"/")
		for _, spec := range file.Imports {
			if imported := strings.Trim(spec.Path.Value, `"`); !mayImport(pkg, imported) {
				t.Errorf("%s may not import %s", pkg, imported)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatal("no sources", err)
	}
}

func mayImport(pkg, imported string) bool {
	own, ours := strings.CutPrefix(imported, module)
	switch {
	case row(pkg) < 0:
		return false
	case ours:
		return row(own) < row(pkg) || row(own) == row(pkg) && strings.Contains(own, "/internal/")
	case imported == "C" || imported == "gioui.org/app" || imported == "github.com/sqweek/dialog":
		return pkg == "app"
	case strings.HasPrefix(imported, "gioui.org"):
		return pkg == "app" || pkg == "ui" || strings.HasPrefix(pkg, "ui/")
	}
	return true
}
