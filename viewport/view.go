package viewport

import (
	"image"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/camera"
)

// View is how to look at a [Content]. Only Camera, Size and Layers must be set.
type View struct {
	Camera camera.Camera
	// Size is the pane's, in its own pixels. Picks and labels are in the same pixels.
	Size image.Point
	// Scale is the pane's pixels in a device-independent one. Zero means 1.
	Scale   float32
	Layers  Layers
	Theme   Theme
	Grid    GridPreset
	Quality Quality
	Shading Shading
	// KeepWalls leaves roofed rooms shut.
	KeepWalls bool
	// Selected is highlighted, with everything under it in the tree.
	Selected Subject
	// AlsoSelected are highlighted in the same way.
	AlsoSelected []Subject
	// Hidden are left out of the picture and of picking, with everything under them. If there are any Isolated, so is
	// everything that is not under one of those.
	Hidden, Isolated []Subject
	// XRay makes every solid see-through.
	XRay bool
	// Clip, if set, cuts the scene open.
	Clip *ClipPlane
	// Frame, unless it is empty, is outlined, and the picture around it is dimmed. See [Content.Through].
	Frame image.Rectangle

	FieldTLAS, GeometryTLAS TLASView
	Overlay                 Overlay
}

// ClipPlane takes away all that lies on the side to which Normal points. The cut through a closed solid is filled.
type ClipPlane struct{ Point, Normal geom.Vec3 }

// Quality trades time for looks.
type Quality uint8

const (
	// Full draws every pixel once.
	Full Quality = iota
	// Moving gives up resolution and detail to keep pace with a drag.
	Moving
	// Smooth takes four samples for each pixel, and adds the shadows of Lit, for a camera at rest.
	Smooth
)

// TLASView chooses among the nodes of one tree.
type TLASView struct {
	// The layer shows the depths from FirstDepth up to, but not including, EndDepth.
	// The root's depth is 0, and an EndDepth of 0 sets no limit.
	FirstDepth, EndDepth int
	// Lit are indices of nodes to highlight, whether or not the layer is on.
	Lit []int
}

func (t *TLASView) shows(depth int) bool {
	return depth >= t.FirstDepth && (t.EndDepth == 0 || depth < t.EndDepth)
}

// textured reports whether solids are drawn with their materials.
func (v *View) textured() bool { return !v.XRay && (v.Shading == Lit || v.Shading == Albedo) }

func (v *View) lit() bool { return v.textured() && v.Shading == Lit }

func (v *View) lens() camera.Lens { return v.Camera.Lens(v.Size) }

func (v *View) scale() float32 { return orDefault(v.Scale, 1) }
