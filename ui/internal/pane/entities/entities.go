// Package entities is the pane that lists what a game has spawned, and adds such entities by hand.
package entities

import (
	"path"
	"strconv"
	"strings"
	"time"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// Pane is the Entities pane.
type Pane struct {
	*session.Session
	scenes scenewidget.SceneMenu
	editor scenewidget.EntityEditor
	wanted string // the id of an entity that has been asked for, to select once it is there
}

// New makes the pane for a session.
func New(s *session.Session) *Pane { return &Pane{Session: s} }

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.EntitiesPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Entities") }

const listID = "entities"

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	bar := area.Top(theme.Bar+theme.Gap).Inset(theme.Pad, theme.Gap+2)
	if r, clicked := f.NextButton("entities.new", &bar, widget.Button{
		Label: p.Tr("Add"), Icon: icons.ContentAdd, Opens: true, Disabled: !p.HasScene(),
	}); clicked {
		f.OpenMenu(r, p.AddItems)
	}
	p.CommandButton(f, "entities.clear", bar.Right(theme.Row),
		widget.Button{Icon: icons.ContentDeleteSweep, Flat: true})
	if _, clicked := f.NextButton("entities.feed", &bar, widget.Button{
		Label: p.Tr("Open feed…"), Disabled: !p.HasScene(),
	}); clicked {
		p.Run("feed.open")
	}
	roots := p.Result().Entities
	p.drawStats(f, &area)
	p.drawRefusals(f, &area)
	if len(roots) == 0 {
		widget.EmptyNote(f, area,
			p.Tr("Entities are what the game spawns. Add one, or open a feed, to see what they do to the snapshot."))
		return
	}
	selected, _ := p.SelectedEntity()
	f.List(listID, area, len(roots), theme.Row, func(f widget.Frame, i int, r widget.Rect) {
		p.drawRow(f, i, r, roots[i], roots[i] == selected)
	})
}

func (p *Pane) drawRow(f widget.Frame, i int, r widget.Rect, root entity.Root, selected bool) {
	switch mouse := f.Row(listID, i, r, selected); {
	case mouse.RightClicked:
		f.Copy(root.ID())
	case mouse.Clicked:
		p.SelectSubject(viewport.Node(root.Node))
		if mouse.DoubleClicked {
			p.Run("frame.selection")
		}
	}
	eye, colour := widget.Button{Icon: icons.ActionVisibility, Flat: true, Tip: p.Tr("Show or hide")}, f.Text
	if !root.Visible() {
		eye.Icon, colour = icons.ActionVisibilityOff, f.Faint
	}
	r = r.Inset(theme.Pad, 0)
	if f.Button("eye."+root.ID(), r.Right(theme.Row), eye) {
		p.editor.Change(p.Session, root.ID(), widget.Done, func(e *scenewidget.EntityValues) { e.Visible = !e.Visible })
	}
	f.Icon(r.Left(theme.IconSize), icons.MapsPersonPinCircle, p.ViewTheme().Legend(viewport.EntityRoots)[0].Colour)
	r.Left(theme.Gap + 2)
	f.Run(&r, root.ID(), widget.Style{Colour: colour})
	f.Label(r.Inset(theme.Gap, 0), path.Base(root.VisualPath()), widget.Style{
		Colour: f.Faint, Size: theme.SmallSize, Align: text.End,
	})
}

// drawStats cuts the counts and the mean times off the bottom of the pane.
func (p *Pane) drawStats(f widget.Frame, area *widget.Rect) {
	s := p.State().Entities.Stats
	if s.Created == 0 {
		return
	}
	timed := func(count int, total time.Duration) string {
		if count == 0 || p.Repeatable {
			return format.Count(count)
		}
		return format.Count(count) + " × " + strconv.FormatFloat(total.Seconds()*1000/float64(count), 'f', 2,
			64) + " ms"
	}
	box := area.Bottom(2*widget.FigureHeight + 2*theme.Pad)
	f.Fill(widget.At(box.X0, box.Y0, box.W(), 1), f.Border)
	box = box.Inset(theme.Pad, theme.Pad)
	widget.Figures(f, box.Top(widget.FigureHeight), widget.Figure{Name: p.Tr("live"), Value: format.Count(s.Live)},
		widget.Figure{Name: p.Tr("scenes"), Value: format.Count(s.Visuals)}, widget.Figure{
			Name: p.Tr("updates"), Value: format.Count(s.Updated),
		})
	widget.Figures(f, box, widget.Figure{
		Name: p.Tr("created"), Value: timed(s.Created,
			s.CreateTime), Tip: p.Tr("How many there were, and their mean time including loading"),
	},
		widget.Figure{
			Name: p.Tr("replaced"), Value: timed(s.Replaced, s.ReplaceTime),
			Tip: p.Tr("How many there were, and their mean time including loading"),
		})
}

// drawRefusals cuts the refused commands off the bottom of the pane, newest first.
func (p *Pane) drawRefusals(f widget.Frame, area *widget.Rect) {
	const id, height = "refused", 38
	e := p.State().Entities
	if e.Refusals == 0 {
		return
	}
	box := area.Bottom(min(theme.Bar+height*float32(len(e.Refused)), area.H()/2))
	f.Fill(widget.At(box.X0, box.Y0, box.W(), 1), f.Border)
	f.Label(box.Top(theme.Bar-theme.Gap).Inset(theme.Pad+2, 0), p.Trf("Refused commands: %s", format.Count(e.Refusals)),
		widget.Style{Bold: true})
	f.List(id, box, len(e.Refused), height, func(f widget.Frame, i int, r widget.Rect) {
		refused := e.Refused[len(e.Refused)-1-i]
		mouse := f.Row(id, i, r, false)
		f.Tip(mouse, r, refused.Error())
		if mouse.RightClicked {
			f.Copy(refused.Error())
		}
		r = r.Inset(theme.Pad, 2)
		top := r.Top(18)
		f.Icon(top.Left(theme.IconSize), icons.AlertWarning, f.Warning)
		top.Left(theme.Gap + 2)
		if refused.Line > 0 {
			f.Label(top, p.Trf("line %d", refused.Line), widget.Style{
				Colour: f.Faint, Size: theme.SmallSize, Align: text.End,
			})
		}
		f.Label(top, strings.TrimPrefix(string(refused.Code), "entity_presentation_"), widget.Style{Mono: true})
		r.Left(theme.IconSize + theme.Gap + 2)
		f.Label(r, format.Sentence(refused.Reason), widget.Style{Colour: f.Muted, Size: theme.SmallSize})
	})
}
