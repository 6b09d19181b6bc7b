// Package project is the pane with the project's scenes and models, to open and to drag into the scene.
package project

import (
	"context"
	"path"
	"slices"
	"strings"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/command"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/thumbnail"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

const (
	listID   = "project"
	searchID = "project.search"

	tileWidth, tileHeight = 116, 96
)

// Pane is the Project pane.
type Pane struct {
	*session.Session
	files      session.AsyncValue[*model.Project, []string]
	thumbnails *thumbnail.Cache
	search     string
	chosen     string // the res:// path of the highlighted file
}

// New makes the pane for a session. All tabs share the thumbnails.
func New(s *session.Session, thumbnails *thumbnail.Cache) *Pane {
	return &Pane{Session: s, thumbnails: thumbnails}
}

// ID implements [session.Pane].
func (p *Pane) ID() session.PaneID { return session.ProjectPane }

// Title implements [session.Pane].
func (p *Pane) Title() string { return p.Tr("Project") }

// Commands implements [session.CommandSource].
func (p *Pane) Commands() []session.Command {
	find := func() { p.Do(session.ShowPane{ID: p.ID()}, session.FocusField{ID: searchID}) }
	open := func() {
		picker := dialog.NewFilePicker(p.Session, p.Tr("Open a scene of the project…"), session.SceneExtensions(),
			p.open)
		p.Do(session.ShowDialog{Dialog: picker})
	}
	users := func() { p.showUsers(p.Scene().Path()) }
	return []session.Command{
		{ID: "project.find", Title: p.Tr("Search the project"), Keys: "Ctrl+Shift+F", Enabled: p.HasScene, Run: find},
		{
			ID: "project.open", Title: p.Tr("Open a scene of the project…"), Keys: "Ctrl+P", Enabled: p.HasScene,
			Run: open,
		},
		{ID: "project.users", Title: p.Tr("Scenes that use this one…"), Enabled: p.HasScene, Run: users},
		{
			ID: "project.needs", Title: p.Tr("Files that this scene needs…"), Enabled: p.onDisk,
			Run: func() { p.showNeeds(p.Scene().Path()) },
		},
	}
}

func (p *Pane) open(res string) { p.Do(session.OpenInProject{Res: res}) }

// matching are the scenes and models whose paths hold every word of the search.
func (p *Pane) matching() []string {
	project := p.Project()
	all := p.files.Get(p.Session, project, func(context.Context) []string {
		return slices.DeleteFunc(slices.Clone(project.Files()), func(res string) bool {
			return !session.IsSceneFile(res)
		})
	})
	words := strings.Fields(strings.ToLower(p.search))
	if len(words) == 0 {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(res string) bool {
		res = strings.ToLower(strings.TrimPrefix(res, "res://"))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(res, word) })
	})
}

// Layout implements [session.Pane].
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	if origin := p.State().Origin; !p.HasScene() || origin.Dir == "" && !origin.Sample() {
		p.drawNoProject(f, area)
		return
	}
	files := p.matching()
	bar := area.Top(theme.Bar+theme.Gap).Inset(theme.Pad, theme.Gap+2)
	field := widget.TextField{Value: p.search, Hint: p.Tr("Search the project"), Icon: icons.ActionSearch}
	switch typed := f.TextField(searchID, bar.Left(min(240, bar.W())), field); {
	case typed.Escaped:
		p.search = ""
	case typed.Changed:
		p.search = typed.Text
		f.ScrollToTop(listID)
	case typed.Entered && len(files) > 0:
		p.open(files[0])
	}
	hint := p.Tr("Drag one into the viewport or the tree. A double click opens it.")
	f.Label(bar.Inset(theme.Pad+theme.Gap, 0), hint, widget.Style{Colour: f.Faint, Size: theme.SmallSize})
	if len(files) == 0 && p.files.Current(p.Project()) {
		widget.EmptyNote(f, area, p.Tr("No scene or model was found."))
	}
	columns := max(1, int((area.W()-2*theme.Pad)/tileWidth))
	f.List(listID, area, (len(files)+columns-1)/columns, tileHeight, func(f widget.Frame, row int, r widget.Rect) {
		r.Left(theme.Gap)
		for _, res := range files[row*columns : min((row+1)*columns, len(files))] {
			p.drawTile(f, r.Left(tileWidth).Inset(2, 2), res)
		}
	})
}

func (p *Pane) drawNoProject(f widget.Frame, area widget.Rect) {
	area.Top(theme.Pad)
	widget.EmptyNote(f, area.Top(theme.Bar), p.Tr("This scene is not in a project yet."))
	button := widget.Button{Label: p.Registry.Get("file.folder").Title}
	p.CommandButton(f, "file.folder", area.Top(theme.Bar).Centred(f.ButtonWidth(button)+theme.Row, theme.Row), button)
}

func (p *Pane) drawTile(f widget.Frame, tile widget.Rect, res string) {
	mouse := f.HitArea("file."+res, tile)
	f.Tip(mouse, tile, res)
	p.follow(f, res, mouse)
	if res == p.chosen {
		f.Rounded(tile, f.Selected)
	} else if mouse.Hovered {
		f.Rounded(tile, f.Raised)
	}
	name := widget.Style{Size: theme.SmallSize, Align: text.Middle, Bold: res == p.Scene().Path(), Path: true}
	f.Label(tile.Bottom(theme.Row-theme.Gap).Inset(2, 0), path.Base(res), name)
	tile = widget.Rect{X0: tile.X0 + 3, Y0: tile.Y0 + 3, X1: tile.X1 - 3, Y1: tile.Y1}
	style := thumbnail.Style{Size: f.Pixels(tile).Size(), Scale: f.Scale(), Theme: p.ViewTheme()}
	if picture := p.thumbnails.Get(p.Session, res, style); picture != nil {
		f.Picture(tile, picture)
		return
	}
	f.Fill(tile, f.Field)
	f.Icon(tile, icons.AVMovie, f.Faint)
}

func (p *Pane) follow(f widget.Frame, res string, mouse widget.PointerState) {
	if mouse.Pressed || mouse.RightClicked {
		p.chosen = res
	}
	switch {
	case mouse.Phase() != widget.Unchanged:
		p.Do(session.CarryScene{Res: res, At: mouse.At, Phase: mouse.Phase()})
	case mouse.DoubleClicked:
		p.open(res)
	case mouse.RightClicked:
		f.OpenMenu(widget.Around(mouse.At, 0), func() []widget.Item {
			return []widget.Item{
				{ID: "open", Label: p.Tr("Open"), Run: func() { p.open(res) }},
				{ID: "instance", Label: p.Tr("Instance"), Run: func() { command.Instance(p.Session, res) }},
				{ID: "users", Label: p.Tr("Scenes that use this one…"), Run: func() { p.showUsers(res) }},
				{ID: "needs", Label: p.Tr("Files that this scene needs…"), Disabled: !p.onDisk(),
					Run: func() { p.showNeeds(res) }},
				{ID: "copypath", Label: p.Tr("Copy the path"), Run: func() { p.Do(session.CopyText{Text: res}) }},
			}
		})
	}
}
