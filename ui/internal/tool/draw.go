package tool

import (
	"fmt"
	"image/color"

	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// drawStage is how far a drawing has got.
type drawStage uint8

const (
	waiting   drawStage = iota // for a press on a surface
	footprint                  // is being dragged
	height                     // follows the pointer, until a click
)

// drawTool draws a brush in two strokes: its footprint on a surface, and then its height.
type drawTool struct {
	*Toolbox
	brush

	stage   drawStage
	outline outline
	// startHeight is the height until the pointer has left anchor, where the footprint ended.
	startHeight, height float32
	anchor              f32.Point
	following           bool
	amount              typedAmount
	// others is the scene from before the drawing, and shown what the document has been given since.
	others otherSurfaces
	shown  string
	mouse  session.Pointer
}

// Busy implements [session.Tool].
func (d *drawTool) Busy() bool { return d.stage != waiting }

// Hint implements [session.Tool].
func (d *drawTool) Hint() string {
	switch {
	case d.stage == height && d.rises:
		return d.Tr("Move to set the height, or type it, and click. R turns it. Esc cancels.")
	case d.stage == height:
		return d.Tr("Move to set the height, or type it, and click. Esc cancels.")
	case d.round:
		return d.Tr("Drag from the middle to the rim, on the grid or on any face.")
	case d.rises:
		return d.Tr("Drag the footprint from the low end to the high end.")
	}
	return d.Tr("Drag the footprint on the grid or on any face.")
}

// Key implements [session.Tool]. Enter alone starts a brush of a usual size in the middle of the picture.
func (d *drawTool) Key(e key.Event) bool {
	switch {
	case e.State != key.Press:
		return false
	case d.stage == waiting && isEnter(e.Name):
		if d.begin(d.View.Area.Centre(), 0) {
			d.outline.to = d.outline.from.Add(d.usual)
			d.raise()
		}
	case d.stage == waiting:
		return false
	case e.Name == key.NameEscape:
		d.end(widget.Cancelled)
	case e.Name == "R" && d.rises:
		d.outline.turns++
	case isEnter(e.Name) && d.stage == height:
		d.end(widget.Done)
	case d.stage == height:
		d.amount.take(e)
		d.followHeight()
	}
	return true
}

// Layout implements [session.Tool].
func (d *drawTool) Layout(f widget.Frame, mouse session.Pointer) bool {
	d.mouse = mouse
	switch {
	case d.stage == waiting && mouse.Pressed:
		d.begin(mouse.From, mouse.Modifiers)
	case d.stage == waiting:
		d.drawCursor(f)
		return !mouse.Clicked
	case d.stage == footprint:
		d.followFootprint()
		if !mouse.Held && d.outline.empty() {
			d.stage = waiting
			return false // a click selects
		} else if !mouse.Held {
			d.raise()
		}
	case mouse.Released:
		d.followHeight()
		d.end(widget.Done)
	default:
		d.followHeight()
	}
	if d.Busy() {
		d.draw(f)
	}
	return true
}

// begin takes the surface under a point of the window as the plane to draw on.
func (d *drawTool) begin(at f32.Point, modifiers key.Modifiers) bool {
	surface, found := d.SurfaceAt(at)
	if !found {
		return false
	}
	d.others = d.surfacesWithout(nil)
	d.outline = outline{frame: gizmo.SurfaceFrame(surface.Point, surface.Normal), round: d.round, rises: d.rises}
	d.outline.from = d.pointIn(surface.Point, at, modifiers)
	d.outline.to = d.outline.from
	d.stage, d.amount, d.shown, d.height = footprint, "", "", 0
	if on := surface.Subject.Node(); on != model.NoNode {
		d.outline.on = d.Scene().Node(on).Ref()
	}
	return true
}

// pointIn snaps a point of the drawing's plane, and gives it in that plane's frame.
func (d *drawTool) pointIn(point geom.Vec3, at f32.Point, modifiers key.Modifiers) geom.Vec3 {
	surface, _ := d.others.at(at)
	step := d.gridStep(modifiers)
	if vertex, found := d.others.vertex(at); found {
		point, step = vertex, 1e-4
	}
	if step <= gizmo.Finest {
		surface = viewport.Surface{}
	} else if d.round && d.stage == footprint {
		step /= 2 // so that the diameter goes by whole steps
	}
	return gizmo.SnapOnSurface(&d.View, d.outline.frame, point, surface, step)
}

func (d *drawTool) followFootprint() {
	frame := d.outline.frame
	if point, ok := gizmo.OnPlane(d.View.Ray(d.mouse.At), frame.Origin, frame.Y); ok && d.mouse.Dragging {
		d.outline.to = d.pointIn(point, d.mouse.At, d.mouse.Modifiers)
	}
}

// raise starts the second stroke. A cutter starts as deep as the solid is thick, and anything else as high as the
// last of its kind.
func (d *drawTool) raise() {
	d.stage, d.anchor, d.following, d.startHeight = height, d.mouse.At, false, d.lastHeight
	if on, found := d.Scene().Lookup(d.outline.on); found && d.operation == blockout.Subtraction {
		if thickness, closed := gizmo.Thickness(d.Result(), on, d.outline.middle(), d.outline.frame.Y); closed {
			d.startHeight = -thickness
		}
	}
	d.followHeight()
}

func (d *drawTool) followHeight() {
	const slack = 10 // a hand that is about to click is not quite still
	d.following = d.following || widget.Length(d.mouse.At.Sub(d.anchor)) > slack
	frame, step, next := d.outline.frame, d.gridStep(d.mouse.Modifiers), d.startHeight
	typed, isTyped := d.amount.value()
	switch vertex, onVertex := d.others.vertex(d.mouse.At); {
	case isTyped && d.operation == blockout.Subtraction:
		next = -typed
	case isTyped:
		next = typed
	case d.following && onVertex:
		next = gizmo.Snap(geom.Dot(vertex.Sub(frame.Origin), frame.Y), 1e-4)
	case d.following: // the corner that the pointer holds rises with it
		next = gizmo.Snap(gizmo.Travel(&d.View, d.anchor, d.mouse.At, frame.Point(d.outline.to), frame.Y), step)
	}
	if next != 0 && (next > 0 || !d.upright) {
		d.height = next
	} else if d.height == 0 {
		d.height = d.startHeight
	}
	if state := fmt.Sprint(d.height, d.outline.turns); state != d.shown {
		d.shown = state
		d.apply(widget.Changing)
	}
}

func (d *drawTool) apply(phase widget.Phase) {
	drawn := d.outline.box(d.height)
	drawn.Operation, drawn.Properties = d.operation, d.material()
	add := d.add(drawn)
	d.Drag(d.title(), phase, func(tx *edit.Tx) error {
		err := add(tx)
		if phase != widget.Done {
			tx.Select() // the inspector stays as it is until the brush is there for good
		}
		return err
	})
}

func (d *drawTool) end(phase widget.Phase) {
	if d.stage == height {
		d.apply(phase)
	}
	if phase == widget.Done && d.operation == blockout.Union && d.height > 0 {
		d.lastHeight = d.height
	}
	d.stage = waiting
}

// drawCursor shows where a press would start, with the grid around it on the surface.
func (d *drawTool) drawCursor(f widget.Frame) {
	surface, found := d.SurfaceAt(d.mouse.At)
	if !found || !d.mouse.Inside || d.mouse.Held {
		return
	}
	frame, step := gizmo.SurfaceFrame(surface.Point, surface.Normal), d.Settings.SnapStep()
	d.outline.frame, d.others = frame, d.surfacesWithout(nil)
	at := frame.Point(d.pointIn(surface.Point, d.mouse.At, d.mouse.Modifiers))
	for _, axis := range []geom.Vec3{frame.X, frame.Z} {
		gizmo.Line(f, &d.View, 1.5, d.colour(f), at.Sub(axis.Mul(step)), at.Add(axis.Mul(step)))
	}
	gizmo.Dot(&d.View, at, 3).Draw(f, d.colour(f))
}

func (d *drawTool) colour(f widget.Frame) color.NRGBA {
	if d.operation == blockout.Subtraction {
		return f.Error
	}
	return f.Accent
}

func (d *drawTool) draw(f widget.Frame) {
	box, colour := d.outline.box(d.height), d.colour(f)
	half := geom.Vec3{box.Size[0] / 2, 0, box.Size[2] / 2}
	top := geom.Vec3{0, box.Size[1], 0}
	sizes := []float32{box.Size[0], box.Size[2]}
	if d.round {
		sizes = sizes[:1]
		for _, level := range []geom.Vec3{{}, top} {
			gizmo.Line(f, &d.View, 1.5, colour,
				gizmo.Circle(box.Frame.Point(level), box.Frame.X, box.Frame.Z, half[0])...)
		}
	} else {
		gizmo.Box(f, &d.View, box.Frame, geom.Box{Min: half.Mul(-1), Max: half.Add(top)}, colour)
	}
	if d.rises { // an arrow from the low end to the high end
		tip, barb := geom.Vec3{0, top[1], -half[2]}, min(half[0], half[2])/2
		at := box.Frame.Point
		gizmo.Line(f, &d.View, 2, colour, at(geom.Vec3{0, 0, half[2]}), at(tip))
		gizmo.Line(f, &d.View, 2, colour, at(tip.Add(geom.Vec3{barb, 0, barb})), at(tip),
			at(tip.Add(geom.Vec3{-barb, 0, barb})))
	}
	if d.stage == height {
		sizes = append(sizes, box.Size[1])
	}
	gizmo.Readout(f, &d.View, d.mouse.At, d.amount.before(gizmo.Measures(" × ", sizes...)+" m"))
}
