package viewport

import (
	"image/color"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/camera"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// Overlay is what a pane adds to one frame: a probe, a slice, the boxes of a diff.
// Everything is in world space, and lines are fainter where a solid hides them.
type Overlay struct {
	Lines   []Line
	Boxes   []Box
	Markers []Marker
	Slice   *Slice
}

// Line is a segment, or an arrow that points at To.
type Line struct {
	From, To geom.Vec3
	Colour   color.NRGBA
	// Width is in device-independent pixels. Zero means 1.5.
	Width float32
	Arrow bool
}

// Box is an outline, with faintly coloured sides when Filled.
type Box struct {
	Box    geom.Box
	Colour color.NRGBA
	Filled bool
}

// Marker is a disc with a dark rim, the same size at any distance.
type Marker struct {
	At     geom.Vec3
	Colour color.NRGBA
	// Size is the diameter in device-independent pixels. Zero means 9.
	Size float32
}

// Slice is a heat map on the parallelogram from Corner to Corner + Across + Down.
type Slice struct {
	Corner, Across, Down geom.Vec3
	// Values has a number from 0 to 1 for each cell, row after row, coloured by [Heat]. NaN leaves a cell clear.
	Values  []float32
	Columns int
}

const (
	overlayHidden = 0.45
	sliceOpacity  = 205
)

// primitiveList collects the loose primitives of a frame.
type primitiveList struct {
	lens camera.Lens
	// scale is the pane's pixels in a device-independent one.
	scale   float32
	lines   []drawlist.Line
	dots    []drawlist.Dot
	patches []drawlist.Patch
}

func (s *primitiveList) reset(view *View) {
	*s = primitiveList{view.lens(), view.scale(), s.lines[:0], s.dots[:0], s.patches[:0]}
}

// metres is the length in the world, at p, of some device-independent pixels.
func (s *primitiveList) metres(p geom.Vec3, pixels float32) float32 {
	return s.lens.MetresPerPixel(p) * s.scale * pixels
}

func (s *primitiveList) line(from, to geom.Vec3, style drawlist.LineStyle) {
	s.lines = append(s.lines, drawlist.Line{From: from, To: to, LineStyle: style})
}

// arrow has its head turned to face the eye.
func (s *primitiveList) arrow(from, to geom.Vec3, style drawlist.LineStyle) {
	s.line(from, to, style)
	shaft := to.Sub(from)
	length := min(s.metres(to, 9), 0.4*geom.Length(shaft))
	base := to.Sub(geom.Unit(shaft).Mul(length))
	side := geom.Unit(geom.Cross(shaft, s.lens.Forward)).Mul(0.45 * length)
	s.line(to, base.Add(side), style)
	s.line(to, base.Sub(side), style)
}

func (s *primitiveList) box(box geom.Box, style drawlist.LineStyle) {
	for corner := range 8 {
		for bit := 1; bit < 8; bit <<= 1 {
			if corner&bit == 0 {
				s.line(box.Corner(corner), box.Corner(corner|bit), style)
			}
		}
	}
}

// quad takes its corners in the order of a Z.
func (s *primitiveList) quad(a, b, c, d geom.Vec3, colour color.NRGBA) {
	s.patches = append(s.patches,
		drawlist.Patch{Corners: [3]geom.Vec3{a, b, c}, Colour: colour},
		drawlist.Patch{Corners: [3]geom.Vec3{b, d, c}, Colour: colour})
}

// fillBox stands a little off the box, so as not to flicker against a solid of the same size.
func (s *primitiveList) fillBox(box geom.Box, colour color.NRGBA) {
	box = box.Grown(s.metres(box.Centre(), 0.25))
	for axis := range 3 {
		u, v := 1<<((axis+1)%3), 1<<((axis+2)%3)
		for _, first := range [2]int{0, 1 << axis} {
			s.quad(box.Corner(first), box.Corner(first|u), box.Corner(first|v), box.Corner(first|u|v), colour)
		}
	}
}

func (s *primitiveList) marker(at geom.Vec3, colour color.NRGBA, size float32) {
	s.dots = append(s.dots,
		drawlist.Dot{
			At: at, LineStyle: drawlist.LineStyle{Colour: color.NRGBA{16, 18, 24, 220}, Width: size + 3, Hidden: 0.6},
		},
		drawlist.Dot{At: at, LineStyle: drawlist.LineStyle{Colour: colour, Width: size, Hidden: 0.7}})
}

func (s *primitiveList) overlay(o *Overlay) {
	if o.Slice != nil {
		s.slice(o.Slice)
	}
	for _, b := range o.Boxes {
		s.box(b.Box, drawlist.LineStyle{Colour: b.Colour, Width: 1.8, Hidden: overlayHidden})
		if b.Filled {
			s.fillBox(b.Box, withOpacity(b.Colour, b.Colour.A/6))
		}
	}
	for _, l := range o.Lines {
		style := drawlist.LineStyle{Colour: l.Colour, Width: orDefault(l.Width, 1.5), Hidden: overlayHidden}
		if l.Arrow {
			s.arrow(l.From, l.To, style)
		} else {
			s.line(l.From, l.To, style)
		}
	}
	for _, m := range o.Markers {
		s.marker(m.At, m.Colour, orDefault(m.Size, 9))
	}
}

func (s *primitiveList) slice(slice *Slice) {
	if slice.Columns <= 0 || len(slice.Values) < slice.Columns {
		return
	}
	columns, rows := slice.Columns, len(slice.Values)/slice.Columns
	// A slice often lies exactly on a floor.
	origin := slice.Corner.Sub(s.lens.Forward.Mul(s.metres(slice.Corner, 0.25)))
	at := func(column, row int) geom.Vec3 {
		return origin.Add(slice.Across.Mul(float32(column) / float32(columns))).Add(
			slice.Down.Mul(float32(row) / float32(rows)))
	}
	for i, value := range slice.Values[:columns*rows] {
		if column, row := i%columns, i/columns; value*0 == 0 {
			s.quad(at(column, row), at(column+1, row), at(column, row+1), at(column+1, row+1),
				withOpacity(Heat(value), sliceOpacity))
		}
	}
	rim := [5]geom.Vec3{at(0, 0), at(columns, 0), at(columns, rows), at(0, rows), at(0, 0)}
	for i := range 4 {
		s.line(rim[i], rim[i+1], drawlist.LineStyle{Colour: Heat(0.5), Width: 1.2, Hidden: overlayHidden})
	}
}

func orDefault(value, fallback float32) float32 {
	if value > 0 {
		return value
	}
	return fallback
}
