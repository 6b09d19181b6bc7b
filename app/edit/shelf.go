package edit

// Godot will not load a scene that names a missing script, even in metadata. So where the project lacks
// the addon, a baked generator's settings that lead to its scripts are put on a shelf: the text of a
// resource file, with copies of every section that they use. The scene then needs no addon.

import (
	"errors"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// reached lists the resource sections that some properties lead to, in the file's order.
func reached(file *tscn.File, properties ...tscn.Field) (sections []*tscn.Section) {
	wanted := map[resourceKey]bool{}
	want := func(key resourceKey) { wanted[key] = true }
	eachReference(properties, want)
	for _, section := range slices.Backward(file.Sections) { // a section uses only those above it
		if isResource(section) && wanted[declares(section)] {
			eachReference(section.Properties, want)
			sections = append(sections, section)
		}
	}
	slices.Reverse(sections)
	return sections
}

func (e *editor) needsMissingScript(setting tscn.Field) bool {
	return slices.ContainsFunc(reached(e.File, setting), func(s *tscn.Section) bool {
		return s.Tag == "ext_resource" && s.Word("type") == "Script" && !e.scene.Project().Exists(s.Word("path"))
	})
}

func shelve(settings []tscn.Field, used []*tscn.Section) tscn.Value {
	text := "[gd_resource format=3]\n"
	for _, section := range append(slices.Clone(used), tscn.NewSection("resource", nil, settings)) {
		text += strings.TrimSpace(strings.ReplaceAll(section.String(), "\r\n", "\n")) + "\n"
	}
	return tscn.MakeString(text)
}

// dropUnused deletes those of some resource sections that nothing uses any more.
func (e *editor) dropUnused(sections []*tscn.Section) {
	for _, section := range slices.Backward(sections) {
		if uses(e.File)[declares(section)] == 0 {
			e.File = without(e.File, func(s *tscn.Section) bool {
				return isResource(s) && declares(s) == declares(section)
			})
		}
	}
}

// unshelve brings a shelf's resources back into the file, and gives its settings.
func (e *editor) unshelve(shelf tscn.Value) ([]tscn.Field, error) {
	text, present := shelf.Text()
	if !present {
		return nil, nil
	}
	file := tscn.Parse("shelf", text)
	if file.Broken() {
		return nil, errors.New("the settings in its " + bakedKey + " are damaged")
	}
	ids := map[resourceKey]string{}
	rejoined := func(properties []tscn.Field) (fields []tscn.Field) {
		for _, field := range properties {
			fields = append(fields, tscn.Field{Key: field.Key,
				Value: mapReferences(field.Value, func(reference tscn.Value) tscn.Value {
					return tscn.MakeReference(reference.Type(), ids[resourceKey{reference.Type(), reference.ID()}])
				})})
		}
		return fields
	}
	settings := file.Section("resource").Properties
	for _, section := range reached(file, settings...) {
		ids[declares(section)] = e.restore(section, rejoined(section.Properties))
	}
	return rejoined(settings), nil
}

// restore finds a shelved resource in the file or adds it, under its old id if that is free, and gives its id.
func (e *editor) restore(shelved *tscn.Section, properties []tscn.Field) string {
	section, at := tscn.NewSection(shelved.Tag, shelved.Attributes, properties), resourcesEnd(e.File)
	if shelved.Tag == "ext_resource" {
		if declared := e.declared(shelved.Word("path")); declared != nil {
			return declared.Word("id")
		}
		e.noteIfMissing(shelved.Word("path"))
		at = externalsEnd(e.File)
	}
	if i := lastSection(e.File, func(s *tscn.Section) bool { return identify(s) == identify(shelved) }); i >= 0 {
		if !(pair{before: e.File.Sections[i], after: section}).matters() {
			return shelved.Word("id")
		}
		section = section.WithAttribute("id", tscn.MakeString(e.freshID(shelved.Word("type"), shelved.Word("id"))))
	}
	e.File = e.File.Insert(at, section)
	return section.Word("id")
}
