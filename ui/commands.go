package ui

import (
	"runtime"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

// command is one thing that the user can do. Menus, keys, tooltips and the command list all read this table.
type command struct {
	id, title string
	// keys are chords such as "Ctrl+Shift+S", with blanks between. Ctrl is Cmd on macOS.
	keys string
	// when is nil for a command that is always there.
	when    func() bool
	run     func()
	checked func() bool
}

func (c command) enabled() bool { return c.when == nil || c.when() }

func (c command) shortcut() string {
	first, _, _ := strings.Cut(c.keys, " ")
	if runtime.GOOS == "darwin" {
		return strings.ReplaceAll(first, "Ctrl", "Cmd")
	}
	return first
}

func (w *Window) allCommands() []command {
	return slices.Concat(w.fileCommands(), w.editCommands(), w.viewCommands(), w.cameraCommands(), w.layerCommands(),
		w.blockoutCommands(),
		w.entityCommands(), w.probeCommands(), w.tlasCommands(), w.diffCommands(), w.languageCommands(),
		w.helpCommands())
}

func (w *Window) command(id string) command {
	return w.commands[slices.IndexFunc(w.commands, func(c command) bool { return c.id == id })]
}

func (w *Window) run(id string) {
	if c := w.command(id); c.enabled() {
		c.run()
		w.host.Invalidate()
	}
}

func (w *Window) tipFor(id string) string {
	c := w.command(id)
	if c.keys == "" {
		return c.title
	}
	return c.title + "  (" + c.shortcut() + ")"
}

// commandButton draws a button that runs a command.
func (w *Window) commandButton(f frame, id string, r rect, button widget.Button) {
	c := w.command(id)
	button.Tip, button.Disabled, button.On = w.tipFor(id), !c.enabled(), c.enabled() && c.checked != nil && c.checked()
	if f.Button(id, r, button) {
		w.run(id)
	}
}

func (w *Window) isOpen() bool    { return w.session != nil }
func (w *Window) hasResult() bool { return w.result() != nil }
func (w *Window) hasScene() bool  { return w.scene() != nil }

func (w *Window) hasEditableNode() bool {
	_, ok := w.editableNode()
	return ok
}

// toggle is a command that flips a switch.
func toggle(id, title, keys string, on *bool) command {
	return command{id: id, title: title, keys: keys, run: func() { *on = !*on }, checked: func() bool { return *on }}
}

func (w *Window) fileCommands() []command {
	return append([]command{
		{id: "file.new", title: w.tr("New scene"), keys: "Ctrl+N", run: w.newScene},
		{id: "file.open", title: w.tr("Open…"), keys: "Ctrl+O", run: w.chooseScene},
		{id: "file.reload", title: w.tr("Reload"), keys: "Ctrl+R", when: w.isOpen, run: func() { w.document.Reload() }},
		{id: "file.save", title: w.tr("Save"), keys: "Ctrl+S", when: w.hasScene, run: w.save},
		{id: "file.saveas", title: w.tr("Save as…"), keys: "Ctrl+Shift+S", when: w.hasScene, run: w.saveAs},
		{id: "file.export", title: w.tr("Export snapshot…"), keys: "Ctrl+E", when: w.hasResult, run: w.exportSnapshot},
		{id: "file.glb", title: w.tr("Export blockout as GLB…"), when: w.hasScene, run: w.exportBlockout},
		{id: "file.settings", title: w.tr("Settings…"), keys: "Ctrl+,", run: w.showSettings},
		{id: "file.close", title: w.tr("Close"), keys: "Ctrl+W", when: w.isOpen, run: func() {
			w.afterUnsaved(w.closeSession)
		}},
		{id: "file.quit", title: w.tr("Quit"), keys: "Ctrl+Q", run: w.RequestQuit},
	}, w.sampleCommands()...)
}

func (w *Window) editCommands() []command {
	return []command{
		{
			id: "edit.undo", title: w.tr("Undo"), keys: "Ctrl+Z", when: func() bool {
				return w.isOpen() && (w.state.Undo != "" || w.state.Busy)
			}, run: func() { w.document.Undo() },
		},
		{id: "edit.redo", title: w.tr("Redo"), keys: "Ctrl+Shift+Z Ctrl+Y", when: func() bool {
			return w.isOpen() && (w.state.Redo != "" || w.state.Busy)
		}, run: func() { w.document.Redo() }},
		{id: "edit.duplicate", title: w.tr("Duplicate"), keys: "Ctrl+D", when: w.hasEditableNode, run: w.duplicate},
		{id: "edit.rename", title: w.tr("Rename"), keys: "F2", when: w.hasEditableNode, run: func() {
			w.prefs.Right.Collapsed = false
			w.kit.Focus(nameID)
		}},
		{id: "edit.delete", title: w.tr("Delete"), keys: "Delete", when: w.hasEditableNode, run: w.delete},
		{id: "edit.hide", title: w.tr("Show or hide"), keys: "H", when: w.hasEditableNode, run: w.toggleVisible},
		{id: "edit.field", title: w.tr("Add field"), when: w.hasScene, run: w.addField},
		{
			id: "edit.copy", title: w.tr("Copy node path"), keys: "Ctrl+C", when: func() bool {
				return w.hasScene() && w.selectedPath != ""
			}, run: func() { w.copied = w.selectedPath },
		},
		{id: "edit.find", title: w.tr("Filter the tree"), keys: "Ctrl+F", when: w.hasScene, run: func() {
			w.showPane("scene")
			w.kit.Focus(filterID)
		}},
	}
}

func (w *Window) viewCommands() []command {
	shown := func(id, title, keys string, collapsed *bool) command {
		c := toggle(id, title, keys, collapsed)
		c.checked = func() bool { return !*collapsed }
		return c
	}
	commands := []command{
		shown("view.left", w.tr("Left pane"), "F9", &w.prefs.Left.Collapsed),
		shown("view.bottom", w.tr("Bottom pane"), "F10", &w.prefs.Bottom.Collapsed),
		shown("view.right", w.tr("Inspector"), "F11", &w.prefs.Right.Collapsed),
		toggle("view.light", w.tr("Light theme"), "", &w.prefs.Light),
		{id: "view.runtime", title: w.tr("As a running game"), when: w.hasScene, checked: func() bool {
			return w.state.Runtime
		}, run: func() { w.document.SetRuntime(!w.state.Runtime) }},
		{id: "view.walls", title: w.tr("Keep near walls"), when: w.hasScene, checked: func() bool {
			return w.view.keepWalls
		}, run: func() { w.view.keepWalls = !w.view.keepWalls }},
	}
	for _, p := range slices.Concat(w.leftPanes(), w.bottomPanes()) {
		commands = append(commands, command{
			id: "pane." + p.id, title: w.trf("Show %s", p.title), when: w.hasResult, run: func() { w.showPane(p.id) },
		})
	}
	titles := []string{w.tr("Light grid"), w.tr("Dark grid"), w.tr("Orange grid"), w.tr("No grid")}
	for i, preset := range []viewport.GridPreset{
		viewport.GridLight, viewport.GridDark, viewport.GridOrange, viewport.GridNone,
	} {
		commands = append(commands, command{
			id: "grid." + string(preset), title: titles[i], run: func() {
				w.prefs.Grid = preset
			}, checked: func() bool { return w.prefs.Grid == preset },
		})
	}
	return commands
}

func (w *Window) cameraCommands() []command {
	aimed := func() bool { return w.hasResult() && w.view.camera.Valid() && w.view.shown.content != nil }
	from := func(view camera.View, title, keys string) command {
		return command{
			id: "look." + string(view), title: title, keys: keys, when: aimed,
			run: func() { w.view.camera = w.view.camera.From(view) }, checked: func() bool {
				return w.view.camera.View() == view
			},
		}
	}
	return []command{
		from(camera.Top, w.tr("Top view"), "7"), from(camera.Bottom, w.tr("Bottom view"), "Alt+7 Ctrl+7"),
		from(camera.Front, w.tr("Front view"), "1"), from(camera.Back, w.tr("Back view"), "Alt+1 Ctrl+1"),
		from(camera.Right, w.tr("Right view"), "3"), from(camera.Left, w.tr("Left view"), "Alt+3 Ctrl+3"),
		{id: "look.flat", title: w.tr("Orthographic"), keys: "5", when: aimed,
			checked: func() bool { return w.view.camera.Orthographic },
			run:     func() { w.view.camera.Orthographic = !w.view.camera.Orthographic }},
		{id: "frame.selection", title: w.tr("Frame the selection"), keys: "F", when: aimed, run: w.frameSelection},
		{id: "frame.all", title: w.tr("Frame everything"), keys: "Home", when: aimed, run: func() {
			w.view.camera = w.view.shown.content.Home(w.view.camera, w.view.size)
		}},
		{id: "frame.origin", title: w.tr("Centre on the origin"), keys: "O", when: aimed, run: func() {
			clear(w.view.camera.Target[:])
		}},
	}
}

func (w *Window) layerCommands() (commands []command) {
	for layer := range viewport.AllLayers.Each() {
		commands = append(commands, command{
			id: "layer." + layer.String(), title: w.layerTitle(layer.Title()), when: w.hasResult,
			run: func() { w.setLayers(w.layers() ^ layer) }, checked: func() bool { return w.layers().Has(layer) },
		})
	}
	return append(commands, command{
		id: "layers.reset", title: w.tr("Reset layers"), run: func() { w.prefs.Layers = nil },
	})
}

// layerTitle translates a name from package viewport. The catalogue test lists those too.
func (w *Window) layerTitle(english string) string { return w.translator.Text(english) }

func (w *Window) blockoutCommands() []command {
	commands := []command{
		{
			id: "blockout.pie", title: w.tr("Pie menu"), when: w.hasScene, run: func() {
				w.openPie(w.view.area.Centre(), false)
			},
		},
		{id: "blockout.repeater", title: w.tr("Wrap in a repeater"), when: w.hasEditableNode, run: func() {
			w.wrap(blockout.Repeater)
		}},
		{id: "blockout.spreader", title: w.tr("Wrap in a spreader"), when: w.hasEditableNode, run: func() {
			w.wrap(blockout.Spreader)
		}},
		{
			id: "blockout.bake", title: w.tr("Bake"), keys: "Ctrl+B", when: func() bool {
				return w.selectedGenerator() != nil
			}, run: w.bake,
		},
		{id: "blockout.unbake", title: w.tr("Unbake"), when: w.selectionIsBaked, run: w.unbake},
		{
			id: "blockout.paint", title: w.tr("Apply material to the selection"), when: w.hasEditableNode,
			run: w.applyMaterial,
		},
	}
	for _, s := range w.shapes() {
		commands = append(commands, command{
			id: "shape." + s.class, title: w.trf("Add %s", s.title), when: w.hasScene, run: func() {
				w.addShape(s, w.view.area.Centre())
			},
		})
	}
	for i, o := range w.operations() {
		commands = append(commands, command{
			id: "operation." + o.id, title: w.trf("New shapes: %s", o.title), when: w.hasScene,
			run: func() { w.addon.Operation = int64(i) }, checked: func() bool { return w.addon.Operation == int64(i) },
		})
	}
	return slices.Concat(commands, w.materialCommands(), w.snapCommands())
}

func (w *Window) helpCommands() []command {
	return []command{
		{id: "help.commands", title: w.tr("All commands…"), keys: "Ctrl+Shift+P", run: w.showCommandList},
		{id: "help.keys", title: w.tr("Keys and mouse"), keys: "F1", run: w.showKeys},
		{id: "help.about", title: w.tr("About Scenescope"), run: w.showAbout},
	}
}
