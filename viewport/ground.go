package viewport

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// groundPieces is how many segments a line of the ground is cut into, to fade along its length.
const groundPieces = 8

// ground is the reference grid: on the plane y = 0, or on the one facing an orthographic side view.
type ground struct {
	// axes are the two that lie in the plane.
	axes   [2]int
	centre geom.Vec3
	// reach is the radius at which the lines have faded away.
	reach float64
	lines []drawlist.Line
}

// appendGround adds lines at three spacings, each ten times the last. The finest fades out as the camera backs away.
func appendGround(lines []drawlist.Line, view *View) []drawlist.Line {
	c := view.Camera
	_, _, forward := c.Basis()
	g := ground{axes: [2]int{0, 2}, lines: lines}
	if c.Orthographic && math.Abs(float64(forward[0])) > 0.999 {
		g.axes = [2]int{2, 1}
	} else if c.Orthographic && math.Abs(float64(forward[2])) > 0.999 {
		g.axes = [2]int{0, 1}
	}
	scale := float64(c.Distance)
	if !c.Orthographic {
		scale = max(scale, math.Abs(float64(c.Eye()[1])))
	}
	g.centre[g.axes[0]], g.centre[g.axes[1]] = c.Target[g.axes[0]], c.Target[g.axes[1]]

	level := math.Log10(scale / 11)
	spacing, fresh := math.Pow(10, math.Floor(level)), 1-(level-math.Floor(level))
	colour := view.Theme.choose(0xc4d0e6, 0x39445a)
	for i, opacity := range [3]float64{40 * math.Pow(fresh, 1.3), 40 + 24*fresh, 64} {
		g.reach = scale * [3]float64{0.8 + 1.7*fresh, 2.5 + 1.5*fresh, 4}[i]
		g.addFamily(spacing, i < 2, drawlist.LineStyle{Colour: withOpacity(colour, uint8(opacity)), Width: 1})
		spacing *= 10
	}
	g.reach = 6 * scale
	for along, axis := range g.axes {
		g.addLine(along, 0, drawlist.LineStyle{Colour: withOpacity(view.Theme.Axis(axis), 215), Width: 1.4})
	}
	return g.lines
}

// addFamily leaves out the lines that are axes, and those of the next family when there is one.
func (g *ground) addFamily(spacing float64, skipTenths bool, style drawlist.LineStyle) {
	count := math.Ceil(g.reach / spacing)
	for along := range 2 {
		middle := math.Round(float64(g.centre[g.axes[1-along]]) / spacing)
		for step := -count; step <= count; step++ {
			if number := middle + step; number != 0 && (!skipTenths || math.Mod(number, 10) != 0) {
				g.addLine(along, number*spacing, style)
			}
		}
	}
}

// addLine adds the part within reach of the line that runs along one of the two axes, at a place on the other.
func (g *ground) addLine(along int, place float64, style drawlist.LineStyle) {
	axis, other := g.axes[along], g.axes[1-along]
	aside := (place - float64(g.centre[other])) / g.reach
	if !(math.Abs(aside) < 1) {
		return
	}
	half := math.Sqrt(1 - aside*aside)
	end := func(piece int) (p geom.Vec3, fade float32) {
		ahead := half * (2*float64(piece)/groundPieces - 1)
		p[axis], p[other] = g.centre[axis]+float32(ahead*g.reach), float32(place)
		left := 1 - (ahead*ahead + aside*aside)
		return p, float32(1 - left*left*left)
	}
	for piece := range groundPieces {
		line := drawlist.Line{LineStyle: style}
		line.From, line.Fade[0] = end(piece)
		line.To, line.Fade[1] = end(piece + 1)
		g.lines = append(g.lines, line)
	}
}
