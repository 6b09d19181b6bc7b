package fbx

import (
	"cmp"
	"math"
	"path"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/tscn"
)

// tree builds the nodes. The order of the steps is the order in which names are handed out.
func (r *reader) tree() *importer.Node {
	file := strings.TrimSuffix(path.Base(r.job.Name), path.Ext(r.job.Name))
	root := importer.NewNode(cmp.Or(importer.LegalName(file), "Scene"), "Node3D")
	r.names.Take("Skeleton3D", "")
	r.addSkeletons()
	r.names.Take("RootNode", "")
	for _, n := range r.nodes {
		if n.skeleton == nil {
			n.name = r.names.Take(cmp.Or(importer.LegalName(n.name), r.defaultName(n)), "")
		}
	}
	placed := map[*importer.Node]bool{}
	for _, n := range r.tops {
		r.build(n, root, placed)
	}
	for _, n := range r.nodes {
		if n.skinned != nil && r.fault == nil {
			r.skeletonOf(n).Add(n.skinned).Skin = r.skin(r.skinOf(n))
		}
	}
	return root
}

// defaultName is for a node without one. Godot takes it twice, and so it never comes out plain.
func (r *reader) defaultName(n *node) string {
	switch {
	case n.name != "":
		return ""
	case n.geometry != nil:
		return r.names.Take("Mesh", "")
	case n.hasAttribute("Camera"):
		return r.names.Take("Camera3D", "")
	}
	return r.names.Take("Node", "")
}

// build adds a node and all below it. For a node below a bone, parent is the skeleton.
func (r *reader) build(n *node, parent *importer.Node, placed map[*importer.Node]bool) {
	made, supported := r.content(n)
	if !supported {
		return
	}
	if made != nil && made.Mesh != nil && r.skeletonOf(n) != nil {
		n.skinned, made = made, nil
	}
	switch {
	case n.skeleton != nil:
		if !placed[n.skeleton] {
			placed[parent.Add(n.skeleton)] = true
		}
		parent = n.skeleton
		if made != nil {
			attachmentTo(n, made.Name).Add(made)
		}
	case n.skinned != nil && len(n.children) == 0:
	default:
		made = cmp.Or(made, importer.NewNode(n.name, "Node3D"))
		if n.parent != nil && n.parent.skeleton != nil && n.skinned == nil {
			parent = attachmentTo(n.parent, n.name)
		}
		made.Local = n.local
		parent = parent.Add(made)
	}
	for _, child := range n.children {
		r.build(child, parent, placed)
	}
}

func attachmentTo(bone *node, name string) *importer.Node {
	attachment := bone.skeleton.Add(importer.NewNode(name, "BoneAttachment3D"))
	attachment.Bone, attachment.Local = bone.bone, bone.space
	return attachment
}

// content is the mesh, camera or light of a node, or nil. Godot leaves out a light that it has no class for, with all
// below it.
func (r *reader) content(n *node) (made *importer.Node, supported bool) {
	name := importer.LegalName(n.name)
	switch {
	case n.geometry != nil:
		made = importer.NewNode(name, "MeshInstance3D")
		made.Mesh = r.mesh(n)
	case n.hasAttribute("Camera"):
		made = importer.NewNode(name, "Camera3D")
		made.Set("fov", tscn.MakeFloat(verticalFOV(n.attribute)))
	case n.hasAttribute("Light"):
		made = light(n.attribute, name)
		return made, made != nil
	}
	return made, true
}

// verticalFOV is in degrees.
func verticalFOV(camera *object) float64 {
	const both, horizontal, vertical = 0, 1, 2 // values of ApertureMode; any other uses the focal length
	const millimetresPerInch, radiansPerDegree, godotDefault = 25.4, math.Pi / 180, 75
	width, height := camera.number("FilmWidth", 0.816), camera.number("FilmHeight", 0.612)
	fov := camera.number("FieldOfView", 25.115)
	switch camera.number("ApertureMode", vertical) {
	case both:
		fov = camera.number("FieldOfViewY", 40)
	case horizontal:
		fov = 2 * math.Atan(math.Tan(fov*radiansPerDegree/2)*height/width) / radiansPerDegree
	case vertical:
	default:
		fov = 2 * math.Atan(height*millimetresPerInch/2/camera.number("FocalLength", 35)) / radiansPerDegree
	}
	if fov >= 1 && fov <= 179 {
		return fov
	}
	return godotDefault
}

func light(o *object, name string) *importer.Node {
	const point, directional, spot, farthest = 0, 1, 2, 4096
	made := importer.NewNode(name, "DirectionalLight3D")
	switch o.number("LightType", point) {
	case point:
		made.Class = "OmniLight3D"
		made.Set("omni_range", tscn.MakeFloat(farthest))
	case spot:
		made.Class = "SpotLight3D"
		made.Set("spot_range", tscn.MakeFloat(farthest))
		made.Set("spot_angle", tscn.MakeFloat(o.number("OuterAngle", o.number("Cone angle", 45))/2))
	case directional:
	default:
		return nil
	}
	color := o.vector("Color", geom.White().Vec3())
	made.Set("light_color", tscn.MakeNumbers(tscn.Color, color[0], color[1], color[2], 1))
	made.Set("light_energy", tscn.MakeFloat(o.number("Intensity", 100)/100))
	return made
}
