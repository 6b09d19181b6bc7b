package ui

import (
	"errors"
	"slices"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/ui/internal/locale"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// settingsDialog changes the user's own settings, and the addon's six in the open project.
type settingsDialog struct {
	saved, addon settings.Addon
	language     string
	light        bool
}

func (w *Window) showSettings() {
	d := &settingsDialog{language: w.prefs.Language, light: w.prefs.Light}
	if w.hasScene() {
		d.saved, d.addon = settings.ReadAddon(w.projectFile), w.addon
	}
	w.dialog = d
}

func (*settingsDialog) width() float32 { return 560 }

func (d *settingsDialog) draw(w *Window, f frame, column *rect) {
	row := func(label string) rect {
		r := column.Top(theme.Row+theme.Pad).Inset(0, theme.Gap)
		f.Label(r.Left(r.W()*0.48), label, style{})
		return r
	}
	pick := func(id, label string, labels []string, current int, choose func(int)) {
		f.Select("settings."+id, row(label), labels[max(0, current)], widget.Choices(labels, current, choose))
	}
	codes, names := w.languageChoices()
	drawHeading(f, column, w.tr("Settings"))
	pick("language", w.tr("Language"), names, slices.Index(codes, d.language), func(i int) { d.language = codes[i] })
	if f.Checkbox("settings.light", row(w.tr("Light theme")), "", d.light) {
		d.light = !d.light
	}
	if w.hasScene() {
		a := &d.addon
		column.Top(theme.Pad)
		f.Label(column.Top(theme.Bar), w.tr("Blockout, kept in project.godot"), style{Colour: f.Muted, Bold: true})
		pick("override", w.tr("Language in this project"), names, slices.Index(codes, a.Language), func(i int) {
			a.Language = codes[i]
		})
		pick("key", w.tr("Pie menu key, with A"), actionKeyNames(), int(a.ActionKey-settings.KeyShift), func(i int) {
			a.ActionKey = settings.KeyShift + int64(i)
		})
		pick("operation", w.tr("Operation of new shapes"), w.operationTitles(), int(a.Operation), func(i int) {
			a.Operation = int64(i)
		})
		pick("material", w.tr("Material of new shapes"), w.materialTitles(), int(a.Material), func(i int) {
			a.Material = settings.MaterialPreset(i)
		})
		typed := f.TextField("settings.custom", row(w.tr("Custom material")),
			widget.TextField{Value: a.CustomMaterial, Hint: "res://"})
		if typed.Changed {
			a.CustomMaterial = typed.Text
		}
		if f.Checkbox("settings.hide", row(w.tr("Hide the side bar when unused")), "", a.AutoHide) {
			a.AutoHide = !a.AutoHide
		}
	}
	w.drawAnswers(f, column, d.answers(w))
}

// languageChoices names each language in itself, where some font can.
func (w *Window) languageChoices() (codes, names []string) {
	codes, names = []string{locale.Auto}, []string{w.tr("Automatic")}
	for _, l := range locale.Languages() {
		codes, names = append(codes, l.Code), append(names, l.Name)
		if !w.kit.Type.Covers(l.Name) {
			names[len(names)-1] = l.English
		}
	}
	return codes, names
}

// languageCommands are found by "language" in any of them, which leads out of one that cannot be read.
func (w *Window) languageCommands() (commands []command) {
	for _, l := range append([]locale.Language{
		{Code: locale.Auto, English: w.tr("Automatic")},
	}, locale.Languages()...) {
		commands = append(commands, command{
			id: "language." + l.Code, title: w.tr("Language") + ": " + l.English,
			run: func() { w.prefs.Language = l.Code }, checked: func() bool { return w.prefs.Language == l.Code },
		})
	}
	return commands
}

// actionKeyNames is in the order of Godot's key codes.
func actionKeyNames() []string { return []string{"Shift", "Ctrl", "Meta", "Alt"} }

func (d *settingsDialog) answers(w *Window) []answer {
	return []answer{{"apply", w.tr("Apply"), func() { d.apply(w) }}, {"cancel", w.tr("Cancel"), func() {}}}
}

func (d *settingsDialog) apply(w *Window) {
	w.prefs.Language, w.prefs.Light = d.language, d.light
	w.Report(w.prefs.Save())
	if !w.hasScene() {
		return
	}
	w.addon = d.addon
	if d.addon == d.saved {
		return
	}
	if err := settings.WriteAddon(w.state.Origin.Dir, d.saved, d.addon); errors.Is(err, settings.ErrNoProject) {
		w.say(w.tr("There is no project.godot here, so the blockout settings last until the scene is closed."))
	} else {
		w.Report(err)
	}
}

func (d *settingsDialog) key(w *Window, name key.Name) { w.answerByKey(d.answers(w), name) }
