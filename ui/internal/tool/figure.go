package tool

import (
	"context"
	"math"

	"gioui.org/f32"
	"gioui.org/io/key"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/internal/collision"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// surroundings is what a body meets in one result.
type surroundings struct {
	// solid stops a body in the game, and visible is what the picture shows.
	solid, visible *collision.World
}

// surroundings is that of the newest result or a recent one. It is zero until the first has been made.
func (t *Toolbox) surroundings() surroundings {
	result := t.ExactResult()
	return t.collisionJob.Get(t.Session, result, func(context.Context) surroundings {
		return surroundings{collision.Physics(result.Blockout), collision.Visible(result.Blockout)}
	})
}

// player is the body of the settings, with the project's gravity.
func (t *Toolbox) player() collision.Body {
	body, size := collision.DefaultBody(), t.Settings.Player
	body.Height, body.Radius, body.StepHeight = max(size.Height, 0.1), max(size.Radius, 0.05), max(size.StepHeight, 0)
	body.MaxSlope = mgl32.DegToRad(size.MaxSlope)
	gravity, given := t.Scene().Project().Settings().Section("physics").Property("3d/default_gravity").Float()
	if given && gravity > 0 {
		body.JumpSpeed *= float32(math.Sqrt(gravity / float64(body.Gravity))) // for a jump of the same height
		body.Gravity = float32(gravity)
	}
	return body
}

// figure stands a body of the player's size in the scene. It follows the pointer until a click, and stays there while
// other tools are used.
type figure struct {
	*Toolbox
	feet   geom.Vec3
	placed bool
}

// Busy implements [session.Tool].
func (*figure) Busy() bool { return false }

// Hint implements [session.Tool].
func (g *figure) Hint() string { return g.Tr("Click to stand the figure there. Esc takes it away.") }

// Key implements [session.Tool]. Enter stands the figure in the middle of the picture.
func (g *figure) Key(e key.Event) bool {
	if e.State == key.Press && e.Name == key.NameEscape {
		g.placed = false
	}
	if e.State != key.Press || !isEnter(e.Name) {
		return false
	}
	g.standAt(g.View.Area.Centre())
	g.choose(0)
	return true
}

func (g *figure) standAt(at f32.Point) {
	if surface, found := g.SurfaceAt(at); found {
		g.feet, g.placed = surface.Point, true
	}
}

// Layout implements [session.Tool].
func (g *figure) Layout(f widget.Frame, mouse session.Pointer) bool {
	if mouse.Inside {
		g.standAt(mouse.At)
	}
	if obstacle, fits := g.fits(); g.placed && !fits {
		gizmo.Readout(f, &g.View, mouse.At,
			g.Trf("The player does not fit here, because %s is in the way.", obstacle.Name()))
	} else if g.placed {
		gizmo.Readout(f, &g.View, mouse.At, gizmo.Measure(g.player().Height)+" m")
	}
	if mouse.Released {
		g.choose(0)
	}
	return true
}

func (g *figure) fits() (obstacle model.Node, fits bool) {
	if world := g.surroundings().solid; world != nil {
		return g.player().Fits(world, g.feet)
	}
	return obstacle, true
}

// addTo draws the figure as a person within the body's cylinder: green where it has room, and red where not.
func (g *figure) addTo(overlay *viewport.Overlay) {
	if !g.placed || g.View.Walking {
		return
	}
	body, colour := g.player(), theme.For(g.Settings.Light).Good
	if _, fits := g.fits(); !fits {
		colour = theme.For(g.Settings.Light).Error
	}
	line := func(width float32, points ...geom.Vec3) {
		for i := 1; i < len(points); i++ {
			overlay.Lines = append(overlay.Lines, viewport.Line{
				From: points[i-1], To: points[i], Colour: colour, Width: width,
			})
		}
	}
	right, _, _ := g.View.Camera.Basis()
	up := geom.Vec3{0, 1, 0}
	at := func(across, high float32) geom.Vec3 {
		return g.feet.Add(right.Mul(across * body.Radius)).Add(up.Mul(high * body.Height))
	}
	for _, level := range []float32{0.003, 1} {
		line(1, gizmo.Circle(at(0, level), geom.Vec3{1, 0, 0}, geom.Vec3{0, 0, 1}, body.Radius)...)
	}
	line(2.5, gizmo.Circle(at(0, 0.93), right, up, 0.07*body.Height)...)
	line(2.5, at(-0.5, 0), at(0, 0.5), at(0.5, 0))
	line(2.5, at(0, 0.5), at(0, 0.86))
	line(2.5, at(-0.85, 0.47), at(-0.55, 0.8), at(0.55, 0.8), at(0.85, 0.47))
}
