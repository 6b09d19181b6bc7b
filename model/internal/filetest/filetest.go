// Package filetest helps to test the readers of models and binary resources.
package filetest

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/tscn"
)

// Job is an import with the [params] of an .import file, and the files that lie beside the model.
func Job(params string, beside map[string]string) *importer.Job {
	read := func(name string) (string, error) {
		if data, ok := beside[name]; ok {
			return data, nil
		}
		return "", fs.ErrNotExist
	}
	return &importer.Job{
		Name: "res://model.ext", Params: importer.SettingsOf(tscn.ParseConfig("", params).Section("")), ReadFile: read,
		Exists: func(res string) bool {
			_, ok := beside[strings.TrimPrefix(res, "res://")]
			return ok
		},
		ReadResource: func(tscn.Value) importer.Settings { return nil },
		Inherits: func(class, base string) bool {
			return class == base || base == "Node" && strings.HasSuffix(class, "3D")
		},
		FindScript: func(tscn.Value) (string, string) { return "", "" },
		FindClass:  func(string) (string, string) { return "", "" },
	}
}

// Outline lists the nodes below the root, each as its path, ":" and its class without "3D".
func Outline(file *tscn.File) string {
	var nodes []string
	for _, s := range file.Sections {
		if s.Tag == "node" && s.Attribute("parent").Present() {
			nodes = append(nodes, strings.TrimPrefix(s.Word("parent")+"/", "./")+s.Word("name")+":"+
				strings.TrimSuffix(s.Word("type"), "3D"))
		}
	}
	return strings.Join(nodes, " ")
}

// Text writes sections out in Godot's syntax, which decodes every value.
func Text(file *tscn.File) string {
	var text strings.Builder
	for _, s := range file.Sections {
		text.WriteString(tscn.NewSection(s.Tag, s.Attributes, s.Properties).String())
	}
	return text.String()
}

// Expect fails the test unless the reader succeeded, and its result as text holds each part.
func Expect(t *testing.T, file *tscn.File, fault *diag.Diagnostic, parts ...string) {
	t.Helper()
	if fault != nil {
		t.Fatal(fault)
	}
	for _, part := range parts {
		if text := Text(file); !strings.Contains(text, part) {
			t.Errorf("no %s in\n%s", part, text)
		}
	}
}

// Sound fails the test unless a reader gave either a fault with advice, or values that are valid text.
func Sound(t *testing.T, file *tscn.File, fault *diag.Diagnostic) {
	t.Helper()
	if fault != nil {
		if fault.Code == "" || fault.Message == "" || fault.Hint == "" {
			t.Fatalf("incomplete fault: %+v", *fault)
		}
		return
	}
	for _, s := range file.Sections {
		for _, field := range s.Properties {
			if _, err := tscn.ParseValue(field.Value.String()); err != nil {
				t.Fatalf("%s: %v", field.Key, err)
			}
		}
	}
}
