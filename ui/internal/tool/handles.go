package tool

import (
	"cmp"
	"image/color"
	"slices"

	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// handle is something over the picture that can be dragged.
type handle struct {
	id     string
	shape  gizmo.Shape
	colour color.NRGBA
	// begin starts a drag from a point of the window.
	begin func(from f32.Point) drag
	// click, if set, takes a click that did not become a drag.
	click func(session.Pointer)
}

// drag works out where the pointer, or a typed amount, leads.
type drag func(dragInput) dragStep

type dragInput struct {
	session.Pointer
	// amount is what has been typed, if typed is set.
	amount float32
	typed  bool
}

type dragStep struct {
	// readout tells the user how far the drag has got. Steps with the same readout are the same.
	readout string
	// guide is a line through points of the world, which ends in a dot.
	guide []geom.Vec3
	apply func(widget.Phase)
}

// editing is the apply of a step that changes the scene.
func (t *Toolbox) editing(label string, change edit.Edit) func(widget.Phase) {
	return func(phase widget.Phase) { t.Drag(label, phase, change) }
}

// handleTool shows handles, and follows the drag of one. It is idle until a press on a handle, and then holds that
// until the button is let go, Enter or Esc.
type handleTool struct {
	*Toolbox
	handles func() []handle
	// grab, if set, may make a handle of what a press beside the others has hit.
	grab func(session.Pointer) (handle, bool)

	held   handle
	drag   drag // nil while idle
	amount typedAmount
	last   dragStep // has no apply until the pointer has moved
	mouse  session.Pointer
	// finished ignores the rest of a press whose drag a key has ended.
	finished bool

	entityArrows gizmo.Arrows
	entity       scenewidget.EntityEditor
}

// Busy implements [session.Tool].
func (h *handleTool) Busy() bool { return h.drag != nil }

// Hint implements [session.Tool].
func (h *handleTool) Hint() string {
	if h.last.apply == nil {
		return ""
	}
	return h.Tr("Type a number for an exact amount. Ctrl switches snapping. Esc cancels.")
}

// Key implements [session.Tool].
func (h *handleTool) Key(e key.Event) bool {
	if !h.Busy() || e.State != key.Press {
		return false
	}
	switch {
	case e.Name == key.NameEscape:
		h.end(widget.Cancelled)
	case isEnter(e.Name):
		h.end(widget.Done)
	case h.amount.take(e):
		h.follow()
	}
	return true
}

// Layout implements [session.Tool].
func (h *handleTool) Layout(f widget.Frame, mouse session.Pointer) bool {
	h.mouse = mouse
	if h.finished {
		h.finished = mouse.Held
		return true
	}
	if h.grab != nil {
		h.layoutEntity(f)
	}
	handles := slices.DeleteFunc(h.handles(), func(one handle) bool { return !one.shape.Visible() })
	nearest, hovered := nearestHandle(handles, mouse.At)
	if mouse.Pressed && !hovered && h.grab != nil {
		nearest, hovered = h.grab(mouse)
	}
	if mouse.Pressed && hovered {
		h.held, h.drag = nearest, nearest.begin(mouse.From)
	}
	if h.Busy() && (mouse.Dragging || h.amount != "") {
		h.follow()
	}
	h.draw(f, handles, nearest.id)
	if !h.Busy() || mouse.Held {
		return h.Busy()
	}
	moved, click := h.last.apply != nil, h.held.click
	h.end(widget.Done)
	if !moved && click != nil {
		click(mouse)
	}
	return moved || click != nil
}

func nearestHandle(handles []handle, at f32.Point) (nearest handle, found bool) {
	reach := float32(6)
	for _, one := range handles {
		if distance := one.shape.Distance(at); distance <= reach {
			nearest, reach, found = one, distance, true
		}
	}
	return nearest, found
}

func (h *handleTool) follow() {
	input := dragInput{Pointer: h.mouse}
	input.amount, input.typed = h.amount.value()
	step := h.drag(input)
	if step.apply == nil { // the pointer is where the drag cannot follow
		return
	}
	if step.readout != h.last.readout {
		step.apply(widget.Changing)
	}
	h.last = step
}

func (h *handleTool) end(phase widget.Phase) {
	if h.last.apply != nil {
		h.last.apply(phase)
	}
	h.held, h.drag, h.amount, h.last, h.finished = handle{}, nil, "", dragStep{}, h.mouse.Held
}

func (h *handleTool) draw(f widget.Frame, handles []handle, hovered string) {
	if h.last.apply != nil {
		gizmo.Line(f, &h.View, 1.5, cmp.Or(h.held.colour, f.Text), h.last.guide...)
		if len(h.last.guide) > 0 {
			gizmo.Dot(&h.View, h.last.guide[len(h.last.guide)-1], 4).Draw(f, f.Text)
		}
		gizmo.Readout(f, &h.View, h.mouse.At, h.amount.before(h.last.readout))
		return
	}
	for _, one := range handles {
		if one.id == hovered && h.mouse.Inside {
			one.colour = theme.RGB(0xffffff)
		}
		one.shape.Draw(f, one.colour)
		f.Mark(one.id, widget.Around(one.shape.Grip, 4))
	}
}

// layoutEntity moves the selected entity, which is no node of the file.
func (h *handleTool) layoutEntity(f widget.Frame) {
	if root, ok := h.SelectedEntity(); ok && !h.State().Entities.Feed.Playing {
		to, phase := h.entityArrows.Layout(f, h.Session, "handle", root.Position(), h.Settings.Snapping())
		h.entity.Change(h.Session, root.ID(), phase, func(v *scenewidget.EntityValues) { v.Position = to })
	}
}
