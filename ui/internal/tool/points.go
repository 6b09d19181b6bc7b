package tool

import (
	"cmp"
	"slices"
	"strconv"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// polygonOf gives the points of a CSGPolygon3D or a CollisionPolygon3D in the node's own space.
func polygonOf(n model.Node) (points []geom.Vec3) {
	for pair := range slices.Chunk(edit.ValueOf(n, "polygon").AppendFloats(nil), 2) {
		if len(pair) == 2 {
			points = append(points, geom.Vec3{pair[0], pair[1], 0})
		}
	}
	return points
}

func setPolygon(tx *edit.Tx, ref model.NodeRef, points []geom.Vec3) error {
	var numbers []float32
	for _, p := range points {
		numbers = append(numbers, p[0], p[1])
	}
	return tx.Set(ref, "polygon", edit.Plain(tscn.MakeNumbers(tscn.PackedVector2s, numbers...)))
}

// pointsTool edits the outline of the selected polygon.
type pointsTool struct{ handleTool }

func newPointsTool(t *Toolbox) *pointsTool {
	p := &pointsTool{handleTool{Toolbox: t}}
	p.handles = p.pointHandles
	return p
}

func (p *pointsTool) polygon() (model.Node, bool) {
	n, ok := p.Primary()
	return n, ok && !n.Added() && (n.Inherits("CSGPolygon3D") || n.Inherits("CollisionPolygon3D"))
}

// Hint implements [session.Tool].
func (p *pointsTool) Hint() string {
	if _, ok := p.polygon(); !ok {
		return p.Tr("Select a CSGPolygon3D or a CollisionPolygon3D.")
	}
	return cmp.Or(p.handleTool.Hint(),
		p.Tr("Drag a point, or the middle of an edge to add one. A double click removes one."))
}

// Layout implements [session.Tool].
func (p *pointsTool) Layout(f widget.Frame, mouse session.Pointer) bool {
	if n, ok := p.polygon(); ok {
		outline := polygonOf(n)
		for i, point := range outline {
			gizmo.Line(f, &p.View, 1.5, f.Accent, n.World().Point(point), n.World().Point(outline[(i+1)%len(outline)]))
		}
	}
	return p.handleTool.Layout(f, mouse)
}

func (p *pointsTool) pointHandles() (handles []handle) {
	n, ok := p.polygon()
	if !ok {
		return nil
	}
	points, colour := polygonOf(n), p.ViewTheme().Selection()
	write := func(changed []geom.Vec3) {
		p.Edit("polygon", func(tx *edit.Tx) error { return setPolygon(tx, n.Ref(), changed) })
	}
	for i, point := range points {
		middle := point.Add(points[(i+1)%len(points)]).Mul(0.5)
		withMiddle := func() []geom.Vec3 { return slices.Insert(slices.Clone(points), i+1, middle) }
		handles = append(handles, handle{
			id: "edge." + strconv.Itoa(i), shape: gizmo.Dot(&p.View, n.World().Point(middle), 2.5),
			colour: theme.For(p.Settings.Light).Accent,
			begin:  func(f32.Point) drag { return p.movePoint(n, withMiddle(), i+1) },
			click:  func(session.Pointer) { write(withMiddle()) },
		}, handle{
			id: "point." + strconv.Itoa(i), shape: gizmo.Dot(&p.View, n.World().Point(point), 4.5), colour: colour,
			begin: func(f32.Point) drag { return p.movePoint(n, points, i) },
			click: func(mouse session.Pointer) {
				if mouse.DoubleClicked && len(points) > 3 {
					write(slices.Delete(slices.Clone(points), i, i+1))
				}
			},
		})
	}
	return handles
}

func (p *pointsTool) movePoint(n model.Node, points []geom.Vec3, i int) drag {
	world, others := n.World(), p.surfacesWithout([]model.Node{n})
	localFromWorld, invertible := world.Inverse()
	return func(in dragInput) dragStep {
		to, onPlane := gizmo.OnPlane(p.View.Ray(in.At), world.Origin, geom.Unit(geom.Cross(world.X, world.Y)))
		if !onPlane || !invertible {
			return dragStep{}
		}
		step := p.gridStep(in.Modifiers)
		if vertex, found := others.vertex(in.At); found {
			to, step = vertex, 1e-4
		}
		to = gizmo.SnapPoint(localFromWorld.Point(to), step)
		to[2] = 0
		if in.typed {
			to = gizmo.SnapPoint(points[i].Add(typedWay(to.Sub(points[i]), []int{0, 1}, in.amount)), 1e-4)
		}
		moved := slices.Clone(points)
		moved[i] = to
		return dragStep{
			readout: gizmo.Measures(", ", to[0], to[1]), guide: []geom.Vec3{world.Point(points[i]), world.Point(to)},
			apply: p.editing("polygon", func(tx *edit.Tx) error { return setPolygon(tx, n.Ref(), moved) }),
		}
	}
}
