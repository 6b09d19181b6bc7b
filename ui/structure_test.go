package ui

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// row is an internal package's place in the order of docs/architecture.md. Every pane has the same, so none can
// import another.
func row(pkg string) int {
	if strings.HasPrefix(pkg, "pane/") {
		pkg = "pane"
	}
	return slices.IndexFunc([]string{
		"format locale theme typeset",
		"painter",
		"widget",
		"session",
		"gizmo scenewidget thumbnail",
		"dialog",
		"command uitest",
		"pane tool",
	}, func(names string) bool { return slices.Contains(strings.Fields(names), pkg) })
}

func TestInternalPackagesImportOnlyDownward(t *testing.T) {
	const prefix = "github.com/scenescope/scenescope/ui/internal/"
	files := 0
	err := filepath.WalkDir("internal", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		pkg := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(name)), "internal/")
		for _, spec := range file.Imports {
			imported, internal := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), prefix)
			if internal && (row(imported) < 0 || row(imported) >= row(pkg)) {
				t.Errorf("%s may not import %s", pkg, imported)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatal("no sources", err)
	}
}
