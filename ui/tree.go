package ui

import (
	"image/color"
	"strconv"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

const (
	treeID   = "tree"
	filterID = "tree.filter"
	indent   = 14
)

// className is the class that the user knows a node by, which may be its script's.
func className(n model.Node) string {
	if n.Script() != nil {
		if extract.IsField(n) {
			return "FieldSource3D"
		}
		if class := blockout.ClassOf(n.Script()); class != "" {
			return string(class)
		}
	}
	return n.Class()
}

func (w *Window) drawTree(f frame, area rect) {
	if w.scene() == nil {
		w.drawDumpGeometry(f, area)
		return
	}
	bar := area.Top(theme.Row+2*theme.Pad).Inset(theme.Pad, theme.Pad)
	if w.tree.filter != "" {
		if f.Button("tree.clear", bar.Right(theme.Row), widget.Button{
			Icon: icons.NavigationClose, Flat: true, Tip: w.tr("Clear the filter") + "  (Esc)",
		}) {
			w.setFilter("")
		}
		w.treeRows()
		count := thousands(w.tree.matches)
		f.Label(bar.Right(f.Measure(count, style{})+theme.Pad), count, style{Colour: f.Muted, Align: text.End})
	}
	typed := f.TextField(filterID, bar, widget.TextField{
		Value: w.tree.filter, Hint: w.tr("Filter by name or class"), Icon: icons.ActionSearch,
	})
	if typed.Escaped {
		w.setFilter("")
	} else if typed.Changed {
		w.setFilter(typed.Text)
	}
	rows := w.treeRows()
	if len(rows) == 0 {
		drawEmpty(f, area, w.tr("No node matches."))
	}
	var after func() // a click changes the rows, so it waits until they are drawn
	f.List(treeID, area, len(rows), theme.Row, func(f frame, i int, r rect) {
		if action := w.drawTreeRow(f, rows[i], r); action != nil {
			after = action
		}
	})
	if after != nil {
		after()
	}
}

func (w *Window) drawTreeRow(f frame, row treeRow, r rect) (action func()) {
	n := w.scene().Node(row.id)
	id := "node." + n.Path()
	touch := f.Sense(id, r)
	if w.selected.Node() == row.id {
		f.Fill(r, f.Selected)
	} else if touch.Hovered {
		f.Fill(r, f.Raised)
	}
	if touch.Clicked || touch.RightClicked {
		action = func() { w.clickNode(n, touch) }
	}
	r.Left(theme.Gap + min(float32(row.depth)*indent, r.W()/2))
	if arrow := r.Left(theme.IconSize + 2); n.HasChildren() {
		icon := widget.Icon(icons.NavigationChevronRight)
		if row.open {
			icon = icons.NavigationExpandMore
		}
		f.Icon(arrow, icon, f.Faint)
		if f.Sense("open."+id, arrow).Clicked {
			action = func() { w.setOpen(n, !row.open) }
		}
	}
	icon, ink := nodeIcon(f, n)
	name := style{}
	if !row.match || !n.VisibleInTree() || n.Added() {
		name.Colour, ink = f.Muted, theme.Faded(ink, 140)
	}
	f.Icon(r.Left(theme.IconSize), icon, ink)
	r = r.Inset(theme.Gap+2, 0)
	r.Right(theme.Gap)
	if !n.Visible() {
		f.Icon(r.Right(theme.IconSize+theme.Gap), icons.ActionVisibilityOff, f.Faint)
	}
	if f.Run(&r, n.Name(), name).W() < f.Measure(n.Name(), name) {
		f.Tip(touch, widget.At(r.X0-theme.Bar, r.Y0, 0, r.H()), n.Name())
	}
	note, small := w.treeNote(n), (style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End})
	if f.Measure(note, small)+theme.Gap < r.W() {
		f.Label(r, note, small)
	}
	return action
}

func (w *Window) clickNode(n model.Node, touch widget.Touch) {
	w.selectSubject(viewport.Node(n.ID()))
	if touch.DoubleClicked {
		w.run("frame.selection")
	}
	if touch.RightClicked {
		w.kit.OpenMenu(widget.Around(touch.At, 0), func() []widget.Item {
			return w.items(
				"frame.selection edit.copy - edit.duplicate edit.rename edit.hide edit.delete - edit.field " +
					"blockout.repeater blockout.spreader blockout.bake blockout.unbake")
		})
	}
}

// treeNote says in a word what the snapshot or a generator made of a node.
func (w *Window) treeNote(n model.Node) string {
	if n.Script() != nil {
		if generator, ok := w.result().Blockout.Generator(n.ID()); ok {
			return w.trf("copies: %s", thousands(len(generator.Copies)))
		}
	}
	switch verdict := w.result().Snapshot.Verdict(n.ID()); {
	case n.Placeholder():
		return w.tr("placeholder")
	case verdict.Rule == extract.FieldTaken:
		return w.trf("field %d", verdict.Entity)
	case verdict.Entity >= 0:
		return "#" + strconv.Itoa(verdict.Entity)
	case verdict.Rule != extract.NotExtracted && verdict.Rule != extract.ShapeJoined:
		return w.tr("skipped")
	}
	return ""
}

func nodeIcon(f frame, n model.Node) (widget.Icon, color.NRGBA) {
	switch class := className(n); {
	case n.Placeholder():
		return icons.ImageBrokenImage, f.Error
	case extract.IsField(n):
		return icons.ActionTrackChanges, f.Good
	case class == string(blockout.Repeater):
		return icons.NavigationApps, f.Warning
	case class == string(blockout.Spreader):
		return icons.ImageGrain, f.Warning
	case n.Is(model.CSGShape):
		shapes := theme.Shapes()
		return [...][]byte{
			shapes.Union, shapes.Intersection, shapes.Subtraction,
		}[min(uint64(n.Properties().Int("operation")), 2)], f.Warning
	case n.Is(model.CollisionObject):
		return icons.ActionDonutSmall, f.Axes[0]
	case n.Is(model.CollisionShape):
		return icons.ImageCropFree, f.Axes[0]
	case n.Is(model.Light):
		return icons.ImageWBSunny, f.Warning
	case n.Is(model.Camera):
		return icons.AVVideocam, f.Muted
	case n.Is(model.VisualInstance):
		return theme.Shapes().Box, f.Accent
	case n.InstanceOf() != "":
		return icons.AVMovie, f.Muted
	case n.Is(model.Node3D):
		return icons.ImageAdjust, f.Muted
	}
	return icons.ImagePanoramaFishEye, f.Faint
}
