package film

import (
	"image"
	"math"

	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// plainTracer takes every step of every ray, and looks at every field and layer in each. It reads the nodes itself,
// and shares only the casts against shapes with the real tracer. It has no metric transport.
type plainTracer struct {
	*Film
	fields []plainField
	layers []extract.Layer
}

type plainField struct {
	extract.Field
	id             int
	centre         geom.Vec3
	localFromWorld geom.Transform
}

func newPlainTracer(f *Film) *plainTracer {
	t, scene := &plainTracer{Film: f}, f.Snapshot.Scene
	for _, n := range extract.NodesWith(scene, extract.FieldRole) {
		if id := f.Snapshot.Verdict(n.ID()).Entity; id >= 0 {
			t.fields = append(t.fields,
				plainField{extract.ResolveField(n), id, n.World().Origin, f.Snapshot.Fields.LocalFromWorld[id]})
		}
	}
	for _, n := range extract.NodesWith(scene, extract.LayerRole) {
		t.layers = append(t.layers, extract.ResolveLayer(n))
	}
	return t
}

func (t *plainTracer) picture(size image.Point) (pixels []Pixel) {
	camera, tangent := t.Camera.WorldFromLocal, float32(math.Tan(float64(t.Camera.FOV)*math.Pi/360))
	for y := range size.Y {
		for x := range size.X {
			w, h := float32(size.X), float32(size.Y)
			local := geom.Vec3{(2*(float32(x)+0.5)/w - 1) * tangent * w / h, (1 - 2*(float32(y)+0.5)/h) * tangent, -1}
			pixels = append(pixels, t.ray(camera.Origin, geom.Unit(camera.Vector(geom.Unit(local)))))
		}
	}
	return pixels
}

func (t *plainTracer) ray(p, v geom.Vec3) Pixel {
	s, pixel := t.stepping(), Pixel{Body: -1, End: OutOfSteps}
	bend, inside := t.renderer.Float("BendScale")*t.renderer.Float("FieldStrength"), t.holding(p)
	for ; pixel.Steps < s.Steps; pixel.Steps++ {
		for _, f := range t.fields {
			if f.Flags&2 != 0 && p.Sub(f.centre).Len() < f.RInner {
				pixel.End = Absorbed
				return pixel
			}
		}
		if len(t.layers) > 0 {
			p, v = t.cross(p, v, inside, &pixel)
			inside = t.holding(p)
		}
		if pixel.Distance >= s.MaxDistance {
			break
		}
		a := t.accel(p).Mul(bend)
		a = a.Mul(min(1, 50/a.Len()))
		h := min(max(s.Length/(1+a.Len()*s.AdaptGain), s.Shortest), s.Longest)
		if s.Boost > 1 && a.Sub(v.Mul(a.Dot(v))).Len() < s.LowCurvature {
			h = min(h*s.Boost, s.Longest)
		}
		h = min(h, s.MaxDistance-pixel.Distance)
		v = geom.Unit(v.Add(a.Mul(h)))
		if hit := t.space.Cast(collide.VecOf(p), collide.VecOf(v), h); hit.Found() && pixel.Steps > 0 {
			pixel.End, pixel.Body, pixel.Steps = Hit, t.space.Body(hit), pixel.Steps+1
			pixel.Distance += hit.Distance
			return pixel
		}
		p, pixel.Distance = p.Add(v.Mul(h)), pixel.Distance+h
	}
	if pixel.Distance >= s.MaxDistance-0.0001 {
		pixel.End = Far
	}
	return pixel
}

func (t *plainTracer) accel(p geom.Vec3) (sum geom.Vec3) {
	for i := range t.fields {
		f := &t.fields[i]
		inward := f.centre.Sub(p)
		r := inward.Len()
		if r < 1e-6 || f.ROuter > 1e-6 && r >= f.ROuter ||
			f.Shape == extract.BoxVolume && !geom.Centred(f.BoxExtents).Contains(f.localFromWorld.Point(p)) {
			continue
		}
		_, falloff := t.rendered.Falloff(f.id, r)
		sum = sum.Add(inward.Mul(f.Beta(0) * f.Amp * falloff * (1 - 2*float32(f.Flags&1)) / r))
	}
	return sum
}

func (t *plainTracer) holding(p geom.Vec3) (inside []bool) {
	for _, l := range t.layers {
		localFromWorld, _ := l.Node.World().Inverse()
		inside = append(inside, l.IsBox && geom.Centred(l.Extents).Contains(localFromWorld.Point(p)) ||
			!l.IsBox && p.Sub(l.Node.World().Origin).Len() < l.Radius)
	}
	return inside
}

// cross applies the layers. Mirrors and refraction must be spheres.
func (t *plainTracer) cross(p, v geom.Vec3, before []bool, pixel *Pixel) (geom.Vec3, geom.Vec3) {
	now := t.holding(p)
	for i, l := range t.layers {
		if l.Continuous && l.Behavior == extract.Bias && now[i] {
			v = geom.Unit(v.Add(l.Bias))
		}
	}
	for i, l := range t.layers {
		if l.Continuous || now[i] == before[i] || now[i] && !l.OnEntry || !now[i] && !l.OnExit {
			continue
		}
		switch n := geom.Unit(p.Sub(l.Node.World().Origin)); l.Behavior {
		case extract.Bias:
			v = geom.Unit(v.Add(l.Bias))
		case extract.Mirror:
			v = geom.Unit(v.Sub(n.Mul(2 * v.Dot(n))))
		case extract.Refraction:
			eta, c := map[bool]float32{true: 1 / l.IOR, false: l.IOR}[now[i]], v.Dot(n)
			k := 1 - eta*eta*(1-c*c)
			v = v.Mul(eta).Sub(n.Mul(eta*c + collide.Sqrt(k)))
			if k < 0 {
				v = geom.Vec3{}
			}
		case extract.Portal:
			pixel.Jumps++
			if l.Linked != model.NoNode {
				exit := t.node(l.Linked).World()
				entry, _ := l.Node.World().Inverse()
				m := exit.Mul(geom.AxisRotation(1, math.Pi)).Mul(entry)
				p, v = exit.Origin.Add(geom.Unit(m.Point(p).Sub(exit.Origin)).Mul(l.ExitDistance)),
					geom.Unit(m.Vector(v))
			}
		}
	}
	return p, v
}
