// Package problems is the pane that lists diagnostics and findings.
package problems

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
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
	chosen   string // the key of the diagnostic whose details are shown
	chosenAt int

	wholeProject bool
	checked      session.AsyncValue[*model.Project, []diag.Diagnostic]
	ofProject    session.Problems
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

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	scope := func(id, title string, wholeProject bool, enabled func() bool) session.Command {
		return session.Command{
			ID: id, Title: title, Enabled: enabled, Checked: func() bool { return p.wholeProject == wholeProject },
			Run: func() {
				p.wholeProject, p.chosen = wholeProject, ""
				p.Do(session.ShowPane{ID: p.ID()})
			},
		}
	}
	inProject := func() bool { return p.HasScene() && p.State().Origin.Dir != "" }
	return []session.Command{
		scope("problems.scene", p.Tr("Check this scene"), false, p.HasResult),
		scope("problems.project", p.Tr("Check the whole project"), true, inProject),
		{
			ID: "problems.fix", Title: p.Tr("Fix every problem that has a certain cure"), Run: p.fixAll,
			Enabled: func() bool { return p.HasScene() && slices.ContainsFunc(p.Problems().List, p.canFix) },
		},
	}
}

func (p *Pane) canFix(d diag.Diagnostic) bool {
	_, certain := edit.FixFor(p.State().Origin.Res, d)
	return certain && p.HasScene()
}

func (p *Pane) fixAll() {
	var fixes []edit.Edit
	for _, d := range p.Problems().List {
		if fix, certain := edit.FixFor(p.State().Origin.Res, d); certain {
			fixes = append(fixes, fix)
		}
	}
	p.Edit(p.Tr("Fix"), edit.All(fixes...))
}

// listed gives the problems of the chosen scope, and reports whether they are still being looked for. Those of the
// project are of its files as they are saved, and follow each change on disk.
func (p *Pane) listed() (problems *session.Problems, checking bool) {
	if !p.wholeProject {
		return p.Problems(), false
	}
	open := p.WorkspaceFor(p.State().Origin.Dir)
	project := open.Project()
	found := p.checked.Get(p.Session, project, func(ctx context.Context) []diag.Diagnostic {
		found, _ := open.Check(ctx) // it fails only when the tab is closed
		return found
	})
	p.ofProject.Update(found, nil, p.Settings.Muted)
	return &p.ofProject, !p.checked.Current(project)
}

func (p *Pane) drawScopes(f widget.Frame, side widget.Rect, problems *session.Problems, checking bool) {
	f.Fill(side.Left(1), f.Border)
	side = side.Inset(theme.Gap, theme.Gap)
	row := func() widget.Rect { return side.Top(theme.Row+2).Inset(0, 1) }
	p.CommandButton(f, "problems.scene", row(), widget.Button{Label: p.Tr("This scene"), Flat: true})
	p.CommandButton(f, "problems.project", row(), widget.Button{Label: p.Tr("Whole project"), Flat: true})
	codes := widget.Button{
		Label: p.Tr("Codes"), Icon: icons.ContentFilterList, Flat: true,
		Tip: p.Tr("Choose which kinds of problem are listed"),
		On:  len(p.Settings.Muted) > 0, Disabled: len(problems.Counts)+len(p.Settings.Muted) == 0,
	}
	if r := row(); f.Button("problems.codes", r, codes) {
		f.OpenMenu(r, p.codeItems)
	}
	small := widget.Style{Colour: f.Faint, Size: theme.SmallSize, Align: text.Middle}
	if checking {
		f.Label(row(), p.Tr("Checking…"), small)
	} else if p.wholeProject {
		f.Label(row(), p.Trf("As saved: %s", format.Count(len(problems.List))), small)
	}
}

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	problems, checking := p.listed()
	p.drawScopes(f, area.Right(124), problems, checking)
	list := problems.List
	if len(list) == 0 {
		if !checking {
			widget.EmptyNote(f, area, p.Tr("No problems found."))
		}
		return
	}
	chosen := p.chosenIn(list)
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

// chosenIn gives the place of the chosen diagnostic, or -1. It searches only a list that has changed.
func (p *Pane) chosenIn(list []diag.Diagnostic) int {
	isChosen := func(d diag.Diagnostic) bool { return scenewidget.DiagnosticKey(d) == p.chosen }
	if p.chosen == "" {
		return -1
	}
	if p.chosenAt >= len(list) || !isChosen(list[p.chosenAt]) {
		at := slices.IndexFunc(list, isChosen)
		if at < 0 {
			p.chosen = ""
			return -1
		}
		p.chosenAt = at
	}
	return p.chosenAt
}

func (p *Pane) drawRow(f widget.Frame, i int, r widget.Rect, d diag.Diagnostic, chosen bool) {
	here := !p.wholeProject || d.File == p.State().Origin.Res
	switch mouse := f.Row(listID, i, r, chosen || here && d.Path != "" && d.Path == p.PrimaryPath()); {
	case mouse.RightClicked:
		f.Copy(d.Long())
	case mouse.Clicked && !here:
		p.chosen, p.chosenAt = scenewidget.DiagnosticKey(d), i
		if mouse.DoubleClicked && session.IsSceneFile(d.File) {
			p.Do(session.OpenInProject{Res: d.File, Node: d.Path})
		}
	case mouse.Clicked:
		p.chosen, p.chosenAt = scenewidget.DiagnosticKey(d), i
		p.SelectPath(d.Path)
		if mouse.DoubleClicked {
			p.Run("frame.selection")
		}
	}
	icon, colour := scenewidget.SeverityIcon(f, d.Severity)
	f.Icon(r.Left(theme.Bar), icon, colour)
	r.Right(theme.Pad + theme.Gap)
	if fix, certain := edit.FixFor(p.State().Origin.Res, d); certain && p.HasScene() {
		button := widget.Button{Label: p.Tr("Fix"), Tip: format.Sentence(d.Hint)}
		if f.Button("fix."+strconv.Itoa(i), r.Right(f.ButtonWidth(button)).Inset(0, 2), button) {
			p.Edit(button.Label, fix)
		}
		r.Right(theme.Pad)
	}
	place, small := path.Base(d.String()),
		widget.Style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End, Path: true}
	if r.W() > 520 || p.wholeProject {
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
	problems, _ := p.listed()
	codes := slices.Clone(p.Settings.Muted)
	for code := range problems.Counts {
		codes = append(codes, code)
	}
	slices.SortFunc(codes, strings.Compare)
	for _, code := range slices.Compact(codes) {
		at := slices.Index(p.Settings.Muted, code)
		items = append(items, widget.Item{ID: code, Label: code, Shortcut: format.Count(problems.Counts[code]),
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
