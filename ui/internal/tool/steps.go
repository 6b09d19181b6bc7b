package tool

import (
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// stepCommands do from the keyboard what the handles do.
func (t *Toolbox) stepCommands() (commands []session.Command) {
	enabled := func() bool { return len(t.movable()) > 0 }
	for _, step := range []struct {
		id, title, keys string
		right, up, away float32
	}{
		{"left", t.Tr("Move a step left"), "Alt+Left", -1, 0, 0},
		{"right", t.Tr("Move a step right"), "Alt+Right", 1, 0, 0},
		{"away", t.Tr("Move a step away"), "Alt+Up", 0, 0, 1},
		{"nearer", t.Tr("Move a step nearer"), "Alt+Down", 0, 0, -1},
		{"up", t.Tr("Move a step up"), "Alt+PageUp", 0, 1, 0},
		{"down", t.Tr("Move a step down"), "Alt+PageDown", 0, -1, 0},
	} {
		run := func() {
			right, up := t.levelRight(), geom.Vec3{0, 1, 0}
			way := right.Mul(step.right).Add(up.Mul(step.up)).Add(geom.Cross(up, right).Mul(step.away))
			t.Edit(t.Tr("Move"), translating(t.movable(), way.Mul(t.Settings.SnapStep())))
		}
		commands = append(commands, session.Command{
			ID: "step." + step.id, Title: step.title, Keys: step.keys, Enabled: enabled, Run: run,
		})
	}
	turn := func(sign float32) func() {
		return func() {
			nodes := t.movable()
			change := rotating(nodes, pivot(nodes, false).Origin, geom.Vec3{0, 1, 0}, sign*t.Settings.SnapAngle)
			t.Edit(t.Tr("Rotate"), change)
		}
	}
	return append(commands,
		session.Command{
			ID: "step.turnleft", Title: t.Tr("Turn a step left"), Keys: "Alt+Shift+Left", Enabled: enabled,
			Run: turn(1),
		},
		session.Command{
			ID: "step.turnright", Title: t.Tr("Turn a step right"), Keys: "Alt+Shift+Right", Enabled: enabled,
			Run: turn(-1),
		},
	)
}

// levelRight is the level axis of the world that points most nearly to the right of the picture.
func (t *Toolbox) levelRight() geom.Vec3 {
	right, _, _ := t.View.Camera.Basis()
	return gizmo.NearestAxis(geom.Vec3{right[0], 0, right[2]})
}
