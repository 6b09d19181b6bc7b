package ui

import (
	"cmp"
	"image/color"
	"path"
	"slices"
	"strconv"
	"strings"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

const problemsID = "problems"

type problemsState struct {
	list   []diag.Diagnostic
	counts map[string]int // by code, muted ones too
	grave  int            // errors and warnings in the list
	chosen string         // the row whose details are shown, as its text

	// What the list was made from.
	result   *document.Result
	findings []diag.Diagnostic
	muted    int
}

// problemList is the diagnostics and findings that are not switched off, gravest first.
func (w *Window) problemList() []diag.Diagnostic {
	p, findings := &w.problems, w.state.Findings
	if p.result == w.result() && p.muted == len(w.prefs.Muted) && len(p.findings) == len(findings) &&
		(len(findings) == 0 || &p.findings[0] == &findings[0]) {
		return p.list
	}
	*p = problemsState{
		counts: map[string]int{}, chosen: p.chosen, result: w.result(), findings: findings, muted: len(w.prefs.Muted),
	}
	for _, d := range slices.Concat(p.result.Diagnostics, findings) {
		p.counts[d.Code]++
		if !slices.Contains(w.prefs.Muted, d.Code) {
			p.list = append(p.list, d)
			if d.Severity > diag.Note {
				p.grave++
			}
		}
	}
	slices.SortStableFunc(p.list, func(a, b diag.Diagnostic) int { return cmp.Compare(b.Severity, a.Severity) })
	return p.list
}

func (w *Window) problemCount() int {
	w.problemList()
	return w.problems.grave
}

func severityIcon(f frame, severity diag.Severity) (widget.Icon, color.NRGBA) {
	switch severity {
	case diag.Error:
		return icons.AlertError, f.Error
	case diag.Warning:
		return icons.AlertWarning, f.Warning
	}
	return icons.ActionInfoOutline, f.Accent
}

func (w *Window) drawProblems(f frame, area rect) {
	list := w.problemList()
	codes := widget.Button{
		Icon: icons.ContentFilterList, Flat: true, Tip: w.tr("Switch codes on or off"), On: len(w.prefs.Muted) > 0,
		Disabled: len(w.problems.counts)+len(w.prefs.Muted) == 0,
	}
	side := area.Right(theme.Bar)
	if r := side.Top(theme.Bar).Centred(theme.Row, theme.Row); f.Button("problems.codes", r, codes) {
		f.OpenMenu(r, w.codeItems)
	}
	if len(list) == 0 {
		drawEmpty(f, area, w.tr("No problems found."))
		return
	}
	chosen := -1
	if w.problems.chosen != "" {
		chosen = slices.IndexFunc(list, func(d diag.Diagnostic) bool { return problemKey(d) == w.problems.chosen })
	}
	if chosen >= 0 {
		details := area.Right(area.W() * 0.45)
		f.Fill(details.Left(1), f.Border)
		f.Scroll("problem", details, func(f frame, column *rect) {
			*column = column.Inset(theme.Pad+theme.Gap, theme.Pad)
			w.drawDiagnostic(f, column, list[chosen])
			column.Top(theme.Pad)
		})
	}
	f.List(problemsID, area, len(list), theme.Row, func(f frame, i int, r rect) {
		w.drawProblemRow(f, i, r, list[i], i == chosen)
	})
}

func problemKey(d diag.Diagnostic) string { return d.Code + d.Path + d.File + strconv.Itoa(d.Line) }

func (w *Window) drawProblemRow(f frame, i int, r rect, d diag.Diagnostic, chosen bool) {
	switch touch := f.Row(problemsID, i, r, chosen || d.Path != "" && d.Path == w.selectedPath); {
	case touch.RightClicked:
		f.Copy(d.Long())
	case touch.Clicked:
		w.problems.chosen = problemKey(d)
		w.selectPath(d.Path)
		if touch.DoubleClicked {
			w.run("frame.selection")
		}
	}
	icon, ink := severityIcon(f, d.Severity)
	f.Icon(r.Left(theme.Bar), icon, ink)
	r.Right(theme.Pad + theme.Gap)
	place, small := path.Base(d.String()), (style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End})
	if r.W() > 520 {
		f.Label(r.Right(min(f.Measure(place, small), r.W()/4)+theme.Pad), place, small)
	}
	if d.Path != "" {
		f.Run(&r, path.Base(d.Path), style{Bold: true})
		r.Left(theme.Pad)
	}
	f.Label(r, sentence(d.Message), style{})
}

// drawDiagnostic shows all that a diagnostic says.
func (w *Window) drawDiagnostic(f frame, column *rect, d diag.Diagnostic) {
	top := *column
	f.Paragraph(column, sentence(d.Message), style{})
	if d.Hint != "" {
		column.Top(theme.Gap)
		f.Paragraph(column, sentence(d.Hint), style{Colour: f.Good})
	}
	column.Top(theme.Gap)
	small := style{Colour: f.Muted, Size: theme.SmallSize}
	if d.Quote != "" {
		f.Paragraph(column, d.Quote, style{Colour: f.Muted, Size: theme.SmallSize, Mono: true})
	}
	if d.Code != "" {
		f.Paragraph(column, d.String()+"  ["+d.Code+"]", small)
	}
	for _, link := range d.Chain {
		f.Paragraph(column, w.trf("used by %s", link), small)
	}
	top.Y1 = column.Y0
	if f.Sense("diagnostic."+problemKey(d), top).RightClicked {
		f.Copy(d.Long())
	}
}

// codeItems is the menu that switches codes off and on.
func (w *Window) codeItems() (items []widget.Item) {
	if !w.hasResult() {
		return nil
	}
	w.problemList()
	codes := slices.Clone(w.prefs.Muted)
	for code := range w.problems.counts {
		codes = append(codes, code)
	}
	slices.SortFunc(codes, strings.Compare)
	for _, code := range slices.Compact(codes) {
		at := slices.Index(w.prefs.Muted, code)
		items = append(items, widget.Item{ID: code, Label: code, Shortcut: thousands(w.problems.counts[code]),
			Checked: at < 0, Stays: true, Run: func() {
				if at < 0 {
					w.prefs.Muted = append(w.prefs.Muted, code)
				} else {
					w.prefs.Muted = slices.Delete(w.prefs.Muted, at, at+1)
				}
			}})
	}
	return items
}
