// Package ui is the contents of the window: its tabs, docks, menus, keys and dialogs.
//
// It needs no display, so tests drive it with input events alone. Every pane is drawn afresh in each frame from its
// tab's session, and asks for changes by queueing typed actions, which the window applies after the frame.
package ui

import (
	"fmt"
	"slices"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/locale"
	"github.com/scenescope/scenescope/ui/internal/painter"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Host is what the window needs from the desktop.
type Host interface {
	// Invalidate asks for a frame. It may be called from any goroutine.
	Invalidate()
	// Choose shows a file dialog without blocking, and then calls done, from any goroutine. The path is
	// empty if the user cancelled.
	Choose(request FileRequest, done func(path string, err error))
	Quit()
}

// Wheel is a [Host] that knows how its system counts scrolling. For any other a notch is 20, as on X11.
type Wheel interface {
	// WheelNotches turns the distance of a scroll event into notches of a wheel.
	WheelNotches(distance float32) float32
}

// Options set a window up.
type Options struct {
	Settings *settings.Settings
	// Locale is the system's, as in "pt_BR".
	Locale  string
	Version string
	// Repeatable leaves out system fonts and measured times, so that pictures are the same everywhere.
	Repeatable bool
	// GPU makes [Window.Layout] paint with Gio's operations. Without it the pixels are in [Window.Canvas].
	GPU bool
}

// Window is everything inside the window's frame. Its methods are for the event loop's goroutine.
type Window struct {
	host     Host
	options  Options
	shared   *session.Shared
	kit      *widget.Kit
	pixels   canvas.Canvas
	language locale.Language

	tabs    []*tab // of the open scenes
	welcome *tab
	active  *tab
	closing []*document.Document // still cleaning up

	keys   []key.Event // not yet handled
	dialog session.Dialog
	toasts toasts
	common commonToTabs
}

// New makes a window that shows the welcome page.
func New(host Host, options Options) *Window {
	w := &Window{host: host, options: options, common: commonToTabs{foldedGroups: map[string]bool{}}}
	w.shared = &session.Shared{
		Settings: options.Settings, Repeatable: options.Repeatable, Invalidate: host.Invalidate,
		Workspaces: session.Workspaces{},
	}
	var backEnd painter.Painter = painter.NewCanvas(&w.pixels)
	if options.GPU {
		backEnd = &painter.Gio{}
	}
	w.kit = widget.NewKit(backEnd, !options.Repeatable)
	if wheel, ok := host.(Wheel); ok {
		w.kit.WheelNotches = wheel.WheelNotches
	}
	w.welcome = newTab(session.New(w.shared, nil, document.Origin{}), &w.common)
	w.activate(w.welcome)
	return w
}

// Layout handles the input since the last frame, and draws the next.
func (w *Window) Layout(gtx layout.Context) {
	w.shared.Now = gtx.Now
	w.kit.Draw(gtx, func(f widget.Frame) {
		w.shared.RunPosted()
		w.applyActions()
		for _, t := range slices.Clone(w.tabs) {
			w.followDocument(t)
		}
		w.followLanguage()
		w.kit.Palette = theme.For(w.shared.Settings.Light)
		w.kit.EditPending = w.active.State().Busy

		area := f.Window
		bar := area.Top(theme.Bar)
		w.active.drawMenuBar(f, &bar)
		w.drawTabStrip(f, bar)
		w.active.layout(f, area)
		w.toasts.layout(f, w.active.toastArea(area), w.dialog != nil)
		w.drawDialog(f)
		w.applyActions()
		w.handleKeys(f) // last, so that a text field gets its keys first
	})
	w.applyActions() // those of the menus, and of a text field that has gone
	if !w.kit.Dragging() && !w.active.tools.Busy() {
		w.active.EndGesture() // its control may have gone before it was let go
	}
}

func (w *Window) drawDialog(f widget.Frame) {
	if w.dialog != nil && !w.dialog.Closed() {
		dialog.Show(f, w.dialog)
	}
	if w.dialog != nil && w.dialog.Closed() {
		w.dialog = nil
		f.Redraw()
	}
}

// Canvas holds the pixels of the last frame, unless [Options.GPU] is set.
func (w *Window) Canvas() *canvas.Canvas { return &w.pixels }

// Title is for the window's frame.
func (w *Window) Title() string {
	if !w.active.IsOpen() {
		return "Scenescope"
	}
	return w.active.Name() + " - Scenescope"
}

// Settled reports whether all background work has reached the last frame.
func (w *Window) Settled() bool {
	working := func(t *tab) bool { return !t.Idle() }
	return w.shared.Drained() && w.welcome.Idle() && !slices.ContainsFunc(w.tabs, working) && w.active.view.Settled()
}

// Control gives the middle of a control in the last frame, in device-independent pixels, for tests to click.
func (w *Window) Control(id string) (x, y float32, shown bool) {
	area, shown := w.kit.Find(id)
	return area.Centre().X, area.Centre().Y, shown
}

// Project gives the place in the window of a point of the world, as [Window.Control] does for a control.
func (w *Window) Project(point geom.Vec3) (x, y float32, shown bool) {
	at, inFront := w.active.View.Project(point)
	return at.X, at.Y, inFront && w.active.View.Area.Contains(at)
}

// Report shows a failure. It does nothing for nil.
func (w *Window) Report(err error) {
	if err != nil {
		w.toasts.addError(err)
		w.host.Invalidate()
	}
}

// Close stops all work and saves the settings. The window must not be used afterwards.
func (w *Window) Close() error {
	for _, t := range slices.Clone(w.tabs) {
		w.closeTab(t)
	}
	w.welcome.close()
	for _, closing := range w.closing {
		<-closing.Closed()
	}
	return w.shared.Settings.Save()
}

// followLanguage obeys the project's language, then the user's, then the system's, and keeps the active tab's
// commands in that language.
func (w *Window) followLanguage() {
	t, setting := w.active, w.shared.Settings.Language
	if t.Addon.Language != locale.Auto {
		setting = t.Addon.Language
	}
	if wanted := locale.Match(setting, w.options.Locale); wanted != w.language {
		w.language, w.shared.Translator = wanted, locale.New(wanted)
		w.kit.Type.Prefer(wanted.Fonts()...)
		if !w.kit.Type.Covers(wanted.Name + t.Tr("Scene")) {
			w.shared.Translator = locale.New(locale.Languages()[0])
			w.Report(fmt.Errorf("no font here can show %s, so the window stays in English; "+
				"install one, such as Noto Sans CJK, and start again", wanted.English))
		}
	}
	if source := (registrySource{w.language, t.Addon.ActionKey}); t.registrySource != source {
		t.registrySource, t.Registry = source, slices.Concat(w.commands(t), t.commands())
	}
}
