package ui

import (
	"strings"
	"time"

	"gioui.org/op"
	"gioui.org/text"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

const logID = "log"

// logState is the [SNAPSHOT] log, kept as the renderer would keep it.
type logState struct {
	logger extract.Logger
	lines  []string
	owed   bool // the newest build came too soon to be logged
}

// counter is one number of the [SNAPSHOT] line, with the rules of the nodes that it counts.
type counter struct {
	name  string
	value int
	rules []extract.Rule
}

func (c counter) filter() string { return "is:" + c.name }

func counters(s *extract.Snapshot) []counter {
	return []counter{
		{"geomCount", s.Stats.GeomCount, []extract.Rule{extract.CollisionTaken, extract.VisualTaken}},
		{"collisionIncluded", s.Stats.CollisionIncluded, []extract.Rule{extract.CollisionTaken}},
		{"visualIncluded", s.Stats.VisualIncluded, []extract.Rule{extract.VisualTaken}},
		{"visualSkippedPref", s.Stats.VisualSkippedPref, []extract.Rule{
			extract.CollisionAbove, extract.CollisionBelow,
		}},
		{"collisionSkippedNonRaycast", s.Stats.CollisionSkippedNonRaycast, []extract.Rule{extract.NonRaycast}},
	}
}

func (w *Window) logBuild() {
	const kept = 400
	l := &w.log
	l.logger.Enabled = w.prefs.SnapshotLog
	l.logger.Interval = time.Duration(w.prefs.SnapshotLogInterval * float64(time.Second))
	lines := l.logger.Built(w.result().Snapshot, w.now)
	l.owed = len(lines) == 0 && l.logger.Enabled
	if len(lines) > 0 {
		l.lines = append(l.lines[max(0, len(l.lines)-kept):], lines...)
		w.kit.Reveal(logID, len(l.lines)-1)
	}
}

func (w *Window) drawSnapshot(f frame, area rect) {
	// The renderer builds in every frame, so it would log the last state of a drag soon after.
	if w.log.owed {
		w.logBuild()
		if w.log.owed {
			f.Execute(op.InvalidateCmd{At: f.Now.Add(max(w.log.logger.Interval, extract.MinLogInterval) / 2)})
		}
	}
	area = area.Inset(theme.Pad, 0)
	area.Top(theme.Pad)
	w.drawCounters(f, area.Top(44))
	area.Top(theme.Gap)
	w.drawSamples(f, area.Top(theme.Row+theme.Gap))
	f.List(logID, area, len(w.log.lines), theme.Row-6, func(f frame, i int, r rect) {
		if f.Row(logID, i, r, false).RightClicked {
			f.Copy(w.log.lines[i])
		}
		f.Label(r, w.log.lines[i], style{Mono: true, Size: theme.SmallSize, Colour: f.Muted})
	})
}

func (w *Window) drawCounters(f frame, bar rect) {
	all, name := counters(w.result().Snapshot), style{Size: theme.SmallSize, Colour: f.Muted}
	spare := bar.W() - theme.Gap*float32(len(all)-1)
	for _, c := range all {
		spare -= f.Measure(c.name, name)
	}
	for _, c := range all {
		r := bar.Left(f.Measure(c.name, name) + spare/float32(len(all)))
		bar.Left(theme.Gap)
		touch, surface := f.Sense("counter."+c.name, r), f.Raised
		if w.tree.filter == c.filter() {
			surface = f.Selected
		} else if touch.Hovered && w.hasScene() {
			surface = f.Hover
		}
		f.Rounded(r, surface)
		if w.hasScene() {
			f.Tip(touch, r, w.tr("List the nodes behind this count"))
		}
		switch {
		case touch.RightClicked:
			f.Copy(thousands(c.value))
		case touch.Clicked && w.tree.filter == c.filter():
			w.setFilter("")
		case touch.Clicked && w.hasScene():
			w.setFilter(c.filter())
			w.showPane("scene")
		}
		r = r.Inset(max(2, min(theme.Pad, spare/float32(2*len(all)))), 3)
		f.Label(r.Top(22), thousands(c.value), style{Bold: true, Size: 17})
		f.Label(r, c.name, name)
	}
}

// drawSamples has a button for each of the log's bounds samples, and the log's two settings.
func (w *Window) drawSamples(f frame, bar rect) {
	const samples = 3
	f.Label(bar.Right(theme.IconSize), "s", style{Colour: f.Muted, Align: text.Middle})
	interval := widget.Number{Value: w.prefs.SnapshotLogInterval, Min: extract.MinLogInterval.Seconds(), Max: 3600}
	seconds, phase := f.Number("log.interval", bar.Right(48).Inset(0, 3), interval)
	if phase == widget.Changing || phase == widget.Done {
		w.prefs.SnapshotLogInterval = seconds
	}
	label := w.tr("Log every")
	if f.Checkbox("log.enabled", bar.Right(f.Measure(label, style{})+theme.Bar), label, w.prefs.SnapshotLog) {
		w.prefs.SnapshotLog = !w.prefs.SnapshotLog
		w.logBuild()
	}
	s := w.result().Snapshot
	f.Run(&bar, w.tr("Bounds samples"), style{Colour: f.Muted})
	bar.Left(theme.Gap)
	for id := range min(samples, s.Geometry.Len()) {
		path, box := s.GeometryPath(id), s.Geometry.Bounds[id]
		button := widget.Button{
			Label: "#" + thousands(id) + " " + path[strings.LastIndexByte(path, '/')+1:], Flat: true,
			On:  w.selected == w.geometrySubject(id),
			Tip: path + "\nmin " + vectorText(box.Min) + "  max " + vectorText(box.Max),
		}
		if bar.W() < 3*theme.Row {
			break
		}
		if _, clicked := f.NextButton("sample."+thousands(id), &bar, button); clicked {
			w.selectSubject(w.geometrySubject(id))
		}
	}
}
