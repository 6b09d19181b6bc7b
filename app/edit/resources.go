package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/internal/meshwriter"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Content is a value to write. A resource becomes a section of the file when it is written.
type Content struct {
	value tscn.Value
	// For a resource: its class; and either the file that holds it, or its script and properties.
	class, file, script string
	properties          []tscn.Field
}

// Plain is a value as it stands.
func Plain(value tscn.Value) Content { return Content{value: value} }

// NewResource is a new sub-resource. Its script's res:// path may be empty.
func NewResource(class, script string, properties ...tscn.Field) Content {
	return Content{class: class, script: script, properties: properties}
}

// FromFile is the resource at a res:// path.
func FromFile(class, res string) Content { return Content{class: class, file: res} }

// encodeValue gives the value that stands for some content, after adding the resources that it needs.
func (tx *Tx) encodeValue(content Content) (tscn.Value, error) {
	switch {
	case content.class == "":
		return content.value, nil
	case tx.oldFormat():
		return tscn.Value{}, errGodot3
	case content.file != "":
		noteIfMissing(tx, content.file)
		return tx.tree.Declare(content.class, content.file, tscn.Value{}), nil
	case content.script == "":
		return tx.tree.NewResource(content.class, content.properties), nil
	}
	script, err := tx.encodeValue(FromFile("Script", content.script))
	return tx.tree.NewResource(content.class, slices.Insert(slices.Clone(content.properties), 0,
		tscn.Field{Key: "script", Value: script})), err
}

func noteIfMissing(tx *Tx, res string) {
	if tx.scene.Project().Exists(res) || tx.tree.External(res) != nil {
		return
	}
	if addon, _, inAddon := strings.Cut(strings.TrimPrefix(res, "res://addons/"), "/"); inAddon && addon != "res:" {
		tx.Note(fmt.Sprintf("The project lacks the addon %s: install it before opening this scene in Godot.", addon))
	} else {
		tx.Note(fmt.Sprintf("The project lacks %s: add it before opening this scene in Godot.", res))
	}
}

// importedValue is the value of a line that concerns a node, with its references made to hold in the edited file.
// Ids are local to a file, so another file's sub-resources are copied.
func importedValue(tx *Tx, n model.Node, setting model.Setting) tscn.Value {
	if setting.InFileOf(n.Scene()) {
		return setting.Value
	}
	return variant.MapResources(setting.Value, func(reference tscn.Value) tscn.Value {
		resource := setting.Resource(reference)
		if resource == nil {
			return tscn.MakeNull()
		}
		if reference.Type() == tscn.ExtResource {
			class, uid := "Resource", tscn.Value{}
			for _, s := range setting.File().Sections {
				if s.Tag == "ext_resource" && s.Word("id") == reference.ID() {
					class, uid = s.Word("type"), s.Attribute("uid")
				}
			}
			return tx.tree.Declare(class, resource.Path(), uid)
		}
		return importResource(tx, n, resource)
	})
}

// importResource copies a sub-resource of another file, once.
func importResource(tx *Tx, n model.Node, resource *model.Resource) tscn.Value {
	if _, begun := tx.imported[resource]; !begun {
		tx.imported[resource] = tscn.MakeNull() // ends a loop of references
		tx.imported[resource] = copyResource(tx, n, resource)
	}
	return tx.imported[resource]
}

// referenceTo is the value that names a material in the edited file. It is absent for none.
func referenceTo(tx *Tx, n model.Node, material *model.Resource) tscn.Value {
	if material == nil {
		return tscn.Value{}
	}
	switch file, id, isSubResource := strings.Cut(material.Path(), "::"); {
	case !isSubResource:
		return tx.tree.Declare("Material", file, tscn.Value{})
	case file == tx.scene.Path():
		return tscn.MakeReference(tscn.SubResource, id)
	}
	return importResource(tx, n, material)
}

// copyResource adds a sub-resource with the values of one that a node leads to.
func copyResource(tx *Tx, n model.Node, resource *model.Resource) tscn.Value {
	file, _, _ := strings.Cut(resource.Path(), "::")
	if resource.Class() != "ArrayMesh" || isGodotFile(file) || resource.Mesh() == nil {
		return tx.tree.NewResource(resource.Class(), importedAll(tx, n, slices.Collect(resource.Settings())))
	}
	// A model's mesh is not in Godot's format yet.
	mesh := resource.Mesh().WithAttributes()
	var surfaces []tscn.Value
	for i := range max(1, len(mesh.SurfaceEnds)) {
		var surface meshwriter.Surface
		surface.Add(mesh, i, geom.Identity(), false)
		if !surface.Empty() {
			surfaces = append(surfaces, surface.Value(referenceTo(tx, n, resource.SurfaceMaterial(i))))
		}
	}
	if n.Properties().Resource("skin") != nil || len(resource.Value("_blend_shape_names").Items()) > 0 {
		tx.Note(fmt.Sprintf("A mesh of %s was copied into the scene without its bone weights and blend shapes. "+
			"To keep them, copy an instance of the whole model.", file))
	}
	return tx.tree.NewResource("ArrayMesh", []tscn.Field{{Key: "_surfaces", Value: tscn.MakeArray(surfaces...)}})
}

// isGodotFile tells Godot's own scenes and resources from the models that it imports.
func isGodotFile(res string) bool {
	return slices.ContainsFunc([]string{"scn", "res", ".mesh", ".meshlib"}, func(ending string) bool {
		return strings.HasSuffix(strings.ToLower(res), ending)
	})
}

// importedAll gives the line that decides each property, in order of first mention.
func importedAll(tx *Tx, n model.Node, settings []model.Setting) []tscn.Field {
	var deciding []model.Setting
	position := map[string]int{}
	for _, setting := range settings {
		if i, seen := position[setting.Key]; seen {
			deciding[i] = setting
		} else {
			position[setting.Key], deciding = len(deciding), append(deciding, setting)
		}
	}
	fields := make([]tscn.Field, len(deciding))
	for i, setting := range deciding {
		fields[i] = tscn.Field{Key: setting.Key, Value: importedValue(tx, n, setting)}
	}
	return fields
}
