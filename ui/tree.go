package ui

import (
	"image/color"
	"slices"
	"strconv"
	"strings"

	"gioui.org/io/key"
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

type treeState struct {
	filter string
	// flipped has the paths that the user opened, or for the root closed. Paths outlive a reload.
	flipped map[string]bool

	rows    []treeRow
	of      *model.Scene // the scene that rows are of; nil when they are out of date
	matches int
}

type treeRow struct {
	id          model.NodeID
	depth       int16
	open, match bool
}

func (w *Window) treeRows() []treeRow {
	t, scene := &w.tree, w.scene()
	if t.of == scene {
		return t.rows
	}
	t.of, t.rows = scene, t.rows[:0]
	if t.filter != "" {
		w.filterTree(scene)
		return t.rows
	}
	flipped := map[model.NodeID]bool{}
	for path := range t.flipped {
		if n, ok := scene.Find(path); ok {
			flipped[n.ID()] = true
		}
	}
	t.addRows(scene.Root(), 0, func(n model.Node) (shown, open, match bool) {
		return true, n.HasChildren() && flipped[n.ID()] != (n.ID() == 0), true
	})
	return t.rows
}

func (t *treeState) addRows(n model.Node, depth int16, decide func(model.Node) (shown, open, match bool)) {
	shown, open, match := decide(n)
	if shown {
		t.rows = append(t.rows, treeRow{n.ID(), depth, open, match})
	}
	if open {
		for child := range n.Children() {
			t.addRows(child, depth+1, decide)
		}
	}
}

// filterTree lists the nodes that match, and those above them.
func (w *Window) filterTree(scene *model.Scene) {
	const itself, below = 1, 2
	matches := w.matcher(w.tree.filter)
	found := make([]uint8, scene.Len())
	w.tree.matches = 0
	for id := model.NodeID(scene.Len() - 1); id >= 0; id-- {
		n := scene.Node(id)
		if matches(n) {
			found[id] |= itself
			w.tree.matches++
		}
		if parent, ok := n.Parent(); ok && found[id] != 0 {
			found[parent.ID()] |= below
		}
	}
	w.tree.addRows(scene.Root(), 0, func(n model.Node) (shown, open, match bool) {
		return found[n.ID()] != 0, found[n.ID()]&below != 0, found[n.ID()]&itself != 0
	})
}

// matcher reads a filter: a part of a name or a class, or "is:" and the name of a [SNAPSHOT] counter.
func (w *Window) matcher(filter string) func(model.Node) bool {
	snapshot := w.result().Snapshot
	for _, c := range counters(snapshot) {
		if strings.EqualFold(filter, c.filter()) {
			return func(n model.Node) bool { return slices.Contains(c.rules, snapshot.Verdict(n.ID()).Rule) }
		}
	}
	filter = strings.ToLower(strings.TrimSpace(filter))
	classes := map[string]bool{}
	return func(n model.Node) bool {
		class := className(n)
		if _, seen := classes[class]; !seen {
			classes[class] = strings.Contains(strings.ToLower(class), filter)
		}
		return classes[class] || strings.Contains(strings.ToLower(n.Name()), filter)
	}
}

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

func (w *Window) setFilter(filter string) {
	w.tree.filter, w.tree.of = filter, nil
	w.kit.ScrollToTop(treeID)
}

func (w *Window) setOpen(n model.Node, open bool) {
	t := &w.tree
	if t.flipped == nil {
		t.flipped = map[string]bool{}
	}
	path, flipped := n.Path(), open != (n.ID() == 0)
	if t.flipped[path] == flipped {
		return
	}
	if t.of, t.flipped[path] = nil, true; !flipped {
		delete(t.flipped, path)
	}
}

func (w *Window) rowOf(id model.NodeID) int {
	return slices.IndexFunc(w.treeRows(), func(row treeRow) bool { return row.id == id })
}

// revealInTree opens the way to a node, and scrolls every list that has it to its row.
func (w *Window) revealInTree(n model.Node) {
	for above, ok := n.Parent(); ok; above, ok = above.Parent() {
		w.setOpen(above, true)
	}
	if row := w.rowOf(n.ID()); row >= 0 {
		w.kit.Reveal(treeID, row)
	}
	if verdict := w.result().Snapshot.Verdict(n.ID()); verdict.Rule == extract.FieldTaken {
		w.kit.Reveal(fieldsID, verdict.Entity)
	}
}

// treeKey moves the selection with the arrow keys.
func (w *Window) treeKey(name key.Name) bool {
	rows := w.treeRows()
	n, selected := w.selectedNode()
	at := w.rowOf(w.selected.Node())
	switch {
	case len(rows) == 0:
		return false
	case name == key.NameUpArrow:
		w.selectSubject(viewport.Node(rows[max(at-1, 0)].id))
	case name == key.NameDownArrow:
		w.selectSubject(viewport.Node(rows[min(at+1, len(rows)-1)].id))
	case name == key.NameRightArrow && selected:
		w.setOpen(n, true)
	case name == key.NameLeftArrow && at >= 0 && rows[at].open:
		w.setOpen(n, false)
	case name == key.NameLeftArrow && selected && n.ID() != 0:
		parent, _ := n.Parent()
		w.selectSubject(viewport.Node(parent.ID()))
	default:
		return false
	}
	return true
}

func (w *Window) drawTree(f frame, area rect) {
	if w.scene() == nil {
		w.drawDumpGeometry(f, area)
		return
	}
	bar := area.Top(theme.Row+2*theme.Pad).Inset(theme.Pad, theme.Pad)
	if w.tree.filter != "" {
		if f.Button("tree.clear", bar.Right(theme.Row), widget.Button{Icon: icons.NavigationClose, Flat: true, Tip: w.tr("Clear the filter") + "  (Esc)"}) {
			w.setFilter("")
		}
		w.treeRows()
		count := thousands(w.tree.matches)
		f.Label(bar.Right(f.Measure(count, style{})+theme.Pad), count, style{Colour: f.Muted, Align: text.End})
	}
	if typed := f.TextField(filterID, bar, widget.TextField{Value: w.tree.filter, Hint: w.tr("Filter by name or class"), Icon: icons.ActionSearch}); typed.Escaped {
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
		if f.Icon(arrow, icon, f.Faint); f.Sense("open."+id, arrow).Clicked {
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
	if note, small := w.treeNote(n), (style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End}); f.Measure(note, small)+theme.Gap < r.W() {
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
			return w.items("frame.selection edit.copy - edit.duplicate edit.rename edit.hide edit.delete - edit.field blockout.repeater blockout.spreader blockout.bake blockout.unbake")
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
		return [...][]byte{shapes.Union, shapes.Intersection, shapes.Subtraction}[min(uint64(n.Properties().Int("operation")), 2)], f.Warning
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
