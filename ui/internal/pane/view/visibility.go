package view

import (
	"image"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

// This file hides things in the picture, cuts it open and looks through cameras. None of that touches the file.

// subjects finds nodes in the newest scene.
func (p *Pane) subjects(refs []model.NodeRef) (subjects []viewport.Subject) {
	for _, ref := range refs {
		if n, found := p.Scene().Lookup(ref); found {
			subjects = append(subjects, viewport.Node(n.ID()))
		}
	}
	return subjects
}

func (p *Pane) visibilityCommands() []session.Command {
	v := &p.View
	selected := func() bool { return len(p.SelectedNodes()) > 0 }
	xray := session.Toggle("see.xray", p.Tr("X-ray"), "X", &v.XRay)
	xray.Icon, xray.Enabled = icons.ActionOpacity, p.hasPicture
	return []session.Command{
		{ID: "see.hide", Title: p.Tr("Hide in the view"), Keys: "Shift+H", Enabled: selected, Run: p.toggleHidden},
		{
			ID: "see.isolate", Title: p.Tr("Isolate"), Keys: "I", Icon: icons.ImageFilterTiltShift,
			Run:     p.toggleIsolated,
			Enabled: func() bool { return selected() || len(v.Isolated) > 0 },
			Checked: func() bool { return len(v.Isolated) > 0 },
		},
		{
			ID: "see.all", Title: p.Tr("Show everything"), Keys: "Alt+H",
			Enabled: func() bool { return len(v.Hidden)+len(v.Isolated) > 0 },
			Run:     func() { v.Hidden, v.Isolated = nil, nil },
		},
		xray,
		{
			ID: "clip.on", Title: p.Tr("Clip plane"), Keys: "Shift+X", Icon: icons.ContentContentCut, Run: p.toggleClip,
			Enabled: p.hasPicture, Checked: func() bool { return v.Clip != nil },
		},
		{
			ID: "clip.facing", Title: p.Tr("Clip from this side"), Keys: "Alt+X", Enabled: p.hasPicture,
			Run: p.clipFacing,
		},
		session.Toggle("view.cutaway", p.Tr("Cut away near walls"), "", &p.cutaway),
	}
}

func (p *Pane) toggleHidden() {
	hidden := session.Selection{Nodes: p.View.Hidden}
	for _, n := range p.SelectedNodes() {
		hidden = hidden.Toggled(n.Ref())
	}
	p.View.Hidden = hidden.Nodes
}

func (p *Pane) toggleIsolated() {
	if len(p.View.Isolated) > 0 {
		p.View.Isolated = nil
	} else {
		p.View.Isolated = session.Refs(p.SelectedNodes())
	}
}

// focus is the box of the selection, or else of the whole scene.
func (p *Pane) focus() geom.Box {
	if n, ok := p.Primary(); ok && !p.View.Bounds(n.Ref()).Empty() {
		return p.View.Bounds(n.Ref())
	}
	if box := p.View.Shown.Content.Bounds(viewport.Node(0)); !box.Empty() {
		return box
	}
	return geom.EmptyBox().Including(p.View.Camera.Target)
}

// toggleClip starts with a level plane: through the selection, or else under the roof, or else through the middle.
func (p *Pane) toggleClip() {
	if p.View.Clip != nil {
		p.View.Clip = nil
		return
	}
	plane, roofed := p.View.Shown.Content.RoofClip()
	if !roofed || len(p.SelectedNodes()) > 0 {
		box := p.focus()
		plane = viewport.ClipPlane{Point: box.Centre(), Normal: geom.Vec3{0, 1, 0}}
		plane.Point[1] += box.Size()[1] * 0.3
	}
	p.View.Clip = &plane
}

// clipFacing takes away the near half, along the axis that the camera looks along most nearly.
func (p *Pane) clipFacing() {
	_, _, forward := p.View.Camera.Basis()
	p.View.Clip = &viewport.ClipPlane{Point: p.focus().Centre(), Normal: gizmo.NearestAxis(forward.Mul(-1))}
}

// lookThrough is the Camera3D whose picture the viewport shows.
type lookThrough struct {
	node model.NodeRef
	// before is the user's own camera, and shown the one that was last made from the node.
	before, shown camera.Camera
	frame         image.Rectangle
}

// chosenCamera is the selected Camera3D, or else the scene's current one, or else its first.
func (p *Pane) chosenCamera() (chosen model.Node, found bool) {
	if n, ok := p.Primary(); ok && n.Is(model.Camera) {
		return n, true
	}
	if !p.hasPicture() || p.View.Shown.Result.Scene == nil {
		return chosen, false
	}
	for _, subject := range p.View.Shown.Content.Cameras() {
		if n := p.View.Shown.Result.Scene.Node(subject.Node()); !found || n.Properties().Bool("current") {
			chosen, found = n, true
		}
	}
	return chosen, found
}

func (p *Pane) throughCommand() session.Command {
	return session.Command{
		ID: "look.through", Title: p.Tr("Look through the camera"), Keys: "0", Icon: icons.AVVideocam,
		Checked: func() bool { return p.through != nil },
		Enabled: func() bool {
			_, found := p.chosenCamera()
			return p.hasPicture() && (found || p.through != nil)
		},
		Run: func() {
			if p.through != nil {
				p.View.Camera, p.through = p.through.before, nil
			} else if n, found := p.chosenCamera(); found {
				p.through = &lookThrough{node: n.Ref(), before: p.View.Camera, shown: p.View.Camera}
			}
		},
	}
}

// followCamera keeps to the Camera3D as it is edited. Moving the view leaves it.
func (p *Pane) followCamera() {
	t, shown := p.through, p.View.Shown
	if t == nil {
		return
	}
	n, found := shown.Result.Scene.Lookup(t.node)
	if found && p.View.Camera == t.shown {
		t.shown, t.frame, found = shown.Content.Through(viewport.Node(n.ID()), p.View.Size)
	} else {
		found = false
	}
	if found {
		p.View.Camera = t.shown
	} else {
		p.through = nil
	}
}
