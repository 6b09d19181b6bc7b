package importer

import (
	"cmp"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// unnumbered is a name without what tools put after it to tell copies apart.
func unnumbered(name string) string {
	return strings.TrimRightFunc(name, func(r rune) bool { return r <= ' ' || r == '_' || '0' <= r && r <= '9' })
}

// cutSuffix removes an import hint from a name, as in "Wall-col_001" to "Wall_001", and reports
// whether it was there.
func cutSuffix(name, word string) (string, bool) {
	stem := unnumbered(name)
	tail := name[len(stem):]
	if strings.Contains(stem, "$") && strings.Contains(strings.ToLower(stem), "$"+word) {
		return strings.ReplaceAll(stem, "$"+word, "") + tail, true
	}
	at := len(stem) - len(word) - 1
	if at >= 0 && (stem[at] == '-' || stem[at] == '_') && strings.EqualFold(stem[at+1:], word) {
		return stem[:at] + tail, true
	}
	return name, false
}

// firstSuffix gives the first of some words that a name has as its suffix, and the name without it.
func firstSuffix(name string, words ...string) (word, short string) {
	for _, word := range words {
		if short, ok := cutSuffix(name, word); ok {
			return word, short
		}
	}
	return "", name
}

// applySuffixes handles everything below a node, children before their parents.
func (j *Job) applySuffixes(parent *Node) {
	if parent.Mesh != nil {
		parent.Mesh.applyMaterialSuffixes()
	}
	if len(parent.Children) == 0 {
		return
	}
	types, names := j.Params.Bool("nodes/use_node_type_suffixes", true), parent.childNames()
	parent.keepChildren(func(n *Node) bool {
		j.applySuffixes(n)
		if _, dropped := cutSuffix(n.Name, "noimp"); dropped || types && !j.applyTypeSuffix(n, names) {
			delete(names, n.Name)
			return false
		}
		return true
	})
}

// applyMaterialSuffixes applies the suffixes "-alpha" and "-vcol" on materials.
func (m *Mesh) applyMaterialSuffixes() {
	if m.marked {
		return
	}
	m.marked = true
	for _, s := range m.Surfaces {
		if s.Material == nil {
			continue
		}
		if short, ok := cutSuffix(s.Material.Name, "alpha"); ok {
			s.Material.Name, s.Material.Transparency = short, Blended
		}
		if short, ok := cutSuffix(s.Material.Name, "vcol"); ok {
			s.Material.Name, s.Material.VertexColors = short, true
			s.Material.Set("vertex_color_is_srgb", tscn.MakeBool(true))
		}
	}
}

// applyTypeSuffix reports false if the node is to be removed.
func (j *Job) applyTypeSuffix(n *Node, names siblings) bool {
	word, short := firstSuffix(n.Name, "occ", "occonly", "navmesh", "colonly", "convcolonly", "rigid",
		"vehicle", "wheel")
	mesh := n.Mesh
	switch {
	case word == "vehicle":
		j.makeVehiclePart(n, "VehicleBody3D", short, names)
	case word == "wheel":
		j.makeVehiclePart(n, "VehicleWheel3D", short, names)
	case short == "" && strings.HasSuffix(word, "colonly"):
		return false
	case mesh == nil:
	case word == "occonly":
		j.addOccluder(n)
		return false
	case word == "occ":
		j.addOccluder(n)
		names.rename(n, short)
	case word == "navmesh":
		n.become("NavigationRegion3D")
		j.claim(names, n, short)
	case word == "colonly", word == "convcolonly":
		n.become("StaticBody3D")
		j.claim(names, n, short)
		n.addShape(j.sharedShape(mesh, word == "convcolonly"))
	case word == "rigid":
		n.becomeRigid()
		j.claim(names, n, unnumbered(n.Name))
		n.addShape(j.shapeOr(mesh, mesh.Shape(true)))
	default:
		j.addCollision(n, names)
	}
	return true
}

// makeVehiclePart puts a node of a class in n's place, with what n was as its last child.
func (j *Job) makeVehiclePart(n *Node, class, name string, names siblings) {
	inner := n.become(class)
	j.claim(names, n, name)
	inner.Name = j.orAutoName(n.childNames(), cmp.Or(name, inner.Name), inner.Class)
	n.Add(inner)
}

// addCollision gives a mesh a static body if its node or its mesh asks, or another user of the mesh did.
func (j *Job) addCollision(n *Node, names siblings) {
	word, short := firstSuffix(n.Name, "col", "convcol")
	if word != "" {
		names.rename(n, short)
	} else if j.shapes[n.Mesh] == nil {
		word, n.Mesh.Name = firstSuffix(n.Mesh.Name, "col", "convcol", "occ") // so only its first user occludes
	}
	if word == "occ" {
		j.addOccluder(n)
	} else if word != "" || j.shapes[n.Mesh] != nil {
		n.addPlain("StaticBody3D").addShape(j.sharedShape(n.Mesh, word == "convcol"))
	}
}

// sharedShape is the shape of a mesh. The first node to ask decides its kind for all the others.
func (j *Job) sharedShape(mesh *Mesh, convex bool) *Shape {
	if j.shapes[mesh] == nil {
		j.shapes[mesh] = mesh.Shape(convex)
	}
	return j.shapes[mesh]
}

func (j *Job) shapeOr(mesh *Mesh, fallback *Shape) *Shape {
	if shape := j.shapes[mesh]; shape != nil {
		return shape
	}
	return fallback
}
