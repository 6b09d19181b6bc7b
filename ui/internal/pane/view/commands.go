package view

import (
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	runtime := session.Command{
		ID: "view.runtime", Title: p.Tr("As a running game"), Enabled: p.HasScene,
		Checked: func() bool { return p.State().Runtime },
		Run:     func() { p.Document().SetRuntime(!p.State().Runtime) },
	}
	return slices.Concat([]session.Command{runtime}, p.shadingCommands(), p.gridCommands(), p.cameraCommands(),
		p.visibilityCommands(), p.layerCommands())
}

func (p *Pane) shading() viewport.Shading {
	if slices.Contains(viewport.Shadings(), p.Settings.Shading) {
		return p.Settings.Shading
	}
	return viewport.Lit
}

func (p *Pane) shadingCommands() (commands []session.Command) {
	titles := map[viewport.Shading]string{
		viewport.Clay: p.Tr("Clay"), viewport.Lit: p.Tr("Lit"), viewport.Albedo: p.Tr("Albedo"),
	}
	all := viewport.Shadings()
	for _, shading := range all {
		commands = append(commands, session.Command{
			ID: "shading." + string(shading), Title: titles[shading],
			Run:     func() { p.Settings.Shading = shading },
			Checked: func() bool { return p.shading() == shading },
		})
	}
	next := func() { p.Settings.Shading = all[(slices.Index(all, p.shading())+1)%len(all)] }
	return append(commands, session.Command{ID: "shading.next", Title: p.Tr("Next shading"), Keys: "Z", Run: next})
}

func (p *Pane) gridCommands() (commands []session.Command) {
	titles := []string{p.Tr("Light grid"), p.Tr("Dark grid"), p.Tr("Orange grid"), p.Tr("No grid")}
	for i, preset := range viewport.GridPresets() {
		commands = append(commands, session.Command{
			ID: "grid." + string(preset), Title: titles[i],
			Run:     func() { p.Settings.Grid = preset },
			Checked: func() bool { return p.Settings.Grid == preset },
		})
	}
	return commands
}

func (p *Pane) hasPicture() bool { return p.View.Camera.Valid() && p.View.Shown.Content != nil }

func (p *Pane) cameraCommands() []session.Command {
	c := &p.View.Camera
	from := func(view camera.View, title, keys string) session.Command {
		return session.Command{
			ID: "look." + string(view), Title: title, Keys: keys, Enabled: p.hasPicture,
			Run:     func() { *c = c.From(view) },
			Checked: func() bool { return c.View() == view },
		}
	}
	flat := session.Toggle("look.flat", p.Tr("Orthographic"), "5", &c.Orthographic)
	flat.Enabled = p.hasPicture
	return []session.Command{
		from(camera.Top, p.Tr("Top view"), "7"), from(camera.Bottom, p.Tr("Bottom view"), "Alt+7 Ctrl+7"),
		from(camera.Front, p.Tr("Front view"), "1"), from(camera.Back, p.Tr("Back view"), "Alt+1 Ctrl+1"),
		from(camera.Right, p.Tr("Right view"), "3"), from(camera.Left, p.Tr("Left view"), "Alt+3 Ctrl+3"),
		flat, p.throughCommand(),
		{
			ID: "frame.selection", Title: p.Tr("Frame the selection"), Keys: "F", Enabled: p.hasPicture,
			Run: p.frameSelection,
		},
		{ID: "frame.all", Title: p.Tr("Frame everything"), Keys: "Home", Enabled: p.hasPicture, Run: p.frameAll},
		{ID: "frame.origin", Title: p.Tr("Centre on the origin"), Keys: "O", Enabled: p.hasPicture, Run: func() {
			c.Target = geom.Vec3{}
		}},
	}
}

func (p *Pane) frameAll() { p.View.Camera = p.View.Shown.Content.Home(p.View.Camera, p.View.Size) }

func (p *Pane) frameSelection() {
	if p.Subject().Kind == viewport.Nothing {
		p.frameAll()
		return
	}
	box := p.View.Shown.Content.Bounds(p.Selection().Entity)
	for _, n := range p.SelectedNodes() {
		box = box.Union(p.View.Bounds(n.Ref()))
	}
	p.Do(session.FrameBox{Box: box})
}

func (p *Pane) layerCommands() (commands []session.Command) {
	for layer := range viewport.AllLayers.Each() {
		commands = append(commands, session.Command{
			ID: "layer." + layer.String(), Title: p.Translator.Text(layer.Title()), Enabled: p.HasResult,
			Checked: func() bool { return p.layers().Has(layer) },
			Run: func() {
				layers := p.layers() ^ layer
				p.Settings.Layers = &layers
			},
		})
	}
	reset := func() { p.Settings.Layers = nil }
	return append(commands, session.Command{ID: "layers.reset", Title: p.Tr("Reset layers"), Run: reset})
}

// LayerItems is the menu of layers, with their colours.
func (p *Pane) LayerItems() []widget.Item {
	items := p.MenuItems("layer.* - layers.reset")
	for i, layer := range slices.Collect(viewport.AllLayers.Each()) {
		items[i].Stays, items[i].Swatch = true, p.ViewTheme().Legend(layer)[0].Colour
	}
	return items
}
