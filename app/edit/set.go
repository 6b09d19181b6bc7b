package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Set gives a property a value. A node inside an instanced scene gets an override. A resource that is
// shared, or lives in another file, is first made unique to the node, and a note says so.
func Set(target Target, content Content) Edit {
	return func(e *editor) error {
		n, chain, names, err := target.owners(e.scene)
		if err != nil {
			return err
		}
		holder := chain[len(chain)-1]
		property, err := holder.describe(names[len(names)-1], n)
		if err != nil {
			return err
		}
		value, err := e.spell(content)
		if err == nil {
			value, err = e.conform(target, property, value)
		}
		if err != nil {
			return err
		}
		_, isPart := transformParts().Find(property.Name)
		if len(chain) == 1 && (isPart || property.Name == "transform") {
			e.place(n, property.Name, value)
			return nil
		}
		if current, set := holder.Lookup(property.Name); SameValue(holder.Value(property.Name), value) &&
			(!set || value.ID() == "" || current.File() == e.scene.File()) {
			return nil
		}
		return e.write(n, chain, names, value)
	}
}

// conform checks a value against a property, and spells numbers as Godot does for the property's type.
func (e *editor) conform(target Target, property model.Property, value tscn.Value) (tscn.Value, error) {
	if property.Type != tscn.Absent && !property.Accepts(value) {
		return value, fmt.Errorf("%s needs a value of type %s, but %s is of type %s", target,
			strings.TrimPrefix(string(property.Type), "Sub"), value, value.Type())
	}
	var err error
	mapReferences(value, func(reference tscn.Value) tscn.Value {
		if lastSection(e.File, func(s *tscn.Section) bool {
			return isResource(s) && declares(s) == resourceKey{reference.Type(), reference.ID()}
		}) < 0 {
			err = fmt.Errorf("%s is not declared in %s", reference, e.File.Name)
		}
		return reference
	})
	number, _ := value.Float()
	switch text, _ := value.Text(); property.Type {
	case tscn.Float:
		value = tscn.MakeFloat(number)
	case tscn.Bool:
		value = tscn.MakeBool(number != 0)
	case tscn.Int:
		whole, _ := value.Int()
		value = tscn.MakeInt(whole)
	case tscn.NodePath:
		value = tscn.MakeNodePath(text)
	case tscn.Vector2, tscn.Vector3, tscn.Color, tscn.Quaternion, tscn.AABB, tscn.Plane, tscn.Rect2:
		if v, ok := value.Vec3(); ok && finerThanFloat32(property.Default) && !finerThanFloat32(value) {
			value, err = tscn.ParseValue(fmt.Sprintf("Vector3i(%d, %d, %d)", int32(v[0]), int32(v[1]), int32(v[2])))
		} else if strings.HasPrefix(value.String(), string(property.Type)+"(") { // and so no Vector3i
			value = tscn.MakeNumbers(property.Type, value.AppendFloats(nil)...)
		}
	}
	return value, err
}

// write sets the last name on the last owner, working back towards the node wherever a resource has to
// be replaced by a copy.
func (e *editor) write(n model.Node, chain []owner, names []string, value tscn.Value) error {
	last := len(chain) - 1
	holder, name := chain[last], names[last]
	if last == 0 {
		e.setOnNode(n, name, value)
		return nil
	}
	if e.ownsAlone(chain, names) {
		_, id, _ := strings.Cut(holder.resource.Path(), "::")
		e.setOnResource(id, holder, name, value)
		return nil
	}
	if e.oldFormat() {
		return errGodot3
	}
	var unique tscn.Value
	if holder.resource == nil {
		unique, _ = e.spell(NewResource("Resource", ScriptFor(e.scene, blockout.GridPattern)))
	} else {
		unique = e.addResource(holder.resource.Class(), e.importedAll(holder.Properties))
		e.note(fmt.Sprintf("%s was shared or in another file, so it was made unique to this node.", holder.name))
	}
	e.setOnResource(unique.ID(), holder, name, value)
	return e.write(n, chain[:last], names[:last], unique)
}

