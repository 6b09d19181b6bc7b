package model

import (
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// Script is a script attached to a node or resource. It is never run, and its file need not exist.
// Its methods accept nil.
type Script struct {
	path    string
	lineage []string // its file's name without the ending, then the classes that it extends
}

// Path is the script's res:// path. It is empty for a script that is built into a scene.
func (s *Script) Path() string {
	if s == nil {
		return ""
	}
	return s.path
}

// Is reports whether the script's file is called name, ending aside, or the script is declared to
// extend a class or file of that name.
func (s *Script) Is(name string) bool {
	return s != nil && slices.Contains(s.lineage, name)
}

// script is the script that a `script =` line attaches, or nil.
func (s Setting) script() *Script {
	src := s.layer.src
	if s.Value.Type() == tscn.ExtResource {
		if ext := src.externals[s.Value.ID()]; ext != nil {
			return src.project.script(ext.path)
		}
	}
	resource := s.Resource(s.Value)
	switch {
	case resource == nil:
		return nil
	case strings.Contains(resource.path, "::"):
		return &Script{}
	}
	return src.project.script(resource.path)
}

func (p *Project) script(res string) *Script {
	return p.scripts.get(res, func() *Script {
		return &Script{path: res, lineage: []string{stem(res)}}
	})
}

// stem is a file's name without folders or ending.
func stem(res string) string { return strings.TrimSuffix(path.Base(res), path.Ext(res)) }
