package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func TestNoTypeOrFolderGrowsTooLarge(t *testing.T) {
	const mostMethods, mostFiles = 60, 30
	methods, files := map[string]int{}, map[string]int{}
	for _, top := range []string{"app", "blockout", "cmd", "extract", "internal", "model", "ui", "viewport"} {
		err := filepath.WalkDir(checkout+top, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
			files[filepath.Dir(name)]++
			for _, declaration := range file.Decls {
				if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
					receiver := strings.TrimPrefix(types.ExprString(function.Recv.List[0].Type), "*")
					methods[filepath.Dir(name)+"."+receiver]++
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, count := range methods {
		if count > mostMethods {
			t.Errorf("%s has %d methods; give one of its jobs to another type", name, count)
		}
	}
	for name, count := range files {
		if count > mostFiles {
			t.Errorf("%s has %d source files; move one of its jobs to a package of its own", name, count)
		}
	}
}
