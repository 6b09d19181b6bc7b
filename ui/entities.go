package ui

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

const entitiesID = "entities"

type entitiesState struct {
	scenes derived[*model.Project, []string]
	// wanted is the id of one that has been asked for, to select once it is there.
	wanted string
	// before is the entity as it was when the drag in progress began.
	before entity.Snapshot
}

func (w *Window) entityCommands() []command {
	hasFeed := func() bool { return w.isOpen() && w.state.Entities.Feed.Name != "" }
	timed := func() bool { return hasFeed() && w.state.Entities.Feed.Timed }
	selected := func() bool {
		_, ok := w.selectedEntity()
		return ok
	}
	return []command{
		{id: "entities.add", title: w.tr("Add an entity from a file…"), when: w.hasScene, run: func() {
			w.browseForVisual(w.placeEntity)
		}},
		{id: "entities.remove", title: w.tr("Remove the entity"), keys: "Delete", when: selected, run: func() {
			root, _ := w.selectedEntity()
			w.document.RemoveEntity(root.ID())
		}},
		{id: "entities.clear", title: w.tr("Remove all entities"), run: func() { w.document.ClearEntities() },
			when: func() bool {
				return w.hasScene() && (hasFeed() || len(w.result().Entities)+w.state.Entities.Refusals > 0)
			}},
		{id: "feed.open", title: w.tr("Open feed…"), when: w.hasScene, run: w.chooseFeed},
		{id: "feed.close", title: w.tr("Close feed"), when: hasFeed, run: func() { w.document.CloseFeed() }},
		{id: "play.toggle", title: w.tr("Play or pause"), keys: "Space", when: timed, run: w.togglePlayback},
		{
			id: "play.start", title: w.tr("Back to the start"), when: timed, run: func() {
				w.document.Seek(w.state.Entities.Feed.Start)
			},
		},
		{id: "play.back", title: w.tr("Step back"), keys: ",", when: timed, run: func() { w.document.Step(false) }},
		{id: "play.on", title: w.tr("Step forward"), keys: ".", when: timed, run: func() { w.document.Step(true) }},
		{id: "play.loop", title: w.tr("Loop"), when: timed, checked: func() bool { return w.analysis.timeline.loop },
			run: func() {
				w.analysis.timeline.loop = !w.analysis.timeline.loop
				w.keepPlaying()
			}},
		{id: "play.live", title: w.tr("Follow the end of the feed"), when: timed, checked: func() bool {
			return w.state.Entities.Feed.Live
		}, run: func() { w.document.GoLive() }},
	}
}

func (w *Window) entityMenu() []widget.Item {
	add := widget.Item{
		Label: w.tr("Add"), Disabled: !w.hasScene(), More: func() []widget.Item {
			return w.visualItems("", w.placeEntity)
		},
	}
	return append([]widget.Item{add}, w.items("entities.remove entities.clear - feed.* - play.*")...)
}

// visualItems is a menu of the project's scenes, those in use first.
func (w *Window) visualItems(current string, chosen func(res string)) (items []widget.Item) {
	const most = 16
	if !w.hasScene() {
		return nil
	}
	project := w.scene().Project()
	all := w.analysis.entities.scenes.get(w, project, func(context.Context) []string {
		return slices.DeleteFunc(slices.Clone(project.Files()), func(res string) bool {
			return !slices.Contains(sceneExtensions(), strings.TrimPrefix(path.Ext(res), "."))
		})
	})
	listed := map[string]bool{w.scene().Path(): true}
	offer := func(res string) {
		if !listed[res] && len(items) < most {
			listed[res] = true
			items = append(items, widget.Item{
				ID: res, Label: strings.TrimPrefix(res, "res://"), Checked: res == current, Run: func() { chosen(res) },
			})
		}
	}
	for _, root := range w.result().Entities {
		offer(root.VisualPath())
	}
	for _, res := range all {
		offer(res)
	}
	return append(items, widget.Item{}, widget.Item{
		ID: "browse", Label: w.tr("Choose a file…"), Run: func() { w.browseForVisual(chosen) },
	})
}

