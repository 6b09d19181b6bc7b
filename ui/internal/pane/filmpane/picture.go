package filmpane

import (
	"context"
	"image"
	"image/color"
	"slices"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"gioui.org/text"

	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// This file colours the traced rays, and draws the pictures with their legend.

// paintRequest is all that decides the colours.
type paintRequest struct {
	traced traced
	show   film.Show
	// selected is the first of the session's list, which is made anew for each selection. It is nil for none.
	selected *model.Node
	outline  color.NRGBA
}

// painting is a stage in colours.
type painting struct {
	traced         traced
	bent, straight *canvas.Picture
	legend         film.Legend
}

func (p *Pane) painting() painting {
	r, selection := paintRequest{p.tracer.newest, p.show, nil, p.ViewTheme().Selection()}, p.SelectedNodes()
	if r.traced.bent == nil {
		return painting{}
	}
	if p.highlight && len(selection) > 0 {
		r.selected = &selection[0]
	} else {
		selection = nil
	}
	return p.painted.Get(p.Session, r, func(context.Context) painting { return r.paint(selection) })
}

func (r paintRequest) paint(selection []model.Node) painting {
	var selected []model.NodeID
	for _, n := range selection {
		// The root would light up everything.
		if traced, found := r.traced.bent.Film.Snapshot.Scene.Lookup(n.Ref()); found && n.ID() != 0 {
			selected = append(selected, traced.ID())
		}
	}
	pictures := []*film.Picture{r.traced.bent}
	if r.traced.straight != nil {
		pictures = append(pictures, r.traced.straight)
	}
	result := painting{traced: r.traced, legend: film.LegendOf(r.show, pictures...)}
	paint := func(picture *film.Picture) *canvas.Picture {
		pixels := picture.Image(r.show, result.legend)
		if len(selected) > 0 {
			highlight(pixels, picture.PixelsOf(selected...), r.outline)
		}
		return &canvas.Picture{RGBA: pixels}
	}
	result.bent = paint(r.traced.bent)
	if r.traced.straight != nil {
		result.straight = paint(r.traced.straight)
	}
	return result
}

// highlight outlines some pixels and dims the others. The chosen ones keep the colours that the legend explains.
func highlight(pixels *image.RGBA, chosen []bool, outline color.NRGBA) {
	if !slices.Contains(chosen, true) {
		return
	}
	width := pixels.Rect.Dx()
	for i := range chosen {
		if chosen[i] {
			continue
		}
		x, y := i%width, i/width
		colour := pixels.RGBAAt(x, y)
		colour.R, colour.G, colour.B = colour.R/2, colour.G/2, colour.B/2
		if x > 0 && chosen[i-1] || x+1 < width && chosen[i+1] || y > 0 && chosen[i-width] ||
			i+width < len(chosen) && chosen[i+width] {
			colour = color.RGBA(outline)
		}
		pixels.SetRGBA(x, y, colour)
	}
}

// fitted is the largest area of a picture's shape in the middle of another.
func fitted(f widget.Frame, area widget.Rect, size image.Point) widget.Rect {
	scale := min(area.W()/float32(size.X), area.H()/float32(size.Y))
	if exact := 1 / f.Scale(); scale < 1.02*exact { // stretching by a pixel or two would only double some rows
		scale = min(scale, exact)
	}
	return area.Centred(float32(size.X)*scale, float32(size.Y)*scale)
}

func (p *Pane) drawPictures(f widget.Frame, area widget.Rect, shown painting) {
	size := shown.traced.size
	switch {
	case p.comparison == bentOnly || shown.straight == nil:
		p.drawPicture(f, fitted(f, area, size), shown.bent, false)
	case p.comparison == sideBySide:
		left, right := fitted(f, area.Column(0, 2, theme.Gap), size), fitted(f, area.Column(1, 2, theme.Gap), size)
		p.drawPicture(f, left, shown.straight, true)
		p.drawPicture(f, right, shown.bent, false)
		p.drawCaptions(f, left, right)
	default:
		whole := fitted(f, area, size)
		right := whole
		left := right.Left(whole.W() * p.wipe)
		f.Clipped(left, func(f widget.Frame) { p.drawPicture(f, whole, shown.straight, true) })
		f.Clipped(right, func(f widget.Frame) { p.drawPicture(f, whole, shown.bent, false) })
		p.drawCaptions(f, left, right)
		edge := widget.At(left.X1, whole.Y0, 0, whole.H())
		if mouse := f.Splitter("film.wipe", edge); mouse.Phase() != widget.Unchanged {
			p.wipe = max(0, min((mouse.At.X-whole.X0)/whole.W(), 1))
			f.Redraw()
		}
		f.Fill(edge.Inset(-0.5, 0), f.Text)
		f.Disc(edge.Centre(), 5, f.Text)
	}
}

func (p *Pane) drawPicture(f widget.Frame, area widget.Rect, picture *canvas.Picture, straight bool) {
	f.Picture(area, picture)
	id := "film.bent"
	if straight {
		id = "film.straight"
	}
	if mouse := f.HitAreaWith(id, area, pointer.CursorCrosshair); mouse.Pressed || mouse.Clicked || mouse.Dragging {
		p.pick(f32.Pt((mouse.At.X-area.X0)/area.W(), (mouse.At.Y-area.Y0)/area.H()), straight)
	}
	if p.picked.active && p.picked.straight == straight {
		at := f32.Pt(area.X0+p.picked.at.X*area.W(), area.Y0+p.picked.at.Y*area.H())
		for _, way := range []f32.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			f.Line(3.5, theme.RGB(0), at.Add(way.Mul(3)), at.Add(way.Mul(9)))
			f.Line(1.5, theme.RGB(rayColour), at.Add(way.Mul(3)), at.Add(way.Mul(9)))
		}
	}
}

