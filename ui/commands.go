package ui

import (
	"slices"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/locale"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// commands are those of a tab's registry that concern the whole window.
func (w *Window) commands(t *tab) []session.Command {
	show := func(newDialog func() session.Dialog) func() {
		return func() { t.Do(session.ShowDialog{Dialog: newDialog()}) }
	}
	about := func() session.Dialog { return dialog.NewAbout(t.Session, w.options.Version) }
	preferences := func() session.Dialog { return dialog.NewSettings(t.Session, w.kit.Type) }
	palette := func() session.Dialog { return dialog.NewPalette(t.Session) }
	keys := func() session.Dialog { return dialog.NewKeyList(t.Session) }
	commands := []session.Command{
		{ID: "file.new", Title: t.Tr("New scene"), Keys: "Ctrl+N", Run: func() {
			w.Open(document.NewOrigin(t.State().Origin.Dir), document.Options{})
		}},
		{ID: "file.open", Title: t.Tr("Open…"), Keys: "Ctrl+O", Run: t.chooseScene},
		{
			ID: "file.folder", Title: t.Tr("Open a project folder…"), Keys: "Ctrl+Alt+O", Run: func() {
				w.chooseFolder(t)
			},
		},
		{ID: "file.reload", Title: t.Tr("Reload"), Keys: "Ctrl+R", Enabled: t.IsOpen, Run: t.Document().Reload},
		{ID: "file.save", Title: t.Tr("Save"), Keys: "Ctrl+S", Enabled: t.HasScene, Run: t.save},
		{ID: "file.saveas", Title: t.Tr("Save as…"), Keys: "Ctrl+Shift+S", Enabled: t.HasScene, Run: t.saveAs},
		{
			ID: "file.export", Title: t.Tr("Export snapshot…"), Keys: "Ctrl+E", Enabled: t.HasResult,
			Run: t.exportSnapshot,
		},
		{ID: "file.glb", Title: t.Tr("Export blockout as GLB…"), Enabled: t.HasScene, Run: t.exportBlockout},
		{
			ID: "file.conflicts", Title: t.Tr("Resolve conflicts…"), Run: func() { t.conflictsPostponed = false },
			Enabled: func() bool { return len(t.State().Conflicts) > 0 },
		},
		{ID: "file.settings", Title: t.Tr("Settings…"), Keys: "Ctrl+,", Run: show(preferences)},
		{ID: "file.close", Title: t.Tr("Close"), Keys: "Ctrl+W", Enabled: t.IsOpen, Run: func() { w.requestClose(t) }},
		{ID: "file.quit", Title: t.Tr("Quit"), Keys: "Ctrl+Q", Run: w.RequestQuit},
		session.Toggle("view.light", t.Tr("Light theme"), "", &t.Settings.Light),
		{ID: "help.commands", Title: t.Tr("All commands…"), Keys: "Ctrl+Shift+P", Run: show(palette)},
		{ID: "help.keys", Title: t.Tr("Keys and mouse"), Keys: "F1", Run: show(keys)},
		{ID: "help.about", Title: t.Tr("About Scenescope"), Run: show(about)},
	}
	for _, sample := range assets.SampleList() {
		commands = append(commands, session.Command{
			ID: "sample." + sample.Name, Title: t.Trf("Sample: %s", t.Translator.Text(sample.Title)),
			Run: func() { w.OpenSample(sample, document.Options{}) },
		})
	}
	return slices.Concat(commands, w.tabCommands(t), languageCommands(t.Session))
}

// languageCommands are found by "language" in any of them, which leads out of one that cannot be read.
func languageCommands(s *session.Session) (commands []session.Command) {
	automatic := locale.Language{Code: locale.Auto, English: s.Tr("Automatic")}
	for _, l := range append([]locale.Language{automatic}, locale.Languages()...) {
		commands = append(commands, session.Command{
			ID: "language." + l.Code, Title: s.Tr("Language") + ": " + l.English,
			Run:     func() { s.Settings.Language = l.Code },
			Checked: func() bool { return s.Settings.Language == l.Code },
		})
	}
	return commands
}
