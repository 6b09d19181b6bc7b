package model

import (
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/declaration"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/tscn"
)

// Script is a script attached to a node or resource. It is never run, and its file need not exist.
// Its methods accept nil.
type Script struct {
	path string
	stem string // its file's name without the ending
	// Both are put off until asked for, since most scripts are never asked about.
	class func() declaration.Class
	// problem is the warning about its file's encoding, or nil.
	problem func() *diag.Diagnostic
	base    func() *Script // nil for one of Godot's classes, or one that cannot be found
	members func() Members
	// home is the file that it stands in. builtIn is its text, if that file is a scene or a resource.
	home, builtIn string
}

// Path is the script's res:// path. It is empty for a script that is built into a scene.
func (s *Script) Path() string {
	if s == nil {
		return ""
	}
	return s.path
}

// IsTool reports whether the script runs in Godot's editor too.
func (s *Script) IsTool() bool { return s != nil && s.class().Tool }

const maxInheritanceDepth = 256 // scripts can be written to extend each other

// Is reports whether the script's file is called name, ending aside, or the script is declared to
// be or to extend a class or file of that name, through any number of others.
func (s *Script) Is(name string) bool {
	for steps := 0; s != nil && steps < maxInheritanceDepth; s, steps = s.base(), steps+1 {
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
			return src.project().scripts.script(ext.path)
		}
	}
	resource := s.Resource(s.Value)
	switch {
	case resource == nil:
		return nil
	case strings.Contains(resource.path, "::"):
		text := resource.Text("script/source")
		src.use(anyScript)
		script := src.project().scripts.newScript(src.path, func() declaration.Class {
			return declaration.GDScript(text)
		})
		script.builtIn = text
		return script
	}
	return src.project().scripts.script(resource.path)
}

// scriptReader reads what the scripts of a project declare, and finds their classes by name.
type scriptReader struct {
	cache   *fileCache
	byPath  memo[string, *Script]
	classes memo[string, map[string]declaredClass] // by file extension
	// lacksBase is set once a script extends a class that no file declares. A script that is not watched may gain it.
	lacksBase atomic.Bool
}

func (r *scriptReader) project() *Project { return r.cache.newest.Load() }

func (r *scriptReader) script(res string) *Script {
	return r.byPath.get(res, func() *Script {
		read := sync.OnceValues(func() (declaration.Class, *diag.Diagnostic) { return r.declared(res) })
		script := r.newScript(res, func() declaration.Class {
			class, _ := read()
			return class
		})
		script.path, script.stem = res, stem(res)
		script.problem = func() *diag.Diagnostic {
			_, problem := read()
			return problem
		}
		return script
	})
}

// newScript is a script whose declaration stands in the file res.
func (r *scriptReader) newScript(res string, declared func() declaration.Class) *Script {
	s := &Script{class: sync.OnceValue(declared), home: res}
	s.members = sync.OnceValue(func() Members { return r.readMembers(s) })
	s.base = sync.OnceValue(func() *Script {
		base := r.baseOf(s.class(), res)
		if name := s.class().Base; base == nil && name != "" && !isEngineClass(name) {
			r.lacksBase.Store(true)
		}
		return base
	})
	return s
}

// declared reads the declaration of the class that Godot takes from a script file.
func (r *scriptReader) declared(res string) (class declaration.Class, problem *diag.Diagnostic) {
	if !validPath(res) {
		return class, nil
	}
	data, _ := r.project().read(res) // a failure has been reported at the ext_resource
	if data == "" {
		return class, nil
	}
	text := textfile.Decode(data)
	if warning, bad := importer.EncodingWarning(res, data, text); bad {
		problem = &warning
	}
	if extension(res) != ".cs" {
		return declaration.GDScript(text), problem
	}
	if class, ok := classCalled(declaration.CSharp(text), stem(res)); ok {
		return class, problem
	}
	return r.classIndex(".cs")[stem(res)].Class, problem // another part of a partial class may name the base
}

