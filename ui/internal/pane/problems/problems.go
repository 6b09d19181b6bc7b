// Package problems is the pane that lists diagnostics and findings.
package problems

import (
	"path"
	"slices"
	"strings"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Pane is the Problems pane.
type Pane struct {
	*session.Session
	chosen string // the key of the diagnostic whose details are shown
}

// New makes the pane for a session.
func New(s *session.Session) *Pane { return &Pane{Session: s} }

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.ProblemsPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Problems") }

// Badge is the count on the pane's tab.
func (p *Pane) Badge() int { return p.Problems().Serious }

const listID = "problems"

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	list := p.Problems().List
	codes := widget.Button{
		Icon: icons.ContentFilterList, Flat: true, Tip: p.Tr("Switch codes on or off"), On: len(p.Settings.Muted) > 0,
		Disabled: len(p.Problems().Counts)+len(p.Settings.Muted) == 0,
	}
	side := area.Right(theme.Bar)
	if r := side.Top(theme.Bar).Centred(theme.Row, theme.Row); f.Button("problems.codes", r, codes) {
		f.OpenMenu(r, p.codeItems)
	}
	if len(list) == 0 {
		widget.EmptyNote(f, area, p.Tr("No problems found."))
		return
	}
	chosen := -1
	if p.chosen != "" {
		chosen = slices.IndexFunc(list, func(d diag.Diagnostic) bool {
			return scenewidget.DiagnosticKey(d) == p.chosen
		})
	}
	if chosen >= 0 {
		details := area.Right(area.W() * 0.45)
		f.Fill(details.Left(1), f.Border)
		f.Scroll("problem", details, func(f widget.Frame, column *widget.Rect) {
			*column = column.Inset(theme.Pad+theme.Gap, theme.Pad)
			scenewidget.Diagnostic(f, p.Session, column, list[chosen])
			column.Top(theme.Pad)
		})
	}
	f.List(listID, area, len(list), theme.Row, func(f widget.Frame, i int, r widget.Rect) {
		p.drawRow(f, i, r, list[i], i == chosen)
	})
}

func (p *Pane) drawRow(f widget.Frame, i int, r widget.Rect, d diag.Diagnostic, chosen bool) {
	switch mouse := f.Row(listID, i, r, chosen || d.Path != "" && d.Path == p.PrimaryPath()); {
	case mouse.RightClicked:
		f.Copy(d.Long())
	case mouse.Clicked:
		p.chosen = scenewidget.DiagnosticKey(d)
		p.SelectPath(d.Path)
		if mouse.DoubleClicked {
			p.Run("frame.selection")
		}
	}
	icon, colour := scenewidget.SeverityIcon(f, d.Severity)
	f.Icon(r.Left(theme.Bar), icon, colour)
	r.Right(theme.Pad + theme.Gap)
	place, small := path.Base(d.String()), (widget.Style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End})
	if r.W() > 520 {
		f.Label(r.Right(min(f.Measure(place, small), r.W()/4)+theme.Pad), place, small)
	}
	if d.Path != "" {
		f.Run(&r, path.Base(d.Path), widget.Style{Bold: true})
		r.Left(theme.Pad)
	}
	f.Label(r, format.Sentence(d.Message), widget.Style{})
}

// codeItems is the menu that switches codes off and on.
func (p *Pane) codeItems() (items []widget.Item) {
	if !p.HasResult() {
		return nil
	}
	codes := slices.Clone(p.Settings.Muted)
	for code := range p.Problems().Counts {
		codes = append(codes, code)
	}
	slices.SortFunc(codes, strings.Compare)
	for _, code := range slices.Compact(codes) {
		at := slices.Index(p.Settings.Muted, code)
		items = append(items, widget.Item{ID: code, Label: code, Shortcut: format.Count(p.Problems().Counts[code]),
			Checked: at < 0, Stays: true, Run: func() {
				if at < 0 {
					p.Settings.Muted = append(p.Settings.Muted, code)
				} else {
					p.Settings.Muted = slices.Delete(p.Settings.Muted, at, at+1)
				}
			}})
	}
	return items
}
