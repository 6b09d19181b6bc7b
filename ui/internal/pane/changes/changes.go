// Package changes is the pane that lists what a save would write.
package changes

import (
	"strconv"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Pane is the Changes pane.
type Pane struct {
	*session.Session
}

// New makes the pane for a session.
func New(s *session.Session) *Pane { return &Pane{Session: s} }

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.ChangesPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Changes") }

// Badge is the count on the pane's tab.
func (p *Pane) Badge() int { return len(p.State().Changes) }

const listID = "changes"

// Layout lists what a save would write.
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	changes := p.State().Changes
	if len(changes) == 0 {
		widget.EmptyNote(f, area, p.Tr("Nothing has changed since the file was saved."))
		return
	}
	f.List(listID, area.Inset(0, theme.Gap), len(changes), theme.Row, func(f widget.Frame, i int, r widget.Rect) {
		change := changes[i]
		subject, what := scenewidget.DescribeChange(p.Session, change)
		if mouse := f.Row(listID, i, r, change.Subject == p.PrimaryPath()); mouse.Clicked {
			p.SelectPath(change.Subject)
		} else if mouse.RightClicked {
			f.Copy(subject + "  " + what)
		}
		r = r.Inset(theme.Gap, 0)
		if f.Button("revert."+strconv.Itoa(i), r.Left(theme.Row), widget.Button{
			Icon: icons.ContentUndo, Flat: true, Tip: p.Tr("Revert this change"),
		}) {
			p.Document().Revert(p.Tr("Revert this change"), change)
		}
		r.Left(theme.Gap)
		f.Label(r.Left(r.W()*0.36), subject, widget.Style{Path: true})
		f.Label(r.Inset(theme.Pad, 0), what, widget.Style{Colour: f.Muted})
	})
}
