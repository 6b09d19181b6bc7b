package material

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// Sprite is a textured rectangle: a Sprite3D's picture, or one line of a Label3D.
type Sprite struct {
	// LocalFromSquare places the unit square of the XY plane in the node's space.
	LocalFromSquare geom.Transform
	// TopLeft and BottomRight are the UVs of the square's corners (0, 1) and (1, 0).
	TopLeft, BottomRight geom.Vec2
	Material             Material
	// Texture stands in for the material's albedo texture. It is nil if there is no picture to show.
	Texture *Texture
}

// Sprites gives what a sprite or a label draws, and nothing for any other node.
func Sprites(node model.Node) (sprites []Sprite) {
	p := node.Properties()
	for _, panel := range node.Panels() {
		s := Sprite{LocalFromSquare: panel.LocalFromSquare, BottomRight: geom.Vec2{1, 1}, Material: spriteMaterial(p)}
		if panel.Text != "" {
			s.setText(p, panel)
		} else {
			s.setPicture(p, panel)
		}
		sprites = append(sprites, s)
	}
	return sprites
}

func spriteMaterial(p model.Properties) Material {
	m := Plain(color(p, "modulate"))
	m.Unshaded, m.Repeat, m.Billboard = !p.Bool("shaded"), false, Billboard(choice(p, "billboard", 3))
	m.KeepsScale = true
	m.setFilter(p.Int("texture_filter"))
	if p.Bool("double_sided") {
		m.Cull = CullNothing
	}
	if transparent, isSprite := p.Value("transparent").Bool(); transparent || !isSprite {
		byAlphaCut := [...]int64{alphaBlend, alphaScissor, depthPrePass, alphaHash}
		m.setTransparency(byAlphaCut[choice(p, "alpha_cut", 4)], p.Float("alpha_scissor_threshold"), Mix)
	}
	return m
}

func (s *Sprite) setPicture(p model.Properties, panel model.Panel) {
	whole, atlases := unwrap(panel.Texture)
	s.Texture = ReadTexture(whole)
	size := whole.TextureSize()
	if s.Texture == nil || size[0] == 0 || size[1] == 0 {
		s.Texture = nil
		return
	}
	// The frame is cut down to what each atlas's region holds of it, and the rectangle with it.
	corner, extent := geom.Vec2(panel.Frame[:2]), geom.Vec2(panel.Frame[2:])
	from, to := geom.Vec2{}, geom.Vec2{1, 1} // shares of the frame
	for _, atlas := range atlases {
		region, margin := atlas.Value("region").AppendFloats(nil), atlas.Value("margin").AppendFloats(nil)
		for axis := 0; axis < 2 && len(region) == 4 && len(margin) == 4; axis++ {
			corner[axis] += region[axis] - margin[axis]
			if region[2+axis] > 0 {
				from[axis] = max(from[axis], (region[axis]-corner[axis])/extent[axis])
				to[axis] = min(to[axis], (region[axis]+region[2+axis]-corner[axis])/extent[axis])
			}
		}
	}
	for axis, flip := range [2]string{"flip_h", "flip_v"} {
		to[axis] = max(to[axis], from[axis])
		s.TopLeft[axis] = (corner[axis] + from[axis]*extent[axis]) / size[axis]
		s.BottomRight[axis] = (corner[axis] + to[axis]*extent[axis]) / size[axis]
		if p.Bool(flip) {
			s.TopLeft[axis], s.BottomRight[axis] = s.BottomRight[axis], s.TopLeft[axis]
			from[axis], to[axis] = 1-to[axis], 1-from[axis]
		}
	}
	s.reframe(from, to)
}

// reframe moves the rectangle's top left and bottom right corners, given as shares of its present size.
func (s *Sprite) reframe(from, to geom.Vec2) {
	part := geom.Translation(geom.Vec3{from[0], 1 - to[1], 0}).ScaledLocal(to.Sub(from).Vec3(1))
	s.LocalFromSquare = s.LocalFromSquare.Mul(part)
}

// lettering is a line of text to draw. Its lengths are in ems.
type lettering struct {
	text          string
	outline       float32
	fill, outside geom.Color
}

const (
	// emPixels is the size at which every label is drawn, whatever its font_size.
	emPixels = 48
	// The measures of a line of Godot's default font, in ems.
	lineHeight, lineAscent = 1.406, 1.094
	// longestLine keeps a line's picture well within the limit on a side.
	longestLine = 256
)

func (s *Sprite) setText(p model.Properties, panel model.Panel) {
	text := []rune(panel.Text)
	l := lettering{
		text: string(text[:min(len(text), longestLine)]), fill: s.Material.Albedo,
		outside: color(p, "outline_modulate"),
		// Godot's outlines reach a quarter of their size out from the letters.
		outline: min(max(p.Float("outline_size")/4/max(p.Float("font_size"), 1), 0), 0.25),
	}
	s.Material.Albedo = geom.White()
	s.Texture = &Texture{Key: TextureKey{text: fmt.Sprintf("%#v", l)}, Name: "the text", Decode: l.draw}
	margin := l.outline * p.Float("font_size") / max(panel.Frame[2], 1)
	s.reframe(geom.Vec2{-margin, 0}, geom.Vec2{1 + margin, 1})
}

var labelFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gomedium.TTF) })

// draw uses a font of our own. The picture is stretched to the width that the line has in Godot's.
func (l lettering) draw() (*image.NRGBA, error) {
	typeface, err := labelFont()
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: emPixels, DPI: 72})
	if err != nil {
		return nil, err
	}
	reach := float64(l.outline * emPixels)
	width := max(font.MeasureString(face, l.text).Ceil(), 1) + 2*int(math.Ceil(reach))
	letters := image.NewAlpha(image.Rect(0, 0, width, int(math.Ceil(lineHeight*emPixels))))
	start := fixed.P(int(math.Ceil(reach)), int(math.Round(lineAscent*emPixels)))
	(&font.Drawer{Dst: letters, Src: image.Opaque, Face: face, Dot: start}).DrawString(l.text)
	outline := image.NewAlpha(letters.Rect)
	for step := 0; step < 16 && reach > 0; step++ {
		sin, cos := math.Sincos(float64(step) * math.Pi / 8)
		shift := image.Pt(int(math.Round(reach*cos)), int(math.Round(reach*sin)))
		draw.Draw(outline, outline.Rect, letters, shift, draw.Over)
	}
	pixels := image.NewNRGBA(letters.Rect)
	for i, cover := range letters.Pix {
		over := l.fill[3] * float32(cover) / 255
		under := l.outside[3] * float32(outline.Pix[i]) / 255 * (1 - over)
		setPixel(pixels, i, mix(l.fill, l.outside, under/max(over+under, 1e-6)).Vec3().Vec4(over+under))
	}
	return pixels, face.Close()
}
