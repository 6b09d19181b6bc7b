package ui

import (
	"slices"

	"github.com/scenescope/scenescope/ui/internal/command"
	"github.com/scenescope/scenescope/ui/internal/locale"
	"github.com/scenescope/scenescope/ui/internal/pane/changes"
	"github.com/scenescope/scenescope/ui/internal/pane/diffpane"
	"github.com/scenescope/scenescope/ui/internal/pane/entities"
	"github.com/scenescope/scenescope/ui/internal/pane/fields"
	"github.com/scenescope/scenescope/ui/internal/pane/filmpane"
	"github.com/scenescope/scenescope/ui/internal/pane/inspector"
	"github.com/scenescope/scenescope/ui/internal/pane/probepane"
	"github.com/scenescope/scenescope/ui/internal/pane/problems"
	"github.com/scenescope/scenescope/ui/internal/pane/project"
	"github.com/scenescope/scenescope/ui/internal/pane/snapshot"
	"github.com/scenescope/scenescope/ui/internal/pane/timeline"
	"github.com/scenescope/scenescope/ui/internal/pane/tlaspane"
	"github.com/scenescope/scenescope/ui/internal/pane/tree"
	"github.com/scenescope/scenescope/ui/internal/pane/view"
	"github.com/scenescope/scenescope/ui/internal/pane/welcome"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/thumbnail"
	"github.com/scenescope/scenescope/ui/internal/tool"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// tab is one open scene, with its own panes, selection, camera and undo history.
type tab struct {
	*session.Session
	left, bottom []session.Pane
	inspector    *inspector.Pane
	entities     *entities.Pane
	view         *view.Pane
	page         *welcome.Page // until there is a result
	tools        *tool.Toolbox
	pie          *tool.Pie

	scrolls        widget.Scrolls
	registrySource registrySource
	openedIn       string // the folder of the workspace that has its document
	firstSelection string // the path of a node to select once the scene is there
	// conflictsPostponed keeps the question about conflicts away until the user asks for it, or saves.
	conflictsPostponed bool
	afterSave          func()
	recovered          bool // it was opened with the work of a run that crashed
}

// registrySource is what a tab's commands were made for.
type registrySource struct {
	language locale.Language
	pieKey   int64
}

// commonToTabs is what the panes of all tabs share.
type commonToTabs struct {
	foldedGroups map[string]bool // in the inspector, where the user has chosen
	thumbnails   thumbnail.Cache
}

func newTab(s *session.Session, common *commonToTabs) *tab {
	t := &tab{
		Session: s, scrolls: widget.Scrolls{},
		inspector: inspector.New(s, common.foldedGroups), entities: entities.New(s), page: welcome.New(s),
		tools: tool.NewToolbox(s),
	}
	t.left = []session.Pane{tree.New(s), fields.New(s), tlaspane.New(s), t.entities}
	t.bottom = []session.Pane{
		problems.New(s), project.New(s, &common.thumbnails), changes.New(s), diffpane.New(s),
		snapshot.New(s), filmpane.New(s), probepane.New(s), timeline.New(s),
	}
	t.view, t.pie = view.New(s, t.tools, t.frontPanes), tool.NewPie(s, t.tools)
	return t
}

func (t *tab) close() {
	t.remember()
	t.view.Close()
	t.Close()
}

// remember puts the scene on the list of recent ones, with its camera.
func (t *tab) remember() {
	if file := t.State().Origin.File; file != "" && t.HasResult() {
		t.Settings.Remember(file, t.View.Camera)
	}
}

func (t *tab) panes() []session.Pane {
	return slices.Concat(t.left, t.bottom, []session.Pane{t.inspector})
}

// handle shows an action to all that may care about it.
func (t *tab) handle(action session.Action) {
	t.view.Handle(action)
	for _, pane := range t.panes() {
		if handler, ok := pane.(session.ActionHandler); ok {
			handler.Handle(action)
		}
	}
}

// commands are those that concern this tab alone.
func (t *tab) commands() []session.Command {
	all := slices.Concat(
		command.Edit(t.Session), t.dockCommands(), t.view.Commands(),
		t.pie.Commands(), command.Blockout(t.Session), t.tools.Commands(),
	)
	for _, pane := range t.panes() {
		if source, ok := pane.(session.CommandSource); ok {
			all = append(all, source.Commands()...)
		}
	}
	return all
}

// chooseFirstPane opens a scene with fields on the snapshot, and any other on Problems. It leaves the user's choice
// of a third pane alone.
func (t *tab) chooseFirstPane() {
	dock := &t.Settings.Bottom
	if !slices.Contains([]session.PaneID{"", session.SnapshotPane, session.ProblemsPane}, session.PaneID(dock.Tab)) {
		return
	}
	dock.Tab = string(session.ProblemsPane)
	if t.UsesRenderer() {
		dock.Tab = string(session.SnapshotPane)
	}
}

// toastArea is the viewport, or the whole of a page that has none.
func (t *tab) toastArea(page widget.Rect) widget.Rect {
	if t.HasResult() && t.View.Area.W() > 200 && t.View.Area.H() > 100 {
		return t.View.Area
	}
	return page
}
