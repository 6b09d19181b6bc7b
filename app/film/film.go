// Package film makes the picture that GD_xPRIMEray would make of a scene: rays leave the camera, bend through the
// fields with that renderer's own stepping, pass its boundary layers, and hit collision shapes. It belongs to the
// application.
package film

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/app/film/internal/trace"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// Past these limits a film is refused.
const (
	MaxSide   = 16384
	MaxPixels = 1 << 26
	MaxSteps  = 1 << 20 // for one ray
)

// The errors of [New], and of tracing.
var (
	ErrNoScene  = errors.New("the film needs the scene: a dump holds neither shapes nor the renderer's settings")
	ErrNoCamera = errors.New("the scene has no Camera3D for the film's rays to leave from")
)

// Camera is where rays leave from. They go toward its -Z.
type Camera struct {
	WorldFromLocal geom.Transform
	// FOV is the vertical field of view, in degrees.
	FOV float32
	// Node is model.NoNode for a camera that is not the scene's.
	Node model.NodeID
}

// CameraOf reads a Camera3D.
func CameraOf(n model.Node) Camera { return Camera{n.World(), n.Properties().Float("fov"), n.ID()} }

// Film is a scene that is ready to be traced. It never changes, and is safe to share between goroutines.
type Film struct {
	// Snapshot is of the running game. Field numbers are its, and its scene has every node that the film names.
	Snapshot *extract.Snapshot
	// Camera has no FOV if the scene has none; see [Film.Through].
	Camera Camera
	// Renderer and Settings are the RayBeamRenderer and the GrinFilmCamera, or model.NoNode where defaults serve.
	Renderer, Settings model.NodeID
	// Size is the picture's own.
	Size image.Point
	// Bodies are the nodes that rays can hit.
	Bodies []model.NodeID
	// Notices say where the picture may not be the renderer's. Show them with it.
	Notices []diag.Diagnostic

	renderer, settings model.Properties
	space              *collide.Space
	rendered           *extract.Rendered
	world              *trace.World
}

// New prepares the film of a snapshot, with start-up rules applied. solids may be nil. The error is [ErrNoScene].
func New(snapshot *extract.Snapshot, solids *blockout.Result) (*Film, error) {
	if snapshot.Scene == nil {
		return nil, ErrNoScene
	}
	f := &Film{Snapshot: snapshot.Running(), Camera: Camera{WorldFromLocal: geom.Identity(), Node: model.NoNode}}
	f.findNodes()
	scale := f.settings.Float64("FilmResolutionScale")
	side := func(name string) int {
		length := math.RoundToEven(f.settings.Float64(name) * scale)
		if !(length > 8) {
			return 8
		}
		return int(min(length, math.MaxInt32))
	}
	f.Size = image.Pt(side("Width"), side("Height"))
	f.gatherBodies(solids)
	return f.Through(f.Camera), nil
}

// HasRenderer reports whether a scene has a RayBeamRenderer or a GrinFilmCamera.
func HasRenderer(scene *model.Scene) bool {
	for id := range model.NodeID(scene.Len()) {
		if role := extract.RoleOf(scene.Node(id)); role == extract.RendererRole || role == extract.FilmRole {
			return true
		}
	}
	return false
}

// HasCamera reports whether there is a camera to trace from.
func (f *Film) HasCamera() bool { return f.Camera.FOV != 0 }

// Through is the same film from another camera. One that is no node keeps the Beta of the scene's own.
func (f *Film) Through(camera Camera) *Film {
	other := *f
	other.Camera, other.Notices = camera, nil
	other.prepare(cmp.Or(camera.Node+1, f.Camera.Node+1) - 1)
	return &other
}

// Straight is the same film with no fields and no boundary layers. Its rays take as many steps.
func (f *Film) Straight() *Film {
	other := *f
	other.world, other.Notices = trace.NewWorld(trace.Scene{Stepping: f.world.Stepping, Space: f.space}), nil
	return &other
}

func (f *Film) node(id model.NodeID) model.Node { return f.Snapshot.Scene.Node(id) }

