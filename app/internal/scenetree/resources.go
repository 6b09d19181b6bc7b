package scenetree

import (
	"hash/fnv"
	"slices"
	"strconv"

	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model/tscn"
)

// ResourceKey is what a file calls one of its resources.
type ResourceKey struct {
	// Kind is tscn.ExtResource or tscn.SubResource.
	Kind tscn.Type
	ID   string
}

// KeyOf is the key that a resource section declares.
func KeyOf(section *tscn.Section) ResourceKey {
	if section.Tag == "ext_resource" {
		return ResourceKey{tscn.ExtResource, section.Word("id")}
	}
	return ResourceKey{tscn.SubResource, section.Word("id")}
}

// KeyIn is the key that an ExtResource or SubResource value names.
func KeyIn(reference tscn.Value) ResourceKey { return ResourceKey{reference.Type(), reference.ID()} }

// Reference is the value that names the resource.
func (k ResourceKey) Reference() tscn.Value { return tscn.MakeReference(k.Kind, k.ID) }

// IsResource reports whether a section is an ext_resource or a sub_resource.
func IsResource(section *tscn.Section) bool {
	return section.Tag == "ext_resource" || section.Tag == "sub_resource"
}

// EachResourceIn visits the resources that a value names, as often as it does.
func EachResourceIn(value tscn.Value, visit func(ResourceKey)) {
	variant.MapResources(value, func(reference tscn.Value) tscn.Value {
		visit(KeyIn(reference))
		return reference
	})
}

// EachResource visits the resources that a section names, as often as it does.
func EachResource(section *tscn.Section, visit func(ResourceKey)) {
	EachResourceIn(section.Attribute("instance"), visit)
	for _, field := range section.Properties {
		EachResourceIn(field.Value, visit)
	}
}

// MapResources is a section with the resources that it names exchanged.
func (t *Text) MapResources(section *tscn.Section, change func(ResourceKey) ResourceKey) *tscn.Section {
	if instance := section.Attribute("instance"); instance.Present() {
		section = section.WithAttribute("instance", mapResourcesIn(instance, change))
	}
	for _, field := range section.Properties {
		if value := mapResourcesIn(field.Value, change); value != field.Value {
			section = t.WithProperty(section, field.Key, value, "")
		}
	}
	return section
}

func mapResourcesIn(value tscn.Value, change func(ResourceKey) ResourceKey) tscn.Value {
	return variant.MapResources(value, func(reference tscn.Value) tscn.Value {
		if key := change(KeyIn(reference)); key != KeyIn(reference) {
			return key.Reference()
		}
		return reference
	})
}

type resourceIndex struct {
	order []tscn.SectionID // the file's, and then those that were added
	byKey map[ResourceKey]tscn.SectionID
	uses  map[ResourceKey]int // nil until asked for
	// searches counts the times that uses were searched for one resource.
	searches int
}

func (t *Text) index() *resourceIndex {
	if t.resources == nil {
		t.resources = &resourceIndex{byKey: map[ResourceKey]tscn.SectionID{}}
		for _, section := range t.file.Sections {
			if IsResource(section) {
				t.resources.note(section)
			}
		}
	}
	return t.resources
}

// note lists a resource. Of two with one id, Godot takes the first sub-resource but the last external one.
func (r *resourceIndex) note(section *tscn.Section) {
	r.order = append(r.order, section.ID())
	if key := KeyOf(section); r.byKey[key] == 0 || key.Kind == tscn.ExtResource {
		r.byKey[key] = section.ID()
	}
}

// Resource is the section of a resource, or nil.
func (t *Text) Resource(key ResourceKey) *tscn.Section { return t.Section(t.index().byKey[key]) }

// Resources lists the resource sections.
func (t *Text) Resources() (sections []*tscn.Section) {
	for _, id := range t.index().order {
		if section := t.Section(id); section != nil {
			sections = append(sections, section)
		}
	}
	return sections
}

// Needed lists the resources that some sections lead to, each after those that it uses.
func (t *Text) Needed(users ...*tscn.Section) (sections []*tscn.Section) {
	seen := map[ResourceKey]bool{}
	var visit func(ResourceKey)
	visit = func(key ResourceKey) {
		if section := t.Resource(key); section != nil && !seen[key] {
			seen[key] = true
			EachResource(section, visit)
			sections = append(sections, section)
		}
	}
	for _, user := range users {
		EachResource(user, visit)
	}
	return sections
}

