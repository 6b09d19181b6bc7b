package widget

import (
	"image"
	"image/color"
	"io"
	"math"
	"strings"

	"gioui.org/io/clipboard"
	"gioui.org/text"

	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/typeset"
)

// Style is how text looks. The zero value is the ordinary text, on the left.
type Style struct {
	Colour     color.NRGBA
	Size       float32
	Mono, Bold bool
	Align      text.Alignment
	// Path cuts a line that is too long in its middle, and not at its end.
	Path bool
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

func (f Frame) face(s Style) typeset.Style {
	style := typeset.Style{Size: f.px(s.size())}
	if s.Mono {
		style.Face = typeset.Mono
	} else if s.Bold {
		style.Face = typeset.Medium
	}
	return style
}

// longestText is more bytes than the window ever shows of one text; shaping the rest would only cost time.
const longestText = 2000

func shortened(words string) string { return words[:min(len(words), longestText)] }

// Label writes one line in the vertical middle of an area, cut short with an ellipsis if need be.
func (f Frame) Label(r Rect, line string, style Style) {
	if line != "" && r.W() >= theme.Gap && f.Shows(r) {
		fit := f.Type.Fit
		if style.Path {
			fit = f.Type.FitPath
		}
		f.write(r, fit(shortened(line), f.face(style), r.W()*f.Scale()), style)
	}
}

func (f Frame) write(r Rect, line *typeset.Line, style Style) {
	const capitalsMiddle = 0.355 // above the baseline, in ems
	switch spare := r.W() - line.Width()/f.Scale(); style.Align {
	case text.End:
		r.X0 += spare
	case text.Middle:
		r.X0 += spare / 2
	}
	if style.Colour.A == 0 {
		style.Colour = f.Text
	}
	f.painter.Text(line, image.Pt(f.px(r.X0), f.px(r.Centre().Y+capitalsMiddle*style.size())), style.Colour)
}

// Paragraph writes wrapped text at the top of an area, and cuts that much off it.
func (f Frame) Paragraph(r *Rect, words string, style Style) Rect {
	pitch := float32(math.Round(float64(style.size()) * 1.3))
	lines := f.Type.Wrap(shortened(words), f.face(style), r.W()*f.Scale())
	for i, line := range lines {
		if row := At(r.X0, r.Y0+float32(i)*pitch, r.W(), pitch); f.Shows(row) {
			f.write(row, line, style)
		}
	}
	return r.Top(float32(len(lines)) * pitch)
}

// Measure is the width that a line needs.
func (f Frame) Measure(line string, style Style) float32 {
	return float32(math.Ceil(float64(f.Type.Line(shortened(line), f.face(style)).Width()/f.Scale()))) + 2
}

// Run writes a line at the left of an area, and cuts off as much as it took.
func (f Frame) Run(r *Rect, line string, style Style) Rect {
	taken := r.Left(f.Measure(line, style))
	f.Label(taken, line, style)
	return taken
}

// Copy puts text on the clipboard.
func (k *Kit) Copy(words string) {
	k.input.Execute(clipboard.WriteCmd{Type: "application/text", Data: io.NopCloser(strings.NewReader(words))})
}
