package edit

// Godot will not load a scene that names a missing script, even in metadata. So where the project lacks the addon,
// a baked generator's settings that lead to its scripts are stored as the text of a resource file, with copies of
// every section that they use. The scene then needs no addon.

import (
	"errors"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model/tscn"
)

func needsMissingScript(tx *Tx, setting tscn.Field) bool {
	needed := tx.tree.Needed(&tscn.Section{Properties: []tscn.Field{setting}})
	return slices.ContainsFunc(needed, func(s *tscn.Section) bool {
		return s.Tag == "ext_resource" && s.Word("type") == "Script" && !tx.scene.Project().Exists(s.Word("path"))
	})
}

func storedSettings(settings []tscn.Field, used []*tscn.Section) tscn.Value {
	sections := append(inFileOrder(used), tscn.NewSection("resource", nil, settings))
	return tscn.MakeString(fileText("[gd_resource format=3]", sections, ""))
}

// inFileOrder puts the external resources first, as a file must have them.
func inFileOrder(resources []*tscn.Section) []*tscn.Section {
	return slices.SortedStableFunc(slices.Values(resources), func(a, b *tscn.Section) int {
		return strings.Compare(a.Tag, b.Tag)
	})
}

// fileText writes sections below a header, with a gap between them.
func fileText(header string, sections []*tscn.Section, gap string) string {
	var text strings.Builder
	text.WriteString(header + "\n")
	for _, section := range sections {
		text.WriteString(gap + strings.TrimSpace(strings.ReplaceAll(section.String(), "\r\n", "\n")) + "\n")
	}
	return text.String()
}

// readStoredSettings brings the stored resources back into the file, and gives the settings.
func readStoredSettings(tx *Tx, stored tscn.Value) ([]tscn.Field, error) {
	text, present := stored.Text()
	if !present {
		return nil, nil
	}
	file := tscn.Parse("stored settings", text)
	if file.Broken() || len(file.Sections) == 0 {
		return nil, errors.New("the settings in its " + bakedKey + " are damaged")
	}
	source, settings := scenetree.Open(file), file.Section("resource")
	keys := adoptResources(tx, source.Needed(settings))
	return tx.tree.MapResources(settings, keys.of).Properties, nil
}

// resourceKeys gives, for the resources of another file, what this one calls them.
type resourceKeys map[scenetree.ResourceKey]scenetree.ResourceKey

func (k resourceKeys) of(key scenetree.ResourceKey) scenetree.ResourceKey {
	if here, ok := k[key]; ok {
		return here
	}
	return key
}

// adoptResources finds or adds resource sections of another file, which must come after those that they use. One
// that this file has under the same id and with the same values is shared. A new one keeps its id if that is free.
func adoptResources(tx *Tx, sections []*tscn.Section) resourceKeys {
	keys := resourceKeys{}
	for _, foreign := range sections {
		section, key := tx.tree.MapResources(foreign, keys.of).Copy(), scenetree.KeyOf(foreign)
		namesake := tx.tree.Resource(key)
		if section.Tag == "ext_resource" {
			if declared := tx.tree.External(section.Word("path")); declared != nil {
				keys[key] = scenetree.KeyOf(declared)
				continue
			}
			noteIfMissing(tx, section.Word("path"))
		} else if namesake != nil && sameResource(namesake, section) {
			continue
		}
		if namesake != nil {
			section = section.WithAttribute("id", tscn.MakeString(tx.tree.FreeID(section.Word("type"), key.ID)))
		}
		keys[key] = scenetree.KeyIn(tx.tree.AddResource(section))
	}
	return keys
}

func sameResource(a, b *tscn.Section) bool {
	return a.Word("type") == b.Word("type") && slices.EqualFunc(a.Properties, b.Properties, func(x, y tscn.Field) bool {
		return x.Key == y.Key && variant.Equal(x.Value, y.Value)
	})
}
