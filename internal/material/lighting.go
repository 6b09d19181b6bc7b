package material

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// Lighting is the light that reaches everywhere in a scene. Colours are in linear light.
type Lighting struct {
	// Suns are the directional lights, the strongest first.
	Suns []Sun
	Sky  Sky
	// Background is drawn behind the scene. It is nil where the scene has no environment.
	Background *Sky
	// Ambient is mixed with the light of the sky, which has the share SkyShare.
	Ambient  geom.Vec3
	SkyShare float32
	ToneMap  ToneMap
}

// Sun is a DirectionalLight3D.
type Sun struct {
	// Towards is the unit vector from a surface to the light.
	Towards, Color geom.Vec3
	Shadows        bool
}

// SkyBands is how many heights of the sky have a colour of their own.
const SkyBands = 64

// Sky has a colour for each band of equal angle, from straight up to straight down.
type Sky struct {
	Bands [SkyBands]geom.Vec3
	// Panorama, if it has pixels, gives the bands in their place: the mean of its rows, times Energy.
	Panorama *model.Resource
	Energy   float32
}

// ToneMap brings light into the range of a screen.
type ToneMap struct {
	// Mode is an Environment's tonemap_mode.
	Mode            int64
	Exposure, White float32
}

const (
	reinhard = iota + 1
	filmic
	aces
	agx
)

// Apply maps one channel to linear light from 0 to 1. ACES and AgX, which mix the channels, get a curve close to
// theirs.
func (t ToneMap) Apply(light float32) float32 {
	light, white := light*t.Exposure, max(t.White, 1)
	var curve func(float32) float32
	switch t.Mode {
	case reinhard:
		return light * (1 + light/(white*white)) / (1 + light)
	case filmic:
		curve = func(x float32) float32 { return (x*(0.88*x+0.06)+0.002)/(x*(0.88*x+0.6)+0.06) - 1.0/30 }
	case aces:
		curve = func(x float32) float32 {
			x *= 1.8
			return (x*(x+0.0245786) - 0.00009) / (x*(0.983729*x+0.432951) + 0.238081)
		}
	case agx:
		power := float32(math.Pow(float64(light), 1.2))
		return power / (power + 0.58)
	default:
		return light
	}
	return curve(light) / curve(white)
}

// ReadLighting takes a scene's visible directional lights and its WorldEnvironment. Where it has no such node, the
// preview sun or the preview environment of Godot's editor stands in.
func ReadLighting(scene *model.Scene) Lighting {
	l := Lighting{Sky: previewSky(), SkyShare: 1, ToneMap: ToneMap{filmic, 1, 1}}
	var environment *model.Resource
	hasSun := false
	for node := range scene.Root().Subtree() {
		if node.Is(model.Light) && node.Class() == "DirectionalLight3D" {
			hasSun = true
			l.addSun(node)
		} else if environment == nil && !node.Is(model.Node3D) && node.Class() == "WorldEnvironment" {
			environment = node.Properties().Resource("environment")
		}
	}
	if !hasSun {
		preview := geom.FromEuler(geom.Vec3{mgl32.DegToRad(-60), mgl32.DegToRad(150), 0}, geom.YXZ)
		l.Suns = []Sun{{Towards: preview.Z, Color: geom.Vec3{1, 1, 1}, Shadows: true}}
	}
	if environment.Class() == "Environment" {
		l.readEnvironment(environment)
	}
	return l
}

func (l *Lighting) addSun(node model.Node) {
	const skyOnly, mostSuns = 2, 8
	p := node.Properties()
	if !node.VisibleInTree() || p.Int("sky_mode") == skyOnly || p.Bool("light_negative") || len(l.Suns) == mostSuns {
		return
	}
	sun := Sun{node.World().Z, linear(color(p, "light_color")).Mul(p.Float("light_energy")), p.Bool("shadow_enabled")}
	if !geom.Finite(sun.Towards) || !geom.Finite(sun.Color) {
		return
	}
	l.Suns = append(l.Suns, sun)
	if last := len(l.Suns) - 1; sun.Color.Len() > l.Suns[0].Color.Len() {
		l.Suns[0], l.Suns[last] = sun, l.Suns[0]
	}
}

