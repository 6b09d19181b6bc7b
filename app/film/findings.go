package film

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/app/film/internal/trace"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

// Findings lists why the film of a scene with a renderer may not show what its author expects: the renderer bends
// nothing, no ray reaches a field, rays run out of steps, or a mesh in view has no collision shape. It traces a small
// picture, and gives nothing if the context ends. solids may be nil.
func Findings(ctx context.Context, snapshot *extract.Snapshot, solids *blockout.Result) []diag.Diagnostic {
	if snapshot.Scene == nil || !HasRenderer(snapshot.Scene) {
		return nil
	}
	f, err := New(snapshot, solids)
	if err != nil || f.Renderer == model.NoNode {
		return nil
	}
	found, pixels := f.bendsNothing(), 160.0*90
	if f.world.Stepwise() {
		pixels /= 16
	}
	shrink := max(1, math.Sqrt(float64(f.Size.X)*float64(f.Size.Y)/pixels))
	size := image.Pt(int(math.Ceil(float64(f.Size.X)/shrink)), int(math.Ceil(float64(f.Size.Y)/shrink)))
	picture, err := f.trace(ctx, size, f.Size)
	if err != nil {
		return found
	}
	return slices.Concat(found, picture.unreachedFields(ctx), picture.shortOfSteps(ctx), picture.unseenMeshes())
}

func (f *Film) bendsNothing() []diag.Diagnostic {
	cause := ""
	for _, property := range []string{"FieldStrength", "BendScale"} {
		if f.renderer.Float(property) == 0 {
			cause = property
		}
	}
	how := cause + " is 0"
	if cause == "" && !f.renderer.Bool("UseIntegratedField") {
		cause, how = "UseIntegratedField", "UseIntegratedField is off"
	}
	if cause == "" || f.Snapshot.Fields.Len() == 0 {
		return nil
	}
	return []diag.Diagnostic{f.about(f.Renderer, cause, diag.Warning, "renderer-bends-nothing",
		fmt.Sprintf("its %s, so none of the scene's fields bends a ray", how),
		"change "+cause+", or switch the fields off if straight rays are meant")}
}

func (p *Picture) unreachedFields(ctx context.Context) (found []diag.Diagnostic) {
	f, reached := p.Film, map[int32]bool{}
	for _, fields := range p.reached {
		for _, reach := range fields {
			reached[reach.Field] = true
		}
	}
	// A small field may lie between the rays of a small picture, so the film's own size has the last word.
	missed := func(field trace.Field) bool { return !reached[field.ID] }
	if p.Size != f.Size && !f.world.Stepwise() && f.Size.X*f.Size.Y <= 1920*1080 &&
		slices.ContainsFunc(f.world.Fields, missed) {
		if whole, err := f.Trace(ctx, f.Size); err == nil {
			return whole.unreachedFields(ctx)
		}
	}
	for i, field := range f.world.Fields {
		if missed(field) && (i > 0 || f.world.Metric == nil) && ctx.Err() == nil {
			found = append(found, f.about(f.Snapshot.Fields.Nodes[field.ID], "transform", diag.Warning,
				"field-unreached",
				"no ray from the camera reaches this field, so it changes nothing in the film",
				"move it into view and in front of what hides it, or give the rays more steps or distance"))
		}
	}
	return found
}

// shortOfSteps counts the rays that run out of steps, and would have hit a body with more.
func (p *Picture) shortOfSteps(ctx context.Context) []diag.Diagnostic {
	f := p.Film
	if !slices.ContainsFunc(p.Pixels, func(pixel Pixel) bool { return pixel.End == OutOfSteps }) {
		return nil
	}
	longer, scene := *f, f.world.Scene
	scene.Steps, scene.Fields = int32(min(16*int64(scene.Steps)+1024, MaxSteps)), slices.Clone(scene.Fields)
	longer.world = trace.NewWorld(scene)
	further, err := longer.trace(ctx, p.Size, f.Size)
	if err != nil {
		return nil
	}
	hits, lost, needed := 0, 0, int32(0)
	for i, pixel := range p.Pixels {
		if pixel.End == Hit {
			hits++
		} else if pixel.End == OutOfSteps && further.Pixels[i].End == Hit {
			lost, needed = lost+1, max(needed, further.Pixels[i].Steps)
		}
	}
	if lost == 0 || lost < hits { // a backdrop that is a little too far off is common, and plain to see
		return nil
	}
	needed = int32(math.Ceil(float64(needed) * f.renderer.Float64("StepsPerRay") / float64(max(f.world.Steps-1, 1))))
	return []diag.Diagnostic{f.about(f.Renderer, "StepsPerRay", diag.Warning, "rays-out-of-steps",
		fmt.Sprintf("%d%% of the rays that are headed for a body run out of steps before it, and count as misses",
			100*lost/(lost+hits)),
		fmt.Sprintf("raise StepsPerRay to about %d, or make the steps longer", needed))}
}

// unseenMeshes finds the meshes that a game's camera would show and rays pass through.
func (p *Picture) unseenMeshes() (found []diag.Diagnostic) {
	f := p.Film
	solid := map[model.NodeID]bool{}
	for _, id := range f.Bodies {
		solid[id] = true
	}
	var meshes []model.NodeID
	var boxes []collide.Collider
	for n := range f.Snapshot.Scene.Root().Subtree() {
		if f.lacksCollision(n, solid) {
			box := n.Bounds()
			boxes = append(boxes, collide.Collider{
				Shape: collide.Box{Half: collide.VecOf(box.Size()).Times(0.5)}, Body: int32(len(meshes)),
				WorldFromLocal: n.World().WithOrigin(n.World().Point(box.Centre())),
			})
			meshes = append(meshes, n.ID())
		}
	}
	space, lens, inView := collide.NewSpace(boxes), f.lens(p.Size, f.Size), make([]bool, len(meshes))
	for i := 0; len(meshes) > 0 && i < len(p.Pixels); i++ {
		direction := lens.direction(i%p.Size.X, i/p.Size.X)
		reach := f.space.Cast(lens.start.P, direction, f.world.MaxDistance).Distance
		if hit := space.Cast(lens.start.P, direction, reach); hit.Found() {
			inView[space.Body(hit)] = true
		}
	}
	for i, id := range meshes {
		if inView[i] {
			found = append(found, f.about(id, "", diag.Warning, "mesh-without-collision",
				"this mesh is in the camera's view, but has no collision shape, so the film cannot see it",
				"give it a body with a shape on the renderer's CollisionMask, or put it in the group visual_only"))
		}
	}
	return found
}

// lacksCollision reports whether a node is a visible mesh or solid that belongs to no body that rays can hit, and is
// not meant to be seen only by the game's camera.
func (f *Film) lacksCollision(n model.Node, solid map[model.NodeID]bool) bool {
	parent, hasParent := n.Parent()
	isSolid := n.Is(model.CSGShape) && (!hasParent || !parent.Is(model.CSGShape))
	if !isSolid && (!n.Inherits("MeshInstance3D") || n.Mesh() == nil || n.Added()) || !n.VisibleInTree() ||
		f.Snapshot.Verdict(n.ID()).Rule == extract.VisualOnly {
		return false
	}
	for above, ok := n, true; ok; above, ok = above.Parent() {
		// A portal's surface, and the marker of a field or a layer, only show where that is.
		if role := extract.RoleOf(above); solid[above.ID()] || role != "" && role != extract.FilmRole {
			return false
		}
	}
	for below := range n.Subtree() {
		if solid[below.ID()] {
			return false
		}
	}
	return true
}
