package edit

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// NewNode describes a node to add.
type NewNode struct {
	// Beside is the path of a node. The new one becomes its last child, or its next sibling if Sibling is set.
	Beside  string
	Sibling bool
	// Name gets a number if it is taken.
	Name, Class string
	// Position is in the world.
	Position   geom.Vec3
	Properties []Assigned
}

// Assigned is a property with its value.
type Assigned struct {
	Name    string
	Content Content
}

// Add adds a node.
func Add(node NewNode) Edit {
	return func(e *editor) error {
		beside, err := findNode(e.scene, node.Beside)
		if err != nil {
			return err
		}
		if e.oldFormat() {
			return errGodot3
		}
		parent, hasParent := beside.Parent()
		if !node.Sibling || !hasParent {
			parent = beside
		}
		var properties []tscn.Field
		if parentFromWorld, ok := parent.World().Inverse(); ok {
			properties = transformLine(geom.Translation(parentFromWorld.Point(node.Position)))
		}
		properties, err = e.appendSpelled(properties, node.Properties)
		if err != nil {
			return err
		}
		key := path.Join(nodeKey(parent), freeChildName(parent, node.Name))
		if section := nodeSection(key, node.Class, properties); parent == beside {
			e.File = e.File.Insert(endOf(e.File, nodeKey(parent)), section)
		} else {
			e.insertAfter(beside, []*tscn.Section{section})
		}
		e.makeEditable(parent)
		e.Select = fullPath(e.File, key)
		return nil
	}
}

func (e *editor) appendSpelled(fields []tscn.Field, properties []Assigned) ([]tscn.Field, error) {
	for _, assigned := range properties {
		value, err := e.spell(assigned.Content)
		if err != nil {
			return nil, err
		}
		fields = append(fields, tscn.Field{Key: assigned.Name, Value: value})
	}
	return fields, nil
}

func transformLine(local geom.Transform) []tscn.Field {
	if local == geom.Identity() {
		return nil
	}
	return []tscn.Field{{Key: "transform", Value: tscn.MakeTransform(local)}}
}

func nodeSection(key, class string, properties []tscn.Field) *tscn.Section {
	return tscn.NewSection("node", []tscn.Field{
		textField("name", path.Base(key)), textField("type", class), textField("parent", path.Dir(key)),
	}, properties)
}

func freeChildName(parent model.Node, wanted string) string {
	taken := map[string]bool{}
	for child := range parent.Children() {
		taken[child.Name()] = true
	}
	return model.FreeName(model.LegalName(wanted), func(name string) bool { return taken[name] })
}

// belowRoot finds a node that is not the root.
func (e *editor) belowRoot(
	nodePath, verb string, find func(nodePath, verb string) (model.Node, error),
) (n, parent model.Node, err error) {
	n, err = find(nodePath, verb)
	if err != nil {
		return n, n, err
	}
	parent, ok := n.Parent()
	if !ok {
		err = fmt.Errorf("a scene has exactly one root, so there is no way to %s it", verb)
	}
	return n, parent, err
}

func (e *editor) anyNode(nodePath, _ string) (model.Node, error) { return findNode(e.scene, nodePath) }

// Delete removes a node, what is below it, and their connections.
func Delete(nodePath string) Edit {
	return func(e *editor) error {
		n, _, err := e.belowRoot(nodePath, "delete", e.ownedNode)
		if err != nil {
			return err
		}
		top := nodeKey(n)
		if i := e.sectionOf(n); i >= 0 {
			e.shiftSiblings(i, -1)
		}
		e.File = withoutNodes(e.File, func(key string) bool { return within(key, top) })
		return nil
	}
}

// Rename gives a node a new name, and keeps every path that leads to or through it.
func Rename(nodePath, name string) Edit {
	return func(e *editor) error {
		n, err := e.ownedNode(nodePath, "rename")
		name = model.LegalName(strings.TrimSpace(name))
		if err != nil || name == n.Name() {
			return err
		}
		if name == "" {
			return errors.New("a node needs a name")
		}
		parent, ok := n.Parent()
		if !ok {
			e.change(e.sectionOf(n), func(s *tscn.Section) *tscn.Section {
				return s.WithAttribute("name", tscn.MakeString(name))
			})
			e.Select = name
			return nil
		}
		key := path.Join(path.Dir(nodeKey(n)), freeChildName(parent, name))
		e.move(n, key)
		e.Select = fullPath(e.File, key)
		return nil
	}
}

