package ui

import (
	"fmt"
	"strings"

	"gioui.org/text"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

const (
	inspectorID = "inspector"
	nameID      = "inspector.name"
)

func (w *Window) drawInspector(f frame, area rect) {
	if area.Empty() {
		return
	}
	bar := area.Top(theme.Bar)
	f.Fill(bar, f.Palette.Window)
	f.Tabs(bar, []widget.Tab{{ID: inspectorID, Label: w.tr("Inspector")}}, inspectorID)
	f.Fill(area, f.Panel)
	n, isNode := w.selectedNode()
	if w.selected.Kind == viewport.Nothing {
		drawEmpty(f, area,
			w.tr(
				"Select something in the tree or the viewport to see its properties, and what the snapshot makes of it."))
		return
	}
	if isNode {
		w.drawNodeHeader(f, area.Top(2*theme.Row+2*theme.Pad).Inset(theme.Pad+2, theme.Pad), n)
	}
	f.Scroll(inspectorID, area, func(f frame, column *rect) {
		*column = column.Inset(theme.Pad+2, 0)
		if s := (sheet{Window: w, f: f, column: column}); isNode {
			s.node(n)
		} else {
			s.dumpEntity()
		}
		column.Top(2 * theme.Pad)
	})
}

func (w *Window) drawNodeHeader(f frame, area rect, n model.Node) {
	line := area.Top(theme.Row)
	icon, ink := nodeIcon(f, n)
	f.Icon(line.Left(theme.IconSize), icon, ink)
	line.Left(theme.Pad)
	if n.Added() {
		f.Label(line, n.Name(), style{Bold: true})
	} else if typed := f.TextField(nameID, line, widget.TextField{Value: n.Name()}); typed.Committed &&
		typed.Text != n.Name() {
		w.change(w.tr("Rename"), edit.Rename(n.Path(), typed.Text))
	}
	area.Top(theme.Gap)
	f.Run(&area, className(n), style{Colour: f.Muted})
	if place := n.Location(); place.File != "" {
		touch := f.Sense("inspector.place", area)
		f.Tip(touch, area, w.state.Origin.OnDisk(place.File))
		if touch.RightClicked {
			f.Copy(fmt.Sprintf("%s:%d", w.state.Origin.OnDisk(place.File), place.Line))
		}
		name := place.String()
		f.Label(area.Inset(theme.Gap, 0), name[strings.LastIndexByte(name, '/')+1:], style{
			Colour: f.Faint, Size: theme.SmallSize, Align: text.End,
		})
	}
}

// node lays out the inspector's parts for a node, from the top.
func (s sheet) node(n model.Node) {
	s.steady(func(s sheet) {
		s.generator(n)
		s.verdict(n)
	})
	s.presented()
	if !n.Added() {
		s.properties(n)
	}
	s.entity(n)
	s.trueBox(n)
	s.origins(n)
	s.otherProperties(n)
}

// generator says how many copies a generator made, and why; or whose copy a node is.
func (s sheet) generator(n model.Node) {
	switch g := s.selectedGenerator(); {
	case g != nil && g.Node == n.ID():
		s.f.Paragraph(s.column, g.Summary, style{Bold: true})
		for _, notice := range g.Notices {
			s.remark(notice.Severity, notice.Message)
		}
	case g != nil:
		s.remark(diag.Note, s.tr("This is a generator's copy. Change the template, or bake the generator."))
		if s.action("inspector.generator", widget.Button{Label: s.tr("Select the generator")}) {
			s.selectSubject(viewport.Node(g.Node))
		}
	case edit.Baked(n):
		s.remark(diag.Note, s.tr("This generator is baked: its copies are saved nodes."))
	}
}

// entity shows what the snapshot holds for a node.
func (s sheet) entity(n model.Node) {
	switch verdict := s.result().Snapshot.Verdict(n.ID()); {
	case verdict.Rule == extract.FieldTaken:
		s.field(verdict.Entity)
	case verdict.Entity >= 0:
		s.bounds(s.result().Snapshot.Geometry.Bounds[verdict.Entity])
		if n.Estimated() {
			s.remark(diag.Note, s.tr("This box is an estimate: Godot works it out from a font."))
		}
	}
	if n.Is(model.Node3D) && s.result().Snapshot.Verdict(n.ID()).Rule != extract.FieldTaken {
		s.matrix("WorldFromLocal", n.World())
	}
}

func (s sheet) dumpEntity() {
	snapshot, id := s.result().Snapshot, s.selected.Index
	s.column.Top(theme.Pad)
	if s.selected.Kind == viewport.FieldEntity {
		s.f.Paragraph(s.column, snapshot.FieldPath(id), style{Bold: true})
		s.field(id)
		return
	}
	s.f.Paragraph(s.column, snapshot.GeometryPath(id), style{Bold: true})
	s.fact(s.tr("Class"), snapshot.GeometryClass(id))
	s.bounds(snapshot.Geometry.Bounds[id])
}

func (s sheet) field(id int) {
	snapshot := s.result().Snapshot
	f, block := &snapshot.Fields, snapshot.Block(id)
	// Otherwise it is with its properties.
	if _, editable := s.editableNode(); !editable && s.group("Falloff", "Falloff", false) {
		s.falloff()
	}
	if s.group("resolved", s.tr("Resolved parameters"), false) {
		s.fact("source", string(f.Source[id]))
		s.fact("metricModel", f.MetricModel[id].String())
		s.fact("shapeType", f.ShapeType[id].String())
		s.fact("curveType", f.CurveType[id].String())
		s.fact("flags", fmt.Sprint(f.Flags[id]))
	}
	if s.group("block", s.trf("Packed block at offset %d", f.ParamOffset[id]), false) {
		names := [extract.BlockLength]string{"rInner", "rOuter", "amp", "a", "b", "c", "r0", "r1"}
		cells := s.column.Top(4*theme.Row - 2*theme.Pad)
		if s.f.Sense("figures.block", cells).RightClicked {
			s.f.Copy(strings.Trim(fmt.Sprint(block), "[]"))
		}
		for i, name := range names {
			cell := widget.At(cells.X0, cells.Y0+float32(i/4)*cells.H()/2, cells.W(), cells.H()/2-2).Column(i%4, 4, 2)
			s.f.Fill(cell, s.f.Field)
			s.f.Label(cell.Top(18), name, style{Colour: s.f.Faint, Size: theme.SmallSize, Align: text.Middle})
			s.f.Label(cell.Top(16), brief(block[i]), style{Mono: true, Align: text.Middle})
		}
	}
	s.bounds(f.Bounds[id])
	s.matrix("WorldFromLocal", f.WorldFromLocal[id])
	s.matrix("LocalFromWorld", f.LocalFromWorld[id])
}

func (s sheet) bounds(box geom.Box) {
	if size := box.Size(); s.group("bounds", s.tr("World bounds"), false) {
		s.figures("min", "min", box.Min[:]...)
		s.figures("max", "max", box.Max[:]...)
		s.figures("size", s.tr("size"), size[:]...)
	}
}

func (s sheet) matrix(name string, t geom.Transform) {
	if s.group(name, name, true) {
		for i, axis := range []geom.Vec3{t.X, t.Y, t.Z, t.Origin} {
			label := []string{"X", "Y", "Z", s.tr("origin")}[i]
			s.figures(name+label, label, axis[:]...)
		}
	}
}

func vectorText(v geom.Vec3) string {
	return "(" + brief(v[0]) + ", " + brief(v[1]) + ", " + brief(v[2]) + ")"
}
