package importer

import (
	"slices"
	"strconv"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

// writer turns a tree into sections. Each mesh, shape and material is written once.
type writer struct {
	scripts, resources, nodes []*tscn.Section
	meshes                    map[*Mesh]tscn.Value
	shapes                    map[*Shape]tscn.Value
	materials                 map[*Material]tscn.Value
	materialOptions           Settings // by name
	pathBytes                 int
}

func (j *Job) newWriter() *writer {
	return &writer{
		meshes: map[*Mesh]tscn.Value{}, shapes: map[*Shape]tscn.Value{},
		materials:       map[*Material]tscn.Value{nil: tscn.MakeNull()},
		materialOptions: j.subresources("materials"),
	}
}

func (j *Job) sceneFile(root *Node) (*tscn.File, *diag.Diagnostic) {
	w := j.newWriter()
	w.node(root, tscn.Value{})
	if w.pathBytes > limit.PathBytes {
		return nil, limit.LongPaths()
	}
	return &tscn.File{
		Name: j.Name, Sections: slices.Concat([]*tscn.Section{{Tag: "gd_scene"}}, w.scripts, w.resources, w.nodes),
		Problems: j.problems,
	}, nil
}

// Resource gives a mesh as a file of its own.
func (j *Job) Resource(mesh *Mesh) *tscn.File {
	w := j.newWriter()
	header := &tscn.Section{Tag: "gd_resource", Attributes: []tscn.Field{field("type", tscn.MakeString("ArrayMesh"))}}
	main := &tscn.Section{Tag: "resource", Properties: w.meshProperties(mesh)}
	return &tscn.File{
		Name: j.Name, Sections: slices.Concat([]*tscn.Section{header}, w.resources, []*tscn.Section{main}),
		Problems: j.problems,
	}
}

// node writes a node and all below it. The root's parent is absent.
func (w *writer) node(n *Node, parent tscn.Value) {
	section := &tscn.Section{Tag: "node", Attributes: []tscn.Field{
		field("name", tscn.MakeString(n.Name)), field("type", tscn.MakeString(n.Class)),
	}}
	if parent.Present() {
		section.Attributes = append(section.Attributes, field("parent", parent))
	}
	section.Properties = w.properties(n)
	w.nodes = append(w.nodes, section)
	if len(n.Children) == 0 || w.pathBytes > limit.PathBytes {
		return
	}
	path := "."
	if above, _ := parent.Text(); above == "." {
		path = n.Name
	} else if above != "" {
		path = above + "/" + n.Name
	}
	w.pathBytes += 2 * len(path) // with and without quotes
	own := tscn.MakeString(path)
	for _, child := range n.Children {
		if child.Class == "BoneAttachment3D" && child.Bone < len(n.Bones) {
			child.Set("bone_name", tscn.MakeString(n.Bones[child.Bone].Name))
			child.Set("bone_idx", tscn.MakeInt(int64(child.Bone)))
		}
		w.node(child, own)
	}
}

func (w *writer) properties(n *Node) (fields []tscn.Field) {
	if n.Local != geom.Identity() {
		fields = append(fields, field("transform", tscn.MakeTransform(n.Local)))
	}
	if n.Mesh != nil {
		if !w.meshes[n.Mesh].Present() {
			w.meshes[n.Mesh] = w.resource("ArrayMesh", w.meshProperties(n.Mesh))
		}
		fields = append(fields, field("mesh", w.meshes[n.Mesh]))
	}
	if n.Shape != nil {
		if !w.shapes[n.Shape].Present() {
			w.shapes[n.Shape] = w.resource(n.Shape.Class, n.Shape.Properties)
		}
		key := "shape"
		if n.Class == "OccluderInstance3D" {
			key = "occluder"
		}
		fields = append(fields, field(key, w.shapes[n.Shape]))
	}
	for i, bone := range n.Bones {
		prefix, rotation := "bones/"+strconv.Itoa(i)+"/", bone.Pose.Rotation.Quaternion()
		fields = append(fields,
			field(prefix+"name", tscn.MakeString(bone.Name)), field(prefix+"parent", tscn.MakeInt(int64(bone.Parent))),
			field(prefix+"rest", tscn.MakeTransform(bone.Rest)), field(prefix+"position",
				tscn.MakeVec3(bone.Pose.Position)),
			field(prefix+"rotation", tscn.MakeNumbers(tscn.Quaternion, rotation[:]...)), field(prefix+"scale",
				tscn.MakeVec3(bone.Pose.Scale)))
	}
	if n.script != "" {
		id := strconv.Itoa(len(w.scripts))
		w.scripts = append(w.scripts, &tscn.Section{Tag: "ext_resource", Attributes: []tscn.Field{
			field("type", tscn.MakeString("Script")), field("path", tscn.MakeString(n.script)), field("id",
				tscn.MakeString(id)),
		}})
		fields = append(fields, field("script", tscn.MakeReference(tscn.ExtResource, id)))
	}
	return append(fields, n.Properties...)
}

func (w *writer) resource(class string, properties []tscn.Field) tscn.Value {
	id := class + "_" + strconv.Itoa(len(w.resources))
	w.resources = append(w.resources, &tscn.Section{
		Tag: "sub_resource", Attributes: []tscn.Field{
			field("type", tscn.MakeString(class)), field("id", tscn.MakeString(id)),
		}, Properties: properties,
	})
	return tscn.MakeReference(tscn.SubResource, id)
}

func (w *writer) meshProperties(mesh *Mesh) []tscn.Field {
	surfaces := make([]tscn.Value, len(mesh.Surfaces))
	for i, s := range mesh.Surfaces {
		if !w.materials[s.Material].Present() {
			w.materials[s.Material] = w.material(s.Material)
		}
		surfaces[i] = s.dictionary(w.materials[s.Material])
	}
	return []tscn.Field{field("_surfaces", tscn.MakeArray(surfaces...))}
}

func (w *writer) material(m *Material) tscn.Value {
	const cullNothing = 2
	if options := Settings(w.materialOptions[m.Name].Map()); options.Bool("use_external/enabled", false) {
		arguments := tscn.MakeString(options.text("use_external/path")).String()
		if fallback := options.text("use_external/fallback_path"); fallback != "" {
			arguments += ", " + tscn.MakeString(fallback).String()
		}
		if external, err := tscn.ParseValue("Resource(" + arguments + ")"); err == nil {
			return external
		}
	}
	fields := []tscn.Field{
		field("albedo_color", tscn.MakeNumbers(tscn.Color, m.Albedo[:]...)),
		field("transparency", tscn.MakeInt(m.Transparency)),
	}
	if m.TwoSided {
		fields = append(fields, field("cull_mode", tscn.MakeInt(cullNothing)))
	}
	return w.resource("StandardMaterial3D", fields)
}
