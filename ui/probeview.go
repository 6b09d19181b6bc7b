package ui

// This file is the probe's part of the viewport.

import (
	"context"
	"math"
	"slices"

	"gioui.org/io/pointer"
	"gioui.org/text"

	"github.com/scenescope/scenescope/app/probe"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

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

func (w *Window) probePicture() probePicture {
	settings, rendered := w.probeNow(), w.renderedModel()
	if !settings.sliced && !settings.rays {
		return probePicture{}
	}
	return w.analysis.probe.picture.get(w, settings, func(ctx context.Context) (picture probePicture) {
		fields, region := settings.fields(rendered), settings.region()
		if settings.sliced {
			cut := probe.Cut{
				Within: region, Axis: settings.axis, At: settings.at[settings.axis], Cells: sliceCells,
				Measure: settings.measure,
			}
			if slice, err := cut.Sample(ctx, settings.snapshot, fields); err == nil {
				picture.addSlice(slice, settings.measure)
			}
		}
		if settings.rays {
			picture.addRays(settings.fan(region).Trace(fields))
		}
		return picture
	})
}

// region is the part of the fields' bounds that is near the probe.
func (s probeSettings) region() geom.Box {
	tree := s.snapshot.FieldTLAS
	box := tree.Nodes[tree.Root].Bounds
	for axis := range 3 {
		nearest := max(box.Min[axis], min(s.at[axis], box.Max[axis]))
		box.Min[axis], box.Max[axis] = max(box.Min[axis], nearest-sliceReach), min(box.Max[axis], nearest+sliceReach)
	}
	return box
}

func (s probeSettings) fan(region geom.Box) probe.Fan {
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

func (w *Window) probing() bool { return w.paneShown(probeID) && w.result().Snapshot.Fields.Len() > 0 }

func (w *Window) addProbe(view *viewport.View) {
	s := w.result().Snapshot
	reading, picture, at, ink := w.probeReading(), w.probePicture(), w.analysis.probe.at, w.kit.Text
	if w.analysis.probe.lit {
		view.FieldTLAS.Lit = slices.DeleteFunc(slices.Concat(view.FieldTLAS.Lit, reading.Visited),
			func(index int) bool { return index >= len(s.FieldTLAS.Nodes) })
	}
	o := &view.Overlay
	o.Slice, o.Lines = picture.slice, append(o.Lines, picture.lines...)
	o.Markers = append(o.Markers, viewport.Marker{At: at, Colour: ink, Size: 12})
	if size := geom.Length(reading.Accel); size > 0 && geom.Finite(reading.Accel) && view.Camera.Valid() {
		// Accelerations span many powers of ten, so the arrow shows only the direction.
		length := 56 * view.Scale * view.Camera.Lens(view.Size).MetresPerPixel(at)
		o.Lines = append(o.Lines, viewport.Line{
			From: at, To: at.Add(geom.Unit(reading.Accel).Mul(length)), Colour: ink, Width: 3, Arrow: true,
		})
	}
}

// drawProbeHandles lets the point be dragged along an axis, or by itself within the slice's plane.
func (w *Window) drawProbeHandles(f frame, area rect) {
	if w.view.placing != nil {
		return
	}
	p := &w.analysis.probe
	w.moveProbe(w.moveArrows(f, "probe.handle", p.at, 0))
	if centre, inFront := w.view.project(p.at); inFront {
		touch := f.SenseWith("probe.point", widget.Around(centre, 10), pointer.CursorGrab)
		f.Disc(centre, 7, f.Palette.Window)
		f.Disc(centre, 5.5, f.Text)
		var normal geom.Vec3
		ray := w.view.rayAt(touch.At)
		normal[p.axis] = 1
		if max(ray.Direction[p.axis], -ray.Direction[p.axis]) < 0.1 { // the plane is seen edge on
			_, _, normal = w.view.camera.Basis()
		}
		to := ray.At(geom.Dot(p.at.Sub(ray.Origin), normal) / geom.Dot(ray.Direction, normal))
		w.moveProbe(geom.Vec3{snapped(to[0], 0.001), snapped(to[1], 0.001), snapped(to[2], 0.001)}, dragPhase(touch))
	}
	w.drawProbeLegend(f, area)
}

func (w *Window) drawProbeLegend(f frame, area rect) {
	const width, steps = 188, 43
	surface, ink := w.viewTheme().LabelColours()
	small, picture := style{Size: theme.SmallSize, Colour: ink}, w.probePicture()
	area = area.Inset(theme.Pad, theme.Pad)
	area.Bottom(2 * theme.Row) // the layers' legend
	column := area.Right(width)
	if w.analysis.probe.rays {
		card := column.Bottom(theme.Row)
		f.Fill(card, surface)
		f.Fill(card.Left(theme.Bar).Centred(16, 2), theme.RGB(rayColour))
		f.Label(card, w.tr("Rays: an illustration only"), small)
	}
	if picture.slice == nil {
		return
	}
	card, title := column.Bottom(56), w.tr("Magnitude of the acceleration")
	if picture.measure == probe.CandidateCount {
		title = w.tr("Candidates at a point")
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
	f.Label(card, brief(picture.peak), small)
}
