package viewport

import (
	"image"
	"math"
	"slices"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/camera"
)

// Cameras lists the scene's Camera3D nodes that are not hidden.
func (c *Content) Cameras() (list []Subject) {
	for _, g := range c.nodeGlyphs {
		if g.kind == cameraGlyph {
			list = append(list, subjectOf(g.tag))
		}
	}
	return list
}

// CameraOf gives what a Camera3D would show in a window of some size. It reports false for any other subject.
func (c *Content) CameraOf(s Subject, size image.Point) (camera.Camera, bool) {
	return c.cameraIn(s, size, size)
}

// Through looks through a Camera3D, with room around the frame that the project's window would show. Put that in
// [View.Frame]. It reports false for any other subject.
func (c *Content) Through(s Subject, size image.Point) (_ camera.Camera, frame image.Rectangle, ok bool) {
	if _, found := c.source.node(s); !found {
		return camera.Camera{}, frame, false
	}
	window, display := [2]float64{1152, 648}, c.source.Scene.Project().Settings().Section("display")
	for axis, name := range [2]string{"window/size/viewport_width", "window/size/viewport_height"} {
		if given, _ := display.Property(name).Float(); given >= 1 {
			window[axis] = given
		}
	}
	scale := 0.92 * min(float64(size.X)/window[0], float64(size.Y)/window[1])
	inner := image.Pt(max(int(window[0]*scale), 1), max(int(window[1]*scale), 1))
	through, ok := c.cameraIn(s, size, inner)
	return through, image.Rectangle{Max: inner}.Add(size.Sub(inner).Div(2)), ok
}

// cameraIn widens a Camera3D's view so that its own picture fills a frame in the middle of a pane.
func (c *Content) cameraIn(s Subject, pane, frame image.Point) (camera.Camera, bool) {
	const orthogonal, frustum, keepsWidth = 1, 2, 0
	node, found := c.source.node(s)
	if !found || !node.Is(model.Camera) {
		return camera.Camera{}, false
	}
	p, place := node.Properties(), node.World()
	place.Origin = place.Point(geom.Vec3{p.Float("h_offset"), p.Float("v_offset"), 0})
	// half is half the pane's height: in metres if the camera is orthogonal, and else at a depth of one metre.
	half, projection := math.Tan(p.Float64("fov")*math.Pi/360), p.Int("projection")
	switch projection {
	case orthogonal:
		half = p.Float64("size") / 2
	case frustum:
		half = p.Float64("size") / 2 / p.Float64("near")
	}
	half *= float64(pane.Y) / float64(frame.Y)
	if p.Int("keep_aspect") == keepsWidth {
		half *= float64(frame.Y) / float64(frame.X)
	}
	distance := c.distanceAhead(place)
	if projection == orthogonal {
		half /= float64(distance)
	}
	through := camera.Placed(place, distance, float32(math.Atan(half)*360/math.Pi))
	through.Near, through.Orthographic = p.Float("near"), projection == orthogonal
	return through, through.Valid()
}

// distanceAhead is how far a camera looks before it meets a solid, so that orbiting starts about what it sees.
func (c *Content) distanceAhead(place geom.Transform) float32 {
	ray := geom.Ray{Origin: place.Origin, Direction: place.Z.Mul(-1)}
	if hits := c.solidHits(&View{Layers: Solids, KeepWalls: true}, ray); len(hits) > 0 {
		return min(max(slices.MinFunc(hits, nearer).Distance, 4), 50)
	}
	return 10
}

// dimOutside darkens a picture around a frame, and outlines the frame.
func dimOutside(picture *image.RGBA, frame image.Rectangle) {
	for y := range picture.Rect.Dy() {
		row := picture.Pix[y*picture.Stride:]
		for x := 0; x < picture.Rect.Dx(); x++ {
			if image.Pt(x, y).In(frame) {
				x = frame.Max.X - 1
				continue
			}
			var outline uint8
			if image.Pt(x, y).In(frame.Inset(-1)) {
				outline = 128
			}
			row[4*x], row[4*x+1], row[4*x+2] = row[4*x]/2+outline, row[4*x+1]/2+outline, row[4*x+2]/2+outline
		}
	}
}