func (l *Lighting) readEnvironment(e *model.Resource) {
	const ownColor, showsSky = 1, 2
	const fromBackground, noAmbient, fromSky = 0, 1, 3
	l.ToneMap = ToneMap{e.Int("tonemap_mode"), e.Float("tonemap_exposure"), e.Float("tonemap_white")}
	mode, energy := e.Int("background_mode"), e.Float("background_energy_multiplier")
	flat := geom.Color{0.3, 0.3, 0.3, 1} // the default clear colour
	copy(flat[:], e.Project().Settings().Section("rendering").Property("environment/defaults/default_clear_color").
		AppendFloats(nil))
	if mode == ownColor {
		flat = color(e.Properties, "background_color")
	}
	background := flatSky(linear(flat).Mul(energy))
	if sky := e.Resource("sky"); sky != nil {
		l.Sky = readSky(sky.Resource("sky_material"), energy)
		if mode == showsSky {
			background = l.Sky
		}
	}
	l.Background, l.SkyShare = &background, 0
	l.Ambient = linear(color(e.Properties, "ambient_light_color")).Mul(e.Float("ambient_light_energy"))
	switch source := e.Int("ambient_light_source"); {
	case source == noAmbient:
		l.Ambient = geom.Vec3{}
	case source == fromSky && e.Resource("sky") != nil, source == fromBackground && mode == showsSky:
		l.SkyShare = e.Float("ambient_light_sky_contribution")
	case source == fromBackground:
		l.Ambient = background.Bands[0]
	}
}

func flatSky(c geom.Vec3) (s Sky) {
	for i := range s.Bands {
		s.Bands[i] = c
	}
	return s
}

// gradedSky fades from the horizon's colour to that of the pole, in its upper and in its lower half.
func gradedSky(horizons, poles [2]geom.Vec3, curves [2]float32) (s Sky) {
	for i := range s.Bands {
		half := i / (SkyBands / 2)
		fromPole := 1 - math.Abs(2*(float64(i)+0.5)/SkyBands-1)
		share := float32(math.Pow(fromPole, 1/math.Max(float64(curves[half]), 1e-3)))
		s.Bands[i] = poles[half].Add(horizons[half].Sub(poles[half]).Mul(share))
	}
	return s
}

func previewSky() Sky {
	horizon := linear(geom.Color{0.646, 0.656, 0.671})
	return gradedSky([2]geom.Vec3{horizon, horizon},
		[2]geom.Vec3{
			linear(geom.Color{0.385, 0.454, 0.55}), linear(geom.Color{0.2, 0.169, 0.133}),
		}, [2]float32{0.15, 0.02})
}

// readSky gives the preview sky for one that a shader draws.
func readSky(r *model.Resource, energy float32) Sky {
	switch r.Class() {
	case "ProceduralSkyMaterial":
		tone := func(half, place string) geom.Vec3 {
			strength := energy * r.Float("energy_multiplier") * r.Float(half+"_energy_multiplier")
			return linear(color(r.Properties, half+"_"+place+"_color")).Mul(strength)
		}
		return gradedSky([2]geom.Vec3{tone("sky", "horizon"), tone("ground", "horizon")},
			[2]geom.Vec3{tone("sky", "top"), tone("ground", "bottom")}, [2]float32{
				r.Float("sky_curve"), r.Float("ground_curve"),
			})
	case "PanoramaSkyMaterial":
		s := previewSky()
		s.Panorama, s.Energy = r.Resource("panorama"), energy*r.Float("energy_multiplier")
		return s
	}
	return previewSky()
}

// AmbientOn is the ambient light on a surface whose unit normal has this Y.
func (l *Lighting) AmbientOn(up float32) geom.Vec3 {
	const steps = 16 // around each band
	var sum geom.Vec3
	var total float64
	for i, band := range l.Sky.Bands {
		radius, height := math.Sincos(math.Pi * (float64(i) + 0.5) / SkyBands)
		for step := range steps {
			sideways := math.Sqrt(max(1-float64(up*up), 0)) * radius * math.Cos(2*math.Pi*float64(step)/steps)
			weight := radius * max(float64(up)*height+sideways, 0)
			sum, total = sum.Add(band.Mul(float32(weight))), total+weight
		}
	}
	return l.Ambient.Mul(1 - l.SkyShare).Add(sum.Mul(l.SkyShare / float32(total)))
}

// SetPanorama gives the sky the colours of its panorama, which may be scaled down.
func (l *Lighting) SetPanorama(pixels *image.NRGBA) {
	showsSky, size := l.Background != nil && l.Background.Panorama != nil, pixels.Rect.Size()
	for band := range l.Sky.Bands {
		var sum geom.Vec3
		for x := range size.X {
			c := pixels.NRGBAAt(x, (2*band+1)*size.Y/(2*SkyBands))
			sum = sum.Add(linear(geom.Color{float32(c.R), float32(c.G), float32(c.B)}.Mul(1.0 / 255)))
		}
		l.Sky.Bands[band] = sum.Mul(l.Sky.Energy / float32(size.X))
	}
	if showsSky {
		l.Background = new(l.Sky)
	}
}
