package widget

import (
	"image"
	"image/color"
	"io"
	"strings"

	"gioui.org/f32"
	"gioui.org/font"
	"gioui.org/io/clipboard"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"
	"gioui.org/text"
	"gioui.org/unit"
	giowidget "gioui.org/widget"
	"golang.org/x/image/math/fixed"

	"github.com/scenescope/scenescope/ui/internal/theme"
)

// Fill paints an area.
func (f Frame) Fill(r Rect, c color.NRGBA) {
	if f.Shows(r) {
		paint.FillShape(f.Ops, c, clip.Rect(f.Pixels(r)).Op())
	}
}

// Rounded paints an area with round corners.
func (f Frame) Rounded(r Rect, c color.NRGBA) {
	if f.Shows(r) {
		// The shape is made at the origin, so that Gio can reuse its outline wherever it is.
		pixels := f.Pixels(r)
		defer op.Offset(pixels.Min).Push(f.Ops).Pop()
		paint.FillShape(f.Ops, c, clip.UniformRRect(image.Rectangle{Max: pixels.Size()}, f.px(min(theme.Radius, r.W()/2, r.H()/2))).Op(f.Ops))
	}
}

// Card paints a surface with a border, for things that float, and keeps the pointer from what is beneath.
func (f Frame) Card(id string, r Rect) {
	f.Rounded(r.Inset(-1, -1), f.Border)
	f.Rounded(r, f.Panel)
	f.Sense(id, r)
}

// Disc paints a circle.
func (f Frame) Disc(centre f32.Point, radius float32, c color.NRGBA) {
	paint.FillShape(f.Ops, c, clip.Ellipse(f.Pixels(Around(centre, radius))).Op(f.Ops))
}

func (f Frame) path(points []f32.Point, closed bool) clip.PathSpec {
	var p clip.Path
	p.Begin(f.Ops)
	p.MoveTo(points[0].Mul(f.Scale()))
	for _, point := range points[1:] {
		p.LineTo(point.Mul(f.Scale()))
	}
	if closed {
		p.Close()
	}
	return p.End()
}

// Line strokes a line through two or more points. Strokes are slow: keep to a few hundred points.
func (f Frame) Line(width float32, c color.NRGBA, points ...f32.Point) {
	paint.FillShape(f.Ops, c, clip.Stroke{Path: f.path(points, false), Width: width * f.Scale()}.Op())
}

// Polygon fills an outline.
func (f Frame) Polygon(c color.NRGBA, points ...f32.Point) {
	paint.FillShape(f.Ops, c, clip.Outline{Path: f.path(points, true)}.Op())
}

// Picture stretches an image over an area.
func (f Frame) Picture(r Rect, picture paint.ImageOp) {
	pixels, size := f.Pixels(r), picture.Size()
	if size.X == 0 || size.Y == 0 {
		return
	}
	defer clip.Rect(pixels).Push(f.Ops).Pop()
	stretch := f32.Pt(float32(pixels.Dx())/float32(size.X), float32(pixels.Dy())/float32(size.Y))
	defer op.Affine(f32.AffineId().Scale(f32.Point{}, stretch).Offset(layout.FPt(pixels.Min))).Push(f.Ops).Pop()
	picture.Add(f.Ops)
	paint.PaintOp{}.Add(f.Ops)
}

// Icon is a picture in the IconVG format, such as those of package icons.
type Icon []byte

// iconKey has the colour because Gio keeps one rendering of each icon.
type iconKey struct {
	data   *byte
	colour color.NRGBA
	size   int
}

// Icon paints an icon in the middle of an area.
func (f Frame) Icon(r Rect, icon Icon, c color.NRGBA) {
	if len(icon) == 0 || !f.Shows(r) {
		return
	}
	size := f.px(theme.IconSize)
	key := iconKey{&icon[0], c, size}
	if f.icons[key] == nil {
		decoded, err := giowidget.NewIcon(icon)
		if err != nil {
			return
		}
		f.icons[key] = decoded
	}
	defer op.Offset(f.Pixels(r.Centred(theme.IconSize, theme.IconSize)).Min).Push(f.Ops).Pop()
	gtx := f.Context
	gtx.Constraints = layout.Exact(image.Pt(size, size))
	f.icons[key].Layout(gtx, c)
}

// Style is how text looks. The zero value is the ordinary text, on the left.
type Style struct {
	Colour     color.NRGBA
	Size       float32
	Mono, Bold bool
	Align      text.Alignment
}

