package ui

import (
	"path/filepath"
	"slices"

	"gioui.org/text"

	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

type topMenu struct {
	id, title string
	items     func() []widget.Item
}

func (t *tab) menus() []topMenu {
	return []topMenu{
		{"file", t.Tr("File"), func() []widget.Item {
			recent := widget.Item{
				Label: t.Tr("Open recent"), More: t.recentItems, Disabled: len(t.Settings.Recent()) == 0,
			}
			return slices.Concat(t.MenuItems("file.new file.open"), []widget.Item{
				recent, t.Submenu(t.Tr("Samples"), "sample.*"),
			},
				t.MenuItems(
					"file.reload - file.save file.saveas - file.export file.glb - diff.* - file.settings - "+
						"file.close file.quit"))
		}},
		{"edit", t.Tr("Edit"), func() []widget.Item {
			return t.MenuItems(
				"edit.undo edit.redo - edit.duplicate edit.rename edit.hide edit.delete - edit.field - " +
					"edit.copypath edit.find")
		}},
		{"view", t.Tr("View"), func() []widget.Item {
			return slices.Concat([]widget.Item{
				{Label: t.Tr("Layers"), More: t.view.LayerItems}, t.Submenu(t.Tr("Camera"),
					"look.*"), t.Submenu(t.Tr("Grid"), "grid.*"), {},
			},
				t.MenuItems("frame.* - view.walls view.runtime - view.left view.bottom view.right - view.light"))
		}},
		{"blockout", t.Tr("Blockout"), func() []widget.Item {
			return slices.Concat(t.MenuItems("blockout.pie"), []widget.Item{
				t.Submenu(t.Tr("Add shape"), "shape.*"), t.Submenu(t.Tr("Operation"), "operation.*"),
				t.Submenu(t.Tr("Material"), "material.* - blockout.paint"), t.Submenu(t.Tr("Snap"), "snap.*"), {},
			}, t.MenuItems("blockout.repeater blockout.spreader - blockout.bake blockout.unbake"))
		}},
		{"entities", t.Tr("Entities"), t.entityMenu},
		{"help", t.Tr("Help"), func() []widget.Item { return t.MenuItems("help.*") }},
	}
}

func (t *tab) recentItems() (items []widget.Item) {
	for _, scene := range t.Settings.Recent() {
		items = append(items, widget.Item{
			Label: filepath.Base(scene.File), Shortcut: filepath.Base(filepath.Dir(scene.File)), Run: func() {
				t.Do(session.OpenScene{Path: scene.File})
			},
		})
	}
	return items
}

func (t *tab) drawMenuBar(f widget.Frame, bar *widget.Rect) {
	f.Fill(*bar, f.Palette.Window)
	f.Fill(widget.At(bar.X0, bar.Y1-1, bar.W(), 1), f.Border)
	bar.Left(theme.Gap)
	openAt, open := f.MenuOpenAt()
	for _, m := range t.menus() {
		r := bar.Left(f.Measure(m.title, widget.Style{})+2*theme.Pad+theme.Gap).Inset(0, theme.Gap)
		mouse, mine := f.HitArea("menu."+m.id, r), open && openAt == r
		switch {
		case mouse.Pressed && mine:
			f.CloseMenu()
		case mouse.Pressed, mouse.Hovered && open && !mine && openAt.Y0 == r.Y0:
			f.OpenMenu(r, m.items)
		}
		if mouse.Hovered || mine {
			f.Rounded(r, f.Hover)
		}
		f.Label(r, m.title, widget.Style{Align: text.Middle})
	}
}

func (t *tab) entityMenu() []widget.Item {
	add := widget.Item{Label: t.Tr("Add"), Disabled: !t.HasScene(), More: t.entities.AddItems}
	return append([]widget.Item{add}, t.MenuItems("entities.remove entities.clear - feed.* - play.*")...)
}
