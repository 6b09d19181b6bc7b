package importer

import (
	"fmt"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
)

// cutSuffix removes an import hint from a name, as in "Wall-col_001" to "Wall_001", and reports
// whether it was there.
func cutSuffix(name, word string) (string, bool) {
	stem := strings.TrimRightFunc(name, func(r rune) bool { return r <= ' ' || r == '_' || '0' <= r && r <= '9' })
	tail := name[len(stem):]
	if strings.Contains(stem, "$") && strings.Contains(strings.ToLower(stem), "$"+word) {
		return strings.ReplaceAll(stem, "$"+word, "") + tail, true
	}
	if at := len(stem) - len(word) - 1; at >= 0 && (stem[at] == '-' || stem[at] == '_') && strings.EqualFold(stem[at+1:], word) {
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
func (j *Job) applySuffixes(parent *Node, rootFromParent geom.Transform) {
	if len(parent.Children) == 0 {
		return
	}
	types := j.Params.Bool("nodes/use_node_type_suffixes", true)
	siblings := make(map[string]bool, len(parent.Children))
	for _, child := range parent.Children {
		siblings[child.Name] = true
	}
	parent.keepChildren(func(n *Node) bool {
		rootFromLocal := rootFromParent.Mul(n.Local)
		j.applySuffixes(n, rootFromLocal)
		if _, dropped := cutSuffix(n.Name, "noimp"); dropped {
			return false
		}
		return !types || j.applyTypeSuffix(n, rootFromLocal, siblings)
	})
}

// applyTypeSuffix reports false if the node is to be removed.
func (j *Job) applyTypeSuffix(n *Node, rootFromLocal geom.Transform, siblings map[string]bool) bool {
	word, short := firstSuffix(n.Name, "occ", "occonly", "navmesh", "colonly", "convcolonly", "rigid", "vehicle", "wheel")
	mesh := n.Mesh
	switch {
	case word == "vehicle":
		n.wrap(short, "VehicleBody3D")
		j.claim(n, siblings)
	case word == "wheel":
		n.wrap(short, "VehicleWheel3D")
		j.claim(n, siblings)
	case short == "" && strings.HasSuffix(word, "colonly"):
		return false
	case mesh == nil:
	case word == "occ", word == "occonly":
		j.occluders = append(j.occluders, placedMesh{mesh, rootFromLocal})
		rename(n, short, siblings)
		return word == "occ"
	case word == "navmesh":
		n.become(short, "NavigationRegion3D")
		j.claim(n, siblings)
	case word == "colonly", word == "convcolonly":
		n.become(short, "StaticBody3D")
		j.claim(n, siblings)
		n.addShape(j.sharedShape(mesh, word == "convcolonly"))
	case word == "rigid":
		n.wrap(n.Name, "RigidBody3D")
		n.addShape(j.shapeOr(mesh, mesh.Shape(true)))
	default:
		if _, occludes := cutSuffix(mesh.Name, "occ"); occludes {
			j.occluders = append(j.occluders, placedMesh{mesh, rootFromLocal})
		}
		j.addCollision(n, siblings)
	}
	return true
}

// addCollision gives a mesh a static body if its node or its mesh asks, or another user of the mesh did.
func (j *Job) addCollision(n *Node, siblings map[string]bool) {
	word, short := firstSuffix(n.Name, "col", "convcol")
	if word == "" {
		word, _ = firstSuffix(n.Mesh.Name, "col", "convcol")
	}
	rename(n, short, siblings)
	if word != "" || j.shapes[n.Mesh] != nil {
		n.addPlain("StaticBody3D").addShape(j.sharedShape(n.Mesh, word == "convcol"))
	}
}

// claim settles the name of a node that has taken another's place. If a sibling has it, Godot makes
// one up from the class and a count of its own, of which only the order can be known.
func (j *Job) claim(n *Node, siblings map[string]bool) {
	if n.Name == "" || siblings[n.Name] {
		j.madeUp++
		n.Name, n.automatic = fmt.Sprintf("@%s@%05d", n.Class, j.madeUp), true
	}
	siblings[n.Name] = true
}

// rename leaves a node as it is if the name is empty or taken.
func rename(n *Node, name string, siblings map[string]bool) {
	if name != "" && !siblings[name] {
		n.Name, siblings[name] = name, true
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
