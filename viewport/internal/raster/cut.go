package raster

import "github.com/scenescope/scenescope/viewport/internal/drawlist"

// itemCuts is the cuts that touch one item, as many as fit the bits of a byte.
type itemCuts struct {
	cuts  [8]*drawlist.Cut
	count int
}

func (c *itemCuts) choose(cuts []drawlist.Cut, item *drawlist.Item) {
	c.count = 0
	for i := range cuts {
		if c.count < len(c.cuts) && cuts[i].Box.Overlaps(item.Bounds) {
			c.cuts[c.count] = &cuts[i]
			c.count++
		}
	}
}

// holding has a bit for each cut whose range p is in. A triangle goes if its corners share one.
func (c *itemCuts) holding(p vec) (bits uint8) {
	for i, cut := range c.cuts[:c.count] {
		if v := float32([3]float64{p.x, p.y, p.z}[cut.Axis]); v >= cut.Box.Min[cut.Axis] && v <= cut.Box.Max[cut.Axis] {
			bits |= 1 << i
		}
	}
	return bits
}

// beyondClip is how far a point in view space is on the removed side of the frame's clip plane.
func (s *screen) beyondClip(p vec) float64 { return p.dot(s.clipSlope) + s.clipOffset }

func (s *screen) setClip(clip *drawlist.Plane, view *drawlist.View) {
	normal := vecOf(&clip.Normal).unit()
	s.clipSlope = vec{
		normal.dot(vecOf(&view.Right)) / s.focal, -normal.dot(vecOf(&view.Up)) / s.focal, normal.dot(s.forward),
	}
	s.clipOffset = vecOf(&view.Eye).sub(vecOf(&clip.Point)).dot(normal)
}

// addSectioned adds what the clip plane leaves of a shape. The backs of its faces, which can only be seen through the
// cut, are drawn flat, so that a closed solid looks filled.
func (w *worker) addSectioned(l *workerBins, t *triangle, shape *drawlist.Shape, view *affine, keep float32) {
	s := &w.screen
	seesCut := s.clipOffset > 0
	if s.orthographic {
		seesCut = s.clipSlope.z < 0
	}
	section := triangle{surface: unlit, face: pack(w.frame.Section), selected: t.selected}
	for ; int(t.face) < len(shape.Triangles)/3; t.face++ {
		a, b, c := triangleOf(shape, int(t.face))
		polygon, count := s.clipByPlane([3]vec{view.point(a), view.point(b), view.point(c)})
		for i := 2; i < count; i++ {
			piece := [3]vec{polygon[0], polygon[i-1], polygon[i]}
			s.addClipped(l, t, piece, keep)
			if seesCut && keep != 0 && !t.blended && !t.cutOut {
				s.addClipped(l, &section, [3]vec{s.nearer(piece[0]), s.nearer(piece[1]), s.nearer(piece[2])}, -keep)
			}
		}
	}
}

// nearer moves a point a hair towards the eye, so that the inside of a box wins against the floor that it stands on.
func (s *screen) nearer(p vec) vec {
	if s.orthographic {
		return vec{p.x, p.y, p.z - 0.05/s.focal}
	}
	return p.mul(1 - 1e-4)
}

func (s *screen) clipByPlane(corners [3]vec) (polygon [4]vec, count int) {
	for i, from := range corners {
		to := corners[(i+1)%3]
		kept := s.beyondClip(from) <= 0
		if kept {
			polygon[count] = from
			count++
		}
		if kept != (s.beyondClip(to) <= 0) {
			if !kept { // always from the kept end, so that neighbours get the same point
				from, to = to, from
			}
			polygon[count] = from.toward(to, s.beyondClip(from)/(s.beyondClip(from)-s.beyondClip(to)))
			count++
		}
	}
	return polygon, count
}
