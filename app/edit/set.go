package edit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

func (d *draft) follow(ref model.NodeRef, property string) (propertyPath, error) {
	n, err := d.existing(ref)
	if err != nil {
		return propertyPath{}, err
	}
	return follow(n, d.Path(ref), property)
}

// Set gives a property a value. The property is a name, or names joined by ":" that lead through resources, as in
// "pattern:count_x". A node inside an instanced scene gets an override. A resource that is shared, or lives in
// another file, is first made unique to the node, and a note says so.
func (tx *Tx) Set(ref model.NodeRef, property string, content Content) error {
	p, err := tx.follow(ref, property)
	if err != nil {
		return err
	}
	known, err := p.describe()
	if err != nil {
		return err
	}
	value, err := tx.encodeValue(content)
	if err == nil {
		value, err = coerce(tx, p, known, value)
	}
	if err != nil {
		return err
	}
	if p.isTransformPart() {
		tx.setPose(ref, p.name(), value)
		return nil
	}
	holder := p.holder()
	current, set := holder.Lookup(p.name())
	if variant.Equal(holder.value(p.name()), value) && (!set || value.ID() == "" || holder.inOwnFile(current)) {
		return nil
	}
	if p.name() == "rotation_order" && p.onNode() {
		tx.poses[ref] = tx.pose(ref).With(p.name(), value)
		defer tx.writeTransform(ref) // a rotation line would now mean another turn
	}
	return tx.write(ref, p, value)
}

// write sets a property, working back towards the node wherever a resource has to be replaced by a copy.
func (tx *Tx) write(ref model.NodeRef, p propertyPath, value tscn.Value) error {
	if p.onNode() {
		tx.setOnNode(ref, p.name(), value)
		return nil
	}
	holder := p.holder()
	if tx.ownsAlone(p) {
		_, id, _ := strings.Cut(holder.resource.Path(), "::")
		tx.setOnResource(id, holder, p.name(), value)
		tx.touch(ref)
		return nil
	}
	unique, err := copyOf(tx, holder)
	if err != nil {
		return err
	}
	if holder.resource != nil {
		tx.Note(fmt.Sprintf("%s was shared or in another file, so it was made unique to this node.", holder.name))
	}
	tx.setOnResource(unique.ID(), holder, p.name(), value)
	return tx.write(ref, p.outer(), unique)
}

// copyOf adds a sub-resource with the values of another resource.
func copyOf(tx *Tx, holder owner) (tscn.Value, error) {
	switch {
	case tx.oldFormat():
		return tscn.Value{}, errGodot3
	case holder.resource == nil:
		return tx.encodeValue(NewResource("Resource", ScriptFor(tx.scene, blockout.GridPattern)))
	}
	return copyResource(tx, holder.node, holder.resource), nil
}

// MakeUnique gives a node a copy of its own of the resource that a property holds.
func (tx *Tx) MakeUnique(ref model.NodeRef, property string) error {
	p, err := tx.follow(ref, property+":")
	if err != nil || tx.ownsAlone(p) {
		return err
	}
	unique, err := copyOf(tx, p.holder())
	if err != nil {
		return err
	}
	return tx.write(ref, p.outer(), unique)
}

// ownsAlone reports whether every resource on the way is a sub-resource of this file with one user.
func (d *draft) ownsAlone(p propertyPath) bool {
	for i, o := range p.owners[1:] {
		setting, _ := p.owners[i].Lookup(p.names[i])
		if o.resource == nil || !o.inOwnFile(setting) || setting.Value.Type() != tscn.SubResource ||
			d.tree.Uses(scenetree.KeyIn(setting.Value)) != 1 {
			return false
		}
	}
	return true
}

func (tx *Tx) setOnResource(id string, holder owner, name string, value tscn.Value) {
	section := tx.tree.Resource(scenetree.ResourceKey{Kind: tscn.SubResource, ID: id})
	fields := []tscn.Field{{Key: name, Value: value}}
	if holder.resource != nil && !tx.oldFormat() {
		fields = append(fields, dependentValues(holder.resource, name, value)...)
	}
	for _, field := range fields {
		known, _ := holder.find(field.Key)
		section = withValue(tx, section, holder, field.Key, field.Value, known.Default)
	}
	tx.tree.Put(section)
}

func (tx *Tx) setOnNode(ref model.NodeRef, name string, value tscn.Value) {
	n, _ := tx.Node(ref)
	holder := ownerOf(n, "")
	section := withValue(tx, tx.ownSection(ref), holder, name, value, inheritedValue(holder, name))
	if holder.exportsNode(name) {
		section = scenetree.WithNodeExport(section, name, section.Property(name).Present())
	}
	if name == "top_level" {
		tx.displaced[ref] = true
	}
	tx.tree.Put(section)
	tx.touch(ref)
}

// inheritedValue is what a node holds if this file has no line for a property: the instanced scene's value, or the
// default. It is absent if it cannot be compared.
func inheritedValue(holder owner, name string) tscn.Value {
	known, _ := holder.find(name)
	inherited := known.Default
	if isMetadata(name) && !inherited.Present() || name == "script" {
		inherited = tscn.MakeNull()
	}
	for setting := range holder.Settings() {
		if !holder.inOwnFile(setting) && (setting.Key == name || slices.Contains(otherSpellings(known), setting.Key)) {
			inherited = setting.Value
			if setting.Key != name || strings.Contains(inherited.String(), "Resource(") {
				inherited = tscn.Value{}
			}
		}
	}
	return inherited
}

