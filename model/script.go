package model

import (
	"path"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/model/internal/declaration"
	"github.com/scenescope/scenescope/model/tscn"
)

// Script is a script attached to a node or resource. It is never run, and its file need not exist.
// Its methods accept nil.
type Script struct {
	path string
	stem string // its file's name without the ending
	// Both are put off until asked for, since most scripts are never asked about.
	class func() declaration.Class
	base  func() *Script // nil for one of Godot's classes, or one that cannot be found
}

// Path is the script's res:// path. It is empty for a script that is built into a scene.
func (s *Script) Path() string {
	if s == nil {
		return ""
	}
	return s.path
}

const longestLineage = 256 // scripts can be written to extend each other

// Is reports whether the script's file is called name, ending aside, or the script is declared to
// be or to extend a class or file of that name, through any number of others.
func (s *Script) Is(name string) bool {
	for steps := 0; s != nil && steps < longestLineage; s, steps = s.base(), steps+1 {
		if s.stem == name {
			return true
		}
		if class := s.class(); class.Name == name || class.Base == name {
			return true
		}
	}
	return false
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
		return src.project.newScript(src.path, func() declaration.Class {
			return declaration.GDScript(resource.Text("script/source"))
		})
	}
	return src.project.script(resource.path)
}

func (p *Project) script(res string) *Script {
	return p.scripts.get(res, func() *Script {
		script := p.newScript(res, func() declaration.Class { return p.declared(res) })
		script.path, script.stem = res, stem(res)
		return script
	})
}

// newScript is a script whose declaration stands in the file res.
func (p *Project) newScript(res string, declared func() declaration.Class) *Script {
	s := &Script{class: sync.OnceValue(declared)}
	s.base = sync.OnceValue(func() *Script { return p.baseOf(s.class(), res) })
	return s
}

// declared reads the declaration of the class that Godot takes from a script file.
func (p *Project) declared(res string) declaration.Class {
	if !validPath(res) {
		return declaration.Class{}
	}
	text, err := p.read(res)
	if err != nil {
		return declaration.Class{} // the ext_resource has been reported
	}
	if extension(res) != ".cs" {
		return declaration.GDScript(text)
	}
	if class, ok := classCalled(declaration.CSharp(text), stem(res)); ok {
		return class
	}
	return p.classIndex(".cs")[stem(res)].Class // another part of a partial class may name the base
}

func (p *Project) baseOf(class declaration.Class, from string) *Script {
	if class.BaseFile != "" {
		res, _ := p.locate(from, []tscn.Value{tscn.MakeString(class.BaseFile)})
		return p.script(res)
	}
	if class.Base == "" || isEngineClass(class.Base) {
		return nil
	}
	home, ok := p.findClass(class.Base, from)
	if !ok {
		return nil
	}
	p.Exists(home.file) // makes it a file to watch
	base := p.newScript(home.file, func() declaration.Class { return home.Class })
	if extension(home.file) == ".gd" {
		base.stem = stem(home.file)
	}
	return base
}

// scriptBase follows a script, given by its class's name, its path or its uid, up to one of Godot's classes.
func (p *Project) scriptBase(from, script string) string {
	heir := declaration.Class{Base: script}
	if strings.Contains(script, "://") {
		heir = declaration.Class{BaseFile: script}
	}
	for s, steps := p.baseOf(heir, from), 0; s != nil && steps < longestLineage; s, steps = s.base(), steps+1 {
		if base := s.class().Base; isEngineClass(base) {
			return base
		}
	}
	return ""
}

// isEngineClass accepts C#'s spelling too, as in CsgBox3D.
func isEngineClass(name string) bool {
	switch name {
	case "Object", "GodotObject", "RefCounted", "Reference":
		return true
	}
	return classNamed(name, false).known ||
		classNamed(strings.NewReplacer("Csg", "CSG", "Gpu", "GPU", "Cpu", "CPU").Replace(name), false).known
}

// stem is a file's name without folders or ending.
func stem(res string) string { return strings.TrimSuffix(path.Base(res), path.Ext(res)) }
