package csg

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

// vec is a float64 point or direction. Cutting needs far more digits than the float32 input has.
type vec struct{ x, y, z float64 }

func widen(v geom.Vec3) vec { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }

// narrow rounds to float32, first removing the noise that would turn a zero into 1e-17.
func (a vec) narrow() geom.Vec3 {
	const grid = 1 << 40
	round := func(x float64) float32 { return float32(math.RoundToEven(x*grid)/grid) + 0 }
	return geom.Vec3{round(a.x), round(a.y), round(a.z)}
}

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) scale(s float64) vec { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) abs() vec            { return vec{math.Abs(a.x), math.Abs(a.y), math.Abs(a.z)} }
func (a vec) largest() float64    { return max(a.x, a.y, a.z) }

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// areaVector is a flat polygon's normal times its area.
func areaVector(corners []vec) (sum vec) {
	for i := 2; i < len(corners); i++ {
		sum = sum.add(corners[i-1].sub(corners[0]).cross(corners[i].sub(corners[0])))
	}
	return sum.scale(0.5)
}

// affine is a float64 geom.Transform.
type affine struct{ x, y, z, origin vec }

func identity() affine { return affine{x: vec{x: 1}, y: vec{y: 1}, z: vec{z: 1}} }

func affineOf(t *geom.Transform) affine {
	return affine{widen(t.X), widen(t.Y), widen(t.Z), widen(t.Origin)}
}

func (t *affine) narrow() geom.Transform {
	return geom.Transform{X: t.x.narrow(), Y: t.y.narrow(), Z: t.z.narrow(), Origin: t.origin.narrow()}
}

func (t *affine) vector(v vec) vec {
	return vec{
		t.x.x*v.x + t.y.x*v.y + t.z.x*v.z,
		t.x.y*v.x + t.y.y*v.y + t.z.y*v.z,
		t.x.z*v.x + t.y.z*v.y + t.z.z*v.z,
	}
}

func (t *affine) point(p vec) vec { return t.vector(p).add(t.origin) }
func (t *affine) det() float64    { return t.x.dot(t.y.cross(t.z)) }

func (t *affine) mul(inner affine) affine {
	return affine{t.vector(inner.x), t.vector(inner.y), t.vector(inner.z), t.point(inner.origin)}
}

// cofactors maps area vectors as t maps the polygons that they belong to.
func (t *affine) cofactors() affine {
	return affine{x: t.y.cross(t.z), y: t.z.cross(t.x), z: t.x.cross(t.y)}
}

func (t *affine) inverse() affine {
	c, k := t.cofactors(), 1/t.det()
	back := affine{
		x: vec{c.x.x, c.y.x, c.z.x}.scale(k), y: vec{c.x.y, c.y.y, c.z.y}.scale(k),
		z: vec{c.x.z, c.y.z, c.z.z}.scale(k),
	}
	back.origin = back.vector(t.origin).scale(-1)
	return back
}

func (t *affine) box(b box) box {
	centre, half := t.point(b.centre()), b.half()
	reach := t.x.abs().scale(half.x).add(t.y.abs().scale(half.y)).add(t.z.abs().scale(half.z))
	return box{centre.sub(reach), centre.add(reach)}
}

// linearFunction is a linear measure of position, such as the signed distance from a plane.
type linearFunction struct {
	slope  vec
	offset float64
}

func distanceAlong(point, slope vec) linearFunction { return linearFunction{slope, -slope.dot(point)} }

func (g linearFunction) at(p vec) float64 { return g.slope.dot(p) + g.offset }

// before is the linear function that reads at p what g reads at t.point(p).
func (g linearFunction) before(t *affine) linearFunction {
	return linearFunction{vec{g.slope.dot(t.x), g.slope.dot(t.y), g.slope.dot(t.z)}, g.at(t.origin)}
}

// reaches reports whether g comes within margin of zero anywhere in b.
func (g linearFunction) reaches(b *box, margin float64) bool {
	return math.Abs(g.at(b.centre())) <= g.slope.abs().dot(b.half())+margin
}

type box struct{ low, high vec }

func emptyBox() box {
	inf := math.Inf(1)
	return box{vec{inf, inf, inf}, vec{-inf, -inf, -inf}}
}

func boxOf(points []vec) box {
	b := emptyBox()
	for _, p := range points {
		b.include(p, p)
	}
	return b
}

// include grows b around another box. It avoids min and max, whose care for NaN makes them slow.
func (b *box) include(low, high vec) {
	stretch(&b.low.x, &b.high.x, low.x, high.x)
	stretch(&b.low.y, &b.high.y, low.y, high.y)
	stretch(&b.low.z, &b.high.z, low.z, high.z)
}

func stretch(low, high *float64, from, to float64) {
	if from < *low {
		*low = from
	}
	if to > *high {
		*high = to
	}
}

func (b *box) centre() vec { return b.low.add(b.high).scale(0.5) }
func (b *box) half() vec   { return b.high.sub(b.low).scale(0.5) }

func (b *box) grown(margin float64) box {
	m := vec{margin, margin, margin}
	return box{b.low.sub(m), b.high.add(m)}
}

func (b *box) overlaps(o *box) bool {
	return b.low.x <= o.high.x && o.low.x <= b.high.x && b.low.z <= o.high.z && o.low.z <= b.high.z &&
		b.low.y <= o.high.y && o.low.y <= b.high.y
}

func (b *box) encloses(o *box) bool {
	return b.low.x <= o.low.x && b.low.y <= o.low.y && b.low.z <= o.low.z &&
		b.high.x >= o.high.x && b.high.y >= o.high.y && b.high.z >= o.high.z
}

// narrow gives the zero box for an empty one, as Godot does.
func (b *box) narrow() geom.Box {
	if b.low.x > b.high.x {
		return geom.Box{}
	}
	return geom.Box{Min: b.low.narrow(), Max: b.high.narrow()}
}

// digest is a running 64-bit hash of content.
type digest uint64

func (d digest) with(word uint64) digest {
	// The multiplication keeps a digest from cancelling itself when it is also the word.
	x := (uint64(d)+1)*0x9E3779B97F4A7C15 + word
	x = (x ^ x>>32) * 0xD6E8FEB86659FD93
	x = (x ^ x>>32) * 0xD6E8FEB86659FD93
	return digest(x ^ x>>32)
}

func (d digest) withVec(v vec) digest {
	return d.with(math.Float64bits(v.x)).with(math.Float64bits(v.y)).with(math.Float64bits(v.z))
}

func (d digest) withAffine(t *affine) digest {
	// Four separate chains run side by side in the processor.
	return d.withVec(t.x).with(uint64(digest(1).withVec(t.y))).
		with(uint64(digest(2).withVec(t.z))).with(uint64(digest(3).withVec(t.origin)))
}
