package tool

import (
	"slices"

	"gioui.org/f32"
	"gioui.org/io/key"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/viewport"
)

// gridStep is the step of a drag, in metres.
func (t *Toolbox) gridStep(modifiers key.Modifiers) float32 {
	return gizmo.Step(t.Settings.SnapStep(), t.Settings.Snapping(), modifiers)
}

// angleStep is the step of a rotation, in degrees.
func (t *Toolbox) angleStep(modifiers key.Modifiers) float32 {
	return max(0.1, gizmo.Step(t.Settings.SnapAngle, t.Settings.Snapping(), modifiers))
}

// otherSurfaces finds the surfaces of the scene as it now is, without some nodes. It is made when a drag begins, so
// that what is being dragged never lands on itself.
type otherSurfaces struct {
	*Toolbox
	picture session.Picture
}

func (t *Toolbox) surfacesWithout(nodes []model.Node) otherSurfaces {
	picture := t.View.Shown
	picture.View.Hidden = slices.Clone(picture.View.Hidden)
	for _, n := range nodes {
		if shown, ok := picture.Result.Scene.Lookup(n.Ref()); ok {
			picture.View.Hidden = append(picture.View.Hidden, viewport.Node(shown.ID()))
		}
	}
	return otherSurfaces{t, picture}
}

func (o otherSurfaces) at(at f32.Point) (viewport.Surface, bool) {
	return o.View.SurfaceIn(o.picture, at)
}

// vertex is the one near a point of the window, if snapping to vertices is on.
func (o otherSurfaces) vertex(at f32.Point) (geom.Vec3, bool) {
	if !o.Settings.SnapVertex {
		return geom.Vec3{}, false
	}
	return o.nearestVertex(at)
}

// nearestVertex also looks a little to each side, since the pointer may just miss the solid that a corner belongs to.
func (o otherSurfaces) nearestVertex(at f32.Point) (geom.Vec3, bool) {
	for _, aside := range []f32.Point{{}, {X: 7}, {X: -7}, {Y: 7}, {Y: -7}} {
		surface, _ := o.at(at.Add(aside))
		if vertex, found := gizmo.VertexNear(&o.View, surface, at); found {
			return vertex, true
		}
	}
	return geom.Vec3{}, false
}

func (t *Toolbox) snapCommands() []session.Command {
	user, steps := t.Settings, []float32{0.0625, 0.125, 0.25, 0.5, 1, 2, 4}
	setStep := func(step float32) { user.Snap, user.SnapOff = max(steps[0], min(step, steps[len(steps)-1])), false }
	commands := []session.Command{
		{
			ID: "snap.on", Title: t.Tr("Snap"), Keys: "Y", Icon: icons.ImageGridOn, Checked: user.Snapping,
			Run: func() { user.Snap, user.SnapOff = user.SnapStep(), user.Snapping() },
		},
		session.Toggle("snap.vertex", t.Tr("Snap to vertices"), "V", &user.SnapVertex),
		{ID: "snap.finer", Title: t.Tr("Halve the step"), Keys: "[", Run: func() { setStep(user.SnapStep() / 2) }},
		{ID: "snap.coarser", Title: t.Tr("Double the step"), Keys: "]", Run: func() { setStep(user.SnapStep() * 2) }},
	}
	for _, step := range steps {
		commands = append(commands, session.Command{
			ID: "snap.step." + format.Number(step), Title: t.Trf("Snap to %s m", format.Number(step)),
			Run: func() { setStep(step) }, Checked: func() bool { return user.SnapStep() == step },
		})
	}
	for _, angle := range []float32{1, 5, 15, 45, 90} {
		commands = append(commands, session.Command{
			ID: "snap.angle." + format.Number(angle), Title: t.Trf("Snap to %s°", format.Number(angle)),
			Run: func() { user.SnapAngle = angle }, Checked: func() bool { return user.SnapAngle == angle },
		})
	}
	return commands
}
