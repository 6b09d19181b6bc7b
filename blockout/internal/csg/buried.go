package csg

import "math"

// In a crowd, and on a brush with small faces, many faces lie wholly inside some other brush.
const neighboursWorthABurialTest, facesWorthABurialTest = 8, 32

// cover is a convex neighbour, prepared for asking whether it holds a point.
type cover struct {
	place         int
	shape         *Shape
	shapeFromRoot affine
	// depth is how far inside a point must be, in the shape's space, to be clear of flush faces.
	depth float64
}

func (w *worker) findCovers(l *layout, self int32) {
	w.covering = w.covering[:0]
	for place, i := range w.near {
		if b := &l.brushes[i]; i != self && b.shape.isConvex() &&
			(len(w.near) > neighboursWorthABurialTest || len(l.brushes[self].shape.faces) > facesWorthABurialTest) {
			t := b.rootFromShape.inverse()
			stretch := math.Sqrt(t.x.dot(t.x) + t.y.dot(t.y) + t.z.dot(t.z))
			w.covering = append(w.covering, cover{place, b.shape, t, flushChain * b.flush * stretch})
		}
	}
}

// buried reports whether one convex neighbour is enough to hide the face, which saves slicing all the others.
func (w *worker) buried() bool {
	for k := range w.covering {
		if !w.covering[k].holds(w.placed) {
			continue
		}
		w.known, w.terms = w.known[:0], w.terms[:0]
		for range w.near {
			w.known = append(w.known, anyOther)
		}
		w.known[w.covering[k].place] = just(inside)
		if w.simplify(w.formula, w.known) == nil {
			// The next face is probably inside the same neighbour.
			w.covering[0], w.covering[k] = w.covering[k], w.covering[0]
			return true
		}
	}
	return false
}

// holds reports whether every corner is well inside. A shape with many faces holds only what its core does.
func (c *cover) holds(corners []vec) bool {
	inCore, centre := true, c.shape.bounds.centre()
	for _, corner := range corners {
		d := c.shapeFromRoot.point(corner).sub(centre)
		if d.dot(d) > c.shape.radius*c.shape.radius {
			return false
		}
		inCore = inCore && d.length() < c.shape.core-c.depth
	}
	if inCore || c.shape.planes == nil {
		return inCore
	}
	for _, corner := range corners {
		p := c.shapeFromRoot.point(corner)
		for _, plane := range c.shape.planes {
			if !(plane.at(p) < -c.depth) {
				return false
			}
		}
	}
	return true
}

func (s *Shape) isConvex() bool { return s.planes != nil || s.core > 0 }

// finishConvex is finish for a shape that is known to be convex.
func (s *Shape) finishConvex() (*Shape, error) {
	s, err := s.finish()
	if s == nil {
		return nil, err
	}
	s.core = s.radius
	for i := range s.faces {
		f := &s.faces[i]
		plane := distanceAlong(s.vertices[s.corners[f.first]], f.area.scale(1/f.area.length()))
		s.core = min(s.core, -plane.at(s.bounds.centre()))
		if len(s.faces) < facesWorthATree {
			s.planes = append(s.planes, plane)
		}
	}
	return s, nil
}
