package view

import (
	"slices"
	"strconv"
	"strings"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

func (p *Pane) drawLabels(f widget.Frame) {
	v := &p.View
	surface, colour := p.ViewTheme().LabelColours()
	for _, label := range p.labels {
		r := widget.At(v.Area.X0+float32(label.Box.Min.X)/v.Scale, v.Area.Y0+float32(label.Box.Min.Y)/v.Scale,
			float32(label.Box.Dx())/v.Scale, float32(label.Box.Dy())/v.Scale)
		f.Fill(r, surface)
		f.Fill(r.Left(2), label.Colour)
		r.Left(theme.Gap)
		f.Label(r, label.Text, widget.Style{Size: theme.SmallSize, Colour: colour})
	}
}

// drawLegend names the colours of the layers that have anything in them, in rows from the bottom left.
func (p *Pane) drawLegend(f widget.Frame, area widget.Rect) {
	const height = 20
	surface, colour := p.ViewTheme().LabelColours()
	small := widget.Style{Size: theme.SmallSize, Colour: colour}
	area = area.Inset(theme.Pad, theme.Pad)
	line := area.Bottom(height)
	for _, swatch := range p.View.Shown.Legend {
		title := p.Translator.Text(swatch.Title)
		width := f.Measure(title, small) + height + theme.Gap
		if width > line.W() {
			line = area.Bottom(height)
		}
		r := line.Left(width)
		f.Fill(r, surface)
		f.Fill(r.Left(height).Centred(8, 8), swatch.Colour)
		f.Label(r, title, small)
	}
}

// drawAxes is the corner gizmo. A click on a tip looks from there.
func (p *Pane) drawAxes(f widget.Frame, area widget.Rect) {
	const reach, tip = 28, 8
	centre := f32.Pt(area.X1-reach-2*tip-2, area.Y0+reach+2*tip+2)
	for _, axis := range p.View.Shown.View.Camera.Axes() {
		at, colour := centre.Add(f32.Pt(axis.X, axis.Y).Mul(reach)), p.ViewTheme().Axis(axis.Axis)
		id := "look." + string(axis.View)
		mouse := f.HitArea("axis."+id, widget.Around(at, tip))
		f.Tip(mouse, widget.Around(at, tip), p.Registry.Get(id).Tip())
		if mouse.Clicked {
			p.Run(id)
		}
		if mouse.Hovered {
			f.Disc(at, tip+1.5, f.Text)
		}
		if axis.Negative {
			f.Disc(at, tip-2, theme.Faded(colour, 120))
			continue
		}
		f.Line(2, colour, centre, at)
		f.Disc(at, tip, colour)
		f.Label(widget.Around(at, tip), "XYZ"[axis.Axis:][:1], widget.Style{
			Size: 10.5, Bold: true, Colour: theme.RGB(0x101216), Align: text.Middle,
		})
	}
}

// drawBanner says when the picture is not the whole of the file as it now is, or when a click is wanted.
func (p *Pane) drawBanner(f widget.Frame, area widget.Rect) {
	var words string
	colour := f.Warning
	switch {
	case p.picked != nil:
		words, colour = p.Tr("Click a surface to place it. Esc cancels."), f.Accent
	case len(p.State().Conflicts) > 0:
		words = p.Tr("The scene cannot be saved until its conflicts are resolved. Click here to choose.")
	case p.State().Fault != nil:
		fault := scenewidget.AsDiagnostic(p.State().Fault)
		words = p.Tr("Only a part of the file could be read.")
		if p.State().Stale {
			words = p.Tr("The file cannot be read now, so this is its last good version.")
		}
		words += "\n" + fault.String() + ": " + fault.Message
	case p.HasScene() && slices.ContainsFunc(p.Result().Diagnostics, func(d diag.Diagnostic) bool {
		return d.Code == "nothing-3d"
	}):
		words, colour = p.Tr("This scene has no 3D nodes."), f.Accent
	case len(p.View.Shown.Notices) > 0 && !p.noticesRead:
		words, colour = p.noticeText(), f.Accent
	default:
		return
	}
	card := area.Inset(max(theme.Pad, min(3*theme.Bar, (area.W()-240)/2)), theme.Pad)
	inside := card.Inset(theme.Pad+theme.Gap, theme.Pad)
	inside.Right(theme.Pad + theme.Gap)
	f.Behind(func() { f.Paragraph(&inside, words, widget.Style{}) }, func() {
		card.Y1 = inside.Y0 + theme.Pad
		f.Fill(card, f.Raised)
		f.Fill(card.Left(3), colour)
		f.Mark("banner", card)
	})
	if len(p.State().Conflicts) > 0 && f.HitAreaWith("banner", card, pointer.CursorPointer).Clicked {
		p.Run("file.conflicts")
	}
	dismiss := widget.Button{Icon: icons.NavigationClose, Flat: true, Tip: p.Tr("Close")}
	if words == p.noticeText() &&
		f.Button("banner.close", widget.At(card.X1-theme.Row, card.Y0, theme.Row, theme.Row), dismiss) {
		p.noticesRead = true
	}
}

// noticeText says which parts of the level are missing from the picture because code builds them.
func (p *Pane) noticeText() string {
	const most = 3
	var lines []string
	for _, notice := range p.View.Shown.Notices[:min(len(p.View.Shown.Notices), most)] {
		name := notice.Name
		if notice.Others > 0 {
			name += " (+" + strconv.Itoa(notice.Others) + ")"
		}
		lines = append(lines, p.Trf("%s is built by %s. Scripts are never run, so it is not drawn here.", name,
			notice.Builder))
	}
	return strings.Join(lines, "\n")
}
