package drawlist

import (
	"image/color"

	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/internal/srgb"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/texture"
)

// Material is how a solid is drawn: as clay, which is a grid times a tint, or else as its Surface says.
type Material struct {
	Grid Grid
	// Tint is sRGB. With an alpha below 1 clay is plain and blended, and hides nothing.
	Tint  [4]float32
	Sides Sides
	// Invisible leaves the solid out of the picture, and NoShadow out of the sun's.
	Invisible, NoShadow bool
	Surface             *Surface
}

// Surface is a scene's material with the images that have been decoded for it.
type Surface struct {
	material.Material
	// Either image may be nil.
	AlbedoImage, EmissionImage *texture.Image
	// Gridded takes the albedo from the grid and tint.
	Gridded bool
}

// Grid is the look of a solid: a triplanar grid, with the parameters of the blockout
// addon's shader. Colours are sRGB from 0 to 1; the fourth number of a line's is its opacity.
type Grid struct {
	A, B          [3]float32
	Line, SubLine [4]float32
	// Scale is the metres in a cell. At zero there is no grid, only the mean of A and B.
	Scale     float32
	Divisions float32
	// LineWidth and SubLineWidth are in cells.
	LineWidth, SubLineWidth float32
	Sharpness               float32
	// Local aligns the grid with the mesh rather than with the world.
	Local bool
}

// Sides says from where a triangle can be seen.
type Sides uint8

// The front is the side from which the corners go anticlockwise.
const (
	FrontSide Sides = iota
	BackSide
	BothSides
)

// Lighting is the light of a frame, in linear units in which 1 shows a surface at its albedo.
type Lighting struct {
	// Only the first of the Suns casts shadows.
	Suns []material.Sun
	// Ambient is by the Y of the normal, in even steps from -1 to 1.
	Ambient [5]geom.Vec3
	// Fill is added to a surface that faces the eye, and half as much to one seen edge on.
	Fill float32
	Tone *ToneCurve
	// ShadowFocus is the distance at which the viewer is looking, in metres. At 0 there are no shadows.
	ShadowFocus float32
}

// ToneSteps is how many entries of a [ToneCurve] there are to a unit of light.
const ToneSteps = 4096

// ToneCurve gives the sRGB byte for each amount of linear light.
type ToneCurve [8 * ToneSteps]uint8

// NewToneCurve tabulates a tone map.
func NewToneCurve(tone material.ToneMap) *ToneCurve {
	curve := new(ToneCurve)
	for i := range curve {
		shown := srgb.Encode(tone.Apply(float32(i) / ToneSteps))
		if shown > 0 {
			curve[i] = uint8(min(shown, 1)*255 + 0.5)
		}
	}
	return curve
}

// Color is what linear light looks like on the screen.
func (t *ToneCurve) Color(light geom.Vec3) color.NRGBA {
	channel := func(v float32) uint8 {
		if !(v > 0) {
			return t[0]
		}
		return t[int(min(v*ToneSteps, float32(len(t)-1)))]
	}
	return color.NRGBA{channel(light[0]), channel(light[1]), channel(light[2]), 255}
}
