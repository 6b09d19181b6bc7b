package view

import (
	"path"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/command"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// This file instances a scene that is dragged from the Project pane.

// dropPoint is where on a surface a point of the window puts an instance.
func (p *Pane) dropPoint(at f32.Point) geom.Vec3 {
	surface, _ := p.SurfaceAt(at)
	frame := gizmo.SurfaceFrame(surface.Point, surface.Normal)
	step := gizmo.Step(p.Settings.SnapStep(), p.Settings.Snapping(), 0)
	return frame.Point(gizmo.SnapOnSurface(&p.View, frame, surface.Point, viewport.Surface{}, step))
}

func (p *Pane) carry(action session.CarryScene) {
	p.carried = nil
	switch {
	case action.Phase == widget.Changing:
		p.carried = &action
	case action.Phase == widget.Done && p.View.Area.Contains(action.At) && p.View.Shown.Image != nil:
		command.InstanceAt(p.Session, action.Res, p.dropPoint(action.At))
	}
}

func (p *Pane) drawCarried(f widget.Frame) {
	if p.carried == nil || !p.View.Area.Contains(p.carried.At) {
		return
	}
	at := p.dropPoint(p.carried.At)
	gizmo.Line(f, &p.View, 2, f.Accent,
		gizmo.Circle(at, geom.Vec3{1, 0, 0}, geom.Vec3{0, 0, 1}, p.View.Metres(16, at))...)
	gizmo.Dot(&p.View, at, 3).Draw(f, f.Accent)
	gizmo.Readout(f, &p.View, p.carried.At, path.Base(p.carried.Res))
}