// AddResource adds a resource section, whose key must be free.
func (t *Text) AddResource(section *tscn.Section) tscn.Value {
	r := t.index()
	r.order = slices.DeleteFunc(r.order, func(id tscn.SectionID) bool { return id == section.ID() })
	r.note(section)
	t.add(section)
	return KeyOf(section).Reference()
}

// NewResource adds a sub-resource.
func (t *Text) NewResource(class string, properties []tscn.Field) tscn.Value {
	attributes := []tscn.Field{TextField("type", class), TextField("id", t.FreeID(class, ""))}
	return t.AddResource(tscn.NewSection("sub_resource", attributes, properties))
}

// External finds the declaration of a file, or nil.
func (t *Text) External(res string) *tscn.Section {
	for _, section := range t.Resources() {
		if section.Tag == "ext_resource" && section.Word("path") == res {
			return section
		}
	}
	return nil
}

// Declare gives a reference to a file, and declares it if need be. The uid may be absent.
func (t *Text) Declare(class, res string, uid tscn.Value) tscn.Value {
	if section := t.External(res); section != nil {
		return KeyOf(section).Reference()
	}
	number := 1
	for key := range t.index().byKey {
		if key.Kind == tscn.ExtResource {
			number++
		}
	}
	id := t.FreeID(strconv.Itoa(number), res)
	attributes := []tscn.Field{TextField("type", class), TextField("path", res), TextField("id", id)}
	if uid.Present() {
		attributes = slices.Insert(attributes, 1, tscn.Field{Key: "uid", Value: uid})
	}
	return t.AddResource(tscn.NewSection("ext_resource", attributes, nil))
}

// FreeID is an unused id in Godot's form. Godot's are random; these come from a seed and the size of the file, so
// that the same edit gives the same bytes.
func (t *Text) FreeID(prefix, seed string) string {
	r, hash := t.index(), fnv.New64a()
	for {
		// A hash cannot fail.
		_, _ = hash.Write([]byte(strconv.Itoa(len(t.file.Sections)+len(r.order)) + seed + prefix))
		id := prefix + "_" + strconv.FormatUint(hash.Sum64()|1<<62, 36)[3:8]
		if r.byKey[ResourceKey{tscn.SubResource, id}] == 0 && r.byKey[ResourceKey{tscn.ExtResource, id}] == 0 {
			return id
		}
	}
}

// RemoveResource deletes a resource's section.
func (t *Text) RemoveResource(key ResourceKey) {
	if section := t.Resource(key); section != nil {
		t.remove(section.ID())
		delete(t.resources.byKey, key)
	}
}

// RemoveUnused deletes those of some resources that nothing uses, once the others among them are gone.
func (t *Text) RemoveUnused(candidates []*tscn.Section) {
	for removed := true; removed; {
		removed = false
		for _, section := range slices.Backward(candidates) {
			if key := KeyOf(section); t.Resource(key) != nil && t.Uses(key) == 0 {
				t.RemoveResource(key)
				removed = true
			}
		}
	}
}

// Uses counts the references to a resource.
func (t *Text) Uses(key ResourceKey) int {
	const searchesPerIndex = 8
	r := t.index()
	if r.uses == nil && r.searches < searchesPerIndex {
		r.searches++
		return t.searchUses(key)
	}
	if r.uses == nil {
		r.uses = map[ResourceKey]int{}
		for _, section := range t.file.Sections {
			if _, changed := t.changed[section.ID()]; !changed {
				t.countUses(section, 1)
			}
		}
		for _, section := range t.changed {
			t.countUses(section, 1)
		}
	}
	return r.uses[key]
}

func (t *Text) searchUses(key ResourceKey) (uses int) {
	count := func(used ResourceKey) {
		if used == key {
			uses++
		}
	}
	for _, section := range t.file.Sections {
		if !section.MayMention(key.ID) {
			continue
		}
		if _, changed := t.changed[section.ID()]; !changed {
			EachResource(section, count)
		}
	}
	for _, section := range t.changed {
		if section != nil {
			EachResource(section, count)
		}
	}
	return uses
}

func (t *Text) countUses(section *tscn.Section, by int) {
	if section != nil && t.resources != nil && t.resources.uses != nil {
		EachResource(section, func(key ResourceKey) { t.resources.uses[key] += by })
	}
}
