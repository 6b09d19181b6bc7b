package inspector

import (
	"math"
	"slices"
	"strconv"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/curve"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// valuesPerPoint is how many items of a Curve's _data make one point: its position, two slopes and two modes.
const valuesPerPoint = 5

// curveDrag holds a curve's points while one is dragged, since the scene lags a little behind.
type curveDrag struct {
	via    string
	points curve.Curve
}

func straightCurve() curve.Curve { return curve.Curve{{RightSlope: 1}, {X: 1, Y: 1, LeftSlope: 1}} }

func curveData(points curve.Curve) tscn.Value {
	slope := func(f float32) tscn.Value { return tscn.MakeFloat(math.Round(float64(f)*1e4) / 1e4) }
	var items []tscn.Value
	for _, p := range points {
		items = append(items, tscn.MakeNumbers(tscn.Vector2, p.X, p.Y), slope(p.LeftSlope), slope(p.RightSlope),
			tscn.MakeInt(0), tscn.MakeInt(0))
	}
	return tscn.MakeArray(items...)
}

// smoothAround gives a point and its neighbours the slopes of a smooth line through them.
func smoothAround(points curve.Curve, at int) {
	for i := max(at-1, 0); i <= min(at+1, len(points)-1); i++ {
		before, after := points[max(i-1, 0)], points[min(i+1, len(points)-1)]
		if run := after.X - before.X; run > 0 {
			slope := (after.Y - before.Y) / run
			points[i].LeftSlope, points[i].RightSlope = slope, slope
		}
	}
}

// curveEditor plots a Curve over the unit square. Points are dragged, added by a click, and removed by a right click.
func (c column) curveEditor(h holder, resource *model.Resource) {
	box := c.area.Top(110).Inset(0, theme.Gap)
	plot, id, f := box.Inset(theme.Pad, theme.Pad), "curve."+h.via, c.f
	place := func(x, y float32) f32.Point { return f32.Pt(plot.X0+x*plot.W(), plot.Y1-max(0, min(y, 1))*plot.H()) }
	read := func(at f32.Point) curve.Point {
		share := func(v float32) float32 { return float32(math.Round(float64(max(0, min(v, 1)))*1000) / 1000) }
		return curve.Point{X: share((at.X - plot.X0) / plot.W()), Y: share((plot.Y1 - at.Y) / plot.H())}
	}
	points := resource.Curve()
	if c.curve.via == h.via {
		points = c.curve.points
	}
	f.Rounded(box, f.Field)
	mouse := f.HitArea(id, box)
	f.Tip(mouse, box, c.Tr("Drag a point to move it. Click to add one, or right-click to remove one."))
	if mouse.Clicked {
		added := read(mouse.At)
		at, _ := slices.BinarySearchFunc(points, added.X, func(p curve.Point, x float32) int {
			return int(math.Copysign(1, float64(p.X-x)))
		})
		c.writeCurve(h, slices.Insert(slices.Clone(points), at, added), at, widget.Done)
	}
	const samples = 48
	line := make([]f32.Point, samples+1)
	for i := range line {
		x := float32(i) / samples
		line[i] = place(x, points.Sample(x))
	}
	f.Line(1.5, f.Accent, line...)
	for i, point := range points {
		centre := place(point.X, point.Y)
		mouse := f.HitArea(id+strconv.Itoa(i), widget.Around(centre, 6))
		f.Disc(centre, 3.5, f.Text)
		switch phase := mouse.Phase(); {
		case mouse.RightClicked && len(points) > 2:
			c.writeCurve(h, slices.Delete(slices.Clone(points), i, i+1), i, widget.Done)
		case phase != widget.Unchanged:
			moved := slices.Clone(points)
			moved[i] = read(mouse.At)
			if i > 0 {
				moved[i].X = max(moved[i].X, points[i-1].X+0.001)
			}
			if i+1 < len(points) {
				moved[i].X = min(moved[i].X, points[i+1].X-0.001)
			}
			c.writeCurve(h, moved, i, phase)
		}
	}
}

func (c column) writeCurve(h holder, points curve.Curve, changed int, phase widget.Phase) {
	smoothAround(points, changed)
	c.curve = (curveDrag{})
	if phase == widget.Changing {
		c.curve = curveDrag{h.via, points}
	}
	c.Drag(c.Tr("Curve"), phase, edit.All(
		c.setter(h, "_data").to(curveData(points)), c.setter(h, "point_count").to(tscn.MakeInt(int64(len(points)))),
	))
}
