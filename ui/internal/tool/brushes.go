package tool

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// brush is one of the things that can be drawn.
type brush struct {
	title     func() string
	add       func(edit.Drawn) edit.Edit
	operation blockout.Operation
	// round is drawn from its middle, and rises has a low end and a high end. upright never hangs below the surface.
	round, rises, upright bool
	// usual is the footprint that Enter gives it, and lastHeight the height that it starts with.
	usual      geom.Vec3
	lastHeight float32
}

func (t *Toolbox) drawTools() []entry {
	shapes := theme.Shapes()
	solid := func(class string) func(edit.Drawn) edit.Edit {
		return func(d edit.Drawn) edit.Edit { return edit.AddBrush(class, d) }
	}
	room := func(ceiling bool) brush {
		add := func(d edit.Drawn) edit.Edit { return edit.AddRoom(d, ceiling) }
		return brush{add: add, upright: true, usual: geom.Vec3{6, 0, 6}, lastHeight: 3}
	}
	slope := func(add func(edit.Drawn) edit.Edit) brush {
		return brush{add: add, rises: true, upright: true, usual: geom.Vec3{2, 0, -4}, lastHeight: 2}
	}
	box := brush{add: solid("CSGBox3D"), usual: geom.Vec3{1, 0, 1}, lastHeight: 1}
	cylinder := brush{add: solid("CSGCylinder3D"), round: true, usual: geom.Vec3{0.5, 0, 0}, lastHeight: 3}
	cutter := func(b brush) brush {
		b.operation, b.lastHeight = blockout.Subtraction, -1
		return b
	}
	tool := func(id, keys string, icon widget.Icon, b brush, title func() string) entry {
		b.title = title
		return entry{&drawTool{Toolbox: t, brush: b}, id, keys, icon, title}
	}
	return []entry{
		tool("box", "B", shapes.Box, box, func() string { return t.Tr("Draw a box") }),
		tool("cylinder", "Shift+B", shapes.Cylinder, cylinder, func() string { return t.Tr("Draw a cylinder") }),
		tool("cutter", "C", shapes.Subtraction, cutter(box), func() string { return t.Tr("Cut a hole") }),
		tool("drill", "Shift+C", shapes.RoundCutter, cutter(cylinder), func() string {
			return t.Tr("Cut a round hole")
		}),
		tool("room", "N", shapes.Room, room(false), func() string { return t.Tr("Draw a room") }),
		tool("roofed", "Shift+N", icons.ActionHome, room(true), func() string {
			return t.Tr("Draw a room with a ceiling")
		}),
		tool("stairs", "J", shapes.Stairs, slope(edit.AddStairs), func() string { return t.Tr("Draw stairs") }),
		tool("ramp", "K", shapes.Ramp, slope(edit.AddRamp), func() string { return t.Tr("Draw a ramp") }),
	}
}

// outline is a footprint on a surface.
type outline struct {
	// frame has the surface's normal for Y. from and to are where the drag began and ended, within that frame.
	frame    geom.Transform
	from, to geom.Vec3
	// on is the node that the surface belongs to, or zero for the ground.
	on           model.NodeRef
	round, rises bool
	// turns counts the quarter turns that the user has given a slope.
	turns int
}

// extent is the footprint's middle and size, within the frame.
func (o outline) extent() (middle, size geom.Vec3) {
	way := o.to.Sub(o.from)
	size = geom.Vec3{mgl32.Abs(way[0]), 0, mgl32.Abs(way[2])}
	if diameter := 2 * max(size[0], size[2]); o.round {
		return o.from, geom.Vec3{diameter, 0, diameter}
	}
	return o.from.Add(way.Mul(0.5)), size
}

func (o outline) empty() bool {
	_, size := o.extent()
	return min(size[0], size[2]) < gizmo.Finest
}

// middle is the footprint's, in the world.
func (o outline) middle() geom.Vec3 {
	middle, _ := o.extent()
	return o.frame.Point(middle)
}

// box is the footprint with a height, which is negative for one below the surface. A slope rises along the longer
// side, in the direction of the drag. Other brushes stay square to the world where the surface is, so that their
// transforms are plain.
func (o outline) box(height float32) edit.Drawn {
	_, size := o.extent()
	size[1] = mgl32.Abs(height)
	frame := o.frame.WithOrigin(o.middle().Add(o.frame.Y.Mul(min(height, 0))))
	switch {
	case o.rises:
		uphill := frame.Vector(gizmo.NearestAxis(o.to.Sub(o.from)))
		for range o.turns % 4 {
			uphill = geom.Cross(frame.Y, uphill)
		}
		if mgl32.Abs(geom.Dot(uphill, frame.X)) > 0.5 {
			size[0], size[2] = size[2], size[0]
		}
		frame.X, frame.Z = geom.Cross(uphill, frame.Y), uphill.Mul(-1)
	case !o.round && frame.Y == gizmo.NearestAxis(frame.Y):
		world := frame.Box(geom.Box{
			Min: geom.Vec3{-size[0] / 2, 0, -size[2] / 2}, Max: geom.Vec3{size[0] / 2, size[1], size[2] / 2},
		})
		frame, size = geom.Translation(geom.Vec3{world.Centre()[0], world.Min[1], world.Centre()[2]}), world.Size()
	}
	return edit.Drawn{Frame: gizmo.Cleaned(frame, geom.Identity()), Size: gizmo.SnapPoint(size, 1e-4), On: o.on}
}

// material is the property that gives a new shape the chosen material, if there is one and the project has it.
func (t *Toolbox) material() []edit.Assigned {
	res, origin := t.Addon.MaterialPath(), t.State().Origin
	if res != "" && (origin.Sample() || t.Scene().Project().Exists(res)) {
		return []edit.Assigned{{Name: "material", Content: edit.FromFile("Material", res)}}
	}
	// Without the addon its default material is never there, which is no news.
	if res != "" && t.lackedMaterial != res && t.Addon.Material != settings.DefaultAddon().Material {
		t.lackedMaterial = res
		t.Do(session.ShowNote{Text: t.Trf("The project does not have %s, so new shapes get no material.", res)})
	}
	return nil
}