func (w *Window) browseForVisual(chosen func(res string)) {
	w.chooseInProject(w.tr("Godot scenes"), sceneExtensions(), chosen)
}

// placeEntity makes the next click on a surface present a scene there.
func (w *Window) placeEntity(res string) {
	w.view.placing = func(surface viewport.Surface) {
		if !w.hasScene() {
			return
		}
		var id string
		for n, taken := 1, true; taken; n++ {
			id = strings.TrimSuffix(path.Base(res), path.Ext(res)) + "-" + strconv.Itoa(n)
			_, taken = w.findEntity(id)
		}
		at := surface.Point
		s, err := entity.NewSnapshot(id, geom.Vec3{
			snapped(at[0], 0.01), snapped(at[1], 0.001), snapped(at[2], 0.01),
		}, 0, res, 1, true)
		w.Report(err)
		if err == nil {
			w.analysis.entities.wanted = id
			w.document.Present(s)
		}
	}
}

func (w *Window) findEntity(id string) (entity.Root, bool) {
	roots := w.result().Entities
	i, found := slices.BinarySearchFunc(roots, id, func(root entity.Root, id string) int {
		return strings.Compare(root.ID(), id)
	})
	if found {
		return roots[i], true
	}
	return entity.Root{}, false
}

// selectNewEntity is for each new result.
func (w *Window) selectNewEntity() {
	if root, ok := w.findEntity(w.analysis.entities.wanted); ok {
		w.analysis.entities.wanted = ""
		w.selectSubject(viewport.Node(root.Node))
	}
}

// selectedEntity is the one that the selected node belongs to.
func (w *Window) selectedEntity() (entity.Root, bool) {
	for n, ok := w.selectedNode(); ok && n.Added(); n, ok = n.Parent() {
		roots := w.result().Entities // their nodes rise with their ids
		i, found := slices.BinarySearchFunc(roots, n.ID(), func(root entity.Root, id model.NodeID) int {
			return int(root.Node - id)
		})
		if found {
			return roots[i], true
		}
	}
	return entity.Root{}, false
}

func (w *Window) drawEntities(f frame, area rect) {
	bar := area.Top(theme.Bar+theme.Gap).Inset(theme.Pad, theme.Gap+2)
	if r, clicked := f.NextButton("entities.new", &bar, widget.Button{
		Label: w.tr("Add"), Icon: icons.ContentAdd, Opens: true, Disabled: !w.hasScene(),
	}); clicked {
		f.OpenMenu(r, func() []widget.Item { return w.visualItems("", w.placeEntity) })
	}
	w.commandButton(f, "entities.clear", bar.Right(theme.Row),
		widget.Button{Icon: icons.ContentDeleteSweep, Flat: true})
	if _, clicked := f.NextButton("entities.feed", &bar, widget.Button{
		Label: w.tr("Open feed…"), Disabled: !w.hasScene(),
	}); clicked {
		w.run("feed.open")
	}
	roots := w.result().Entities
	w.drawEntityStats(f, &area)
	w.drawRefusals(f, &area)
	if len(roots) == 0 {
		drawEmpty(f, area,
			w.tr("Entities are what the game spawns. Add one, or open a feed, to see what they do to the snapshot."))
		return
	}
	selected, _ := w.selectedEntity()
	f.List(entitiesID, area, len(roots), theme.Row, func(f frame, i int, r rect) {
		w.drawEntityRow(f, i, r, roots[i], roots[i] == selected)
	})
}

