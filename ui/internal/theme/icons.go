package theme

import (
	"math"
	"sync"

	"golang.org/x/exp/shiny/iconvg"
)

// ShapeIcons are the icons that the Material set lacks, in the IconVG format.
type ShapeIcons struct {
	Box, Cylinder, Polygon, Mesh     []byte
	Union, Intersection, Subtraction []byte
	RoundCutter, Room, Stairs, Ramp  []byte
}

// Shapes draws them on first use.
func Shapes() ShapeIcons { return shapes() }

var shapes = sync.OnceValue(func() ShapeIcons {
	body := append(arc(7.5, 8, 3.5, 0.5, 0), arc(18.5, 8, 3.5, 0, 0.5)...)
	frame := func(x, y float32) []float32 { // a hollow square, whose inside runs the other way
		return []float32{
			x, y, x + 14, y, x + 14, y + 14, x, y + 14, x, y, x + 1.5, y + 1.5, x + 1.5, y + 12.5, x + 12.5, y + 12.5,
			x + 12.5, y + 1.5, x + 1.5, y + 1.5,
		}
	}
	return ShapeIcons{
		Box: polygons([]float32{12, 1.5, 20.5, 6, 12, 10.5, 3.5, 6},
			[]float32{2.5, 7.5, 11.2, 12, 11.2, 22.5, 2.5, 17.5}, []float32{21.5, 7.5, 12.8, 12, 12.8, 22.5,
				21.5, 17.5}),
		Cylinder: polygons(arc(5.5, 8, 3.5, 0, 1), body),
		Polygon:  polygons([]float32{12, 2, 22, 9.5, 18, 21, 6, 21, 2, 9.5}),
		Mesh: polygons([]float32{12, 2, 17, 11, 7, 11}, []float32{6, 13, 11, 22, 1, 22},
			[]float32{18, 13, 23, 22, 13, 22}, []float32{8, 12.5, 16, 12.5, 12, 20}),
		Union:       polygons([]float32{2, 2, 16, 2, 16, 8, 22, 8, 22, 22, 8, 22, 8, 16, 2, 16}),
		RoundCutter: polygons(append([]float32{3, 3, 3, 21, 21, 21, 21, 3, 3, 3}, arc(12, 6, 6, 0.625, 1.625)...)),
		Room: polygons([]float32{
			2, 3, 22, 3, 22, 21, 15, 21, 15, 18, 19, 18, 19, 6, 5, 6, 5, 18, 9, 18, 9, 21, 2, 21,
		}),
		Stairs:       polygons([]float32{2, 21, 2, 15, 8.5, 15, 8.5, 9, 15, 9, 15, 3, 22, 3, 22, 21}),
		Ramp:         polygons([]float32{1, 20, 22, 5, 22, 20}),
		Intersection: polygons(frame(2, 2), frame(8, 8), []float32{8, 8, 16, 8, 16, 16, 8, 16}),
		Subtraction:  polygons([]float32{2, 2, 16, 2, 16, 8, 8, 8, 8, 16, 2, 16}, frame(8, 8)),
	}
})

// arc gives points on an ellipse about the icon's middle line, between two angles in turns.
func arc(y, width, height, from, to float64) (points []float32) {
	const steps, x = 16, 12
	for i := range steps + 1 {
		sin, cos := math.Sincos(2 * math.Pi * (from + (to-from)*float64(i)/steps))
		points = append(points, float32(x+width*cos), float32(y+height*sin))
	}
	return points
}

// polygons fills outlines, each given as x, y pairs in a square of side 24.
func polygons(outlines ...[]float32) []byte {
	var e iconvg.Encoder
	e.Reset(iconvg.Metadata{ViewBox: iconvg.Rectangle{Max: [2]float32{24, 24}}, Palette: iconvg.DefaultPalette})
	for _, outline := range outlines {
		e.StartPath(0, outline[0], outline[1])
		for rest := outline[2:]; len(rest) > 0; rest = rest[2:] {
			e.AbsLineTo(rest[0], rest[1])
		}
		e.ClosePathEndPath()
	}
	data, _ := e.Bytes() // every path above is closed
	return data
}