// ownsAlone reports whether every resource on the way is a sub-resource of this file with one user.
func (e *editor) ownsAlone(chain []owner, names []string) bool {
	counts := uses(e.scene.File())
	for i, o := range chain[1:] {
		setting, _ := chain[i].Lookup(names[i])
		if o.resource == nil || setting.File() != e.scene.File() || setting.Value.Type() != tscn.SubResource ||
			counts[resourceKey{tscn.SubResource, setting.Value.ID()}] != 1 {
			return false
		}
	}
	return true
}

func (e *editor) setOnResource(id string, holder owner, name string, value tscn.Value) {
	find := func(id string) int {
		return lastSection(e.File, func(s *tscn.Section) bool { return s.Tag == "sub_resource" && s.Word("id") == id })
	}
	i := find(id)
	known, _ := holder.Table().Find(name)
	e.change(i, func(s *tscn.Section) *tscn.Section { return e.withValue(s, holder, name, value, known.Default) })
	if holder.resource != nil && strings.HasPrefix(holder.resource.Class(), "Capsule") && !e.oldFormat() {
		e.change(i, func(s *tscn.Section) *tscn.Section { return e.withCapsuleFitted(s, holder, name, value) })
	}
	if value.Type() == tscn.SubResource && find(value.ID()) > i {
		// Godot needs a resource above its user, so the new ones move up.
		var added []*tscn.Section
		end := resourcesEnd(e.File)
		e.File = e.File.Rewrite(func(j int, s *tscn.Section) *tscn.Section {
			if i < j && j < end && (s.Word("id") == value.ID() || !declaredIn(e.scene.File(), s)) {
				added = append(added, s)
				return nil
			}
			return s
		}).Insert(i, added...)
	}
}

// withCapsuleFitted keeps a capsule at least as tall as it is wide by changing its other length, as Godot's
// inspector does. Otherwise the later line would undo the edit.
func (e *editor) withCapsuleFitted(s *tscn.Section, holder owner, name string, value tscn.Value) *tscn.Section {
	length, _ := value.Float()
	switch radius, height := holder.resource.Capsule(); {
	case name == "radius" && float32(2*length) > height:
		name, length = "height", 2*length
	case name == "height" && float32(length/2) < radius:
		name, length = "radius", length/2
	default:
		return s
	}
	known, _ := holder.Table().Find(name)
	return e.withValue(s, holder, name, tscn.MakeFloat(length), known.Default)
}

func declaredIn(file *tscn.File, resource *tscn.Section) bool {
	return lastSection(file, func(s *tscn.Section) bool {
		return isResource(s) && declares(s) == declares(resource)
	}) >= 0
}

func (e *editor) setOnNode(n model.Node, name string, value tscn.Value) {
	holder := ownerOf(n)
	known, _ := holder.Table().Find(name)
	beneath := known.Default
	for setting := range holder.Settings() {
		if setting.File() != e.scene.File() &&
			(setting.Key == name || slices.Contains(otherSpellings(known), setting.Key)) {
			beneath = setting.Value
			if setting.Key != name || beneath.ID() != "" {
				beneath = tscn.Value{} // it cannot be compared
			}
		}
	}
	i := e.overrideSection(n)
	e.change(i, func(s *tscn.Section) *tscn.Section {
		if name == "template_node" {
			s = withNodeReference(s, name, true)
		}
		return e.withValue(s, holder, name, value, beneath)
	})
}

// withValue sets a property of a section. As Godot does, it leaves out a value that is the same as
// the one beneath: the default, or the instanced scene's.
func (e *editor) withValue(s *tscn.Section, holder owner, name string, value, beneath tscn.Value) *tscn.Section {
	known, _ := holder.Table().Find(name)
	for _, other := range otherSpellings(known) {
		s = s.WithoutProperty(other)
	}
	if e.oldFormat() {
		return e.withOldValue(s, name, value)
	}
	if beneath.Present() && SameValue(value, beneath) {
		return s.WithoutProperty(name)
	}
	order := holder.classOnly()
	if _, ofClass := order.Find(name); ofClass || name == "script" {
		return withLine(e.File, s, name, value, false, order...)
	}
	return withLine(e.File, s, name, value, true, holder.Table()...)
}

