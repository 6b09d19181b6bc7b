package tool

import (
	"time"

	"gioui.org/f32"
	"gioui.org/io/key"
	"gioui.org/op"
	"gioui.org/text"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/internal/collision"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

const (
	walkSpeed   = 4   // m/s
	turnSpeed   = 2   // radians a second, by the arrow keys
	eyeShare    = 0.9 // of the body's height
	messageTime = 3 * time.Second
)

// walk moves the camera as a player would move: with gravity, against the collision shapes of the running game.
type walk struct {
	*Toolbox
	walker collision.Walker
	// lastFloor is where the body goes back to after falling out of the level. It then waits there for a key.
	lastFloor geom.Vec3
	hovering  bool
	eyeLevel  float32 // it follows the feet smoothly over steps

	held     map[key.Name]bool
	running  bool
	lastStep time.Time
	pointer  f32.Point

	message     string
	messageEnds time.Time

	cameraBefore  camera.Camera
	runtimeBefore bool
}

// start stands the body where the figure is, or else under the pointer.
func (w *walk) start() {
	feet := w.figure.feet
	if !w.figure.placed {
		feet = w.startingPoint()
	}
	*w = walk{
		Toolbox: w.Toolbox, walker: collision.Walker{Body: w.player(), Feet: feet}, lastFloor: feet, eyeLevel: feet[1],
		held: map[key.Name]bool{}, cameraBefore: w.View.Camera, runtimeBefore: w.State().Runtime,
	}
	w.Document().SetRuntime(true) // a generator's copies are not in the game, and would stop nobody
	w.View.Walking = true
	w.View.Camera = camera.Camera{Yaw: w.cameraBefore.Yaw, Distance: 1, FOV: 70, Near: 0.05}
	w.placeCamera()
}

func (w *walk) startingPoint() geom.Vec3 {
	surface, found := w.SurfaceAt(w.View.Pointer)
	if !found || !w.View.Area.Contains(w.View.Pointer) || surface.Subject.Kind == viewport.Nothing {
		surface, _ = w.SurfaceAt(w.View.Area.Centre())
	}
	if surface.Normal[1] < 0.5 { // in front of a wall, and not in it
		return surface.Point.Add(surface.Normal.Mul(1.5 * w.player().Radius))
	}
	return surface.Point
}

func (w *walk) stop() {
	w.View.Walking, w.View.Camera = false, w.cameraBefore
	w.Document().SetRuntime(w.runtimeBefore)
}

// Busy implements [session.Tool].
func (*walk) Busy() bool { return false }

// Hint implements [session.Tool].
func (w *walk) Hint() string {
	return w.Tr("Walk with W A S D, and drag to look around. Shift runs, Space jumps and Esc ends the walk.")
}

// Key implements [session.Tool]. It takes every key but Esc and the shortcuts.
func (w *walk) Key(e key.Event) bool {
	pressed := e.State == key.Press
	if pressed && (e.Name == key.NameEscape || e.Modifiers.Contain(key.ModShortcut)) {
		return false
	}
	w.held[e.Name], w.running = pressed, e.Modifiers.Contain(key.ModShift)
	if e.Name == key.NameShift {
		w.running = pressed
	}
	if e.Name == "G" && pressed {
		w.choose(0)
	}
	return true
}

// along is 1 while one of two keys is held, and -1 for one of two others.
func (w *walk) along(plus, minus [2]key.Name) (way float32) {
	if w.held[plus[0]] || w.held[plus[1]] {
		way++
	}
	if w.held[minus[0]] || w.held[minus[1]] {
		way--
	}
	return way
}

// Layout implements [session.Tool].
func (w *walk) Layout(f widget.Frame, mouse session.Pointer) bool {
	const radiansPerPixel, longestStep = 0.004, 100 * time.Millisecond
	if way := mouse.At.Sub(w.pointer); mouse.Held && !mouse.Pressed {
		w.View.Camera = w.View.Camera.Look(way.X*radiansPerPixel, way.Y*radiansPerPixel)
	}
	w.pointer = mouse.At
	seconds := float32(min(f.Now.Sub(w.lastStep), longestStep).Seconds())
	if w.lastStep.IsZero() {
		seconds = 0
	}
	w.lastStep = time.Time{}
	around := w.surroundings()
	if around.solid != nil && w.collisionJob.Current(w.Result()) && w.advance(around, seconds) {
		w.lastStep = f.Now
		f.Execute(op.InvalidateCmd{At: f.Now.Add(time.Millisecond)})
	}
	w.placeCamera()
	w.drawStatus(f)
	return true
}

// advance moves on by some seconds, and reports whether anything is still moving.
func (w *walk) advance(around surroundings, seconds float32) bool {
	const lostBelow = 6 // metres under the last floor, with nothing beneath
	forward := w.along([2]key.Name{"W", key.NameUpArrow}, [2]key.Name{"S", key.NameDownArrow})
	sideways := w.along([2]key.Name{"D"}, [2]key.Name{"A"})
	turn := w.along([2]key.Name{key.NameRightArrow}, [2]key.Name{key.NameLeftArrow})
	w.View.Camera = w.View.Camera.Look(turn*turnSpeed*seconds, 0)
	right, _, _ := w.View.Camera.Basis()
	velocity := right.Mul(sideways).Add(geom.Cross(geom.Vec3{0, 1, 0}, right).Mul(forward))
	steered := forward != 0 || sideways != 0 || w.held[key.NameSpace]
	w.hovering = w.hovering && !steered
	if w.hovering {
		return turn != 0
	}
	if length := geom.Length(velocity); length > 0 && w.running {
		velocity = velocity.Mul(2 * walkSpeed / length)
	} else if length > 0 {
		velocity = velocity.Mul(walkSpeed / length)
	}
	w.report(w.walker.Step(around.solid, velocity, w.held[key.NameSpace], seconds))
	feet := w.walker.Feet
	if w.walker.OnFloor {
		if floor, found := around.solid.FloorAt(feet); found && feet[1]-floor.Top() < w.walker.StepHeight {
			w.lastFloor = feet // and not on the very edge
		}
		w.eyeLevel += (feet[1] - w.eyeLevel) * min(1, 15*seconds)
		return steered || turn != 0 || mgl32.Abs(feet[1]-w.eyeLevel) > 0.002
	}
	w.eyeLevel = feet[1]
	w.reportMissingCollision(around)
	if _, caught := around.solid.FloorAt(feet); !caught && feet[1] < w.lastFloor[1]-lostBelow {
		w.walker.Feet, w.walker.Rising, w.eyeLevel, w.hovering = w.lastFloor, 0, w.lastFloor[1], true
		if w.Now.After(w.messageEnds) {
			w.say(w.Tr("You fell out of the level."))
		}
	}
	return true
}

func (w *walk) say(message string) { w.message, w.messageEnds = message, w.Now.Add(messageTime) }

func (w *walk) report(blocked collision.Obstacle) {
	switch amount := gizmo.Measure(gizmo.Snap(blocked.Amount, 0.01)); blocked.Reason {
	case collision.StepTooHigh:
		w.say(w.Trf("%s is a step of %s m. The player climbs %s m.", brushOf(blocked.Node).Name(), amount,
			gizmo.Measure(w.walker.StepHeight)))
	case collision.CeilingTooLow:
		w.say(w.Trf("%s leaves a height of %s m. The player needs %s m.", brushOf(blocked.Node).Name(), amount,
			gizmo.Measure(w.walker.Height)))
	case collision.TooSteep:
		slope := gizmo.Measure(gizmo.Snap(mgl32.RadToDeg(blocked.Amount), 1))
		w.say(w.Trf("%s has a slope of %s°. The player climbs %s°.", brushOf(blocked.Node).Name(), slope,
			gizmo.Measure(w.Settings.Player.MaxSlope)))
	}
}

// reportMissingCollision names a floor that the picture shows, and that the body is falling through.
func (w *walk) reportMissingCollision(around surroundings) {
	feet := w.walker.Feet
	floor, found := around.visible.FloorAt(feet.Add(geom.Vec3{0, w.walker.Height / 2, 0}))
	if found && w.walker.Rising < 0 && floor.Top() > feet[1]+0.05 {
		w.say(w.Trf("%s has no collision, so the player falls through it.", brushOf(floor.Node).Name()))
	}
}

func (w *walk) placeCamera() {
	c := &w.View.Camera
	eye := geom.Vec3{w.walker.Feet[0], w.eyeLevel + eyeShare*w.walker.Height, w.walker.Feet[2]}
	_, _, forward := c.Basis()
	c.Target, c.Near = eye.Add(forward.Mul(c.Distance)), 0.05
}

// drawStatus says what has stopped the body, or else what it stands on.
func (w *walk) drawStatus(f widget.Frame) {
	top := f32.Pt(w.View.Area.Centre().X, w.View.Area.Y0+theme.Row)
	words, colour := "", f.Border
	if f.Now.Before(w.messageEnds) {
		words, colour = w.message, f.Warning
		f.Execute(op.InvalidateCmd{At: w.messageEnds})
		f.Mark("walk.message", widget.Around(top, theme.Gap))
	} else if w.walker.OnFloor {
		words = w.Trf("On %s, at a height of %s m", brushOf(w.walker.Floor).Name(),
			gizmo.Measure(gizmo.Snap(w.walker.Feet[1], 0.01)))
	}
	if w.walker.OnFloor {
		f.Mark("walk.on."+brushOf(w.walker.Floor).Path(), widget.Around(top, theme.Gap))
	}
	f.Disc(w.View.Area.Centre(), 1.5, f.Text)
	if words != "" {
		card := widget.Around(top, 0).Centred(min(f.Measure(words, widget.Style{})+2*theme.Pad, w.View.Area.W()),
			theme.Row)
		f.Rounded(card.Inset(-1, -1), colour)
		f.Rounded(card, f.Panel)
		f.Label(card, words, widget.Style{Align: text.Middle})
	}
}

// brushOf is the node that the user knows a surface by. The floor of a room is a face of the cutter that hollows it.
func brushOf(n model.Node) model.Node {
	if parent, ok := n.Parent(); ok && isCutter(n) && parent.Inherits("CSGPrimitive3D") && parent.ID() != 0 {
		return parent
	}
	return n
}
