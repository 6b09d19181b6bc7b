package diffpane

import (
	"image/color"
	"strings"

	"gioui.org/text"

	"github.com/scenescope/scenescope/app/diff"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// This file shows how two snapshots differ.

// chiefKind is the first of a set, which gives a change its colour.
func chiefKind(kinds diff.Kind) diff.Kind { return kinds & -kinds }

// kindStyle is a kind's sign, colour and name.
func (p *Pane) kindStyle(kind diff.Kind) (string, color.NRGBA, string) {
	switch colours := theme.For(p.Settings.Light); chiefKind(kind) {
	case diff.Added:
		return "+", colours.Good, p.Tr("added")
	case diff.Removed:
		return "−", colours.Error, p.Tr("removed")
	case diff.Moved:
		return "→", colours.Accent, p.Tr("moved")
	case diff.Resized:
		return "↔", colours.Warning, p.Tr("resized")
	}
	return "≠", theme.RGB(0xc678dd), p.Tr("changed")
}

func (p *Pane) drawSnapshotChanges(f widget.Frame, area widget.Rect, report diff.Report) {
	if report.Same() {
		widget.EmptyNote(f, area, p.Tr("The snapshots are the same."))
	}
	rows := len(report.Changes) + len(report.Counters)
	f.List(listID, area, rows, theme.Row, func(f widget.Frame, i int, r widget.Rect) {
		if i < len(report.Changes) {
			p.drawRow(f, i, r, &report.Changes[i])
			return
		}
		r.Left(theme.Bar)
		counter := report.Counters[i-len(report.Changes)]
		f.Label(r, "[SNAPSHOT] "+counter.String(), widget.Style{Mono: true, Colour: f.Muted})
	})
}

func (p *Pane) drawRow(f widget.Frame, i int, r widget.Rect, change *diff.Change) {
	switch mouse := f.Row(listID, i, r, change.Path == p.PrimaryPath()); {
	case mouse.RightClicked:
		f.Copy(change.Path + "  " + change.Details())
	case mouse.Clicked:
		box := change.New
		if change.Kind == diff.Removed {
			box = change.Old
		}
		p.SelectPath(change.Path)
		if mouse.DoubleClicked {
			p.Do(session.FrameBox{Box: box})
		}
	}
	sign, colour, _ := p.kindStyle(change.Kind)
	var names []string
	for rest := change.Kind; rest != 0; rest &^= chiefKind(rest) {
		_, _, name := p.kindStyle(rest)
		names = append(names, name)
	}
	f.Label(r.Left(theme.Bar), sign, widget.Style{
		Mono: true, Colour: colour, Size: theme.TextSize + 1, Align: text.Middle,
	})
	f.Label(r.Left(r.W()*0.3), change.Path, widget.Style{Path: true})
	f.Label(r.Left(r.W()*0.24).Inset(theme.Pad, 0), strings.Join(names, ", "), widget.Style{Colour: colour})
	f.Label(r.Inset(theme.Gap, 0), change.Details(), widget.Style{Colour: f.Muted})
}

// addBoxes draws a change where it now is, and faintly where it was. What has gone is crossed out.
func (p *Pane) addBoxes(o *viewport.Overlay, kind diff.Kind, before, after geom.Box, filled bool) {
	_, colour, _ := p.kindStyle(kind)
	if kind == diff.Removed {
		o.Boxes = append(o.Boxes, viewport.Box{Box: before, Colour: colour, Filled: filled})
		o.Lines = append(o.Lines,
			viewport.Line{From: before.Corner(2), To: before.Corner(7), Colour: colour},
			viewport.Line{From: before.Corner(3), To: before.Corner(6), Colour: colour})
		return
	}
	o.Boxes = append(o.Boxes, viewport.Box{Box: after, Colour: colour, Filled: filled})
	if kind&(diff.Moved|diff.Resized) != 0 {
		o.Boxes = append(o.Boxes, viewport.Box{Box: before, Colour: theme.Faded(colour, 130)})
	}
	if kind&diff.Moved != 0 {
		o.Lines = append(o.Lines, viewport.Line{
			From: before.Centre(), To: after.Centre(), Colour: colour, Width: 2.5, Arrow: true,
		})
	}
}
