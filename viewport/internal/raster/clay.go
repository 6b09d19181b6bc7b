package raster

import (
	"math"

	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// clay is a grid made ready for shading. Its colours are squared, which is near
// enough to linear light and is undone by one instruction.
type clay struct {
	// mean is the colour from afar. The next three are differences from it.
	mean, checker, line, subLine [3]float32
	lineOpacity, subLineOpacity  float32
	halfLine, halfSubLine        float32
	divisions, perDivision       float32

	cellsPerMetre, sharpness float64
	opacity                  float32
	local                    bool
}

// facing is the sign of the screen area of the triangles to keep, or zero for all. With
// y down, an anticlockwise triangle has a negative area.
func facing(s drawlist.Sides, mirrored bool) float32 {
	switch {
	case s == drawlist.BothSides:
		return 0
	case (s == drawlist.BackSide) != mirrored:
		return 1
	}
	return -1
}

// The grid is softened, as at full strength it outweighs the lighting that shows a shape.
const (
	checkerContrast = 0.5
	lineContrast    = 0.72
)

// newClay multiplies a grid by an sRGB tint. With an alpha below 1 it is blended: plain, and hiding nothing.
func newClay(grid *drawlist.Grid, tint [4]float32) clay {
	m := clay{
		halfLine: clamp(grid.LineWidth, 0, 1) / 2, halfSubLine: clamp(grid.SubLineWidth, 0, 1) / 2,
		divisions: clamp(grid.Divisions, 1, 100), sharpness: float64(clamp(grid.Sharpness, 1, 64)),
		opacity: clamp(tint[3], 0, 1), local: grid.Local,
	}
	m.perDivision = 1 / m.divisions
	if grid.Scale > 0 {
		m.cellsPerMetre = 1 / float64(max(grid.Scale, 0.001))
	}
	if m.halfLine > 0 {
		m.lineOpacity = clamp(grid.Line[3], 0, 1) * lineContrast
	}
	if m.halfSubLine > 0 && m.divisions > 1 {
		m.subLineOpacity = clamp(grid.SubLine[3], 0, 1)
	}
	for channel := range 3 {
		linear := func(v float32) float32 { return square(clamp(v, 0, 1) * clamp(tint[channel], 0, 1)) }
		mean := (linear(grid.A[channel]) + linear(grid.B[channel])) / 2
		m.mean[channel], m.checker[channel] = mean, (linear(grid.A[channel])-mean)*checkerContrast
		m.line[channel], m.subLine[channel] = linear(grid.Line[channel])-mean, linear(grid.SubLine[channel])-mean
	}
	return m
}

// light is the brightness of a surface with this unit normal. Sky, key, fill and head
// lights are aimed so that all six sides of a box differ and none is black.
func (s *screen) light(normal vec) float64 {
	lit := func(toLight vec) float64 { d := normal.dot(toLight); return (d + math.Abs(d)) / 2 }
	light := 0.19 + 0.08*normal.y + 0.5*lit(vec{0.17, 0.8, 0.575}) + 0.24*lit(vec{-0.35, 0.1, -0.93}) -
		0.1*min(normal.dot(s.forward), 0)
	return light * s.exposure
}

// Light is a little warm and shade a little cool: a channel gets gain·light + lift.
// The vector shader has the same numbers.
const (
	redGain, redLift     = 1.03, 0.0
	greenGain, greenLift = 1.0, 0.012
	blueGain, blueLift   = 0.95, 0.045
)

func litColour(r, g, b, light float32) uint32 {
	return channel(r*(light*redGain+redLift)) | channel(g*(light*greenGain+greenLift))<<8 | channel(
		b*(light*blueGain+blueLift))<<16
}

func channel(linear float32) uint32 {
	return uint32(float32(math.Sqrt(float64(clamp(linear, 0, 1))))*255 + 0.5)
}

// plain is the colour without its grid, with the material's opacity.
func (m *clay) plain(light float64) uint32 {
	return litColour(m.mean[0], m.mean[1], m.mean[2], float32(light)) | uint32(m.opacity*255)<<24
}

func square(v float32) float32 { return v * v }
