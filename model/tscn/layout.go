package tscn

import (
	"fmt"

	"github.com/scenescope/scenescope/model/diag"
)

// newestFormat is the highest format= that any Godot writes.
const newestFormat = 4

// layout checks that the sections of a scene or resource come in a legal order with what they
// need. Where Godot would refuse the file but its meaning is plain, the finding is a warning.
type layout struct {
	parser   *parser
	scene    bool
	stage    int // of the latest section; see stageOf
	nodes    int
	declared map[reference]bool
	early    []use // references seen before any declaration
}

type reference struct {
	kind Type
	id   string
}

type use struct {
	reference
	pos int
}

func newLayout(p *parser) *layout {
	return &layout{parser: p, declared: map[reference]bool{}}
}

func stageOf(tag string) int {
	switch tag {
	case "ext_resource":
		return 1
	case "sub_resource":
		return 2
	case "node", "connection", "editable", "resource":
		return 3
	}
	return 0
}

func (l *layout) section(s *Section, pos int) {
	if s.Tag == "" {
		return
	}
	if len(l.parser.file.Sections) == 0 && l.fileHeader(s, pos) {
		return
	}
	stage := stageOf(s.Tag)
	switch {
	case stage == 0:
		l.parser.report(diag.Error, *syntaxFault(pos, "[%s] is not a section that can stand here", s.Tag))
	case stage < l.stage:
		l.parser.report(diag.Warning, fault{pos, "section-order",
			fmt.Sprintf("this [%s] comes too late, and Godot stops here", s.Tag),
			"put every ext_resource first, then every sub_resource, then the nodes"})
	}
	l.stage = max(l.stage, stage)
	switch s.Tag {
	case "node":
		l.node(s, pos)
	case "ext_resource":
		l.require(s, pos, diag.Warning, "type")
		l.require(s, pos, diag.Error, "path", "id")
	case "sub_resource":
		l.require(s, pos, diag.Error, "type", "id")
	case "connection":
		l.require(s, pos, diag.Warning, "signal", "from", "to", "method")
	case "editable":
		l.require(s, pos, diag.Warning, "path")
	}
	if id, ok := declaration(s); ok {
		l.declared[id] = true
	}
}

// declaration gives the reference that stands for a section, if it is a resource.
func declaration(s *Section) (reference, bool) {
	switch s.Tag {
	case "ext_resource":
		return reference{ExtResource, s.Word("id")}, true
	case "sub_resource":
		return reference{SubResource, s.Word("id")}, true
	}
	return reference{}, false
}

func (l *layout) fileHeader(s *Section, pos int) bool {
	l.scene = s.Tag == "gd_scene"
	if !l.scene && s.Tag != "gd_resource" {
		l.parser.report(diag.Error, fault{pos, "not-a-scene",
			fmt.Sprintf(
				"this is not a Godot scene or resource: it starts with [%s], and not [gd_scene] or [gd_resource]",
				s.Tag),
			"open a .tscn file that Godot saved"})
		return stageOf(s.Tag) == 0
	}
	if format, _ := s.Attribute("format").Int(); format > newestFormat {
		l.parser.report(diag.Error, fault{pos, "newer-format",
			fmt.Sprintf("the file has format %d, from a newer Godot; formats up to %d can be read", format,
				newestFormat),
			"update Scenescope, or save the scene with Godot 4"})
	}
	return true
}

func (l *layout) node(s *Section, pos int) {
	switch hasParent := s.Attribute("parent").Present(); {
	case l.nodes == 0 && hasParent && l.parser.errors == 0:
		l.parser.report(diag.Error, fault{
			pos, "scene-root", "the first node has a parent, so the scene has no root",
			"restore the root's [node] section, which has no parent=",
		})
	case l.nodes > 0 && !hasParent:
		l.parser.report(diag.Error, fault{pos, "scene-root",
			fmt.Sprintf("node %q has no parent, but a scene can have only one root", s.Word("name")),
			`add parent="." to make it a child of the root`})
	}
	l.nodes++
}

func (l *layout) require(s *Section, pos int, severity diag.Severity, keys ...string) {
	for _, key := range keys {
		if !s.Attribute(key).Present() {
			l.parser.report(severity, fault{
				pos, "missing-attribute", fmt.Sprintf("this [%s] has no %s=, and Godot stops here", s.Tag,
					key), "add the attribute, or delete the section",
			})
		}
	}
}

func (l *layout) use(kind Type, id string, pos int) {
	if ref := (reference{kind, id}); !l.declared[ref] && len(l.early) < maxProblems {
		l.early = append(l.early, use{ref, pos})
	}
}

func (l *layout) finish() {
	for _, u := range l.early {
		f := fault{u.pos, "undeclared-id",
			fmt.Sprintf("%s(%q) is not declared, and Godot stops here; it was taken as empty", u.kind, u.id),
			"restore the section with this id, which a merge may have lost, or delete this line"}
		if l.declared[u.reference] {
			f = fault{
				u.pos, "section-order", fmt.Sprintf("%s(%q) is used above its declaration, and Godot stops here",
					u.kind, u.id), "move its section above this one",
			}
		}
		l.parser.report(diag.Warning, f)
	}
	if l.scene && l.nodes == 0 && l.parser.errors == 0 {
		l.parser.report(diag.Error, fault{
			0, "scene-root", "the scene has no nodes: the file was cut short, or is still being written", restoreHint,
		})
	}
}
