package filmpane

import (
	"context"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"gioui.org/f32"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

func (p *Pane) showTitles() map[film.Show]string {
	return map[film.Show]string{
		film.ShowHits: p.Tr("Shaded hits"), film.ShowBody: p.Tr("Body"), film.ShowDistance: p.Tr("Distance"),
		film.ShowDeflection: p.Tr("Deflection"), film.ShowSteps: p.Tr("Step count"),
		film.ShowEnd: p.Tr("Why each ray ended"),
	}
}

func (p *Pane) comparisonTitles() []string {
	return []string{p.Tr("Bent rays"), p.Tr("Beside straight rays"), p.Tr("Wiped over straight rays")}
}

// Commands implements [session.CommandSource].
func (p *Pane) Commands() (commands []session.Command) {
	add := func(id, title string, icon widget.Icon, checked func() bool, change func()) {
		commands = append(commands, session.Command{
			ID: "film." + id, Title: p.Title() + ": " + title, Icon: icon, Enabled: p.HasScene, Checked: checked,
			Run: func() {
				p.Do(session.ShowPane{ID: p.ID()})
				change()
			},
		})
	}
	toggle := func(id, title string, icon widget.Icon, on *bool) {
		add(id, title, icon, func() bool { return *on }, func() { *on = !*on })
	}
	for _, show := range film.Shows() {
		add("show."+string(show), p.showTitles()[show], nil,
			func() bool { return p.show == show }, func() { p.show = show })
	}
	for i, id := range []string{"none", "beside", "wipe"} {
		add("compare."+id, p.comparisonTitles()[i], nil,
			func() bool { return p.comparison == comparison(i) }, func() { p.comparison = comparison(i) })
	}
	add("size.pane", p.Tr("As many pixels as the pane"), nil,
		func() bool { return !p.ownSize }, func() { p.ownSize = false })
	add("size.own", p.Tr("As many pixels as the scene's film"), nil,
		func() bool { return p.ownSize }, func() { p.ownSize = true })
	toggle("viewport", p.Tr("Trace from the viewport's camera"), icons.AVVideocam, &p.fromViewport)
	toggle("highlight", p.Tr("Highlight the selection's pixels"), icons.EditorHighlight, &p.highlight)
	add("ray", p.Tr("Follow the ray of the middle pixel"), nil, nil, func() { p.pick(f32.Pt(0.5, 0.5), false) })
	add("export", p.Tr("Export as PNG or JSON…"), icons.FileFileDownload, nil, p.export)
	return commands
}

// export traces the scene as it now is, since the picture on show may still be a coarse one.
func (p *Pane) export() {
	wanted, show := p.tracer.current, p.show
	wanted.result, wanted.viewport = p.ExtractedResult(), p.View.Camera
	write := func(ctx context.Context, path string, out io.Writer) error {
		f, size, err := wanted.prepare()
		if err != nil {
			return err
		}
		picture, err := f.Trace(ctx, size)
		if err != nil {
			return err
		}
		if strings.EqualFold(filepath.Ext(path), ".json") {
			return picture.WriteJSON(out)
		}
		return png.Encode(out, picture.Image(show, film.LegendOf(show, picture)))
	}
	p.Do(session.Export{
		Title: p.Tr("Export as PNG or JSON…"), Ending: ".film.png", Extensions: []string{"png", "json"}, Write: write,
	})
}
