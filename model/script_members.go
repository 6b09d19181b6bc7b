package model

import (
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/internal/classdb"
	"github.com/scenescope/scenescope/model/internal/declaration"
	"github.com/scenescope/scenescope/model/tscn"
)

// Members is what the text of a script, and of those that it extends, declares.
type Members struct {
	// Exports are the variables that Godot saves, those of the base scripts first.
	Exports          Table
	Methods, Signals []string
	// NodePaths are those that the code spells out, as in $Door or GetNode("Door").
	NodePaths []string
	// Dynamic is set if the script may add methods, signals or children while it runs.
	Dynamic bool
	// Base is the class of Godot's that the script extends in the end. It is empty unless every script on the way
	// there could be read, so only then are the lists complete.
	Base string
	// MissingBase is the class or file that one of the GDScripts on the way extends, and that the project lacks.
	MissingBase string

	// text is that of all the scripts, as by searchable.
	text string
}

// searchable lets snake_case match C#'s PascalCase.
func searchable(text string) string { return strings.ToLower(strings.ReplaceAll(text, "_", "")) }

// Mentions reports whether some word is anywhere in the script, or in one that it extends.
func (s *Script) Mentions(word string) bool {
	return s != nil && strings.Contains(s.members().text, searchable(word))
}

// Members reads the script's text. It gives nothing for a nil script. Do not change the slices.
func (s *Script) Members() Members {
	if s == nil {
		return Members{}
	}
	return s.members()
}

// Exports are the variables that Godot saves for the script.
func (s *Script) Exports() Table { return s.Members().Exports }

func (r *scriptReader) readMembers(top *Script) (all Members) {
	complete := true
	for s, steps := top, 0; s != nil && steps < maxInheritanceDepth; s, steps = s.base(), steps+1 {
		text, read := r.textOf(s)
		own := declaration.GDScriptMembers
		if extension(s.home) == ".cs" {
			own = declaration.CSharpMembers
		}
		r.addMembers(&all, s, own(text))
		all.text += searchable(text)
		complete = complete && read
		switch class := s.class(); {
		case !complete:
		case extension(s.home) == ".cs" && !isEngineClass(class.Base): // it may come from another assembly
		case class.BaseFile != "" && !r.project().Exists(s.base().home):
			all.MissingBase = class.BaseFile
		case class.Base != "" && s.base() == nil && !isEngineClass(class.Base):
			all.MissingBase = class.Base
		case isEngineClass(class.Base):
			all.Base = declaration.EngineName(class.Base)
		case class.Base == "" && class.BaseFile == "":
			all.Base = "RefCounted"
		}
	}
	all.Exports = slices.Clip(all.Exports)
	return all
}

func (r *scriptReader) addMembers(all *Members, s *Script, own declaration.Members) {
	var exports Table
	for _, export := range own.Exports {
		exports = append(exports, r.exportedProperty(export, s))
	}
	all.Exports = append(exports, all.Exports...)
	all.Methods, all.Signals = append(all.Methods, own.Methods...), append(all.Signals, own.Signals...)
	all.NodePaths, all.Dynamic = append(all.NodePaths, own.NodePaths...), all.Dynamic || own.Dynamic
}

func (r *scriptReader) textOf(s *Script) (text string, read bool) {
	if s.builtIn != "" {
		return s.builtIn, true
	}
	data, err := r.project().ReadFile(s.home)
	switch {
	case err != nil || uidStorageOf(s.home) != inUIDFile:
		return "", false
	case extension(s.home) != ".cs":
		return textfile.Decode(data), true
	}
	// By custom the other parts of a partial class are in files such as Door.Signals.cs.
	text, dir := textfile.Decode(data), path.Dir(fsPath(s.home))
	for _, entry := range r.project().folder(dir) {
		name := entry.Name()
		if name != path.Base(s.home) && strings.HasPrefix(name, stem(s.home)+".") && extension(name) == ".cs" {
			part, _ := r.project().read(resPrefix + path.Join(dir, name)) // an unreadable part declares nothing
			text += "\n" + textfile.Decode(part)
		}
	}
	return text, true
}

func (r *scriptReader) exportedProperty(export declaration.Export, s *Script) Property {
	row := classdb.Row{
		Name: export.Name, Type: export.Type, Default: export.Default, Group: export.Group, Hint: export.Hint,
		HintText: export.HintText,
	}
	if export.Type != "" && tscn.TypeNamed(export.Type) == tscn.Absent {
		switch base := r.engineClassOf(export.Type, s.home); {
		case base.is("Node"):
			row.Type, row.Hint, row.HintText = "NodePath", "node", base.name
		case base.is("Resource"):
			row.Type, row.Default, row.Hint, row.HintText = "Object", "null", "resource", base.name
		default:
			row.Type = ""
		}
	}
	property := Property{Name: export.Name, Group: path.Base(s.home)}.describedBy(row)
	if export.Name == "size" && export.Hint == "" {
		property.Min, property.Max = 0, 0 // only the engine's own sizes have to be positive
	}
	if export.Element != "" && r.engineClassOf(export.Element, s.home).is("Node") {
		property.Hint = NodeHint
	}
	return property
}

// engineClassOf is the class of Godot's that a type in the script at from is, or extends.
func (r *scriptReader) engineClassOf(name, from string) *class {
	if tscn.TypeNamed(name) == tscn.Absent && !isEngineClass(name) {
		name = r.scriptBase(from, name)
	}
	return classNamed(declaration.EngineName(name), false)
}
