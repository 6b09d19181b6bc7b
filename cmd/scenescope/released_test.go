package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// exportedAPI has a line for each exported name of the packages outside internal, with its type.
func exportedAPI(t *testing.T) (lines []string) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("there is no go command, as under Wine")
	}
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}", "./...")
	list.Dir = "../.."
	printed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	var public []string
	compiled := map[string]string{}
	for line := range strings.Lines(string(printed)) {
		fields := strings.SplitN(strings.TrimRight(line, "\r\n"), " ", 3)
		compiled[fields[0]] = fields[2]
		if strings.HasPrefix(fields[0], module) && !strings.Contains(fields[0], "/internal") && fields[1] != "main" &&
			fields[2] != "" {
			public = append(public, fields[0])
		}
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc",
		func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	for _, path := range public {
		pkg, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describe(strings.TrimPrefix(path, module)+"."+name, object)...)
			}
		}
	}
	return lines
}

func describe(name string, object types.Object) (lines []string) {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprint(name, " ", typeName(object.Type()), " = ", object.Val().ExactString())}
	case *types.TypeName:
		lines = []string{fmt.Sprint(name, " comparable=", types.Comparable(object.Type()))}
	default:
		return []string{name + " " + typeName(object.Type())}
	}
	switch underlying := object.Type().Underlying().(type) {
	case *types.Struct:
		for field := range underlying.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" "+typeName(field.Type()))
			}
		}
	case *types.Interface: // one more method would break those who implement it
		return append(lines, name+" "+typeName(underlying))
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" "+typeName(method.Type()))
		}
	}
	return lines
}

// typeName leaves out the names of parameters, which may change.
func typeName(of types.Type) string {
	if signature, ok := of.(*types.Signature); ok {
		names := func(list *types.Tuple) (all []string) {
			for variable := range list.Variables() {
				all = append(all, typeName(variable.Type()))
			}
			return all
		}
		parameters := strings.Join(names(signature.Params()), ", ")
		if signature.Variadic() {
			parameters += "..."
		}
		return strings.TrimSpace("func(" + parameters + ") " + strings.Join(names(signature.Results()), ", "))
	}
	return types.TypeString(of, (*types.Package).Name)
}

// testdata/released.txt is the API of every release so far. Lines are added to it at a release, and never removed.
func TestEveryReleasedNameStillWorks(t *testing.T) {
	released, err := os.ReadFile("testdata/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	now := exportedAPI(t)
	slices.Sort(now)
	for line := range strings.Lines(string(released)) {
		line = strings.TrimSpace(line)
		if _, kept := slices.BinarySearch(now, line); !kept && !strings.HasSuffix(line, "comparable=false") {
			t.Error("gone or changed:", line)
		}
	}
}