func (s Style) font() font.Font {
	switch {
	case s.Mono:
		return font.Font{Typeface: theme.Mono}
	case s.Bold:
		return font.Font{Typeface: theme.Sans, Weight: font.Medium}
	}
	return font.Font{Typeface: theme.Sans}
}

func (s Style) size() float32 {
	switch {
	case s.Size != 0:
		return s.Size
	case s.Mono:
		return theme.TextSize - 1
	}
	return theme.TextSize
}

func (f Frame) ink(c color.NRGBA) op.CallOp {
	if c.A == 0 {
		c = f.Palette.Text
	}
	recording := op.Record(f.Ops)
	paint.ColorOp{Color: c}.Add(f.Ops)
	return recording.Stop()
}

// longestLine is more bytes than any window shows on one line; shaping the rest would only cost time.
const longestLine = 600

// Label writes one line in the vertical middle of an area, cut short with an ellipsis if need be.
func (f Frame) Label(r Rect, line string, style Style) {
	if line == "" || r.W() < theme.Gap || !f.Shows(r) {
		return
	}
	if len(line) > longestLine {
		line = strings.ToValidUTF8(line[:longestLine], "")
	}
	recording := op.Record(f.Ops)
	size := f.write(giowidget.Label{MaxLines: 1, Alignment: style.Align, WrapPolicy: text.WrapGraphemes}, f.Pixels(r).Dx(), line, style)
	written := recording.Stop()
	// By the baseline, so that a fallback font with taller lines does not shift the text.
	baseline := f.px(r.Centre().Y + 0.355*style.size())
	defer op.Offset(image.Pt(f.px(r.X0), baseline-(size.Size.Y-size.Baseline))).Push(f.Ops).Pop()
	written.Add(f.Ops)
}

// Paragraph writes wrapped text at the top of an area, and cuts that much off it.
func (f Frame) Paragraph(r *Rect, words string, style Style) Rect {
	defer op.Offset(f.Pixels(*r).Min).Push(f.Ops).Pop()
	size := f.write(giowidget.Label{Alignment: style.Align, LineHeightScale: 1.3, MaxLines: 40}, f.Pixels(*r).Dx(), words, style)
	return r.Top(float32(size.Size.Y) / f.Scale())
}

func (f Frame) write(label giowidget.Label, width int, words string, style Style) layout.Dimensions {
	gtx := f.Context
	gtx.Metric.PxPerSp = f.Scale()
	gtx.Constraints = layout.Constraints{Min: image.Pt(width, 0), Max: image.Pt(width, 1<<14)}
	return label.Layout(gtx, f.shaper, style.font(), unit.Sp(style.size()), words, f.ink(style.Colour))
}

type measured struct {
	line   string
	font   font.Font
	pixels int
}

// Measure is the width of a line.
func (f Frame) Measure(line string, style Style) float32 {
	const remembered = 4096
	key := measured{line[:min(len(line), longestLine)], style.font(), f.px(style.size())}
	if _, ok := f.widths[key]; !ok {
		if len(f.widths) > remembered {
			clear(f.widths)
		}
		var width fixed.Int26_6
		f.shaper.LayoutString(text.Parameters{Font: key.font, PxPerEm: fixed.I(key.pixels), MaxWidth: 1 << 20, MaxLines: 1}, key.line)
		for glyph, ok := f.shaper.NextGlyph(); ok; glyph, ok = f.shaper.NextGlyph() {
			width += glyph.Advance
		}
		f.widths[key] = float32(width.Ceil() + 2)
	}
	return f.widths[key] / f.Scale()
}

// Run writes a line at the left of an area, and cuts off as much as it took.
func (f Frame) Run(r *Rect, line string, style Style) Rect {
	taken := r.Left(f.Measure(line, style))
	f.Label(taken, line, style)
	return taken
}

// CanWrite reports whether some font has every character of a text.
func (k *Kit) CanWrite(sample string) bool {
	k.shaper.LayoutString(text.Parameters{Font: Style{}.font(), PxPerEm: fixed.I(theme.TextSize), MaxWidth: 1 << 20}, sample)
	all := true
	for glyph, ok := k.shaper.NextGlyph(); ok; glyph, ok = k.shaper.NextGlyph() {
		all = all && uint32(glyph.ID) != 0 // the low bits are the glyph, and 0 is the empty box
	}
	return all
}

// Copy puts text on the clipboard.
func (f Frame) Copy(words string) {
	f.Execute(clipboard.WriteCmd{Type: "application/text", Data: io.NopCloser(strings.NewReader(words))})
}
