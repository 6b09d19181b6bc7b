package edit

import (
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// A baked generator keeps a dictionary under bakedKey:
//
//	version   bakedVersion
//	settings  the lines that were taken off the node, the script among them, in order
//	shelf     those of them that need a script which the project lacks; see shelf.go
//	copies    the names of the children that baking made
//	template  the path of the template, if baking changed whether it is visible
const (
	bakedKey     = "metadata/scenescope_baked"
	bakedVersion = 1
)

// Baked reports whether a node is a baked generator.
func Baked(n model.Node) bool {
	return n.Properties().Value(bakedKey).Type() == tscn.Dictionary
}

// Bake turns a generator's copies into saved children. It takes the script off, so that Godot makes no
// second set, and keeps the settings for [Unbake].
func Bake(ctx context.Context, nodePath string) Edit {
	return func(e *editor) error {
		n, err := findNode(e.scene, nodePath)
		if err != nil {
			return err
		}
		solved, err := blockout.NewSolver().Solve(ctx, e.scene, blockout.Options{})
		if err != nil {
			return err
		}
		generator, ok := solved.Generator(n.ID())
		switch {
		case !ok:
			return fmt.Errorf("%s is no repeater or spreader, or has been baked already", nodePath)
		case len(generator.Copies) == 0:
			return fmt.Errorf("%s has no copies to bake: %s", nodePath, generator.Summary)
		case e.oldFormat():
			return errGodot3
		}
		record := []tscn.Entry{
			entry("version", tscn.MakeInt(bakedVersion)), entry("copies", e.writeCopies(n, generator, solved.Scene)),
		}
		id := generator.Template
		if id != model.NoNode && solved.Scene.Node(id).Visible() != e.scene.Node(id).Visible() {
			e.setOnNode(e.scene.Node(id), "visible", tscn.MakeBool(solved.Scene.Node(id).Visible()))
			record = append(record,
				entry("template", tscn.MakeNodePath(RelativePath(n.Path(), e.scene.Node(id).Path()))))
		}
		e.detach(n, record)
		e.Select = n.Path()
		return nil
	}
}

func entry(key string, value tscn.Value) tscn.Entry {
	return tscn.Entry{Key: tscn.MakeString(key), Value: value}
}

// writeCopies writes the copies as the generator's last children, and gives their names.
func (e *editor) writeCopies(n model.Node, generator *blockout.Generator, live *model.Scene) tscn.Value {
	key := nodeKey(n)
	var template stencil
	if generator.Template != model.NoNode {
		template = e.stencilOf(e.scene.Node(generator.Template))
	} else {
		setting, _ := n.Properties().Lookup("template_node_scene")
		root := tscn.NewSection("node", []tscn.Field{
			textField("name", "Copy"), textField("parent", rootKey), {Key: "instance", Value: e.imported(setting)},
		}, nil)
		template = stencil{"Copy", []*tscn.Section{root}}
	}
	template.sections[0] = template.sections[0].WithoutProperty("visible")
	first := live.Node(generator.Copies[0])
	if hiddenByInstance(first, e.scene.File()) && template.sections[0].Attribute("instance").Present() {
		template.sections[0] = withLine(e.File, template.sections[0], "visible", tscn.MakeBool(true), false)
	}
	for _, part := range otherSpellings(model.Property{Name: "transform"}) {
		template.sections[0] = template.sections[0].WithoutProperty(part)
	}
	var sections []*tscn.Section
	var names []string
	order := classTable("Node3D")
	for _, id := range generator.Copies {
		instance := live.Node(id)
		copies := template.at(path.Join(key, instance.Name()))
		// An instance may bring a transform.
		if instance.Local() != geom.Identity() || !copies[0].Attribute("type").Present() {
			copies[0] = withLine(e.File, copies[0], "transform", tscn.MakeTransform(instance.Local()), false, order...)
		}
		sections, names = append(sections, copies...), append(names, instance.Name())
	}
	e.overrideSection(n) // above the copies
	e.insertCopies(endOf(e.File, key), sections)
	return tscn.MakeStrings(names...)
}

// hiddenByInstance reports whether a scene other than the edited one hides a node.
func hiddenByInstance(n model.Node, edited *tscn.File) (hidden bool) {
	for setting := range n.Properties().Settings() {
		if visible, _ := setting.Value.Bool(); setting.Key == "visible" && setting.File() != edited {
			hidden = !visible
		}
	}
	return hidden
}

// detach moves a generator's script and settings into its metadata.
func (e *editor) detach(n model.Node, record []tscn.Entry) {
	table := blockout.TableOf(n.Script())
	inherited := false
	for setting := range n.Properties().Settings() {
		inherited = inherited || setting.Key == "script" && setting.File() != e.scene.File()
	}
	var shelvedResources []*tscn.Section
	e.change(e.sectionOf(n), func(s *tscn.Section) *tscn.Section {
		var settings []tscn.Entry
		var shelved []tscn.Field
		for _, field := range s.Properties {
			_, ofScript := table.Find(field.Key)
			taken := ofScript && !isMetadata(field.Key) || slices.Contains([]string{
				"script", "estimated_instances", "metadata/_custom_type_script",
			}, field.Key)
			if !taken {
				continue
			}
			if e.needsMissingScript(field) {
				shelved, field.Value = append(shelved, field), tscn.MakeNull() // which keeps its place
			}
			settings, s = append(settings, entry(field.Key, field.Value)), s.WithoutProperty(field.Key)
		}
		shelvedResources = reached(e.File, shelved...)
		if len(shelved) > 0 {
			record = append(record, entry("shelf", shelve(shelved, shelvedResources)))
		}
		if inherited {
			s = withLine(e.File, s, "script", tscn.MakeNull(), false)
		}
		record = append(record, entry("settings", tscn.MakeDictionary(settings...)))
		return withLine(e.File, withNodeReference(s, "template_node", false), bakedKey, tscn.MakeDictionary(record...),
			true)
	})
	e.dropUnused(shelvedResources)
}

// Unbake deletes the copies that [Bake] made, and makes the generator live again.
func Unbake(nodePath string) Edit {
	return func(e *editor) error {
		n, err := findNode(e.scene, nodePath)
		if err != nil {
			return err
		}
		setting, _ := n.Properties().Lookup(bakedKey)
		record := setting.Value.Map()
		switch version, _ := record["version"].Int(); {
		case !Baked(n):
			return fmt.Errorf("%s is no baked generator", nodePath)
		case setting.File() != e.scene.File():
			return fmt.Errorf("%s was baked in %s; unbake it there", nodePath, setting.File().Name)
		case version != bakedVersion:
			return fmt.Errorf("%s was baked by a newer Scenescope; update this one to unbake it", nodePath)
		}
		shelved, err := e.unshelve(record["shelf"])
		if err != nil {
			return fmt.Errorf("%s cannot be unbaked: %w", nodePath, err)
		}
		settings := record["settings"].Entries()
		for i, setting := range settings {
			key, _ := setting.Key.Text()
			if at := slices.IndexFunc(shelved, func(field tscn.Field) bool { return field.Key == key }); at >= 0 {
				settings[i].Value = shelved[at].Value
			}
		}
		templatePath, _ := record["template"].Text()
		if template, ok := n.Resolve(templatePath); ok {
			e.setOnNode(template, "visible", tscn.MakeBool(!template.Visible()))
		}
		e.change(e.sectionOf(n), func(s *tscn.Section) *tscn.Section { return e.reattach(s, settings) })
		e.deleteChildren(nodeKey(n), texts(record["copies"]))
		e.Select = n.Path()
		return nil
	}
}

func (e *editor) reattach(s *tscn.Section, settings []tscn.Entry) *tscn.Section {
	s = s.WithoutProperty(bakedKey).WithoutProperty("script")
	// Godot sorts a dictionary when it saves one, but the script has to come before its properties.
	if script := tscn.MakeDictionary(settings...).Map()["script"]; script.Present() {
		s = withLine(e.File, s, "script", script, false)
	}
	for _, setting := range settings {
		key, _ := setting.Key.Text()
		s = withLine(e.File, s, key, setting.Value, true)
		if key == "template_node" {
			s = withNodeReference(s, key, true)
		}
	}
	return s
}

func (e *editor) deleteChildren(parent string, names []string) {
	doomed := map[string]bool{}
	for _, name := range names {
		doomed[path.Join(parent, name)] = true
	}
	e.File = withoutNodes(e.File, func(key string) bool { return atOrBelow(doomed, key) })
}
