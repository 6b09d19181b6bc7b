package probepane

import (
	"context"
	"math"
	"slices"

	"gioui.org/io/pointer"
	"gioui.org/text"

	"github.com/scenescope/scenescope/app/probe"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// This file is the probe's part of the viewport.

const (
	rayColour  = 0xff5fb0 // neither in the heat map's scale nor that of a lit node
	sliceCells = 144
	// sliceReach, in metres, keeps the cells small in a level whose fields lie far apart.
	sliceReach = 40
)

// probePicture is the slice and the rays.
type probePicture struct {
	slice   *viewport.Slice
	peak    float32
	measure probe.Measure
	lines   []viewport.Line
}

func (p *Pane) currentPicture() probePicture {
	wanted := p.currentParameters()
	getModel := p.currentModel()
	if !wanted.sliced && !wanted.rays {
		return probePicture{}
	}
	return p.picture.Get(p.Session, wanted, func(ctx context.Context) (picture probePicture) {
		region := wanted.region()
		fields, snapshot := getModel()
		if wanted.sliced {
			cut := probe.Cut{
				Within: region, Axis: wanted.axis, At: wanted.at[wanted.axis], Cells: sliceCells,
				Measure: wanted.measure,
			}
			if slice, err := cut.Sample(ctx, snapshot, fields); err == nil {
				picture.addSlice(slice, wanted.measure)
			}
		}
		if wanted.rays {
			picture.addRays(wanted.fan(region).Trace(fields))
		}
		return picture
	})
}

// region is the part of the fields' bounds that is near the probe.
func (s parameters) region() geom.Box {
	tree := s.snapshot.FieldTLAS
	box := tree.Nodes[tree.Root].Bounds
	for axis := range 3 {
		nearest := max(box.Min[axis], min(s.at[axis], box.Max[axis]))
		box.Min[axis], box.Max[axis] = max(box.Min[axis], nearest-sliceReach), min(box.Max[axis], nearest+sliceReach)
	}
	return box
}

func (s parameters) fan(region geom.Box) probe.Fan {
	turn, size := geom.AxisRotation(1, s.heading*math.Pi/180), region.Including(s.at).Size()
	return probe.Fan{
		Origin: s.at, Forward: turn.Z.Mul(-1), Side: turn.X, Spread: 0.45, Rays: 13, Steps: 120,
		Length: max(size[0], size[2], 4),
	}
}

func (p *probePicture) addSlice(s *probe.Slice, measure probe.Measure) {
	p.slice = &viewport.Slice{Corner: s.Corner, Across: s.Across, Down: s.Down, Values: s.Values, Columns: s.Columns}
	p.peak, p.measure = s.Peak, measure
	for _, arrow := range s.Arrows {
		p.lines = append(p.lines, viewport.Line{
			From: arrow.From, To: arrow.To, Colour: theme.RGB(0xffffff), Width: 1.3, Arrow: true,
		})
	}
}

func (p *probePicture) addRays(rays [][]geom.Vec3) {
	const stride = 2 // steps in a drawn segment
	for _, ray := range rays {
		for i := stride; i < len(ray); i += stride {
			p.lines = append(p.lines, viewport.Line{
				From: ray[i-stride], To: ray[i], Colour: theme.RGB(rayColour), Arrow: i+stride >= len(ray),
			})
		}
	}
}

// AddToView implements [session.Overlay].
func (p *Pane) AddToView(view *viewport.View) {
	s := p.Result().Snapshot
	if s.Fields.Len() == 0 {
		return
	}
	reading, picture, at, colour := p.currentReading(), p.currentPicture(), p.at, theme.For(p.Settings.Light).Text
	if p.lit {
		view.FieldTLAS.Lit = slices.DeleteFunc(slices.Concat(view.FieldTLAS.Lit, reading.Visited),
			func(index int) bool { return index >= len(s.FieldTLAS.Nodes) })
	}
	o := &view.Overlay
	o.Slice, o.Lines = picture.slice, append(o.Lines, picture.lines...)
	o.Markers = append(o.Markers, viewport.Marker{At: at, Colour: colour, Size: 12})
	if size := geom.Length(reading.Accel); size > 0 && geom.Finite(reading.Accel) && view.Camera.Valid() {
		// Accelerations span many powers of ten, so the arrow shows only the direction.
		length := 56 * view.Scale * view.Camera.Lens(view.Size).MetresPerPixel(at)
		o.Lines = append(o.Lines, viewport.Line{
			From: at, To: at.Add(geom.Unit(reading.Accel).Mul(length)), Colour: colour, Width: 3, Arrow: true,
		})
	}
}

// HasHandles implements [session.HandleOwner].
func (p *Pane) HasHandles() bool { return p.Result().Snapshot.Fields.Len() > 0 }

// LayoutHandles lets the point be dragged along an axis, or by itself within the slice's plane.
func (p *Pane) LayoutHandles(f widget.Frame) {
	p.currentParameters()
	p.moveTo(p.arrows.Layout(f, p.Session, "probe.handle", p.at, false))
	if centre, inFront := p.View.Project(p.at); inFront {
		mouse := f.HitAreaWith("probe.point", widget.Around(centre, 10), pointer.CursorGrab)
		f.Disc(centre, 7, f.Palette.Window)
		f.Disc(centre, 5.5, f.Text)
		var normal geom.Vec3
		ray := p.View.Ray(mouse.At)
		normal[p.axis] = 1
		if max(ray.Direction[p.axis], -ray.Direction[p.axis]) < 0.1 { // the plane is seen edge on
			_, _, normal = p.View.Camera.Basis()
		}
		to := ray.At(geom.Dot(p.at.Sub(ray.Origin), normal) / geom.Dot(ray.Direction, normal))
		p.moveTo(geom.Vec3{gizmo.Snap(to[0], 0.001), gizmo.Snap(to[1], 0.001), gizmo.Snap(to[2], 0.001)}, mouse.Phase())
	}
	p.drawLegend(f, p.View.Area)
}

func (p *Pane) drawLegend(f widget.Frame, area widget.Rect) {
	const width, steps = 188, 43
	surface, colour := p.ViewTheme().LabelColours()
	small, picture := widget.Style{Size: theme.SmallSize, Colour: colour}, p.currentPicture()
	area = area.Inset(theme.Pad, theme.Pad)
	area.Bottom(2 * theme.Row) // the layers' legend
	column := area.Right(width)
	if p.rays {
		card := column.Bottom(theme.Row)
		f.Fill(card, surface)
		f.Fill(card.Left(theme.Bar).Centred(16, 2), theme.RGB(rayColour))
		f.Label(card, p.Tr("These rays are only an illustration."), small)
	}
	if picture.slice == nil {
		return
	}
	card, title := column.Bottom(56), p.Tr("Magnitude of the acceleration")
	if picture.measure == probe.CandidateCount {
		title = p.Tr("Candidates at a point")
	}
	f.Fill(card, surface)
	f.Mark("probe.legend", card)
	card = card.Inset(theme.Pad, theme.Gap)
	f.Label(card.Top(20), title, small)
	bar := card.Top(10)
	for i := range steps {
		f.Fill(bar.Column(i, steps, 0), viewport.Heat((float32(i)+0.5)/steps))
	}
	f.Label(card, "0", small)
	small.Align = text.End
	f.Label(card, format.Number(picture.peak), small)
}
