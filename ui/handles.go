package ui

import (
	"math"
	"strconv"

	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// handleDrag is where a move began.
type handleDrag struct {
	origin geom.Vec3
	grip   float32 // how far along the axis the pointer took hold
}

// drawHandles gives the selected node arrows that move it.
func (w *Window) drawHandles(f frame) {
	n, ok := w.editableNode()
	if !ok || !n.Is(model.Node3D) || n.ID() == 0 || w.view.placing != nil {
		return
	}
	to, phase := w.moveArrows(f, "handle", n.World().Origin, w.prefs.Snap)
	if phase == widget.Unchanged {
		return
	}
	if parent, _ := n.Parent(); !n.Properties().Bool("top_level") {
		parentFromWorld, _ := parent.World().Inverse()
		to = parentFromWorld.Point(to)
	}
	for i := range to {
		to[i] = snapped(to[i], 1e-4) // or the parent's rounding would show in the file
	}
	if geom.Finite(to) {
		w.drag(w.tr("Move"), phase,
			edit.Set(edit.Target{Node: n.Path(), Property: "position"}, edit.Plain(tscn.MakeVec3(to))))
	}
}

// moveArrows draws an arrow along each world axis from a point, and gives where a drag of one leads.
// The step may be 0; Ctrl switches snapping off, or on.
func (w *Window) moveArrows(f frame, id string, origin geom.Vec3, step float32) (to geom.Vec3, phase widget.Phase) {
	const length, grip = 72, 11
	v := &w.view
	base, inFront := v.project(origin)
	if !inFront || !geom.Finite(origin) {
		return origin, widget.Unchanged
	}
	metres := length * v.scale * v.shown.view.Camera.Lens(v.size).MetresPerPixel(origin)
	for axis := range 3 {
		var direction geom.Vec3
		direction[axis] = 1
		tip, visible := v.project(origin.Add(geom.Scaled(direction, metres)))
		span := tip.Sub(base)
		size := float32(math.Hypot(float64(span.X), float64(span.Y)))
		if !visible || size < 2*grip { // it points at the eye
			continue
		}
		along := span.Div(size)
		touch := f.Sense(id+"."+strconv.Itoa(axis), widget.Around(tip.Sub(along.Mul(grip/2)), grip))
		ink := w.viewTheme().Axis(axis)
		if touch.Hovered || touch.Held {
			ink = f.Text
		}
		neck, across := tip.Sub(along.Mul(13)), f32.Pt(-along.Y, along.X).Mul(5.5)
		f.Line(2.5, ink, base, neck)
		f.Polygon(ink, tip, neck.Add(across), neck.Sub(across))
		if touch.Pressed {
			v.handle = handleDrag{origin, closestOnAxis(v.rayAt(touch.From), origin, direction)}
		}
		if dragPhase(touch) != widget.Unchanged {
			to, phase = v.handle.origin, dragPhase(touch)
			to[axis] += closestOnAxis(v.rayAt(touch.At), to, direction) - v.handle.grip
			to[axis] = snapped(to[axis], snapStep(step, touch.Modifiers))
		}
	}
	return to, phase
}

func snapStep(step float32, modifiers key.Modifiers) float32 {
	switch inverted := modifiers.Contain(key.ModCtrl); {
	case inverted && step == 0:
		return 1
	case inverted || step == 0:
		return 0.001
	}
	return step
}

func snapped(value, step float32) float32 {
	if step == 0 {
		return value
	}
	perMetre := math.Round(1e6/float64(step)) / 1e6
	return float32(math.Round(float64(value)*perMetre)/perMetre) + 0
}

// closestOnAxis is how far along an axis through a point a ray comes closest to it.
func closestOnAxis(ray geom.Ray, point, axis geom.Vec3) float32 {
	offset, cosine := ray.Origin.Sub(point), geom.Dot(axis, ray.Direction)
	return (geom.Dot(offset, axis) - cosine*geom.Dot(offset, ray.Direction)) / max(1e-4, 1-cosine*cosine)
}

func (w *Window) snapCommands() (commands []command) {
	for _, step := range []float32{0, 0.125, 0.25, 0.5, 1, 2} {
		title := w.trf("Snap to %s m", brief(step))
		if step == 0 {
			title = w.tr("No snapping")
		}
		commands = append(commands, command{
			id: "snap." + brief(step), title: title, run: func() { w.prefs.Snap = step }, checked: func() bool {
				return w.prefs.Snap == step
			},
		})
	}
	return commands
}
