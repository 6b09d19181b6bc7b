package view

import (
	"slices"

	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// selector selects by clicking, and by dragging a box.
type selector struct {
	*session.Session
	lastClick f32.Point
	armed     bool // the press came here, and not to a tool
}

func (s *selector) layout(f widget.Frame, mouse session.Pointer) {
	s.armed = s.armed || mouse.Pressed
	box := widget.Rect{
		X0: min(mouse.From.X, mouse.At.X), Y0: min(mouse.From.Y, mouse.At.Y),
		X1: max(mouse.From.X, mouse.At.X), Y1: max(mouse.From.Y, mouse.At.Y),
	}
	switch {
	case mouse.Clicked:
		s.click(mouse)
	case !s.armed || !mouse.Dragging || !s.HasScene():
	case mouse.Released:
		s.selectBox(box, mouse.Modifiers.Contain(key.ModShift))
	default:
		f.Fill(box, theme.Faded(f.Accent, 40))
		f.Line(1, f.Accent, f32.Pt(box.X0, box.Y0), f32.Pt(box.X1, box.Y0), f32.Pt(box.X1, box.Y1),
			f32.Pt(box.X0, box.Y1), f32.Pt(box.X0, box.Y0))
	}
	s.armed = s.armed && mouse.Held
}

// click selects what is under the pointer. A slow second click takes the next thing behind, and a double click
// goes inside an instance or a group.
func (s *selector) click(mouse session.Pointer) {
	hits := s.selectable(s.Pick(mouse.At), mouse.DoubleClicked)
	again := near(mouse.At, s.lastClick) && !mouse.DoubleClicked
	s.lastClick = mouse.At
	switch {
	case mouse.Modifiers.Contain(key.ModShift) && s.HasScene():
		if len(hits) > 0 {
			s.Do(session.Select{Selection: s.Selection().Toggled(s.Scene().Node(hits[0].Node()).Ref())})
		}
	case len(hits) == 0:
		s.Do(session.Select{})
	case again:
		s.SelectSubject(hits[(slices.Index(hits, s.Subject())+1)%len(hits)])
	default:
		s.SelectSubject(hits[0])
	}
}

// selectable turns what a click hit into what it may select, each thing once.
func (s *selector) selectable(hits []viewport.Subject, inside bool) (subjects []viewport.Subject) {
	for _, hit := range hits {
		if hit.Kind == viewport.SceneNode {
			n := s.Scene().Node(hit.Node())
			whole := wholeOf(n)
			if session.IsLocked(n) || session.IsLocked(whole) {
				continue
			}
			if !inside {
				hit = viewport.Node(whole.ID())
			}
		}
		if !slices.Contains(subjects, hit) {
			subjects = append(subjects, hit)
		}
	}
	return subjects
}

// wholeOf is what a click on a node takes: the outermost instance or grouped node that it is a part of, or the
// generator that made it.
func wholeOf(n model.Node) model.Node {
	whole := n
	if saved := session.SavedAncestor(n); n.Added() && saved.Script() != nil && blockout.ClassOf(saved.Script()) != "" {
		whole = saved
	}
	for !whole.Owned() && !whole.Added() && whole.ID() != 0 {
		parent, _ := whole.Parent()
		if parent.ID() == 0 { // the nodes of an inherited scene are its own to pick
			break
		}
		whole = parent
	}
	for above, ok := whole.Parent(); ok; above, ok = above.Parent() {
		if above.Properties().Bool(session.GroupProperty) {
			whole = above
		}
	}
	return whole
}

// selectBox selects the things that lie wholly within an area of the window.
func (s *selector) selectBox(area widget.Rect, add bool) {
	inside := map[model.Node]bool{}
	var order []model.Node
	for n := range s.Scene().Root().Subtree() {
		if !n.Is(model.VisualInstance|model.Camera) || !n.VisibleInTree() || n.Inherits("CSGCombiner3D") {
			continue
		}
		whole := wholeOf(n)
		within, seen := inside[whole]
		if !seen {
			within, order = !session.IsLocked(whole), append(order, whole)
		}
		inside[whole] = within && s.within(n, area)
	}
	var selected []model.Node
	if add {
		selected = slices.DeleteFunc(slices.Clone(s.SelectedNodes()), func(n model.Node) bool { return inside[n] })
	}
	order = slices.DeleteFunc(order, func(n model.Node) bool { return !inside[n] })
	s.Do(session.SelectNodes(append(selected, order...)...))
}

func (s *selector) within(n model.Node, area widget.Rect) bool {
	box := gizmo.OwnBounds(n)
	if box.Empty() { // a light or a camera is where its origin is
		box = geom.Box{}
	}
	for corner := range 8 {
		if at, inFront := s.View.Project(n.World().Point(box.Corner(corner))); !inFront || !area.Contains(at) {
			return false
		}
	}
	return true
}
