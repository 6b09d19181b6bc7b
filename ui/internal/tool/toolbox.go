// Package tool has the pointer's tools in the viewport. Each is a small state machine that implements
// [session.Tool], and the [Toolbox] gives the pointer and the keys to the one that is chosen.
package tool

import (
	"cmp"
	"slices"

	"gioui.org/io/key"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// Toolbox is the tools of a tab.
type Toolbox struct {
	*session.Session
	tools   []entry
	current int
	// localAxes turns the handles with the selected node.
	localAxes bool

	clip         *handleTool // the clip plane's handle, which shows with every tool
	figure       figure
	collisionJob session.AsyncValue[*document.Result, surroundings]

	lackedMaterial string // has been reported
}

// entry is a tool, with the command that chooses it.
type entry struct {
	session.Tool
	id, keys string
	icon     widget.Icon
	title    func() string
}

// These optional methods tell a tool when it is chosen, and when another takes its place.
type (
	starter interface{ start() }
	stopper interface{ stop() }
)

// NewToolbox starts with the select tool.
func NewToolbox(s *session.Session) *Toolbox {
	t := &Toolbox{Session: s}
	t.clip, t.figure = &handleTool{Toolbox: t, handles: t.clipHandles}, figure{Toolbox: t}
	handles := func(source func() []handle) session.Tool {
		return &handleTool{Toolbox: t, handles: source, grab: t.grabSelection}
	}
	t.tools = []entry{
		{handles(t.selectHandles), "select", "Q", icons.MapsNearMe, func() string { return t.Tr("Select and resize") }},
		{handles(t.moveHandles), "move", "W", icons.ActionOpenWith, func() string { return t.Tr("Move") }},
		{handles(t.rotateHandles), "rotate", "E", icons.ActionAutorenew, func() string { return t.Tr("Rotate") }},
		{handles(t.scaleHandles), "scale", "R", icons.MapsZoomOutMap, func() string { return t.Tr("Scale") }},
		{
			newPointsTool(t), "points", "P", icons.ActionTimeline, func() string {
				return t.Tr("Edit a polygon's points")
			},
		},
	}
	t.tools = append(t.tools, t.drawTools()...)
	t.tools = append(t.tools,
		entry{&ruler{Toolbox: t}, "ruler", "M", icons.ImageStraighten, func() string { return t.Tr("Ruler") }},
		entry{
			&t.figure, "figure", "Shift+G", icons.ActionAccessibility, func() string { return t.Tr("Player figure") },
		},
		entry{&walk{Toolbox: t}, "walk", "G", icons.MapsDirectionsWalk, func() string { return t.Tr("Walk") }},
	)
	return t
}

func (t *Toolbox) tool() session.Tool { return t.tools[t.current].Tool }

func (t *Toolbox) choose(i int) {
	if old, ok := t.tool().(stopper); ok {
		old.stop()
	}
	t.current = i
	if chosen, ok := t.tool().(starter); ok {
		chosen.start()
	}
}

// Key implements [session.Tool]. Esc leads back to the select tool from those that do not work on the selection.
func (t *Toolbox) Key(e key.Event) bool {
	if t.clip.Key(e) || t.tool().Key(e) {
		return true
	}
	if _, transforms := t.tool().(*handleTool); e.Name != key.NameEscape || e.State != key.Press || transforms {
		return false
	}
	t.choose(0)
	return true
}

// Busy implements [session.Tool].
func (t *Toolbox) Busy() bool { return t.clip.Busy() || t.tool().Busy() }

// Hint implements [session.Tool].
func (t *Toolbox) Hint() string { return cmp.Or(t.clip.Hint(), t.tool().Hint()) }

// Layout implements [session.Tool].
func (t *Toolbox) Layout(f widget.Frame, mouse session.Pointer) bool {
	if !t.View.Walking && !t.tool().Busy() && t.clip.Layout(f, mouse) {
		return true
	}
	return t.HasScene() && t.tool().Layout(f, mouse)
}

// AddToView implements [session.Overlay].
func (t *Toolbox) AddToView(view *viewport.View) { t.figure.addTo(&view.Overlay) }

// Commands implements [session.CommandSource].
func (t *Toolbox) Commands() (commands []session.Command) {
	for i, e := range t.tools {
		commands = append(commands, session.Command{
			ID: "tool." + e.id, Title: e.title(), Keys: e.keys, Icon: e.icon,
			Enabled: func() bool { return t.HasScene() && t.View.Shown.Image != nil },
			Checked: func() bool { return t.current == i },
			Run:     func() { t.choose(i) },
		})
	}
	local := session.Toggle("axes.local", t.Tr("Local axes"), "T", &t.localAxes)
	local.Icon = icons.Action3DRotation
	return slices.Concat(commands, []session.Command{local}, t.shapeCommands(), t.snapCommands(), t.stepCommands())
}