// problems gives the warnings about the files of the script and of those that it extends.
func (s *Script) problems() (list []*diag.Diagnostic) {
	for steps := 0; s != nil && steps < maxInheritanceDepth; s, steps = s.base(), steps+1 {
		if s.problem != nil && s.problem() != nil {
			list = append(list, s.problem())
		}
	}
	return list
}

func (r *scriptReader) baseOf(class declaration.Class, from string) *Script {
	if class.BaseFile != "" {
		res, _ := r.project().locate(from, []tscn.Value{tscn.MakeString(class.BaseFile)})
		return r.script(res)
	}
	if class.Base == "" || isEngineClass(class.Base) {
		return nil
	}
	home, ok := r.findClass(class.Base, from)
	if !ok {
		return nil
	}
	r.project().Exists(home.file) // makes it a file to watch
	base := r.newScript(home.file, func() declaration.Class { return home.Class })
	base.problem = r.script(home.file).problem
	if extension(home.file) == ".gd" {
		base.stem = stem(home.file)
	}
	return base
}

// scriptBase follows a script, given by its class's name, its path or its uid, up to one of Godot's classes.
func (r *scriptReader) scriptBase(from, script string) string {
	derived := declaration.Class{Base: script}
	if strings.Contains(script, "://") {
		derived = declaration.Class{BaseFile: script}
	}
	for s, steps := r.baseOf(derived, from), 0; s != nil && steps < maxInheritanceDepth; s, steps = s.base(), steps+1 {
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
	return classNamed(name, false).entry != nil || classNamed(declaration.EngineName(name), false).entry != nil
}

// stem is a file's name without folders or ending.
func stem(res string) string { return strings.TrimSuffix(path.Base(res), path.Ext(res)) }

// declaredClass is a script class and the file that declares it.
type declaredClass struct {
	declaration.Class
	file string
}

// findClass finds a class that the script in the file from extends. A class nearly always has a file
// of its own name, so all scripts are read only when that guess fails.
func (r *scriptReader) findClass(name, from string) (declaredClass, bool) {
	languages := []string{".gd", ".cs"}
	if extension(from) == ".cs" {
		languages = languages[1:]
	}
	likely := func(res string) bool {
		return slices.Contains(languages, extension(res)) && strings.EqualFold(strings.ReplaceAll(stem(res), "_", ""),
			strings.ReplaceAll(name, "_", ""))
	}
	search := func(files []string) (declaredClass, bool) {
		for _, res := range files {
			if likely(res) {
				if class, ok := classCalled(r.classesIn(res), name); ok {
					return declaredClass{class, res}, true
				}
			}
		}
		return declaredClass{}, false
	}
	var beside []string
	dir := path.Dir(fsPath(from))
	for _, entry := range r.project().folder(dir) {
		if entry.Type().IsRegular() {
			beside = append(beside, resPrefix+path.Join(dir, entry.Name()))
		}
	}
	home, found := search(beside)
	if !found {
		home, found = search(r.project().listing())
	}
	for _, language := range languages {
		if !found {
			home, found = r.classIndex(language)[name]
		}
	}
	return home, found
}

func classCalled(classes []declaration.Class, name string) (declaration.Class, bool) {
	if i := slices.IndexFunc(classes, func(c declaration.Class) bool { return c.Name == name }); i >= 0 {
		return classes[i], true
	}
	return declaration.Class{}, false
}

func (r *scriptReader) classesIn(res string) []declaration.Class {
	head, _ := r.project().head(res, smallHead) // an unreadable file declares nothing
	switch text := textfile.Decode(head); {
	case extension(res) == ".cs":
		return declaration.CSharp(text)
	case strings.Contains(text, "class_name"):
		return []declaration.Class{declaration.GDScript(text)}
	}
	return nil
}

// classIndex reads the declarations of every script with an ending.
func (r *scriptReader) classIndex(ext string) map[string]declaredClass {
	return r.classes.get(ext, func() map[string]declaredClass {
		files, index := r.project().filesEnding(ext), map[string]declaredClass{}
		for i, classes := range readEach(files, r.classesIn) {
			for _, class := range classes {
				index[class.Name] = declaredClass{class, files[i]}
			}
		}
		return index
	})
}