// otherSpellings lists the properties that would overrule a new value.
func otherSpellings(property model.Property) []string {
	switch {
	case property.Name == "size" && property.Type == tscn.Vector3:
		return []string{"extents", "width", "height", "depth"}
	case property.Name == "transform":
		return []string{"position", "translation", "rotation", "rotation_degrees", "scale", "quaternion", "basis"}
	}
	return nil
}

// withOldValue spells a value so that Godot 3 and Godot 4 both read it.
func (e *editor) withOldValue(s *tscn.Section, name string, value tscn.Value) *tscn.Section {
	size, isVector := value.Vec3()
	switch class := s.Word("type"); {
	case isVector && name == "size" && class == "CSGBox":
		for axis, side := range []string{"width", "height", "depth"} {
			s = withLine(e.File, s, side, tscn.MakeFloat(float64(size[axis])), false)
		}
		return s
	case isVector && name == "size" && !strings.HasSuffix(class, "Mesh") && !strings.HasSuffix(class, "3D"):
		name, value = "extents", tscn.MakeVec3(geom.Scaled(size, 0.5))
	case value.Type() == tscn.Transform3D:
		value, _ = tscn.ParseValue(strings.Replace(value.String(), "Transform3D", "Transform", 1)) // still one value
	}
	return withLine(e.File, s, name, value, name != "transform")
}

// withNodeReference lists or unlists a property in node_paths, which makes Godot turn its path into a node.
func withNodeReference(s *tscn.Section, name string, listed bool) *tscn.Section {
	names := texts(s.Attribute("node_paths"))
	switch {
	case slices.Contains(names, name) == listed:
		return s
	case listed:
		names = append(names, name)
	default:
		names = slices.DeleteFunc(names, func(other string) bool { return other == name })
		if len(names) == 0 {
			return s.WithAttribute("node_paths", tscn.Value{})
		}
	}
	return s.WithAttribute("node_paths", tscn.MakeStrings(names...))
}

func texts(list tscn.Value) (all []string) {
	for _, item := range list.Items() {
		text, _ := item.Text()
		all = append(all, text)
	}
	return all
}

// place sets a transform or a part of one. Godot saves only whole transforms, but a part that the file
// already spells on its last line about placement is changed where it stands.
func (e *editor) place(n model.Node, part string, value tscn.Value) {
	local, _ := value.Transform()
	if part != "transform" {
		local = WithPart(n.Local(), part, value)
	}
	if local == n.Local() {
		return
	}
	if i := e.sectionOf(n); i >= 0 && part != "transform" {
		fields := e.File.Sections[i].Properties
		at := slices.IndexFunc(fields, func(f tscn.Field) bool { return f.Key == part })
		if at >= 0 && !slices.ContainsFunc(fields[at:],
			func(f tscn.Field) bool { return f.Key == "transform" || f.Key == "basis" }) {
			e.change(i, func(s *tscn.Section) *tscn.Section { return e.File.WithProperty(s, part, value, "") })
			return
		}
	}
	e.setOnNode(n, "transform", tscn.MakeTransform(local))
}

// Restore gives a target the value that it has in another version of the scene.
func Restore(target Target, from *model.Scene) Edit {
	return func(e *editor) error {
		value := target.Value(from)
		_, chain, names, err := target.owners(from)
		if err != nil {
			return err
		}
		setting, set := chain[len(chain)-1].Lookup(names[len(names)-1])
		if set && value.ID() != "" && setting.File() != from.File() {
			value = e.imported(setting)
		}
		if !value.Present() {
			value = tscn.MakeNull()
		}
		return Set(target, Plain(value))(e)
	}
}
