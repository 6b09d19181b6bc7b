// Package filmpane is the pane that shows the picture which the fields will make, and the ray of any pixel.
package filmpane

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// comparison says how the picture with straight rays is shown beside the one with bent rays.
type comparison int

const (
	bentOnly comparison = iota
	sideBySide
	wiped
)

// Pane is the Film pane.
type Pane struct {
	*session.Session
	show       film.Show
	comparison comparison
	wipe       float32 // the share of the width, from the left, that has straight rays
	// ownSize traces as many pixels as the scene's film has, and not as many as the pane has.
	ownSize      bool
	fromViewport bool
	highlight    bool

	tracer  tracer
	painted session.AsyncValue[paintRequest, painting]
	picked  pickedRay
}

// New makes the pane for a session.
func New(s *session.Session) *Pane {
	return &Pane{Session: s, show: film.ShowHits, wipe: 0.5, highlight: true}
}

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.FilmPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Film") }

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	if !p.HasScene() {
		widget.EmptyNote(f, area, p.Tr("The film needs a scene. A dump has no collision shapes for rays to hit."))
		return
	}
	p.drawBar(f, area.Top(theme.Bar).Inset(theme.Gap, theme.Gap))
	side := area.Right(min(270, area.W()*0.36))
	f.Fill(side.Left(1), f.Border)
	area = area.Inset(theme.Pad, 0)
	legend := area.Bottom(theme.Row + theme.Gap)
	p.tracer.follow(p.Session, p.request(f, area))
	if err := p.tracer.newest.err; err != nil {
		widget.EmptyNote(f, area, format.Sentence(err.Error()))
		return
	}
	shown := p.painting()
	if shown.bent == nil {
		widget.EmptyNote(f, area, p.Tr("Tracing…"))
		return
	}
	p.drawPictures(f, area, shown)
	p.drawLegend(f, legend, shown.legend)
	if p.picked.active {
		p.drawRay(f, side)
	} else {
		p.drawNotices(f, side, shown.traced)
	}
}

func (p *Pane) request(f widget.Frame, area widget.Rect) request {
	r := request{result: p.ExtractedResult(), straight: p.comparison != bentOnly, fromViewport: p.fromViewport}
	if p.comparison == sideBySide {
		area = area.Column(0, 2, theme.Gap)
	}
	if !p.ownSize {
		r.room = f.Pixels(area).Size()
		r.room = image.Pt(max(r.room.X, 1), max(r.room.Y, 1))
	}
	// The viewport's camera is left out where it plays no part, or orbiting would trace the film again.
	if p.fromViewport || p.tracer.newest.lacksCamera {
		r.viewport = p.View.Camera
	}
	return r
}

func (p *Pane) drawBar(f widget.Frame, bar widget.Rect) {
	menu := func(id, label, commands string) {
		if r, clicked := f.NextButton(id, &bar, widget.Button{Label: label, Flat: true, Opens: true}); clicked {
			f.OpenMenu(r, func() []widget.Item { return p.menuItems(commands) })
		}
	}
	for _, id := range []string{"film.export", "film.highlight", "film.viewport"} {
		p.CommandButton(f, id, bar.Right(theme.Row+2).Inset(1, 0), widget.Button{Flat: true})
	}
	menu("film.show", p.showTitles()[p.show], "film.show.*")
	menu("film.compare", p.comparisonTitles()[p.comparison], "film.compare.*")
	traced := p.tracer.newest
	if traced.bent == nil {
		return
	}
	menu("film.size", fmt.Sprintf("%d × %d", traced.size.X, traced.size.Y), "film.size.*")
	if slices.ContainsFunc(traced.bent.Film.Notices, castsDoubt) {
		button := widget.Button{
			Label: p.Tr("May differ from the renderer"), Icon: icons.AlertWarning, Flat: true,
			Tip: p.Tr("Show the notices"),
		}
		if _, clicked := f.NextButton("film.doubt", &bar, button); clicked {
			p.picked.active = false
		}
	}
	if traced.bent.Size != traced.size {
		f.Label(bar, p.Tr("Tracing…"), widget.Style{Colour: f.Faint, Size: theme.SmallSize})
	}
}

// castsDoubt reports whether a notice says that the renderer's own picture may be another.
func castsDoubt(d diag.Diagnostic) bool { return d.Code == "film-unverified" || d.Severity > diag.Note }

// menuItems leaves out the pane's name, which the titles have for the list of all commands.
func (p *Pane) menuItems(commands string) []widget.Item {
	items := p.MenuItems(commands)
	for i := range items {
		items[i].Label = strings.TrimPrefix(items[i].Label, p.Title()+": ")
	}
	return items
}

func (p *Pane) drawNotices(f widget.Frame, area widget.Rect, traced traced) {
	f.Scroll("film.notices", area, func(f widget.Frame, column *widget.Rect) {
		*column = column.Inset(theme.Pad, theme.Gap)
		remark := func(severity diag.Severity, words string) widget.Rect {
			icon, colour := scenewidget.SeverityIcon(f, severity)
			f.Icon(widget.At(column.X0, column.Y0, theme.IconSize, theme.IconSize), icon, colour)
			rest := *column
			rest.Left(theme.Row)
			style := widget.Style{Colour: f.Muted, Size: theme.TextSize - 1}
			return column.Top(f.Paragraph(&rest, words, style).H() + theme.Pad)
		}
		remark(diag.Note, p.Tr("Click a pixel to follow its ray. Select a body or a field to see its pixels."))
		if traced.lacksCamera {
			remark(diag.Note, p.Tr("The scene has no Camera3D, so the rays leave from the viewport's camera."))
		}
		for i, notice := range traced.bent.Film.Notices {
			area := remark(notice.Severity, format.Sentence(notice.Message)+".")
			if mouse := f.HitArea("film.notice."+strconv.Itoa(i), area); mouse.Clicked {
				p.SelectPath(notice.Path)
			} else if mouse.RightClicked {
				f.Copy(notice.Long())
			}
		}
	})
}
