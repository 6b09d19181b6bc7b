// Package drawlist says what a frame shows, as data. Package viewport fills it in, and a back end such as package
// raster draws it.
package drawlist

import (
	"image/color"

	"github.com/scenescope/scenescope/model/geom"
)

// Frame is everything in one picture. Lengths in pixels are those of the destination image.
type Frame struct {
	View View
	// Smooth takes four samples for each pixel, and darkens the edges of solids.
	Smooth bool
	// Detail is the size in pixels of the smallest feature worth drawing exactly.
	Detail float32
	// LineScale multiplies the width of every line and dot.
	LineScale float32
	// Exposure multiplies the light on clay.
	Exposure float32
	// Halo is drawn along both sides of long lines, so that they show on a surface of any colour.
	Halo color.NRGBA
	Sky  Sky
	// Ground is drawn on the sky, behind every solid.
	Ground []Line
	Passes []Pass
	Cuts   []Cut
	// Clip, if set, cuts through the solids. Their insides, seen through the cut, have the colour Section.
	Clip    *Plane
	Section color.NRGBA
	// Lighting lights the materials that have a Surface. Without it they show their albedo.
	Lighting *Lighting
	// Hidden reports whether the items with a tag are left out. It may be nil, and is called from several goroutines.
	Hidden func(tag int32) bool
	// Patches, Lines and Dots are drawn in that order, on top of the passes.
	Patches []Patch
	Lines   []Line
	Dots    []Dot
	// Selected reports whether the items with a tag are highlighted. It may be nil, and is called from several
	// goroutines.
	Selected  func(tag int32) bool
	Highlight color.NRGBA
	// Unwanted, if set, is asked between tiles. Once it has said yes it must go on doing so, and the image is left
	// unfinished.
	Unwanted func() bool
}

// View is where a frame is seen from. The line of sight passes through the middle of the image.
type View struct {
	Eye, Right, Up, Forward geom.Vec3
	// Focal is pixels per metre: at a depth of one metre, or at any depth when orthographic.
	Focal float32
	// Near is the least depth drawn. An orthographic view draws from Near to Far.
	Near, Far    float32
	Orthographic bool
}

// Sky is the background, by the elevation of the line of sight.
type Sky struct {
	Zenith, Horizon, Nadir color.NRGBA
	// Bands, if there are any, take the place of those. They span equal angles, from straight up to straight down.
	Bands []color.NRGBA
}

// Pass draws a batch as solids when it has Materials, and as wires when it has Inks.
// An item's Style is an index into either. Materials must not change in place from one frame to the next.
type Pass struct {
	Batch      *Batch
	Materials  []Material
	LineStyles []LineStyle
}

// LineStyle is the look of a line. One whose colour is transparent draws nothing.
type LineStyle struct {
	Colour color.NRGBA
	// Width is in pixels.
	Width float32
	// Hidden multiplies the opacity where a solid is in front.
	Hidden float32
}

// Line is a segment in world space.
type Line struct {
	From, To  geom.Vec3
	LineStyle LineStyle
	// Fade is the share of the opacity lost at each end.
	Fade [2]float32
}

// Dot is a disc that faces the eye, as wide as its style says.
type Dot struct {
	At        geom.Vec3
	LineStyle LineStyle
}

// Patch is an unlit triangle of one colour, seen from both sides.
type Patch struct {
	Corners [3]geom.Vec3
	Colour  color.NRGBA
}

// Cut takes a wall away. From each solid that touches Box it removes the triangles
// that lie within the box's range on Axis, however far they reach on the other two.
type Cut struct {
	Box  geom.Box
	Axis int
}

// Plane takes away all that lies on the side to which Normal points.
type Plane struct{ Point, Normal geom.Vec3 }

// Removes reports whether p is on that side. A nil plane removes nothing.
func (c *Plane) Removes(p geom.Vec3) bool { return c != nil && p.Sub(c.Point).Dot(c.Normal) > 0 }