func (w *Window) drawEntityRow(f frame, i int, r rect, root entity.Root, selected bool) {
	switch touch := f.Row(entitiesID, i, r, selected); {
	case touch.RightClicked:
		f.Copy(root.ID())
	case touch.Clicked:
		w.selectSubject(viewport.Node(root.Node))
		if touch.DoubleClicked {
			w.run("frame.selection")
		}
	}
	eye, ink := widget.Button{Icon: icons.ActionVisibility, Flat: true, Tip: w.tr("Show or hide")}, f.Text
	if !root.Visible() {
		eye.Icon, ink = icons.ActionVisibilityOff, f.Faint
	}
	r = r.Inset(theme.Pad, 0)
	if f.Button("eye."+root.ID(), r.Right(theme.Row), eye) {
		w.changeEntity(root, widget.Done, func(e *entityFields) { e.visible = !e.visible })
	}
	f.Icon(r.Left(theme.IconSize), icons.MapsPersonPinCircle, w.viewTheme().Legend(viewport.EntityRoots)[0].Colour)
	r.Left(theme.Gap + 2)
	f.Run(&r, root.ID(), style{Colour: ink})
	f.Label(r.Inset(theme.Gap, 0), path.Base(root.VisualPath()), style{
		Colour: f.Faint, Size: theme.SmallSize, Align: text.End,
	})
}

// drawEntityStats cuts the counts and the mean times off the bottom of the pane.
func (w *Window) drawEntityStats(f frame, area *rect) {
	s := w.state.Entities.Stats
	if s.Created == 0 {
		return
	}
	timed := func(count int, total time.Duration) string {
		if count == 0 || w.options.Repeatable {
			return thousands(count)
		}
		return thousands(count) + " × " + strconv.FormatFloat(total.Seconds()*1000/float64(count), 'f', 2, 64) + " ms"
	}
	box := area.Bottom(2*figureHeight + 2*theme.Pad)
	f.Fill(widget.At(box.X0, box.Y0, box.W(), 1), f.Border)
	box = box.Inset(theme.Pad, theme.Pad)
	drawFigures(f, box.Top(figureHeight), figure{w.tr("live"), thousands(s.Live), ""},
		figure{w.tr("scenes"), thousands(s.Visuals), ""}, figure{w.tr("updates"), thousands(s.Updated), ""})
	drawFigures(f, box, figure{
		w.tr("created"), timed(s.Created, s.CreateTime), w.tr("The count, and the mean time with loading"),
	},
		figure{w.tr("replaced"), timed(s.Replaced, s.ReplaceTime), w.tr("The count, and the mean time with loading")})
}

// drawRefusals cuts the refused commands off the bottom of the pane, newest first.
func (w *Window) drawRefusals(f frame, area *rect) {
	const id, height = "refused", 38
	e := w.state.Entities
	if e.Refusals == 0 {
		return
	}
	box := area.Bottom(min(theme.Bar+height*float32(len(e.Refused)), area.H()/2))
	f.Fill(widget.At(box.X0, box.Y0, box.W(), 1), f.Border)
	f.Label(box.Top(theme.Bar-theme.Gap).Inset(theme.Pad+2, 0), w.trf("Refused commands: %s", thousands(e.Refusals)),
		style{Bold: true})
	f.List(id, box, len(e.Refused), height, func(f frame, i int, r rect) {
		refused := e.Refused[len(e.Refused)-1-i]
		touch := f.Row(id, i, r, false)
		f.Tip(touch, r, refused.Error())
		if touch.RightClicked {
			f.Copy(refused.Error())
		}
		r = r.Inset(theme.Pad, 2)
		top := r.Top(18)
		f.Icon(top.Left(theme.IconSize), icons.AlertWarning, f.Warning)
		top.Left(theme.Gap + 2)
		if refused.Line > 0 {
			f.Label(top, w.trf("line %d", refused.Line), style{Colour: f.Faint, Size: theme.SmallSize, Align: text.End})
		}
		f.Label(top, strings.TrimPrefix(string(refused.Code), "entity_presentation_"), style{Mono: true})
		r.Left(theme.IconSize + theme.Gap + 2)
		f.Label(r, sentence(refused.Reason), style{Colour: f.Muted, Size: theme.SmallSize})
	})
}
