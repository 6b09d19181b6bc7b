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
	externals, resources, nodes []*tscn.Section
	meshes                      map[*Mesh]tscn.Value
	shapes                      map[*Shape]tscn.Value
	materials                   map[*Material]tscn.Value
	materialOptions             Settings // by name
	textures                    map[*Texture]tscn.Value
	skins                       map[*Skin]tscn.Value
	pathBytes                   int
}

func (j *Job) newWriter() *writer {
	return &writer{
		meshes: map[*Mesh]tscn.Value{}, shapes: map[*Shape]tscn.Value{},
		materials: map[*Material]tscn.Value{nil: tscn.MakeNull()},
		textures:  map[*Texture]tscn.Value{}, skins: map[*Skin]tscn.Value{},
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
		Name: j.Name, Sections: slices.Concat([]*tscn.Section{{Tag: "gd_scene"}}, w.externals, w.resources, w.nodes),
		Problems: j.problems,
	}, nil
}

// Resource gives a mesh as a file of its own.
func (j *Job) Resource(mesh *Mesh) *tscn.File {
	w := j.newWriter()
	header := &tscn.Section{Tag: "gd_resource", Attributes: []tscn.Field{field("type", tscn.MakeString("ArrayMesh"))}}
	main := &tscn.Section{Tag: "resource", Properties: w.meshProperties(mesh)}
	return &tscn.File{
		Name: j.Name, Sections: slices.Concat([]*tscn.Section{header}, w.externals, w.resources, []*tscn.Section{main}),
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
	if n.Mesh != nil && n.Skin != nil {
		fields = append(fields, field("skin", w.skin(n.Skin)), field("skeleton", tscn.MakeNodePath("..")))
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
		fields = append(fields, field("script", w.external("Script", n.script)))
	}
	return append(fields, n.Properties...)
}

func (w *writer) external(class, res string) tscn.Value {
	id := strconv.Itoa(len(w.externals))
	w.externals = append(w.externals, &tscn.Section{Tag: "ext_resource", Attributes: []tscn.Field{
		field("type", tscn.MakeString(class)), field("path", tscn.MakeString(res)), field("id", tscn.MakeString(id)),
	}})
	return tscn.MakeReference(tscn.ExtResource, id)
}

func (w *writer) skin(skin *Skin) tscn.Value {
	if !w.skins[skin].Present() {
		fields := []tscn.Field{field("bind_count", tscn.MakeInt(int64(len(skin.Binds))))}
		for i, bind := range skin.Binds {
			prefix := "bind/" + strconv.Itoa(i) + "/"
			fields = append(fields, field(prefix+"bone", tscn.MakeInt(int64(bind.Bone))),
				field(prefix+"pose", tscn.MakeTransform(bind.BoneFromMesh)))
		}
		w.skins[skin] = w.resource("Skin", fields)
	}
	return w.skins[skin]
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
	fields := []tscn.Field{field("_surfaces", tscn.MakeArray(surfaces...))}
	if len(mesh.ShapeNames) > 0 {
		fields = append(fields, field("_blend_shape_names", tscn.MakeStrings(mesh.ShapeNames...)))
	}
	return fields
}
