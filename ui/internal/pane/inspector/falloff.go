package inspector

import (
	"context"
	"image/color"

	"gioui.org/f32"
	"gioui.org/text"

	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

const falloffSteps = 64

func sampleFalloff(falloff func(field int, r float32) (u, f float32), field int, rOuter float32) []float32 {
	values := make([]float32, falloffSteps+1)
	for i := range values {
		_, values[i] = falloff(field, rOuter*float32(i)/falloffSteps)
	}
	return values
}

// falloff plots f against the distance from the selected field's centre, by both models.
func (c column) falloff() {
	snapshot, f := c.Result().Snapshot, c.f
	id, isField := c.SelectedInSnapshot()
	if !isField {
		return
	}
	rInner, rOuter := snapshot.Block(id)[0], snapshot.Block(id)[1]
	if !(rOuter > 0) {
		return
	}
	var rendered []float32
	if n, ok := c.Primary(); ok {

		rendered = c.falloffJob.Get(c.Session, n, func(context.Context) []float32 {
			return sampleFalloff(snapshot.Rendered(0).Falloff, id, rOuter)
		})
	}
	box, axis, key := c.area.Top(88), c.area.Top(18), c.area.Top(theme.Row)
	if !f.Shows(box) {
		return
	}
	small := widget.Style{Colour: f.Faint, Size: theme.SmallSize}
	end := widget.Style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End}
	f.Rounded(box, f.Field)
	f.Mark("falloff", box)
	plot := box.Inset(theme.Pad, theme.Pad)
	f.Fill(widget.At(plot.X0, plot.Y0, plot.W()*rInner/rOuter, plot.H()), theme.Faded(f.Border, 110))
	for i := range 3 {
		f.Fill(widget.At(plot.X0, plot.Y0+plot.H()*float32(i)/2, plot.W(), 1), f.Border)
	}
	f.Label(widget.At(plot.X0, plot.Y0, plot.W(), 16), "f = 1", end)
	f.Label(axis.Inset(theme.Pad, 0), "r = 0", small)
	f.Label(axis.Inset(theme.Pad, 0), "rOuter = "+format.Number(rOuter), end)
	curve := func(name string, values []float32, width float32, colour color.NRGBA) {
		points := make([]f32.Point, len(values))
		for i, value := range values {
			if !(value <= 1.08) { // a negative power has no limit in the rendered model
				value = 1.08
			}
			points[i] = f32.Pt(plot.X0+plot.W()*float32(i)/falloffSteps, plot.Y1-plot.H()*value)
		}
		f.Line(width, colour, points...)
		f.Fill(key.Left(theme.Row).Centred(14, width), colour)
		f.Run(&key, name, widget.Style{Colour: f.Muted, Size: theme.SmallSize})
		key.Left(theme.Pad)
	}
	curve(c.Tr("snapshot"), sampleFalloff(snapshot.Falloff, id, rOuter), 4, f.Accent)
	if len(rendered) > 0 {
		curve(c.Tr("rendered"), rendered, 1.5, f.Warning)
	}
}
