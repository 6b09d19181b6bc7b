package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"gioui.org/text"

	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

type topMenu struct {
	id, title string
	items     func() []widget.Item
}

func (w *Window) menus() []topMenu {
	return []topMenu{
		{"file", w.tr("File"), func() []widget.Item {
			recent := widget.Item{Label: w.tr("Open recent"), More: w.recentItems, Disabled: len(w.prefs.Recent()) == 0}
			return slices.Concat(w.items("file.new file.open"), []widget.Item{
				recent, w.submenu(w.tr("Samples"), "sample.*"),
			},
				w.items(
					"file.reload - file.save file.saveas - file.export file.glb - diff.* - file.settings - "+
						"file.close file.quit"))
		}},
		{"edit", w.tr("Edit"), func() []widget.Item {
			return w.items(
				"edit.undo edit.redo - edit.duplicate edit.rename edit.hide edit.delete - edit.field - " +
					"edit.copy edit.find")
		}},
		{"view", w.tr("View"), func() []widget.Item {
			return slices.Concat([]widget.Item{
				{Label: w.tr("Layers"), More: w.layerItems}, w.submenu(w.tr("Camera"),
					"look.*"), w.submenu(w.tr("Grid"), "grid.*"), {},
			},
				w.items("frame.* - view.walls view.runtime - view.left view.bottom view.right - view.light"))
		}},
		{"blockout", w.tr("Blockout"), func() []widget.Item {
			return slices.Concat(w.items("blockout.pie"), []widget.Item{
				w.submenu(w.tr("Add shape"), "shape.*"), w.submenu(w.tr("Operation"), "operation.*"),
				w.submenu(w.tr("Material"), "material.* - blockout.paint"), w.submenu(w.tr("Snap"), "snap.*"), {},
			}, w.items("blockout.repeater blockout.spreader - blockout.bake blockout.unbake"))
		}},
		{"entities", w.tr("Entities"), w.entityMenu},
		{"help", w.tr("Help"), func() []widget.Item { return w.items("help.*") }},
	}
}

// items makes a menu of commands, named by id. "-" is a separator, and "name.*" stands for a whole family.
func (w *Window) items(ids string) (items []widget.Item) {
	for id := range strings.FieldsSeq(ids) {
		if id == "-" {
			items = append(items, widget.Item{})
		}
		family, wild := strings.CutSuffix(id, "*")
		for _, c := range w.commands {
			if c.id == id || wild && strings.HasPrefix(c.id, family) {
				items = append(items, widget.Item{
					ID: c.id, Label: c.title, Shortcut: w.shortcutOf(c), Disabled: !c.enabled(),
					Checked: c.enabled() && c.checked != nil && c.checked(), Run: func() { w.run(c.id) },
				})
			}
		}
	}
	return items
}

// shortcutOf is a command's key, which for the pie menu is the project's to choose.
func (w *Window) shortcutOf(c command) string {
	if c.id == "blockout.pie" {
		return w.pieChord()
	}
	return c.shortcut()
}

func (w *Window) submenu(title, ids string) widget.Item {
	return widget.Item{Label: title, More: func() []widget.Item { return w.items(ids) }}
}

func (w *Window) recentItems() (items []widget.Item) {
	for _, scene := range w.prefs.Recent() {
		items = append(items, widget.Item{
			Label: filepath.Base(scene.File), Shortcut: filepath.Base(filepath.Dir(scene.File)), Run: func() {
				w.openFile(scene.File)
			},
		})
	}
	return items
}

func (w *Window) layerItems() []widget.Item {
	items := w.items("layer.* - layers.reset")
	for i, layer := range slices.Collect(viewport.AllLayers.Each()) {
		items[i].Stays, items[i].Swatch = true, w.viewTheme().Legend(layer)[0].Colour
	}
	return items
}

func (w *Window) drawMenuBar(f frame, bar rect) {
	f.Fill(widget.At(bar.X0, bar.Y1-1, bar.W(), 1), f.Border)
	bar.Left(theme.Gap)
	openAt, open := f.MenuOpenAt()
	for _, m := range w.menus() {
		r := bar.Left(f.Measure(m.title, style{})+2*theme.Pad+theme.Gap).Inset(0, theme.Gap)
		touch, mine := f.Sense("menu."+m.id, r), open && openAt == r
		switch {
		case touch.Pressed && mine:
			f.CloseMenu()
		case touch.Pressed, touch.Hovered && open && !mine && openAt.Y0 == r.Y0:
			f.OpenMenu(r, m.items)
		}
		if touch.Hovered || mine {
			f.Rounded(r, f.Hover)
		}
		f.Label(r, m.title, style{Align: text.Middle})
	}
}
