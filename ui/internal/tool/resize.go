package tool

import (
	"errors"

	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
)

// side is one end of a dimension.
type side struct {
	dimension
	node model.Node
	high bool
}

// sides are those of the selected shape, if there is just one.
func (t *Toolbox) sides() (sides []side) {
	nodes := t.EditableNodes()
	if len(nodes) != 1 || session.IsLocked(nodes[0]) {
		return nil
	}
	for _, d := range dimensionsOf(nodes[0]) {
		d.set = t.withOverride(nodes[0], d)
		if d.value > 0 {
			sides = append(sides, side{d, nodes[0], false}, side{d, nodes[0], true})
		}
	}
	return sides
}

// withOverride is a dimension's set that also changes the controller's override of it, if it has one. Otherwise the
// handle would move the radius in the viewport, and not in the game.
func (t *Toolbox) withOverride(n model.Node, d dimension) func(*edit.Tx, float32) error {
	for _, o := range t.Result().Snapshot.Overrides(n.ID()) {
		if o.Property == d.name && o.ByProperty != "" && o.Value.Type() == tscn.Float {
			controller := t.Scene().Node(o.By).Ref()
			return func(tx *edit.Tx, value float32) error {
				return errors.Join(d.set(tx, value), tx.Set(controller, o.ByProperty, edit.Plain(shortFloat(value))))
			}
		}
	}
	return d.set
}

// middle is the middle of the side in the world, and outward its normal, as long as one unit of the node's space.
func (s side) middle() (at, outward geom.Vec3) {
	at, outward = s.box.Centre(), gizmo.Axes(s.node.World())[s.axis]
	at[s.axis] = s.box.Max[s.axis]
	if !s.high {
		at[s.axis], outward = s.box.Min[s.axis], outward.Mul(-1)
	}
	return s.node.World().Point(at), outward
}

func (t *Toolbox) sideHandle(s side) handle {
	at, outward := s.middle()
	sign := "-"
	if s.high {
		sign = "+"
	}
	h := handle{
		id: s.name + "." + sign + "xyz"[s.axis:s.axis+1], shape: gizmo.Dot(&t.View, at, 4.5),
		colour: t.ViewTheme().Selection(), begin: func(from f32.Point) drag { return t.resize(s, from) },
	}
	if geom.Dot(outward, t.View.Ray(h.shape.Grip).Direction) > 0.01 { // it is at the back
		h.shape, h.colour = gizmo.Dot(&t.View, at, 3), theme.Faded(h.colour, 170)
	}
	return h
}

func (t *Toolbox) sizeHandles() (handles []handle) {
	for _, s := range t.sides() {
		handles = append(handles, t.sideHandle(s))
	}
	return handles
}

// sideUnder is the handle of the selected shape's side that shows at a point of the window.
func (t *Toolbox) sideUnder(at f32.Point) (handle, bool) {
	ray := t.View.Ray(at)
	for _, s := range t.sides() {
		middle, outward := s.middle()
		localFromWorld, invertible := s.node.World().Inverse()
		hit, onPlane := gizmo.OnPlane(ray, middle, geom.Unit(outward))
		if invertible && onPlane && geom.Dot(outward, ray.Direction) < 0 &&
			s.box.Grown(1e-3).Contains(localFromWorld.Point(hit)) {
			return t.sideHandle(s), true
		}
	}
	return handle{}, false
}

// resize drags a side, and leaves the opposite one where it is. With Alt held down, both move.
func (t *Toolbox) resize(s side, from f32.Point) drag {
	middle, outward := s.middle()
	scale, direction, length := geom.Length(outward), geom.Unit(outward), s.box.Size()[s.axis]
	others := t.surfacesWithout([]model.Node{s.node})
	return func(in dragInput) dragStep {
		step := t.gridStep(in.Modifiers)
		way := gizmo.Snap(gizmo.Travel(&t.View, from, in.At, middle, direction), step)
		if vertex, found := others.vertex(in.At); found {
			way = geom.Dot(vertex.Sub(middle), direction)
		}
		fixed, moving := s.box.Max[s.axis], float32(1) // where the shape stays, and how many sides move
		if s.high {
			fixed = s.box.Min[s.axis]
		}
		if s.concentric || in.Modifiers.Contain(key.ModAlt) {
			fixed, moving = s.box.Centre()[s.axis], 2
		}
		value := s.value * max(length+moving*way/scale, min(length, step/scale)) / length
		if in.typed && in.amount > 0 {
			value = in.amount
		}
		value = gizmo.Snap(value, 1e-4)
		if !(value > 0) {
			return dragStep{}
		}
		moved := middle.Add(outward.Mul((value/s.value - 1) * length / moving))
		return dragStep{
			readout: s.readout(value), guide: []geom.Vec3{middle, moved},
			apply: t.editing(t.Tr("Resize"), s.resizing(value, fixed)),
		}
	}
}

func (s side) readout(value float32) string {
	if size := s.box.Size(); s.name == "size" {
		size[s.axis] = value
		return gizmo.Measures(" × ", size[:]...) + " m"
	}
	return s.name + " " + gizmo.Measure(value) + " m"
}

// resizing gives the dimension a value, and moves the node so that a coordinate of its old shape stays in place.
func (s side) resizing(value, fixed float32) edit.Edit {
	ref, isGenerator := s.node.Ref(), blockout.ClassOf(s.node.Script()) != ""
	stretch := value / s.value
	if s.node.Inherits("CSGBox3D") {
		box := s.box
		box.Min[s.axis], box.Max[s.axis] = fixed+(box.Min[s.axis]-fixed)*stretch, fixed+(box.Max[s.axis]-fixed)*stretch
		return edit.ResizeBox(ref, geom.Box{Min: gizmo.SnapPoint(box.Min, 5e-5), Max: gizmo.SnapPoint(box.Max, 5e-5)})
	}
	var shift geom.Vec3
	shift[s.axis] = gizmo.Snap(fixed*(1-stretch), 5e-5)
	return func(tx *edit.Tx) error {
		if err := s.set(tx, value); err != nil {
			return err
		}
		if local := tx.Local(ref); isGenerator { // its template goes along
			return tx.SetLocal(ref, local.WithOrigin(local.Point(shift)))
		}
		return tx.ShiftOrigin(ref, shift)
	}
}
