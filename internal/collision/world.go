// Package collision answers what a body would touch in a scene: where it comes to rest, and where it can walk.
// All positions are in the world, with Y up.
package collision

import (
	"iter"
	"sync"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// World is a set of triangles that belong to nodes. It is safe for concurrent use.
type World struct {
	instances []instance
	tree      *tlas.Tree
	bounds    geom.Box
	meshTrees map[*geom.Mesh]func() *tlas.Tree // each is built when something first comes near
}

type instance struct {
	node                         model.Node
	mesh                         *geom.Mesh
	worldFromMesh, meshFromWorld geom.Transform
}

// Physics has what stops a body in the running game: the shapes of bodies that are on some layer, CSG roots with
// use_collision, and the cells of GridMaps. Hidden ones count, as they do in Godot.
func Physics(solved *blockout.Result) *World {
	w := &World{}
	for i := range solved.Solids {
		root := solved.Scene.Node(solved.Solids[i].Node)
		if p := root.Properties(); p.Bool("use_collision") && p.Int("collision_layer") != 0 {
			w.addSolid(solved, &solved.Solids[i])
		}
	}
	for n := range solved.Scene.Root().Subtree() {
		w.addColliders(n)
	}
	return w.indexed()
}

// Visible has what a thing can be put down on: all that is drawn, and the visible collision shapes of bodies.
func Visible(solved *blockout.Result) *World {
	w := &World{}
	for i := range solved.Solids {
		if solved.Scene.Node(solved.Solids[i].Node).VisibleInTree() {
			w.addSolid(solved, &solved.Solids[i])
		}
	}
	for n := range solved.Scene.Root().Subtree() {
		if n.Is(model.Node3D) && n.VisibleInTree() {
			w.addColliders(n)
			for part := range n.Parts() {
				w.add(n, part.Mesh, n.World().Mul(part.LocalFromMesh))
			}
		}
	}
	return w.indexed()
}

func (w *World) addSolid(solved *blockout.Result, solid *blockout.Solid) {
	worldFromRoot := solved.Scene.Node(solid.Node).World()
	for _, piece := range solid.Pieces {
		w.add(solved.Scene.Node(piece.Brush), piece.Mesh, worldFromRoot.Mul(piece.LocalFromMesh))
	}
}

// endless is the half size, in metres, that stands for that of a WorldBoundaryShape3D.
const endless = 2000

func (w *World) addColliders(n model.Node) {
	for cell := range n.CellColliders() {
		if n.Properties().Int("collision_layer") != 0 {
			w.add(n, cell.Mesh, n.World().Mul(cell.LocalFromMesh))
		}
	}
	mesh := n.Collider()
	body, _ := n.Parent()
	if mesh == nil || n == n.Scene().Root() || n.Properties().Bool("disabled") || !isSolidBody(body) {
		return
	}
	worldFromMesh := n.World()
	if n.Shape().Class() == "WorldBoundaryShape3D" {
		centre, scale := mesh.Bounds.Centre(), endless/geom.Length(mesh.Bounds.Size())
		enlarged := geom.Translation(centre).ScaledLocal(geom.Vec3{scale, scale, scale})
		worldFromMesh = worldFromMesh.Mul(enlarged).Mul(geom.Translation(centre.Mul(-1)))
	}
	w.add(n, mesh, worldFromMesh)
}

// isSolidBody leaves out areas, and characters, which are likely the player.
func isSolidBody(n model.Node) bool {
	if !n.Inherits("PhysicsBody3D") || n.Inherits("CharacterBody3D") || n.Properties().Int("collision_layer") == 0 {
		return false
	}
	return !RemovedFromPhysics(n)
}

// The values of Node.process_mode and CollisionObject3D.disable_mode that matter here.
const (
	ProcessInherit, ProcessDisabled = 0, 4
	RemovedWhenDisabled             = 0
)

// RemovedFromPhysics reports whether a body or an area is out of the game because its processing is disabled.
func RemovedFromPhysics(body model.Node) bool {
	for n, ok := body, true; ok; n, ok = n.Parent() {
		if mode := n.Properties().Int("process_mode"); mode != ProcessInherit {
			return mode == ProcessDisabled && body.Properties().Int("disable_mode") == RemovedWhenDisabled
		}
	}
	return false
}

func (w *World) add(n model.Node, mesh *geom.Mesh, worldFromMesh geom.Transform) {
	meshFromWorld, ok := worldFromMesh.Inverse()
	if ok && mesh != nil && len(mesh.Triangles) > 0 && worldFromMesh.Box(mesh.Bounds).Finite() {
		w.instances = append(w.instances, instance{n, mesh, worldFromMesh, meshFromWorld})
	}
}

func (w *World) indexed() *World {
	boxes := make([]geom.Box, len(w.instances))
	w.bounds, w.meshTrees = geom.EmptyBox(), map[*geom.Mesh]func() *tlas.Tree{}
	for i, in := range w.instances {
		boxes[i] = in.worldFromMesh.Box(in.mesh.Bounds)
		w.bounds = w.bounds.Union(boxes[i])
		if w.meshTrees[in.mesh] == nil {
			w.meshTrees[in.mesh] = sync.OnceValue(func() *tlas.Tree { return triangleTree(in.mesh) })
		}
	}
	w.tree = tlas.Build(boxes)
	return w
}

func triangleTree(mesh *geom.Mesh) *tlas.Tree {
	boxes := make([]geom.Box, mesh.TriangleCount())
	for i := range boxes {
		a, b, c := mesh.Triangle(i)
		boxes[i] = geom.BoxOf([]geom.Vec3{a, b, c})
	}
	return tlas.Build(boxes)
}

// Bounds is the box around everything. It is empty if there is nothing.
func (w *World) Bounds() geom.Box { return w.bounds }

type triangle struct {
	node    model.Node
	corners [3]geom.Vec3
	normal  geom.Vec3 // of its front
}

// near visits at least the triangles that reach into a box.
func (w *World) near(box geom.Box) iter.Seq[triangle] {
	return func(yield func(triangle) bool) {
		for _, i := range w.tree.QueryBox(box, nil) {
			in := &w.instances[i]
			for _, index := range w.meshTrees[in.mesh]().QueryBox(in.meshFromWorld.Box(box), nil) {
				a, b, c := in.mesh.Triangle(int(index))
				a, b, c = in.worldFromMesh.Point(a), in.worldFromMesh.Point(b), in.worldFromMesh.Point(c)
				normal := geom.Unit(b.Sub(a).Cross(c.Sub(a)).Mul(in.worldFromMesh.Det()))
				if normal != (geom.Vec3{}) && !yield(triangle{in.node, [3]geom.Vec3{a, b, c}, normal}) {
					return
				}
			}
		}
	}
}