// ownSection is a node's newest section in this file. A node that has none gets an override.
func (tx *Tx) ownSection(ref model.NodeRef) *tscn.Section {
	if sections := tx.sections(ref); len(sections) > 0 {
		return sections[len(sections)-1]
	}
	parent, _ := tx.Parent(ref)
	index := strconv.Itoa(slices.Index(tx.Children(parent), ref))
	section := tscn.NewSection("node", []tscn.Field{
		scenetree.TextField("name", ""), scenetree.TextField("parent", ""), scenetree.TextField("index", index),
	}, nil)
	tx.tree.Describe(tx.tree.Mention(ref), section)
	tx.changed[ref] = true
	tx.makeEditable(ref)
	return section
}

// SetLocal gives a node the transform from its space to its parent's.
func (tx *Tx) SetLocal(ref model.NodeRef, local geom.Transform) error {
	return tx.Set(ref, "transform", Plain(tscn.MakeTransform(local)))
}

// SetWorld gives a node the transform from its space to the world's.
func (tx *Tx) SetWorld(ref model.NodeRef, world geom.Transform) error {
	n, err := tx.existing(ref)
	if err != nil {
		return err
	}
	if n.Properties().Bool("top_level") {
		return tx.SetLocal(ref, world)
	}
	parentFromWorld, ok := tx.parentWorld(ref).Inverse()
	if !ok {
		return fmt.Errorf("%s cannot be placed, because a node above it has a scale of zero", tx.Path(ref))
	}
	local := parentFromWorld.Mul(world)
	// Going through the world and back must not disturb the digits of a basis that is only being moved.
	if old := tx.Local(ref); tx.parentWorld(ref).Mul(old).WithOrigin(world.Origin) == world {
		local = old.WithOrigin(local.Origin)
	}
	return tx.SetLocal(ref, local)
}

// setPose sets a transform or a part of one. Godot saves only whole transforms, but a part that the file already
// spells is changed where it stands, if that has the same effect.
func (tx *Tx) setPose(ref model.NodeRef, part string, value tscn.Value) {
	before := tx.pose(ref)
	tx.poses[ref] = before.With(part, value)
	if tx.Local(ref) == before.Transform() {
		return
	}
	tx.displaced[ref] = true
	if sections := tx.sections(ref); len(sections) > 0 && sections[len(sections)-1].Property(part).Present() {
		tx.tree.Put(tx.tree.WithProperty(sections[len(sections)-1], part, value, ""))
		tx.touch(ref)
	}
	if part == "transform" {
		tx.setOnNode(ref, part, tscn.MakeTransform(tx.Local(ref)))
	} else {
		tx.writeTransform(ref)
	}
}

// writeTransform writes a node's whole transform, unless its lines give that already.
func (tx *Tx) writeTransform(ref model.NodeRef) {
	if n, _ := tx.Node(ref); n.Local() != tx.Local(ref) {
		tx.setOnNode(ref, "transform", tscn.MakeTransform(tx.Local(ref)))
	}
}

// Reset gives a property its default, or the value that it has in the instanced scene.
func (tx *Tx) Reset(ref model.NodeRef, property string) error {
	p, err := tx.follow(ref, property)
	if err != nil {
		return err
	}
	known, err := p.describe()
	switch {
	case err != nil:
		return err
	case p.isTransformPart():
		origin, _ := tx.origin(ref)
		return tx.Set(ref, property, Plain(origin.Preview("").Pose().Value(property)))
	case !p.onNode() && known.Default.Present():
		return tx.Set(ref, property, Plain(known.Default))
	case !p.onNode():
		return tx.Set(ref, property, Plain(tscn.MakeNull()))
	}
	for _, section := range tx.sections(ref) {
		for _, name := range append(otherSpellings(known), property) {
			section = scenetree.WithNodeExport(section.WithoutProperty(name), name, false)
		}
		tx.tree.Put(section)
	}
	tx.displaced[ref] = true
	tx.touch(ref)
	return nil
}

// Restore gives a property the value that it has in another version of the scene.
func (tx *Tx) Restore(ref model.NodeRef, property string, from *model.Scene) error {
	n, ok := from.Lookup(ref)
	if !ok {
		return tx.Reset(ref, property)
	}
	return tx.restore(ref, property, n)
}

func (tx *Tx) restore(ref model.NodeRef, property string, from model.Node) error {
	p, err := follow(from, from.Path(), property)
	if err != nil {
		return err
	}
	value := ValueOf(from, property)
	setting, set := p.holder().Lookup(p.name())
	switch {
	case p.isTransformPart():
	case p.onNode() && (!set || !p.holder().inOwnFile(setting)) && len(otherSpellingsIn(p)) == 0:
		return tx.Reset(ref, property)
	case set && !p.holder().inOwnFile(setting):
		value = importedValue(tx, from, setting)
	case !value.Present():
		value = tscn.MakeNull()
	default:
		// An edit since may have dropped the resources that the value names.
		old := scenetree.Open(from.Scene().File())
		for _, resource := range old.Needed(&tscn.Section{Properties: []tscn.Field{{Value: value}}}) {
			if tx.tree.Resource(scenetree.KeyOf(resource)) == nil {
				tx.tree.AddResource(resource)
			}
		}
	}
	return tx.Set(ref, property, Plain(value))
}

// otherSpellingsIn lists the lines that set a property under another name.
func otherSpellingsIn(p propertyPath) []string {
	known, _ := p.holder().find(p.name())
	return slices.DeleteFunc(otherSpellings(known), func(name string) bool {
		_, set := p.holder().Lookup(name)
		return !set
	})
}
