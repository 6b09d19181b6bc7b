package edit

// This file sizes boxes, and puts nodes down on surfaces.

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/internal/collision"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// ResizeBox gives a CSGBox3D the extent of a box in its own present space. Its children stay where they are. If it is
// a room, or the inside of one, the other of the two follows, so that the walls keep their thickness.
func ResizeBox(ref model.NodeRef, local geom.Box) Edit {
	return func(tx *Tx) error {
		n, err := tx.existing(ref)
		if err != nil {
			return err
		}
		old := geom.Centred(n.Properties().Vec3("size").Mul(0.5))
		resized := []model.NodeRef{ref}
		if parent, ok := tx.Parent(ref); ok && isInsideOf(tx, ref, parent) {
			resized = []model.NodeRef{parent, ref}
		} else if inside, ok := tx.child(ref, "Inside"); ok && isInsideOf(tx, inside, ref) {
			resized = append(resized, inside)
		}
		for _, each := range resized {
			if err := moveFaces(tx, each, local.Min.Sub(old.Min), local.Max.Sub(old.Max)); err != nil {
				return err
			}
		}
		return nil
	}
}

// isInsideOf recognises the cutter that [AddRoom] makes.
func isInsideOf(tx *Tx, inside, room model.NodeRef) bool {
	cutter, _ := tx.Node(inside)
	outer, _ := tx.Node(room)
	return tx.name(inside) == "Inside" && cutter.Class() == "CSGBox3D" && outer.Class() == "CSGBox3D" &&
		cutter.Properties().Int("operation") == int64(blockout.Subtraction) &&
		tx.Local(inside).WithOrigin(geom.Vec3{}) == geom.Identity()
}

// moveFaces shifts the lower and the upper faces of a CSGBox3D along its own axes.
func moveFaces(tx *Tx, ref model.NodeRef, lower, upper geom.Vec3) error {
	n, _ := tx.Node(ref)
	size, shift := n.Properties().Vec3("size").Add(upper).Sub(lower), lower.Add(upper).Mul(0.5)
	if min(size[0], size[1], size[2]) <= 0 {
		return fmt.Errorf("nothing would be left of %s", tx.Path(ref))
	}
	if err := tx.Set(ref, "size", Plain(tscn.MakeVec3(size))); err != nil {
		return err
	}
	return tx.ShiftOrigin(ref, shift)
}

// ShiftOrigin moves a node by an offset in its own space, and leaves its children where they are.
func (tx *Tx) ShiftOrigin(ref model.NodeRef, offset geom.Vec3) error {
	local := tx.Local(ref)
	if err := tx.SetLocal(ref, local.WithOrigin(local.Point(offset))); err != nil {
		return err
	}
	for _, child := range tx.Children(ref) {
		if n, _ := tx.Node(child); n.Is(model.Node3D) && !n.Properties().Bool("top_level") {
			place := tx.Local(child)
			if err := tx.SetLocal(child, place.WithOrigin(place.Origin.Sub(offset))); err != nil {
				return err
			}
		}
	}
	return nil
}

// DropToFloor lowers each of some nodes onto the highest surface under it, or raises it out of one that it has sunk
// into by less than half. With no surface there, it goes to the ground grid.
func DropToFloor(ctx context.Context, refs ...model.NodeRef) Edit {
	return func(tx *Tx) error {
		if len(refs) == 0 {
			return errIfNone(refs)
		}
		_, solved, err := solve(ctx, tx, refs[0])
		if err != nil {
			return err
		}
		refs := slices.DeleteFunc(slices.Clone(tx.Topmost(refs)), func(ref model.NodeRef) bool {
			n, ok := tx.Node(ref)
			return !ok || !n.Is(model.Node3D)
		})
		surfaces, err := surfacesWithout(ctx, tx.scene, refs...)
		if err != nil {
			return err
		}
		for _, ref := range refs {
			n, _ := solved.Scene.Lookup(ref)
			box, world, height := extentOf(n, geom.Identity()), tx.World(ref), float32(0)
			box.Max[1] = box.Centre()[1]
			if floor, ok := surfaces.FloorUnder(box); ok {
				height = floor.Top()
			} else {
				tx.Note(fmt.Sprintf("There is nothing under %s, so it was put on the ground grid.", n.Path()))
			}
			world.Origin[1] = rounded(world.Origin[1] + height - box.Min[1])
			if err := tx.SetWorld(ref, world); err != nil {
				return err
			}
		}
		return nil
	}
}

