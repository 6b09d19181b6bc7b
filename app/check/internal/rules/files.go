package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

func scriptRules() []Rule {
	return []Rule{
		{
			Code: "script-wrong-base", Node: wrongBase,
			Cause: "a script extends a class that its node is not, so Godot runs the node without it",
			Cure:  "change the node's type, or the script's extends line",
		},
		{
			Code: "script-base-missing", Node: missingBase,
			Cause: "a script extends a class or a file that the project lacks, so it does not compile",
			Cure:  "add the addon or script that declares it",
		},
	}
}

func scriptName(n model.Node) string {
	if n.Script().Path() == "" {
		return "its built-in script"
	}
	return "its script " + n.Script().Path()
}

func wrongBase(s *Subject) {
	base := s.Node.Script().Members().Base
	if base != "" && !strings.HasSuffix(base, "Object") && isKnown(s.Node) && !s.Node.Inherits(base) {
		s.warn(fmt.Sprintf("%s extends %s, but the node is a %s", scriptName(s.Node), base, s.Node.Class()), "script")
	}
}

func missingBase(s *Subject) {
	base := s.Node.Script().Members().MissingBase
	if base != "" && (strings.ContainsAny(base, "./") || !s.project.hasExtensions()) {
		s.warn(fmt.Sprintf("%s extends %s, which neither Godot nor the project has", scriptName(s.Node), base),
			"script")
	}
}

func fileRules() []Rule {
	return []Rule{
		{
			Code: "unknown-resource-class", File: unknownResourceClasses,
			Cause: "a resource's class is not Godot's, and the project has no extension, so a game refuses the whole " +
				"file",
			Cure: "install the addon that has the class, or delete the resource",
		},
		{
			Code: "reference-cycle", File: referenceCycles,
			Cause: "scenes or resources hold each other in properties; Godot's editor will not open them, " +
				"and a game gets null for one",
			Cure: "keep a path in one of them (@export_file), and load it when it is needed",
		},
	}
}

func unknownResourceClasses(f *FileSubject) {
	for i, section := range f.Sections {
		if section.Tag != "sub_resource" && section.Tag != "gd_resource" {
			continue
		}
		class := section.Word("type")
		if _, known := model.ClassNamed(class); !known && class != "" && !f.project.hasExtensions() {
			f.say(diag.Warning, f.Locate(i, tscn.Field{}),
				fmt.Sprintf("Godot has no class %s, and there is no extension that could add it", class))
		}
	}
}

func referenceCycles(f *FileSubject) {
	var instanced []string
	for _, section := range f.Sections {
		if instance := section.Attribute("instance"); instance.Present() {
			instanced = append(instanced, instance.ID())
		}
	}
	next := 0
	for _, section := range f.Sections {
		if section.Tag != "ext_resource" {
			continue
		}
		use := f.uses[next]
		next++
		// A loop of nothing but instances is an instance-cycle.
		if !use.Missing && !slices.Contains(instanced, section.Word("id")) &&
			(use.Path == f.Name || slices.Contains(f.project.Loads(use.Path), f.Name)) {
			f.say(diag.Warning, use.Location,
				fmt.Sprintf("%s and %s need each other", min(f.Name, use.Path), max(f.Name, use.Path)))
		}
	}
}
