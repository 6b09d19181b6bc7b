package check

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/diagnostics.md from the catalogue")

func TestThePageIsTheCatalogue(t *testing.T) {
	const page, marker = "../../docs/diagnostics.md", "<!-- From here on the page is written by: " +
		"go test ./app/check -update -->\n"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	want, _, _ := strings.Cut(string(text), marker)
	want += marker
	for _, topic := range Catalogue() {
		want += "\n## " + topic.Title + "\n\n| Code | Severity | Cause | Fix |\n|---|---|---|---|\n"
		for _, e := range topic.Entries {
			want += fmt.Sprintf("| `%s` | %s | %s | %s |\n", e.Code, e.Severity, e.Cause, e.Cure)
		}
	}
	if *update {
		err = os.WriteFile(page, []byte(want), 0o644)
	}
	if err != nil || !*update && string(text) != want {
		t.Errorf("docs/diagnostics.md is not the catalogue: run this test with -update (%v)", err)
	}
}

func TestTheCatalogueHasEveryCodeInTheSource(t *testing.T) {
	used := map[string]bool{}
	packages := parseProduct(t)
	exported := codePlaces(slices.Concat(slices.Collect(maps.Values(packages))...))
	maps.DeleteFunc(exported, func(name string, _ []int) bool { return !ast.IsExported(name) })
	for dir, files := range packages {
		places := codePlaces(files)
		maps.Copy(places, exported)
		for _, code := range codesIn(files, places) {
			if _, ok := Lookup(code); !ok && !used[code] {
				t.Errorf("%s gives %s, which the catalogue lacks", dir, code)
			}
			used[code] = true
		}
	}
	listed := map[string]bool{}
	for _, topic := range Catalogue() {
		for _, e := range topic.Entries {
			if !used[e.Code] || listed[e.Code] {
				t.Errorf("%s is listed twice, or nothing gives it", e.Code)
			}
			listed[e.Code] = true
		}
	}
}

// parseProduct gives the files of each package, but for the tests and the catalogue.
func parseProduct(t *testing.T) map[string][]*ast.File {
	packages := map[string][]*ast.File{}
	err := filepath.WalkDir("../..", func(name string, _ fs.DirEntry, err error) error {
		if filepath.Base(name) == "bin" { // it may hold all of Godot and Wine
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") ||
			filepath.Base(name) == "catalogue.go" {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		packages[filepath.Dir(name)] = append(packages[filepath.Dir(name)], file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

func inspect(files []*ast.File, visit func(ast.Node)) {
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool { visit(n); return true })
	}
}

func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

// codePlaces gives, for each function and struct, the places of its parameters or fields that are called code.
func codePlaces(files []*ast.File) map[string][]int {
	places := map[string][]int{}
	note := func(owner string, fields *ast.FieldList) {
		place := 0
		for _, field := range fields.List {
			for _, name := range field.Names {
				if name.Name == "code" {
					places[owner] = append(places[owner], place)
				}
				place++
			}
		}
	}
	inspect(files, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			note(n.Name.Name, n.Type.Params)
		case *ast.AssignStmt:
			if function, ok := n.Rhs[0].(*ast.FuncLit); ok {
				note(nameOf(n.Lhs[0]), function.Type.Params)
			}
		case *ast.TypeSpec:
			if structure, ok := n.Type.(*ast.StructType); ok {
				note(n.Name.Name, structure.Fields)
			}
		}
	})
	return places
}

// codesIn finds the strings that a package puts in any parameter, field or constant that is named for a code.
// Functions are told apart by name alone, so a string with a blank is taken for a namesake's message.
func codesIn(files []*ast.File, places map[string][]int) (codes []string) {
	take := func(e ast.Expr) {
		literal, ok := e.(*ast.BasicLit)
		if ok && literal.Kind == token.STRING && literal.Value != `""` && !strings.Contains(literal.Value, " ") {
			code, _ := strconv.Unquote(literal.Value)
			codes = append(codes, code)
		}
	}
	takeFrom := func(owner ast.Expr, values []ast.Expr) {
		for _, place := range places[nameOf(owner)] {
			if place < len(values) {
				take(values[place])
			}
		}
	}
	inspect(files, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.CallExpr:
			takeFrom(n.Fun, n.Args)
		case *ast.CompositeLit:
			takeFrom(n.Type, n.Elts)
		case *ast.KeyValueExpr:
			if strings.EqualFold(nameOf(n.Key), "code") {
				take(n.Value)
			}
		case *ast.ValueSpec:
			if len(n.Values) == 1 && (nameOf(n.Type) == "Code" || strings.HasSuffix(n.Names[0].Name, "Code")) {
				take(n.Values[0])
			}
		}
	})
	return codes
}
