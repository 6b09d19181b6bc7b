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
	commands := func(patterns string) func() []widget.Item {
		return func() []widget.Item { return t.MenuItems(patterns) }
	}
	return []topMenu{
		{"file", t.Tr("File"), t.fileMenu},
		{"edit", t.Tr("Edit"), commands(
			"edit.undo edit.redo - edit.cut edit.copy edit.paste edit.duplicate edit.delete - " +
				"edit.rename edit.hide edit.lock edit.whole - edit.copypath edit.find edit.property")},
		{"node", t.Tr("Node"), commands(
			"edit.add edit.instance edit.field - edit.group edit.reparent edit.up edit.down - " +
				"edit.drop - edit.branch edit.openinstance")},
		{"view", t.Tr("View"), t.viewMenu},
		{"blockout", t.Tr("Blockout"), t.blockoutMenu},
		{"entities", t.Tr("Entities"), t.entityMenu},
		{"help", t.Tr("Help"), commands("help.*")},
	}
}

func (t *tab) fileMenu() []widget.Item {
	recent := widget.Item{Label: t.Tr("Open recent"), More: t.recentItems, Disabled: len(t.Settings.Recent()) == 0}
	return slices.Concat(
		t.MenuItems("file.new file.open file.folder project.open"),
		[]widget.Item{recent, t.Submenu(t.Tr("Samples"), "sample.*")},
		t.MenuItems("file.reload file.conflicts - file.save file.saveas - "+
			"file.export file.glb film.export - diff.with.* - project.users project.needs problems.project - "+
			"file.settings - file.close file.quit"),
	)
}

func (t *tab) viewMenu() []widget.Item {
	return append([]widget.Item{
		{Label: t.Tr("Layers"), More: t.view.LayerItems}, t.Submenu(t.Tr("Camera"), "look.*"),
		t.Submenu(t.Tr("Shading"), "shading.*"), t.Submenu(t.Tr("Grid"), "grid.*"), {},
	}, t.MenuItems("frame.* - see.* clip.* view.cutaway view.runtime - "+
		"view.left view.bottom view.right - view.light")...)
}

func (t *tab) blockoutMenu() []widget.Item {
	return slices.Concat(t.MenuItems("blockout.pie"), []widget.Item{
		t.Submenu(t.Tr("Tools"), "tool.* - axes.local"), t.Submenu(t.Tr("Add shape"), "shape.*"),
		t.Submenu(t.Tr("Operation"), "operation.*"), t.Submenu(t.Tr("Material"), "material.* - blockout.paint"),
		t.Submenu(t.Tr("Snap"), "snap.on snap.vertex - snap.step.* - snap.angle.*"), {},
	}, t.MenuItems("blockout.repeater blockout.spreader - blockout.bake blockout.unbake blockout.mesh"))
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
