package inspector

import (
	"fmt"
	"strings"

	"gioui.org/text"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// This file shows what the snapshot holds for the selection.

// entity shows what the snapshot holds for a node.
func (c column) entity(n model.Node) {
	switch verdict := c.Result().Snapshot.Verdict(n.ID()); {
	case verdict.Rule == extract.FieldTaken:
		c.field(verdict.Entity)
	case verdict.Entity >= 0:
		c.bounds(c.Result().Snapshot.Geometry.Bounds[verdict.Entity])
		if n.Estimated() {
			c.remark(diag.Note, c.Tr("This box is an estimate: Godot works it out from a font."))
		}
	}
	if n.Is(model.Node3D) && c.Result().Snapshot.Verdict(n.ID()).Rule != extract.FieldTaken {
		c.matrix("WorldFromLocal", n.World())
	}
}

func (c column) dumpEntity() {
	snapshot, id := c.Result().Snapshot, c.Subject().Index
	c.area.Top(theme.Pad)
	if c.Subject().Kind == viewport.FieldEntity {
		c.f.Paragraph(c.area, snapshot.FieldPath(id), widget.Style{Bold: true})
		c.field(id)
		return
	}
	c.f.Paragraph(c.area, snapshot.GeometryPath(id), widget.Style{Bold: true})
	c.fact(c.Tr("Class"), snapshot.GeometryClass(id))
	c.bounds(snapshot.Geometry.Bounds[id])
}

func (c column) field(id int) {
	snapshot := c.Result().Snapshot
	f, block := &snapshot.Fields, snapshot.Block(id)
	// Otherwise it is with its properties.
	if !c.HasEditableNodes() && c.group("Falloff", "Falloff", false) {
		c.falloff()
	}
	if c.group("resolved", c.Tr("Resolved parameters"), false) {
		c.fact("source", string(f.Source[id]))
		c.fact("metricModel", f.MetricModel[id].String())
		c.fact("shapeType", f.ShapeType[id].String())
		c.fact("curveType", f.CurveType[id].String())
		c.fact("flags", fmt.Sprint(f.Flags[id]))
	}
	if c.group("block", c.Trf("Packed block at offset %d", f.ParamOffset[id]), false) {
		names := [extract.BlockLength]string{"rInner", "rOuter", "amp", "a", "b", "c", "r0", "r1"}
		cells := c.area.Top(4*theme.Row - 2*theme.Pad)
		if c.f.HitArea("figures.block", cells).RightClicked {
			c.f.Copy(strings.Trim(fmt.Sprint(block), "[]"))
		}
		for i, name := range names {
			cell := widget.At(cells.X0, cells.Y0+float32(i/4)*cells.H()/2, cells.W(), cells.H()/2-2).Column(i%4, 4, 2)
			c.f.Fill(cell, c.f.Field)
			c.f.Label(cell.Top(18), name, widget.Style{Colour: c.f.Faint, Size: theme.SmallSize, Align: text.Middle})
			c.f.Label(cell.Top(16), format.Number(block[i]), widget.Style{Mono: true, Align: text.Middle})
		}
	}
	c.bounds(f.Bounds[id])
	c.matrix("WorldFromLocal", f.WorldFromLocal[id])
	c.matrix("LocalFromWorld", f.LocalFromWorld[id])
}

func (c column) bounds(box geom.Box) {
	if size := box.Size(); c.group("bounds", c.Tr("The renderer's box"), false) {
		c.figures("min", "min", box.Min[:]...)
		c.figures("max", "max", box.Max[:]...)
		c.figures("size", c.Tr("size"), size[:]...)
	}
}

func (c column) matrix(name string, t geom.Transform) {
	if c.group(name, name, true) {
		for i, axis := range []geom.Vec3{t.X, t.Y, t.Z, t.Origin} {
			label := []string{"X", "Y", "Z", c.Tr("origin")}[i]
			c.figures(name+label, label, axis[:]...)
		}
	}
}
