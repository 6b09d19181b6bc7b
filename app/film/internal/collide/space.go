package collide

import "github.com/scenescope/scenescope/model/geom"

// Collider is a shape in its place. Several may belong to one body.
type Collider struct {
	Shape          Shape
	WorldFromLocal geom.Transform
	Body           int32
}

type placed struct {
	shape          Shape
	localFromWorld Affine
	body           int32
}

// Space is the colliders of a scene. It never changes, and is safe to share between goroutines.
type Space struct {
	Index
	colliders []placed
}

// NewSpace leaves out the colliders that are flat, or not finite.
func NewSpace(colliders []Collider) *Space {
	s := &Space{}
	var boxes []geom.Box
	for _, c := range colliders {
		localFromWorld, invertible := c.WorldFromLocal.Inverse()
		if box := c.WorldFromLocal.Box(c.Shape.bounds()); invertible && box.Finite() && !box.Empty() {
			boxes, s.colliders = append(boxes, Padded(box)), append(s.colliders, placed{
				c.Shape, AffineOf(localFromWorld), c.Body,
			})
		}
	}
	s.Index = NewIndex(boxes)
	return s
}

// Hit is where a ray meets a collider. A cast starts from one with no Collider, whose Distance is the reach.
type Hit struct {
	// Distance is in lengths of the ray's direction.
	Distance float32
	Collider int32
	normal   Vec // in the collider's space
}

// Nothing is the hit that a cast starts from.
func Nothing(reach float32) Hit { return Hit{Distance: reach, Collider: -1} }

// Found reports whether anything was hit.
func (h *Hit) Found() bool { return h.Collider >= 0 }

// Cast finds the nearest hit within a reach. Of two that are as near, the earlier collider wins.
func (s *Space) Cast(from, direction Vec, reach float32) Hit {
	hit := Nothing(reach)
	s.Along(from, direction, reach, func(id int32) float32 {
		s.test(id, from, direction, &hit)
		return hit.Distance
	})
	return hit
}

// CastAmong is Cast for a ray that can only meet some of the colliders.
func (s *Space) CastAmong(ids []int32, from, direction Vec, reach float32) Hit {
	hit := Nothing(reach)
	ray := slabRay{from: from, inverse: Vec{1 / direction.X, 1 / direction.Y, 1 / direction.Z}}
	for _, id := range ids {
		if ray.meets(&s.Boxes[id], hit.Distance) {
			s.test(id, from, direction, &hit)
		}
	}
	return hit
}

func (s *Space) test(id int32, from, direction Vec, nearest *Hit) {
	c := &s.colliders[id]
	distance, normal, hit := c.shape.cast(c.localFromWorld.Point(from), c.localFromWorld.Vector(direction),
		nearest.Distance)
	if hit && (!nearest.Found() || distance < nearest.Distance || id < nearest.Collider) {
		*nearest = Hit{distance, id, normal}
	}
}

// MayTouch reports false only if nothing of a collider is within a distance of the segment between two points.
func (s *Space) MayTouch(id int32, from, to Vec, distance float32) bool {
	c, along := &s.colliders[id], to.Sub(from)
	t := &c.localFromWorld
	from, along = t.Point(from), t.Vector(along)
	margin := Vec{t.x.Length(), t.y.Length(), t.z.Length()}.Times(distance)
	if sphere, ok := c.shape.(Sphere); ok {
		_, near := entry(SphereSpan(from, along, sphere.Radius+margin.Length()), 1)
		return near
	}
	box := c.shape.bounds()
	half := VecOf(box.Size()).Times(0.5).Add(margin)
	_, near := entry(BoxSpan(from.Sub(VecOf(box.Centre())), along, half), 1)
	if mesh, ok := c.shape.(*triangles); ok && near {
		swept := geom.BoxOf([]geom.Vec3{from.Vec3(), from.Add(along).Vec3()}).Grown(margin.Length())
		return len(mesh.index().Overlapping(swept, make([]int32, 0, 64))) > 0
	}
	return near
}

// Body is that of the collider that was hit.
func (s *Space) Body(hit Hit) int32 { return s.colliders[hit.Collider].body }

// Normal is that of the surface that was hit, in the world. It has any length.
func (s *Space) Normal(hit Hit) Vec {
	t := &s.colliders[hit.Collider].localFromWorld
	return t.x.Times(hit.normal.X).Add(t.y.Times(hit.normal.Y)).Add(t.z.Times(hit.normal.Z))
}