// rounded keeps the noise of float arithmetic out of the file. It is to a tenth of a millimetre.
func rounded(metres float32) float32 { return float32(math.Round(float64(metres)*1e4)/1e4) + 0 }

// surfacesWithout is what a scene shows when some nodes are hidden. It is solved again, because a brush hides the
// part of the floor that it stands in.
func surfacesWithout(ctx context.Context, scene *model.Scene, refs ...model.NodeRef) (*collision.World, error) {
	builder := scene.Derive()
	for _, ref := range refs {
		if n, ok := scene.Lookup(ref); ok {
			builder.SetVisible(n.ID(), false)
		}
	}
	solved, err := blockout.NewSolver().Solve(ctx, builder.Scene(), blockout.Options{})
	if err != nil {
		return nil, err
	}
	return collision.Visible(solved), nil
}

// extentOf is the box, in some space, around the solids, meshes and collision shapes of a solved node and all below
// it. For a node with none it is the node's origin.
func extentOf(top model.Node, spaceFromWorld geom.Transform) geom.Box {
	box := geom.EmptyBox()
	var visit func(n model.Node, inSolid bool)
	visit = func(n model.Node, inSolid bool) {
		spaceFromLocal := spaceFromWorld.Mul(n.World())
		if n.Is(model.CSGShape) && !inSolid && n.Bounds().Size() != (geom.Vec3{}) {
			box = box.Union(spaceFromLocal.Box(n.Bounds()))
		} else if mesh := n.Collider(); mesh != nil {
			box = box.Union(spaceFromLocal.Box(mesh.Bounds))
		}
		for part := range n.Parts() {
			box = box.Union(spaceFromLocal.Mul(part.LocalFromMesh).Box(part.Mesh.Bounds))
		}
		for child := range n.Children() {
			if child.Visible() {
				visit(child, n.Is(model.CSGShape))
			}
		}
	}
	visit(top, false)
	if box.Empty() {
		return box.Including(spaceFromWorld.Point(top.World().Origin))
	}
	return box
}

// bakedCopy is a generated copy, with the local transform that baking gives it.
type bakedCopy struct {
	name  string
	local geom.Transform
}

// placedCopies lists a generator's copies. Those of a spreader with the option for it are put down on the surface
// below, and left out where there is none, or it is too steep.
func placedCopies(ctx context.Context, tx *Tx, g *blockout.Generator, solved *blockout.Result) ([]bakedCopy, error) {
	n := tx.scene.Node(g.Node)
	settings := NodeProperties(n)
	localFromWorld, invertible := n.World().Inverse()
	var surfaces *collision.World
	if invertible && g.Class == blockout.Spreader && settings.Bool(blockout.RestOption) {
		var err error
		surfaces, err = surfacesWithout(ctx, tx.scene, n.Ref(), tx.scene.Node(g.Template).Ref())
		if err != nil {
			return nil, err
		}
	}
	flattest := float32(math.Cos(settings.Float64(blockout.MaxSlopeOption)*RadiansPerDegree)) - 1e-4
	var copies []bakedCopy
	for _, id := range g.Copies {
		live := solved.Scene.Node(id)
		if surfaces == nil {
			copies = append(copies, bakedCopy{live.Name(), live.Local()})
		} else if floor, ok := surfaces.FloorAt(live.World().Origin); ok && floor.Normal[1] >= flattest {
			world := restingOn(floor, live, settings.Bool(blockout.TiltOption))
			copies = append(copies, bakedCopy{live.Name(), localFromWorld.Mul(world)})
		}
	}
	if len(copies) == 0 {
		return nil, fmt.Errorf("no copy of %s has a surface under it that is flat enough", n.Path())
	} else if lost := len(g.Copies) - len(copies); lost > 0 {
		tx.Note(fmt.Sprintf("%d of %d copies were left out, because the surface under them is missing or too steep.",
			lost, len(g.Copies)))
	}
	return copies, nil
}

// restingOn is the world transform that puts the middle of a node's bottom on a surface.
func restingOn(floor collision.Contact, n model.Node, tilt bool) geom.Transform {
	world, up := n.World(), geom.Vec3{0, 1, 0}
	lift := world.Origin[1] - extentOf(n, geom.Identity()).Min[1]
	foot := geom.Vec3{world.Origin[0], floor.Bounds.Centre()[1], world.Origin[2]}
	if tilt {
		turn := mgl32.QuatBetweenVectors(up, floor.Normal)
		world, up = geom.FromQuaternion(turn.V.Vec4(turn.W)).Mul(world), floor.Normal
	}
	return world.WithOrigin(foot.Add(up.Mul(lift)))
}