// Duplicate puts a copy of a node, with what is below it, after it.
func Duplicate(nodePath string) Edit {
	return func(e *editor) error {
		n, parent, err := e.belowRoot(nodePath, "duplicate", e.anyNode)
		if err != nil {
			return err
		}
		if e.oldFormat() && !owned(n) {
			return errGodot3
		}
		key := path.Join(nodeKey(parent), freeChildName(parent, n.Name()))
		e.insertAfter(n, e.stencilOf(n).at(key))
		e.makeEditable(parent)
		e.Select = fullPath(e.File, key)
		return nil
	}
}

// Wrap puts a node under a new repeater or spreader, as its template. The generator takes the node's
// position and CSG operation, so that copies of a cutter still cut.
func Wrap(nodePath string, class blockout.Class) Edit {
	return func(e *editor) error {
		n, parent, err := e.belowRoot(nodePath, "wrap", e.ownedNode)
		if err != nil {
			return err
		}
		if !n.Is(model.Node3D) {
			return fmt.Errorf("%s is no 3D node, so it cannot be a template", nodePath)
		}
		properties := transformLine(geom.Translation(n.Local().Origin))
		if operation := n.Properties().Int("operation"); n.Is(model.CSGShape) && operation != 0 {
			properties = append(properties, tscn.Field{Key: "operation", Value: tscn.MakeInt(operation)})
			e.setOnNode(n, "operation", tscn.MakeInt(0))
		}
		e.place(n, "position", tscn.MakeVec3(geom.Vec3{}))
		key := path.Join(nodeKey(parent),
			freeChildName(parent, strings.TrimSuffix(strings.TrimPrefix(string(class), "CSG"), "3D")))
		inner := path.Join(key, n.Name())
		e.move(n, inner)
		properties, err = e.appendSpelled(properties, e.generatorProperties(class, n.Name()))
		if err != nil {
			return err
		}
		at := slices.IndexFunc(e.File.Sections, func(s *tscn.Section) bool { return inSubtree(s, inner) })
		generator := withNodeReference(nodeSection(key, "CSGCombiner3D", properties), "template_node", true)
		generator = withIndex(generator, e.File.Sections[at].Attribute("index"))
		e.change(at, func(s *tscn.Section) *tscn.Section { return s.WithAttribute("index", tscn.Value{}) })
		e.File, e.Select = e.File.Insert(at, generator), fullPath(e.File, key)
		return nil
	}
}

// generatorProperties start a generator off with something to see.
func (e *editor) generatorProperties(class blockout.Class, template string) []Assigned {
	properties := []Assigned{{"script", FromFile("Script", ScriptFor(e.scene, class))}, {
		"template_node", Plain(tscn.MakeNodePath(template)),
	}}
	if class == blockout.Repeater {
		return append(properties, Assigned{
			"pattern", NewResource("Resource", ScriptFor(e.scene, blockout.GridPattern),
				tscn.Field{Key: "count_x", Value: tscn.MakeInt(4)}),
		})
	}
	return append(properties, Assigned{
		"spread_area_3d", NewResource("BoxShape3D", "", tscn.Field{
			Key: "size", Value: tscn.MakeVec3(geom.Vec3{10, 0.01, 10}),
		}),
	})
}

// ScriptFor is the path of a class's script: the addon's, or that of its ancestor in a scene that uses that.
func ScriptFor(scene *model.Scene, class blockout.Class) string {
	const ancestor = "res://addons/csg_toolkit/"
	if class != blockout.Repeater && class != blockout.Spreader &&
		slices.ContainsFunc(scene.File().Sections, func(s *tscn.Section) bool {
			return s.Tag == "ext_resource" && strings.HasPrefix(s.Word("path"), ancestor)
		}) {
		return strings.Replace(class.ScriptPath(), "res://addons/csg_blockout/", ancestor, 1)
	}
	return class.ScriptPath()
}

// AddField adds a field with the class's defaults as the last child of a node, at a position in the world.
func AddField(parent string, position geom.Vec3) Edit {
	return func(e *editor) error {
		script := Assigned{"script", FromFile("Script", fieldScript(e.scene))}
		return Add(NewNode{
			Beside: parent, Name: "Field", Class: "Node3D", Position: position, Properties: []Assigned{script},
		})(e)
	}
}

// fieldScript is the path of the script that makes a node a field: the one that the scene uses, the
// project's, or else where the renderer's own project keeps it.
func fieldScript(scene *model.Scene) string {
	const name = "FieldSource3D.cs"
	for _, section := range scene.File().Sections {
		if res := section.Word("path"); section.Tag == "ext_resource" && path.Base(res) == name {
			return res
		}
	}
	for _, res := range scene.Project().Files() {
		if path.Base(res) == name {
			return res
		}
	}
	return "res://" + name
}