func (p *Pane) drawCaptions(f widget.Frame, straight, bent widget.Rect) {
	surface, colour := p.ViewTheme().LabelColours()
	style := widget.Style{Colour: colour, Size: theme.SmallSize, Align: text.Middle}
	caption := func(words string, cut func(width float32) widget.Rect) {
		card := cut(f.Measure(words, style) + theme.Pad)
		card = card.Top(18)
		f.Fill(card, surface)
		f.Label(card, words, style)
	}
	caption(p.Tr("Straight rays"), straight.Left)
	caption(p.Tr("Bent rays"), bent.Right)
}

// drawLegend has the ramp, and then as many swatches as fit. A menu lists them all.
func (p *Pane) drawLegend(f widget.Frame, bar widget.Rect, legend film.Legend) {
	const rampWidth = 96
	small := widget.Style{Colour: f.Muted, Size: theme.SmallSize}
	f.Mark("film.legend", bar)
	if len(legend.Ramp) > 0 {
		f.Run(&bar, format.Number(legend.Low), small)
		ramp := bar.Left(rampWidth+theme.Pad).Centred(rampWidth, 8)
		for i := range rampWidth / 2 {
			f.Fill(ramp.Column(i, rampWidth/2, 0), legend.Ramp[i*len(legend.Ramp)/(rampWidth/2)])
		}
		f.Run(&bar, format.Number(legend.High)+" "+legend.Unit, small)
		bar.Left(theme.Pad)
	}
	for i, swatch := range legend.Swatches {
		label := p.swatchLabel(swatch)
		if width := f.Measure(label, small) + theme.IconSize + theme.Pad; width > bar.W()-1.5*theme.Bar {
			more := widget.Button{Label: "+" + format.Count(len(legend.Swatches)-i), Flat: true}
			if r, clicked := f.NextButton("film.legend.more", &bar, more); clicked {
				f.OpenMenu(r, func() []widget.Item { return p.swatchItems(legend) })
			}
			return
		}
		tile := bar.Left(theme.IconSize).Centred(12, 12)
		f.Fill(tile, f.Faint)
		f.Fill(tile.Inset(1, 1), swatch.Colour)
		f.Run(&bar, label, small)
		bar.Left(theme.Pad)
	}
}

func (p *Pane) swatchLabel(swatch film.Swatch) string {
	if swatch.Body == model.NoNode {
		return p.endTitle(swatch.End)
	}
	return swatch.Label
}

func (p *Pane) swatchItems(legend film.Legend) (items []widget.Item) {
	const most = 200
	for _, swatch := range legend.Swatches[:min(len(legend.Swatches), most)] {
		items = append(items, widget.Item{
			Label: p.swatchLabel(swatch), Swatch: swatch.Colour, Shortcut: format.Count(swatch.Pixels), Run: func() {},
		})
	}
	return items
}

func (p *Pane) endTitle(end film.End) string {
	return map[film.End]string{
		film.Hit: p.Tr("Hit a body"), film.OutOfSteps: p.Tr("Ran out of steps"),
		film.Far: p.Tr("Reached MaxDistance"), film.Absorbed: p.Tr("Absorbed by a field"),
	}[end]
}