// propertiesOf gives only the defaults for model.NoNode.
func (f *Film) propertiesOf(id model.NodeID, table model.Table) model.Properties {
	if id == model.NoNode {
		return model.Properties{}.With(table)
	}
	return f.node(id).Properties().With(table)
}

func (f *Film) findNodes() {
	f.Renderer, f.Settings = model.NoNode, model.NoNode
	scope := f.Snapshot.Scene.Root()
	for n := range scope.Subtree() {
		if extract.RoleOf(n) == extract.FilmRole && f.Settings == model.NoNode {
			f.Settings = n.ID()
		}
		if n.Is(model.Camera) && !inSubViewport(n) && (!f.HasCamera() || n.Properties().Bool("current")) {
			f.Camera = CameraOf(n)
		}
	}
	f.settings = f.propertiesOf(f.Settings, extract.DefaultsOf(extract.FilmRole))
	var scopes []model.Node
	if f.Settings != model.NoNode {
		named, found := f.node(f.Settings).Resolve(f.settings.Text("RayBeamRendererPath"))
		if found && extract.RoleOf(named) == extract.RendererRole {
			scopes = append(scopes, named)
		}
		if parent, found := f.node(f.Settings).Parent(); found {
			scope = parent
		}
	}
	for _, top := range append(scopes, scope) {
		for n := range top.Subtree() {
			if f.Renderer == model.NoNode && extract.RoleOf(n) == extract.RendererRole {
				f.Renderer = n.ID()
			}
		}
	}
	f.renderer = f.propertiesOf(f.Renderer, extract.DefaultsOf(extract.RendererRole))
}

func inSubViewport(n model.Node) bool {
	for above, ok := n.Parent(); ok; above, ok = above.Parent() {
		if above.Inherits("SubViewport") {
			return true
		}
	}
	return false
}

// usable refuses a picture that cannot be made, or not within the limits.
func (f *Film) usable(size image.Point) error {
	w := f.world
	switch {
	case !f.HasCamera():
		return ErrNoCamera
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxSide || size.X*size.Y > MaxPixels:
		return f.limit(f.settings, "Width", fmt.Sprintf(
			"a film of %dx%d is past the limit of 16,384 pixels on a side, or 67 million in all", size.X, size.Y))
	case w.Steps > MaxSteps && !(w.MaxDistance/w.Shortest <= MaxSteps && w.Sideways == nil):
		return f.limit(f.renderer, "StepsPerRay", "a ray could take more than the limit of a million steps")
	case !f.Camera.WorldFromLocal.Finite() || !(f.Camera.FOV > 0 && f.Camera.FOV < 180):
		return errors.New("the film's camera needs a finite transform, and a field of view below 180 degrees")
	}
	return nil
}

func (f *Film) limit(p model.Properties, property, message string) error {
	at := cmp.Or(p.Where(property), diag.Location{File: f.Snapshot.Scene.Path()})
	return &diag.Diagnostic{Location: at, Severity: diag.Error, Code: "limit", Message: message, Hint: "ask for less"}
}

// AccelAt is the acceleration that the film's rays get at a point: the rendered model, scaled by the renderer, confined
// to the boxes of box fields, and cut off at 50. Metric transport goes on from this by each ray's direction.
func (f *Film) AccelAt(p geom.Vec3) geom.Vec3 { return f.world.AccelAt(collide.VecOf(p)).Vec3() }

// SharesAt lists the fields that act at a point, in tree order.
func (f *Film) SharesAt(p geom.Vec3) (shares []extract.Share) {
	for _, i := range f.world.FieldsAt(collide.VecOf(p)) {
		field := &f.world.Fields[i]
		if accel, acts := field.At(collide.VecOf(p)); acts {
			share := extract.Share{
				Field: int(field.ID), R: geom.Length(p.Sub(field.Centre.Vec3())), Accel: accel.Vec3(),
			}
			share.U, share.F = f.Falloff(share.Field, share.R)
			shares = append(shares, share)
		}
	}
	return shares
}

// Falloff is that of the rendered model.
func (f *Film) Falloff(field int, r float32) (u, falloff float32) {
	return f.rendered.Falloff(field, r)
}
