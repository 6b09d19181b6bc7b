package gltf

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/tscn"
)

// tree builds the nodes. The order of the steps is the order in which names are handed out.
func (r *reader) tree() *importer.Node {
	r.job.Animated = len(r.Animations) > 0 && r.job.Params.Bool("animation/import", true)
	if i := slices.IndexFunc(r.Animations, func(a animation) bool { return a.Name == "RESET" }); r.job.Animated &&
		i >= 0 {
		r.readReset(r.Animations[i])
	}
	root := importer.NewNode(r.sceneName(), "Node3D")
	r.names.Take(r.skeletonName(), "")
	if r.version == 0 && !r.job.Godot3 {
		root.Name = r.names.Take(root.Name, "")
	}
	single := slices.Contains(r.ExtensionsUsed, "GODOT_single_root") && len(r.Nodes) > 0
	shown := r.sceneNodes(single)
	topBones := r.findSkeletons(shown)
	r.nameNodes()
	for i, m := range r.Meshes {
		r.Meshes[i].Name = r.names.Take(root.Name+"_"+r.legalName(cmp.Or(m.Name, "mesh")), "")
	}
	r.addBones(topBones)
	if r.version > 0 {
		root.Name = r.names.Take(root.Name, "")
	}
	for _, i := range shown {
		r.build(i, root)
	}
	for i, at := range r.places {
		if at.skinned != nil && r.fault == nil {
			r.skeletonOf(&r.Nodes[i]).Add(at.skinned).Skin = r.skin(*r.Nodes[i].Skin)
		}
	}
	if single && len(root.Children) == 1 {
		root = root.Children[0]
		if r.version < 2 {
			root.Local = geom.Identity()
		}
	}
	return root
}

func (r *reader) sceneName() string {
	if len(r.Scenes) > 0 && r.has("scene", r.Scene, len(r.Scenes)) {
		if name := r.Scenes[r.Scene].Name; name != "" && !strings.HasPrefix(name, "Scene") {
			return r.legalName(name)
		}
	}
	return cmp.Or(r.legalName(strings.TrimSuffix(path.Base(r.job.Name), path.Ext(r.job.Name))), "Scene")
}

func (r *reader) legalName(name string) string {
	if r.job.Godot3 {
		name = strings.ReplaceAll(name, ".", "")
	}
	return importer.LegalName(name)
}

func (r *reader) sceneNodes(single bool) []int {
	switch {
	case r.fault != nil:
		return nil
	case single:
		return []int{0}
	case r.version < 2 || len(r.Scenes) == 0:
		return r.roots
	}
	for _, i := range r.Scenes[r.Scene].Nodes {
		if !r.has("node", i, len(r.Nodes)) {
			return nil
		}
	}
	return r.Scenes[r.Scene].Nodes
}

// nameNodes names all but the bones. Names are unique in the whole file.
func (r *reader) nameNodes() {
	for i := range r.Nodes {
		if r.places[i].skeleton != nil {
			continue
		}
		name := r.legalName(r.Nodes[i].Name)
		if name == "" {
			name = r.defaultName(&r.Nodes[i])
		}
		r.places[i].name = r.names.Take(name, "")
	}
}

func (r *reader) defaultName(n *node) string {
	name := "Node"
	switch {
	case n.Mesh != nil:
		name = "Mesh"
	case n.Camera != nil && r.version == 0:
		name = "Camera3D"
	case n.Camera != nil:
		name = "Camera"
	}
	if r.version == 0 {
		return r.names.Take(name, "") // and so it is taken twice, and never comes out plain
	}
	return name
}

// build adds node i and all below it. For a node below a bone, parent is the skeleton.
func (r *reader) build(i int, parent *importer.Node) {
	n, at := &r.Nodes[i], &r.places[i]
	if at.built {
		return // a scene lists it twice
	}
	at.built = true
	made := r.content(i, parent)
	if made != nil && made.Mesh != nil && r.skeletonOf(n) != nil {
		at.skinned, made = made, nil
	}
	switch {
	case at.skeleton != nil:
		standsIn := r.version >= 2 && at.skinned != nil && len(n.Children) > 0 // for its mesh, as below
		if parent != at.skeleton && !slices.Contains(parent.Children, at.skeleton) {
			parent.Add(at.skeleton)
			if standsIn {
				at.skeleton.Local = n.transform()
			}
		} else if standsIn &&
			slices.ContainsFunc(n.Children, func(child int) bool { return r.places[child].skeleton == nil }) {
			made = importer.NewNode(importer.LegalName(at.name), "Node3D")
		}
		parent = at.skeleton
		if made != nil {
			at.attachment = r.attachment(i).Add(made) // what else hangs from this bone goes below it
		}
	case at.skinned != nil && len(n.Children) == 0:
	default:
		if made == nil {
			made = importer.NewNode(at.name, "Node3D")
		}
		if at.parent >= 0 && r.places[at.parent].skeleton == parent {
			parent = r.attachment(at.parent)
		}
		made.Local = n.transform()
		if !n.skinned() {
			made.Reset = at.reset
		}
		if !valueOr(n.Extensions.Visibility.Visible, true) {
			made.Set("visible", tscn.MakeBool(false))
		}
		parent = parent.Add(made)
	}
	for _, child := range n.Children {
		r.build(child, parent)
	}
}

// content is the body, mesh, camera or light of node i, or nil.
func (r *reader) content(i int, parent *importer.Node) *importer.Node {
	n, name := &r.Nodes[i], importer.LegalName(r.places[i].name)
	lights, lit := r.Extensions.Lights.Lights, n.Extensions.Light.Light
	if r.version < 2 && r.places[i].skeleton != nil && n.Mesh == nil && n.Camera == nil && lit == nil {
		return nil // a body alone is not enough to get a bone a node
	}
	if made := r.physics(n.Extensions.Body, name, parent.Class); made != nil {
		return made
	}
	switch {
	case n.Mesh != nil:
		made := importer.NewNode(name, "MeshInstance3D")
		made.Mesh = r.mesh(*n.Mesh)
		return made
	case n.Camera != nil && r.has("camera", *n.Camera, len(r.Cameras)):
		made := importer.NewNode(name, "Camera3D")
		if fov := r.Cameras[*n.Camera].Perspective.Yfov; fov > 0 {
			made.Set("fov", degrees(fov))
		}
		return made
	case lit != nil && r.has("light", *lit, len(lights)):
		return lights[*lit].node(name)
	}
	return nil
}

func degrees(radians float64) tscn.Value { return tscn.MakeFloat(radians * 180 / math.Pi) }

func (l light) node(name string) *importer.Node {
	const farthest = 4096
	made := importer.NewNode(name, "DirectionalLight3D")
	reach := tscn.MakeFloat(min(max(valueOr(l.Range, farthest), 0), farthest))
	switch l.Type {
	case "point":
		made.Class = "OmniLight3D"
		made.Set("omni_range", reach)
	case "spot":
		made.Class = "SpotLight3D"
		made.Set("spot_range", reach)
		made.Set("spot_angle", degrees(valueOr(l.Spot.OuterConeAngle, math.Pi/4)))
	}
	return made
}
