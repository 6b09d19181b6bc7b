package dialog

import (
	"errors"
	"slices"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/ui/internal/locale"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/typeset"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Settings changes the user's own settings, and the addon's six in the open project.
type Settings struct {
	*session.Session
	Answers
	fonts *typeset.Setter

	saved, addon settings.Addon
	language     string
	light        bool
	renderer     settings.Renderer
	player       settings.Player
}

// NewSettings starts from the settings in force. The fonts decide how languages are named.
func NewSettings(s *session.Session, fonts *typeset.Setter) *Settings {
	d := &Settings{
		Session: s, fonts: fonts, language: s.Settings.Language, light: s.Settings.Light, renderer: s.Settings.Renderer,
		player: s.Settings.Player,
	}
	if s.HasScene() {
		d.saved, d.addon = settings.ReadAddon(s.Scene().Project().Settings()), s.Addon
	}
	d.Answers = NewAnswers(Answer{"apply", s.Tr("Apply"), d.apply}, Answer{"cancel", s.Tr("Cancel"), nil})
	return d
}

// Width implements [session.Dialog].
func (*Settings) Width() float32 { return usualWidth }

// Layout implements [session.Dialog].
func (d *Settings) Layout(f widget.Frame, column *widget.Rect) {
	const rows = 15
	pitch := min(theme.Row+theme.Gap, column.H()/rows)
	row := func(label string) widget.Rect {
		r := column.Top(pitch).Inset(0, 2)
		f.Label(r.Left(r.W()*0.48), label, widget.Style{})
		return r
	}
	pick := func(id, label string, labels []string, current int, choose func(int)) {
		f.Select("settings."+id, row(label), labels[max(0, current)], widget.Choices(labels, current, choose))
	}
	check := func(id, label string, on *bool) {
		if f.Checkbox("settings."+id, row(label), "", *on) {
			*on = !*on
		}
	}
	codes, names := d.LanguageChoices()
	widget.Heading(f, column, d.Tr("Settings"))
	pick("language", d.Tr("Language"), names, slices.Index(codes, d.language), func(i int) { d.language = codes[i] })
	check("light", d.Tr("Light theme"), &d.light)
	renderers := []settings.Renderer{settings.RendererAuto, settings.RendererGPU, settings.RendererCPU}
	pick("renderer", d.Tr("Draw the window with (after a restart)"), []string{d.Tr("Automatic"), "GPU", "CPU"},
		slices.Index(renderers, d.renderer), func(i int) { d.renderer = renderers[i] })
	size, reach := row(d.Tr("Player's height and radius")), row(d.Tr("Highest step and steepest slope"))
	number := func(id string, r widget.Rect, value *float32, least, most float64, unit string) {
		widget.BoundNumber(f, "settings."+id, r, value, widget.Number{Min: least, Max: most, Unit: unit})
	}
	number("height", size.Column(0, 2, theme.Gap), &d.player.Height, 0.1, 20, "m")
	number("radius", size.Column(1, 2, theme.Gap), &d.player.Radius, 0.05, 5, "m")
	number("step", reach.Column(0, 2, theme.Gap), &d.player.StepHeight, 0, 5, "m")
	number("slope", reach.Column(1, 2, theme.Gap), &d.player.MaxSlope, 0, 89, "°")
	if d.HasScene() {
		a := &d.addon
		column.Top(theme.Pad)
		f.Label(column.Top(theme.Bar), d.Tr("Blockout, kept in project.godot"),
			widget.Style{Colour: f.Muted, Bold: true})
		pick("override", d.Tr("Language in this project"), names, slices.Index(codes, a.Language),
			func(i int) { a.Language = codes[i] })
		pick("key", d.Tr("Pie menu key, with A"), settings.ActionKeyNames(), int(a.ActionKey-settings.KeyShift),
			func(i int) { a.ActionKey = settings.KeyShift + int64(i) })
		pick("operation", d.Tr("Operation of new shapes"), scenewidget.OperationTitles(d.Session), int(a.Operation),
			func(i int) { a.Operation = int64(i) })
		pick("material", d.Tr("Material of new shapes"), scenewidget.MaterialTitles(d.Session), int(a.Material),
			func(i int) { a.Material = settings.MaterialPreset(i) })
		custom := widget.TextField{Value: a.CustomMaterial, Hint: "res://"}
		if typed := f.TextField("settings.custom", row(d.Tr("Custom material")), custom); typed.Changed {
			a.CustomMaterial = typed.Text
		}
		check("hide", d.Tr("Hide the side bar when it is not needed"), &a.AutoHide)
	}
	d.layoutButtons(f, column)
}

// LanguageChoices names each language in itself, where some font can.
func (d *Settings) LanguageChoices() (codes, names []string) {
	codes, names = []string{locale.Auto}, []string{d.Tr("Automatic")}
	for _, l := range locale.Languages() {
		name := l.Name
		if !d.fonts.Covers(name) {
			name = l.English
		}
		codes, names = append(codes, l.Code), append(names, name)
	}
	return codes, names
}

func (d *Settings) apply() {
	user := d.Settings
	user.Language, user.Light, user.Renderer, user.Player = d.language, d.light, d.renderer, d.player
	d.Report(user.Save())
	if !d.HasScene() {
		return
	}
	d.Addon = d.addon
	if d.addon == d.saved {
		return
	}
	if err := settings.WriteAddon(d.State().Origin.Dir, d.saved, d.addon); errors.Is(err, settings.ErrNoProject) {
		note := d.Tr("There is no project.godot here, so the blockout settings last until the scene is closed.")
		d.Do(session.ShowNote{Text: note})
	} else {
		d.Report(err)
	}
}
