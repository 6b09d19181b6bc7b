package raster

import (
	"image"
	"image/color"
	"math"

	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// screen is a view in units of samples. View space has x right and y down, both
// multiplied by the focal length, and z forward in metres.
type screen struct {
	viewFromWorld    affine
	forward          vec
	right, up        vec
	focal, near, far float64
	orthographic     bool
	width, height    float64
	centreX, centreY float64
	// slantX and slantY turn the distance from a side of the frustum into view units.
	slantX, slantY float64
	// samples is the number of samples along the side of a pixel.
	samples int
	// guardBand is how many samples past its right and bottom a tile looks, to find edges there.
	guardBand                   int
	size, tiles                 image.Point
	detail, lineScale, exposure float64
	// clipSlope and clipOffset are the clip plane in view space.
	clipSlope  vec
	clipOffset float64
}

func newScreen(frame *drawlist.Frame, size image.Point) screen {
	view := &frame.View
	s := screen{samples: 1, near: float64(view.Near), orthographic: view.Orthographic, forward: vecOf(&view.Forward)}
	if frame.Smooth {
		s.samples, s.guardBand = 2, 1
	}
	s.exposure, s.far, s.right, s.up = float64(frame.Exposure), float64(view.Far), vecOf(&view.Right), vecOf(&view.Up)
	scale := float64(s.samples)
	s.size = size.Mul(s.samples)
	s.tiles = s.size.Add(image.Pt(tileSize-1, tileSize-1)).Div(tileSize)
	s.width, s.height = float64(s.size.X), float64(s.size.Y)
	s.centreX, s.centreY = s.width/2, s.height/2
	s.focal = float64(view.Focal) * scale
	s.detail = float64(frame.Detail) * scale
	s.lineScale = float64(frame.LineScale) * scale
	s.slantX, s.slantY = s.focal, s.focal
	if !s.orthographic {
		s.slantX, s.slantY = math.Hypot(s.focal, s.centreX), math.Hypot(s.focal, s.centreY)
	}
	x, y, z := vecOf(&view.Right).mul(s.focal), vecOf(&view.Up).mul(-s.focal), s.forward
	s.viewFromWorld = affine{x: vec{x.x, y.x, z.x}, y: vec{x.y, y.y, z.y}, z: vec{x.z, y.z, z.z}}
	s.viewFromWorld.origin = s.viewFromWorld.vector(vecOf(&view.Eye)).mul(-1)
	if frame.Clip != nil {
		s.setClip(frame.Clip, view)
	}
	return s
}

func (s *screen) tileCount() int { return s.tiles.X * s.tiles.Y }

func (s *screen) viewFromLocal(worldFromLocal *affine) affine {
	v := &s.viewFromWorld
	return affine{
		v.vector(worldFromLocal.x), v.vector(worldFromLocal.y), v.vector(worldFromLocal.z),
		v.point(worldFromLocal.origin),
	}
}

// worldOf places an item, turned to the camera if its material is a billboard.
func (s *screen) worldOf(item *drawlist.Item, m *shader) affine {
	world := affineOf(&item.WorldFromLocal)
	if m.Surface == nil || m.Surface.Billboard == material.NoBillboard {
		return world
	}
	turned := affine{s.right, s.up, s.forward.mul(-1), world.origin}
	if m.Surface.Billboard == material.TurnsAboutY {
		turned.x, turned.y = vec{s.right.x, 0, s.right.z}.unit(), vec{y: 1}
		turned.z = turned.x.cross(turned.y)
	}
	if m.Surface.KeepsScale {
		turned.x, turned.y, turned.z = turned.x.mul(world.x.length()), turned.y.mul(world.y.length()),
			turned.z.mul(world.z.length())
	}
	return turned
}

// divisor is what view x and y are divided by at a depth.
func (s *screen) divisor(depth float64) float64 {
	if s.orthographic {
		return 1
	}
	return depth
}

// project gives the sample position and inverse depth of a point in view space.
func (s *screen) project(p vec) vec {
	if s.orthographic {
		return vec{s.centreX + p.x, s.centreY + p.y, s.far - p.z}
	}
	invDepth := 1 / p.z
	return vec{s.centreX + p.x*invDepth, s.centreY + p.y*invDepth, invDepth}
}

// sees reports whether a sphere, centred in view space, may reach the picture.
func (s *screen) sees(centre vec, radius float64) bool {
	w := s.divisor(centre.z)
	return centre.z+radius >= s.near &&
		math.Abs(centre.x)-s.centreX*w <= radius*s.slantX &&
		math.Abs(centre.y)-s.centreY*w <= radius*s.slantY
}

// samplesPerMetre is the scale at a depth.
func (s *screen) samplesPerMetre(depth float64) float64 {
	if depth < s.near {
		depth = s.near
	}
	return s.focal / s.divisor(depth)
}

// lifted brings a inverse depth a few pixels nearer, so that a line on a surface wins against it.
func (s *screen) lifted(invDepth float64) float64 {
	lift := 4 * float64(s.samples) / s.focal
	if s.orthographic {
		return invDepth + lift
	}
	return invDepth * (1 + lift)
}

// skyRows appends the background colour of each row of samples.
func (s *screen) skyRows(rows []uint32, sky drawlist.Sky) []uint32 {
	pitch := math.Asin(clamp(s.forward.y, -1, 1))
	for y := range s.size.Y {
		above := s.centreY - float64(y)
		elevation := pitch + math.Atan(above/s.focal)
		if s.orthographic {
			elevation = -0.5 + 0.3*above/s.centreY
		}
		if len(sky.Bands) > 0 {
			rows = append(rows, bandColour(sky.Bands, elevation))
			continue
		}
		far := sky.Zenith
		if elevation < 0 {
			far = sky.Nadir
		}
		share := 1 - math.Exp(-2.6*math.Abs(elevation))
		rows = append(rows, blend(pack(sky.Horizon), pack(far), uint32(share*256)))
	}
	return rows
}

func bandColour(bands []color.NRGBA, elevation float64) uint32 {
	at := clamp((0.5-elevation/math.Pi)*float64(len(bands))-0.5, 0, float64(len(bands)-1))
	upper := int(at)
	return blend(pack(bands[upper]), pack(bands[min(upper+1, len(bands)-1)]), uint32(256*(at-float64(upper))))
}
