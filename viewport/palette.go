package viewport

import (
	"image/color"

	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// Theme chooses the colours of the background and of every line.
type Theme uint8

// The themes.
const (
	Dark Theme = iota
	Light
)

// lineKind names a kind of wire. It is the style of the items in every wire layer but the TLASes.
type lineKind int32

const (
	fieldBoxLine lineKind = iota
	innerShellLine
	outerShellLine
	collisionBoxLine
	visualBoxLine
	collisionShapeLine
	subtractLine
	intersectLine
	spreadAreaLine
	hashCellLine
	refusedLine
	skippedLine
	entityLine
	lightLine
	cameraLine
	placeholderLine
	boundaryLine
	selectionLine
	lineKindCount
)

// lineStyles gives the style of each kind of line. Widths differ too, so that colour is not the only cue.
func (t Theme) lineStyles() [lineKindCount]drawlist.LineStyle {
	style := func(dark, light uint32, opacity uint8, width, hidden float32) drawlist.LineStyle {
		return drawlist.LineStyle{Colour: withOpacity(t.choose(dark, light), opacity), Width: width, Hidden: hidden}
	}
	return [lineKindCount]drawlist.LineStyle{
		fieldBoxLine:       style(0xb98cff, 0x7a3fe0, 240, 1.25, 0.3),
		innerShellLine:     style(0x2fd8f5, 0x0092b8, 255, 1.5, 0.45),
		outerShellLine:     style(0x4fe07c, 0x12953f, 255, 1.5, 0.35),
		collisionBoxLine:   style(0xff6f9c, 0xd81b60, 235, 1.5, 0.25),
		visualBoxLine:      style(0x5b9dff, 0x1c62d6, 235, 1, 0.25),
		collisionShapeLine: style(0x1fc7b2, 0x008577, 235, 1.1, 0.2),
		subtractLine:       style(0xff5d5d, 0xd92b2b, 200, 1.1, 0.12),
		intersectLine:      style(0xf2d23c, 0xa88400, 200, 1.4, 0.12),
		spreadAreaLine:     style(0xb5e34a, 0x5f8f00, 235, 1.5, 0.35),
		hashCellLine:       style(0x8fb4d9, 0x4a6f96, 150, 1, 0.3),
		refusedLine:        style(0xff5d5d, 0xd92b2b, 255, 1.5, 0.5),
		skippedLine:        style(0xa9b1c0, 0x667085, 230, 1.2, 0.5),
		entityLine:         style(0xff7de9, 0xc215a6, 255, 2, 0.5),
		lightLine:          style(0xffe27a, 0xb07d00, 255, 1.4, 0.35),
		cameraLine:         style(0xdfe6f3, 0x39445a, 255, 1.3, 0.35),
		placeholderLine:    style(0xff9fb3, 0xb8324f, 255, 1.3, 0.35),
		boundaryLine:       style(0xffc46b, 0xa85f00, 240, 1.4, 0.35),
		selectionLine:      style(0xff9b2f, 0xf27400, 255, 1.8, 0.5),
	}
}

func (t Theme) choose(dark, light uint32) color.NRGBA {
	if t == Light {
		return rgb(light)
	}
	return rgb(dark)
}

func (t Theme) sky() drawlist.Sky {
	return drawlist.Sky{
		Zenith: t.choose(0x1d2738, 0xa9c4e6), Horizon: t.choose(0x3d485c, 0xf2f5f9),
		Nadir: t.choose(0x14171e, 0xcdd3dd),
	}
}

// exposure keeps solids on the same side of mid grey as the sky, where the theme's lines stand out.
func (t Theme) exposure() float32 {
	if t == Light {
		return 1.45
	}
	return 0.95
}

// roomStyle outlines a room whose walls are cut away.
func (t Theme) roomStyle() drawlist.LineStyle {
	return drawlist.LineStyle{Colour: withOpacity(t.choose(0xc4d0e6, 0x39445a), 70), Width: 1}
}

// section fills the cut that a clip plane makes.
func (t Theme) section() color.NRGBA { return t.choose(0xc2574a, 0xb8483c) }

func (t Theme) halo() color.NRGBA {
	if t == Light {
		return color.NRGBA{255, 255, 255, 120}
	}
	return color.NRGBA{10, 12, 20, 135}
}

// Axis is the colour of the X (0), Y (1) or Z (2) axis.
func (t Theme) Axis(axis int) color.NRGBA {
	return [3]color.NRGBA{
		t.choose(0xf5515f, 0xd9303f), t.choose(0x87d937, 0x4c9a0a), t.choose(0x3f94f7, 0x1f6fd6),
	}[axis]
}

// Selection is the colour of what is selected.
func (t Theme) Selection() color.NRGBA { return t.lineStyles()[selectionLine].Colour }

// TLASDepth is the colour of the nodes at a depth of FieldTLAS or GeometryTLAS, whose
// deepest is given. It goes from light at the root to dark at the leaves.
func (t Theme) TLASDepth(tree Layers, depth, deepest int) color.NRGBA {
	stops := []uint32{0xfde74c, 0xf9844a, 0xe0479e, 0x9155f5}
	if tree == GeometryTLAS {
		stops = []uint32{0xe4f76a, 0x4fd68c, 0x22b1d4, 0x4a6cf7}
	}
	colour := ramp(stops, float32(depth)/float32(max(deepest, 1)))
	if t == Light {
		return mix(colour, rgb(0), 0.25)
	}
	return colour
}

// Heat is the colour of a value from 0 to 1 on the heat map's scale. The scale is
// viridis, whose lightness rises steadily, so it reads with any colour vision.
func Heat(value float32) color.NRGBA {
	return ramp([]uint32{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725},
		value)
}

// Swatch is one entry of the legend.
type Swatch struct {
	Title  string
	Colour color.NRGBA

	lineKind uint32 // as a bit; 0 if the layer has no kinds of line
}

// Legend lists the colours that a single layer draws with. The first stands for the layer.
func (t Theme) Legend(layer Layers) []Swatch {
	lineStyles := t.lineStyles()
	swatch := func(title string, p lineKind) Swatch {
		return Swatch{title, withOpacity(lineStyles[p].Colour, 255), 1 << p}
	}
	switch layer {
	case FieldBoxes:
		return []Swatch{swatch("Field box", fieldBoxLine)}
	case FieldShells:
		return []Swatch{
			swatch("Outer radius", outerShellLine), swatch("Inner radius", innerShellLine),
			swatch("Boundary layer", boundaryLine),
		}
	case FieldTLAS, GeometryTLAS:
		return []Swatch{{Title: layer.Title() + " leaves", Colour: t.TLASDepth(layer, 1, 1)}, {
			Title: layer.Title() + " root", Colour: t.TLASDepth(layer, 0, 1),
		}}
	case GeometryBoxes:
		return []Swatch{swatch("Visual box", visualBoxLine), swatch("Collision box", collisionBoxLine)}
	case CollisionShapes:
		return []Swatch{swatch("Collision shape", collisionShapeLine)}
	case CSGBrushes:
		return []Swatch{swatch("Subtraction", subtractLine), swatch("Intersection", intersectLine)}
	case SpreadAreas:
		return []Swatch{swatch("Spread area", spreadAreaLine)}
	case HashCells:
		return []Swatch{swatch("Hash cell", hashCellLine)}
	case RefusedCandidates:
		return []Swatch{swatch("No room", refusedLine), swatch("Skipped", skippedLine)}
	case EntityRoots:
		return []Swatch{swatch("Entity root", entityLine)}
	case LightsCameras:
		return []Swatch{swatch("Light", lightLine), swatch("Camera", cameraLine)}
	}
	return []Swatch{{Title: layer.Title(), Colour: t.choose(0xaab1be, 0x7c8596)}}
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func withOpacity(c color.NRGBA, opacity uint8) color.NRGBA {
	c.A = opacity
	return c
}

func mix(a, b color.NRGBA, share float32) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*share + 0.5) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(a.A, b.A)}
}

// ramp blends between evenly spaced colours. NaN gives the first.
func ramp(stops []uint32, at float32) color.NRGBA {
	if !(at > 0) {
		return rgb(stops[0])
	}
	at = min(at, 1) * float32(len(stops)-1)
	below := min(int(at), len(stops)-2)
	return mix(rgb(stops[below]), rgb(stops[below+1]), at-float32(below))
}
