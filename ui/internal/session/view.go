package session

import (
	"image"
	"time"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

// View is the viewport, for mapping between the window and the world.
type View struct {
	Camera camera.Camera
	Area   widget.Rect
	// Size is that of Area in real pixels, of which Scale make a device-independent one.
	Size  image.Point
	Scale float32
	// Pointer is where the pointer last was over the picture.
	Pointer f32.Point
	// Shown is the picture on show, which may lag behind the camera and the newest result.
	Shown Picture

	// Hidden nodes are left out of the picture. If there are Isolated ones, so is everything else.
	Hidden, Isolated []model.NodeRef
	XRay             bool
	Clip             *viewport.ClipPlane
	// Walking is set while walk mode has the camera.
	Walking bool
}

// Picture is a view of a result. It has content but no image if the view has no camera yet.
type Picture struct {
	Result  *document.Result
	View    viewport.View
	Content *viewport.Content
	Image   *image.RGBA
	Legend  []viewport.Swatch
	Notices []viewport.Notice
	// RoofClip is a plane under the ceiling of a scene that is closed in. Only the first picture looks for one.
	RoofClip *viewport.ClipPlane
	// TextureProblems are the pictures that could not be decoded.
	TextureProblems []diag.Diagnostic
	Took            time.Duration
}

// pixel turns a point of the window into one of the viewport's own.
func (v *View) pixel(at f32.Point) (x, y float32) {
	return (at.X - v.Area.X0) * v.Scale, (at.Y - v.Area.Y0) * v.Scale
}

// Ray goes from the eye through a point of the window.
func (v *View) Ray(at f32.Point) geom.Ray { return v.Camera.Lens(v.Size).Ray(v.pixel(at)) }

// Lens is that of the picture on show.
func (v *View) Lens() camera.Lens { return v.Shown.View.Camera.Lens(v.Size) }

// Project finds a point of the world in the window. It reports false behind the camera.
func (v *View) Project(p geom.Vec3) (f32.Point, bool) {
	x, y, inFront := v.Lens().Project(p)
	return f32.Pt(v.Area.X0+x/v.Scale, v.Area.Y0+y/v.Scale), inFront && geom.Finite(p)
}

// Metres is the length in the world, at a point, of a length in the window.
func (v *View) Metres(length float32, at geom.Vec3) float32 {
	return length * v.Scale * v.Lens().MetresPerPixel(at)
}

// SurfaceIn is the solid or the ground that a picture has under a point of the window. For the sky it gives the
// camera's target, and false.
func (v *View) SurfaceIn(picture Picture, at f32.Point) (viewport.Surface, bool) {
	if picture.Image != nil {
		x, y := v.pixel(at)
		picture.View.Camera, picture.View.Size = v.Camera, v.Size
		if surface, ok := picture.Content.SurfaceAt(picture.View, x, y); ok {
			return surface, true
		}
	}
	return viewport.Surface{Point: v.Camera.Target, Normal: geom.Vec3{0, 1, 0}}, false
}

// SurfaceAt is [View.SurfaceIn] for the picture on show, with a subject of the newest result.
func (s *Session) SurfaceAt(at f32.Point) (viewport.Surface, bool) {
	surface, found := s.View.SurfaceIn(s.View.Shown, at)
	surface.Subject = s.newest(surface.Subject)
	return surface, found
}

// Pick lists the things of the newest result that show at a point of the window, nearest first.
func (s *Session) Pick(at f32.Point) (hits []viewport.Subject) {
	if shown := s.View.Shown; shown.Image != nil {
		x, y := s.View.pixel(at)
		for _, hit := range shown.Content.Pick(shown.View, x, y) {
			if subject := s.newest(hit); subject.Kind != viewport.Nothing {
				hits = append(hits, subject)
			}
		}
	}
	return hits
}

// newest turns a subject of the picture on show into one of the newest result.
func (s *Session) newest(subject viewport.Subject) viewport.Subject {
	shown := s.View.Shown.Result
	if shown == s.Result() {
		return subject
	}
	if subject.Kind == viewport.SceneNode && s.HasScene() {
		if n, ok := s.Scene().Lookup(shown.Scene.Node(subject.Node()).Ref()); ok {
			return viewport.Node(n.ID())
		}
	}
	return viewport.Subject{}
}

// Bounds is the box in the world around what a node and its subtree show in the picture.
func (v *View) Bounds(node model.NodeRef) geom.Box {
	if v.Shown.Content != nil && v.Shown.Result.Scene != nil {
		if n, ok := v.Shown.Result.Scene.Lookup(node); ok {
			return v.Shown.Content.Bounds(viewport.Node(n.ID()))
		}
	}
	return geom.EmptyBox()
}
