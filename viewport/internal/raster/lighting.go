package raster

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// Surfaces are lit at the corners of their triangles, with diffuse light only. Shadows are looked up for each sample.

func (r *Rasteriser) lights(m *shader) bool { return r.frame.Lighting != nil && !m.Surface.Unshaded }

func (r *Rasteriser) tone() *drawlist.ToneCurve {
	if r.frame.Lighting == nil {
		return plainTone()
	}
	return r.frame.Lighting.Tone
}

// lightOn gives the light on a surface with a unit normal. That of the sun which casts shadows is kept apart.
func (r *Rasteriser) lightOn(m *shader, normal vec) (others, sun vec) {
	if !r.lights(m) {
		return vec{1, 1, 1}, vec{}
	}
	l := r.frame.Lighting
	height := clamp(normal.y+1, 0, 1.9999) * float64(len(l.Ambient)-1) / 2
	below := int(height)
	fill := float64(l.Fill) * (1 + math.Abs(normal.dot(r.screen.forward))) / 2
	others = vecOf(&l.Ambient[below]).toward(vecOf(&l.Ambient[below+1]), height-float64(below)).add(
		vec{fill, fill, fill})
	for i := range l.Suns {
		light := vecOf(&l.Suns[i].Color).mul(max(normal.dot(vecOf(&l.Suns[i].Towards)), 0))
		if i == 0 && r.shadows.count > 0 {
			sun = light
		} else {
			others = others.add(light)
		}
	}
	return others, sun
}

func tinted(light vec, tint *geom.Color) vec {
	return vec{light.x * float64(tint[0]), light.y * float64(tint[1]), light.z * float64(tint[2])}
}

// shown packs linear light, and an alpha from 0 to 1, as a colour on the screen.
func shown(tone *drawlist.ToneCurve, light vec, alpha float32) uint32 {
	channel := func(v float64) uint32 { return uint32(tone[int(clamp(v*drawlist.ToneSteps+0.5, 0, brightest))]) }
	return channel(light.x) | channel(light.y)<<8 | channel(light.z)<<16 | uint32(clamp(alpha, 0, 1)*255+0.5)<<24
}

// brightest is the last entry of a tone curve that is used. The vector loop reads four bytes from there.
const brightest = 8*drawlist.ToneSteps - 4

// distantColour is that of a solid too small to have a shape. instance may be nil.
func (w *worker) distantColour(m *shader, instance *geom.Color) uint32 {
	facingEye := w.screen.forward.mul(-1)
	if m.Surface == nil {
		return m.plain(w.screen.light(facingEye))
	}
	albedo := m.mean
	if instance != nil && m.Surface.VertexColors {
		albedo = product(albedo, m.vertexColour(*instance))
	}
	others, sun := w.lightOn(m, facingEye)
	return shown(w.tone(), tinted(others.add(sun), &albedo).add(vecOf(&m.glow)), albedo[3])
}
