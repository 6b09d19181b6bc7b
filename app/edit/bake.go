package edit

import (
	"context"
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// A baked generator keeps a dictionary under bakedKey:
//
//	version       1, or 2 if it has switched_off
//	settings      the lines that were taken off the node, the script among them, in order
//	shelf         those of them that need a script which the project lacks; see stored_settings.go
//	copies        the names of the children that baking made
//	template      the path of the template, if baking changed whether it is visible
//	switched_off  what kept the hidden template from colliding; see bake_collision.go
const (
	bakedKey           = "metadata/scenescope_baked"
	newestBakedVersion = 2
)

// Baked reports whether a node is a baked generator.
func Baked(n model.Node) bool {
	return n.Properties().Value(bakedKey).Type() == tscn.Dictionary
}

// Bake turns a generator's copies into saved children. It takes the script off, so that Godot makes no second set,
// and keeps the settings for [Tx.Unbake].
func (tx *Tx) Bake(ctx context.Context, ref model.NodeRef) error {
	n, solved, err := solve(ctx, tx, ref)
	if err != nil {
		return err
	}
	generator, ok := solved.Generator(n.ID())
	switch {
	case !ok:
		return fmt.Errorf("%s is no repeater or spreader, or has been baked already", n.Path())
	case len(generator.Copies) == 0:
		return fmt.Errorf("%s has no copies to bake: %s", n.Path(), generator.Summary)
	case tx.oldFormat():
		return errGodot3
	}
	copies, err := placedCopies(ctx, tx, generator, solved)
	if err != nil {
		return err
	}
	names, err := writeCopies(tx, n, generator, copies)
	if err != nil {
		return err
	}
	version, record := 1, []tscn.Entry{entry("copies", tscn.MakeStrings(names...))}
	if generator.Template != model.NoNode {
		template, visible := tx.scene.Node(generator.Template), solved.Scene.Node(generator.Template).Visible()
		if visible != template.Visible() {
			tx.setOnNode(template.Ref(), "visible", tscn.MakeBool(visible))
			record = append(record, entry("template", tscn.MakeNodePath(nodepath.Relative(n.Path(), template.Path()))))
		}
		if switches := switchOffCollision(tx, n, template, visible); switches.Present() {
			version, record = 2, append(record, entry(switchedOffKey, switches))
		}
	}
	detachScript(tx, ref, slices.Insert(record, 0, entry("version", tscn.MakeInt(int64(version)))))
	tx.Select(ref)
	return nil
}

// solve builds the scene as it now is, with its copies and solids, and finds a node in it.
func solve(ctx context.Context, tx *Tx, ref model.NodeRef) (model.Node, *blockout.Result, error) {
	scene, err := tx.Scene(ctx)
	if err != nil {
		return model.Node{}, nil, err
	}
	n, ok := scene.Lookup(ref)
	if !ok {
		return n, nil, errNoNode
	}
	solved, err := blockout.NewSolver().Solve(ctx, scene, blockout.Options{})
	return n, solved, err
}

func entry(key string, value tscn.Value) tscn.Entry {
	return tscn.Entry{Key: tscn.MakeString(key), Value: value}
}

// writeCopies writes the copies as the generator's last children, and gives their names.
func writeCopies(tx *Tx, n model.Node, generator *blockout.Generator, copies []bakedCopy) ([]string, error) {
	at := Place{Parent: n.Ref()}
	tx.ownSection(at.Parent) // above the copies
	var makeCopy func(name string) model.NodeRef
	if generator.Template == model.NoNode {
		setting, _ := n.Properties().Lookup("template_node_scene")
		attributes := []tscn.Field{
			scenetree.TextField("name", ""), scenetree.TextField("parent", ""),
			{Key: "instance", Value: importedValue(tx, n, setting)},
		}
		makeCopy = func(name string) model.NodeRef {
			return tx.create(at, name, tscn.NewSection("node", attributes, nil))
		}
	} else {
		template := tx.scene.Node(generator.Template)
		switches := switchesWithin(tx, template)
		branch, err := branchOf(tx, template.Ref())
		if err != nil {
			return nil, err
		}
		makeCopy = func(name string) model.NodeRef {
			copied := tx.insert(branch, func(int, string) (Place, string) { return at, name })[0]
			switchOnIn(tx, copied, template, switches)
			return copied
		}
	}
	var names []string
	var holder owner
	var shown, unmoved tscn.Value
	for i, placed := range copies {
		copied := makeCopy(placed.name)
		if i == 0 { // the copies are all alike
			first, _ := tx.Node(copied)
			holder = ownerOf(first, "")
			shown, unmoved = inheritedValue(holder, "visible"), inheritedValue(holder, "transform")
		}
		section := withValue(tx, tx.ownSection(copied), holder, "visible", tscn.MakeBool(true), shown)
		tx.tree.Put(withValue(tx, section, holder, "transform", tscn.MakeTransform(placed.local), unmoved))
		delete(tx.previews, copied)
		names = append(names, tx.name(copied))
	}
	return names, nil
}

// detachScript moves a generator's script and settings into its metadata.
func detachScript(tx *Tx, ref model.NodeRef, record []tscn.Entry) {
	n, _ := tx.Node(ref)
	holder, table, section := ownerOf(n, ""), blockout.TableOf(n.Script()), tx.ownSection(ref)
	var settings []tscn.Entry
	var stored []tscn.Field
	for _, field := range section.Properties {
		_, ofScript := table.Find(field.Key)
		if (!ofScript || isMetadata(field.Key)) &&
			!slices.Contains([]string{"script", "estimated_instances", "metadata/_custom_type_script"}, field.Key) {
			continue
		}
		if needsMissingScript(tx, field) {
			stored, field.Value = append(stored, field), tscn.MakeNull() // which keeps its place
		}
		settings, section = append(settings, entry(field.Key, field.Value)), section.WithoutProperty(field.Key)
	}
	storedResources := tx.tree.Needed(&tscn.Section{Properties: stored})
	if len(stored) > 0 {
		record = append(record, entry("shelf", storedSettings(stored, storedResources)))
	}
	section = withValue(tx, section, holder, "script", tscn.MakeNull(), inheritedValue(holder, "script"))
	record = append(record, entry("settings", tscn.MakeDictionary(settings...)))
	section = scenetree.WithNodeExport(section, "template_node", false)
	tx.tree.Put(withLine(tx, section, holder, bakedKey, tscn.MakeDictionary(record...)))
	tx.tree.RemoveUnused(storedResources)
	tx.touch(ref)
}

// Unbake deletes the copies that [Tx.Bake] made, and makes the generator live again.
func (tx *Tx) Unbake(ref model.NodeRef) error {
	scene, err := tx.Scene(context.Background())
	if err != nil {
		return err
	}
	n, ok := scene.Lookup(ref)
	if !ok {
		return errNoNode
	}
	setting, _ := n.Properties().Lookup(bakedKey)
	record := setting.Value.Map()
	switch version, _ := record["version"].Int(); {
	case !Baked(n):
		return fmt.Errorf("%s is no baked generator", n.Path())
	case setting.File() != scene.File():
		return fmt.Errorf("%s was baked in %s; unbake it there", n.Path(), setting.File().Name)
	case version < 1 || version > newestBakedVersion:
		return fmt.Errorf("%s was baked by a newer Scenescope; update this one to unbake it", n.Path())
	}
	stored, err := readStoredSettings(tx, record["shelf"])
	if err != nil {
		return fmt.Errorf("%s cannot be unbaked: %w", n.Path(), err)
	}
	settings := record["settings"].Entries()
	for i, setting := range settings {
		key := variant.Text(setting.Key)
		if at := slices.IndexFunc(stored, func(field tscn.Field) bool { return field.Key == key }); at >= 0 {
			settings[i].Value = stored[at].Value
		}
	}
	if template, ok := n.Resolve(variant.Text(record["template"])); ok {
		tx.setOnNode(template.Ref(), "visible", tscn.MakeBool(!template.Visible()))
	}
	switchOnCollision(tx, n)
	reattachScript(tx, n, settings)
	var copies []*scenetree.Node
	for _, name := range variant.Strings(record["copies"]) {
		if child := tx.tree.Mention(ref).Child(name); child != nil && child.Owned() {
			copies = append(copies, child)
		}
	}
	tx.remove(copies)
	tx.Select(ref)
	return nil
}

func reattachScript(tx *Tx, n model.Node, settings []tscn.Entry) {
	holder, section := ownerOf(n, ""), tx.ownSection(n.Ref()).WithoutProperty(bakedKey).WithoutProperty("script")
	// Godot sorts a dictionary when it saves one, but the script has to come before its variables.
	if script := tscn.MakeDictionary(settings...).Map()["script"]; script.Present() {
		section = withLine(tx, section, holder, "script", script)
	}
	for _, setting := range settings {
		key := variant.Text(setting.Key)
		section = withLine(tx, section, holder, key, setting.Value)
		if key == "template_node" {
			section = scenetree.WithNodeExport(section, key, true)
		}
	}
	tx.tree.Put(section)
	tx.touch(n.Ref())
}
