package tool

import (
	"slices"
	"strings"

	"gioui.org/f32"
	"gioui.org/io/key"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// ruler measures between two points, by a drag or by two clicks. They snap to vertices, and else to the grid.
type ruler struct {
	*Toolbox
	from, to geom.Vec3
	// measuring lets the second point follow the pointer. shown stays set afterwards.
	measuring, shown bool
}

func (r *ruler) stop() { r.measuring, r.shown = false, false }

// Busy implements [session.Tool].
func (r *ruler) Busy() bool { return false }

// Hint implements [session.Tool].
func (r *ruler) Hint() string {
	return r.Tr("Drag between two points to measure. They snap to vertices and the grid.")
}

// Key implements [session.Tool].
func (r *ruler) Key(e key.Event) bool {
	if e.State != key.Press || session.Chord(e) != "Ctrl+C" || !r.shown {
		return false
	}
	r.Do(session.CopyText{Text: gizmo.Measure(geom.Length(r.to.Sub(r.from)))})
	return true
}

// snappedPoint is the place on a surface that a point of the window stands for.
func (t *Toolbox) snappedPoint(at f32.Point, modifiers key.Modifiers) (geom.Vec3, bool) {
	surfaces := t.surfacesWithout(nil)
	if vertex, found := surfaces.nearestVertex(at); found && !modifiers.Contain(key.ModShortcut) {
		return vertex, true
	}
	surface, found := surfaces.at(at)
	frame := gizmo.SurfaceFrame(surface.Point, surface.Normal)
	return frame.Point(gizmo.SnapOnSurface(&t.View, frame, surface.Point, surface, t.gridStep(modifiers))), found
}

// Layout implements [session.Tool].
func (r *ruler) Layout(f widget.Frame, mouse session.Pointer) bool {
	point, found := r.snappedPoint(mouse.At, mouse.Modifiers)
	switch {
	case found && mouse.Pressed && !r.measuring:
		r.from, r.to, r.measuring, r.shown = point, point, true, true
	case found && r.measuring:
		r.to = point
	}
	if mouse.Released && r.to != r.from {
		r.measuring = false
	}
	if found && mouse.Inside {
		gizmo.Dot(&r.View, point, 3).Draw(f, f.Text)
	}
	if r.shown {
		r.draw(f)
	}
	return true
}

func (r *ruler) draw(f widget.Frame) {
	way, corner := r.to.Sub(r.from), r.from
	readout := gizmo.Measure(geom.Length(way)) + " m"
	var parts []string
	for _, axis := range []int{0, 2, 1} {
		next := corner
		next[axis] = r.to[axis]
		if length := gizmo.Measure(mgl32.Abs(way[axis])); length != "0" {
			gizmo.Line(f, &r.View, 1, r.ViewTheme().Axis(axis), corner, next)
			parts = append(parts, "XYZ"[axis:axis+1]+" "+length)
		}
		corner = next
	}
	if len(parts) > 1 {
		slices.Sort(parts)
		readout += "     " + strings.Join(parts, "   ")
	}
	gizmo.Line(f, &r.View, 2, f.Warning, r.from, r.to)
	gizmo.Dot(&r.View, r.from, 4).Draw(f, f.Warning)
	gizmo.Dot(&r.View, r.to, 4).Draw(f, f.Warning)
	if middle, inFront := r.View.Project(r.from.Add(way.Mul(0.5))); inFront {
		gizmo.Readout(f, &r.View, middle, readout)
	}
}
