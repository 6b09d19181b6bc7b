// Package ui is the contents of the window: its panes, commands and keys. It belongs to the application.
//
// It needs no display, so tests drive it with input events alone. Every pane is drawn afresh in each
// frame from the document's newest state and the one selection; none keeps a copy of the scene. Whatever
// changes the scene goes to the document as an edit, and comes back as a new state.
package ui

import (
	"fmt"
	"sync"
	"time"

	"gioui.org/layout"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/locale"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

type (
	frame = widget.Frame
	rect  = widget.Rect
	style = widget.Style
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

// Options set a window up.
type Options struct {
	Settings *settings.Settings
	// Locale is the system's, as in "pt_BR".
	Locale  string
	Version string
	// Repeatable leaves out system fonts and measured times, so that pictures are the same everywhere.
	Repeatable bool
}

// Window is everything inside the window's frame. Its methods are for the event loop's goroutine.
type Window struct {
	host    Host
	options Options
	prefs   *settings.Settings
	kit     *widget.Kit
	now     time.Time

	language   locale.Language
	translator *locale.Translator
	commands   []command

	*session // of the open scene, or nil on the welcome page
	dialog   dialog
	choice   choice
	toasts   []toast
	folded   map[string]bool // the inspector's groups, where the user has chosen
	copied   string          // text on its way to the clipboard

	thumbnails thumbnails

	mu      sync.Mutex
	arrived []func() // work from other goroutines
}

// New makes a window that shows the welcome page.
func New(host Host, options Options) *Window {
	w := &Window{
		host: host, options: options, prefs: options.Settings, kit: widget.NewKit(!options.Repeatable),
		folded: map[string]bool{},
	}
	w.followLanguage()
	return w
}

// Layout handles the input since the last frame, and draws the next.
func (w *Window) Layout(gtx layout.Context) {
	w.now = gtx.Now
	w.mu.Lock()
	arrived := w.arrived
	w.arrived = nil
	w.mu.Unlock()
	for _, work := range arrived {
		work()
	}
	w.followDocument()
	w.followLanguage()
	w.kit.Palette = theme.Dark()
	if w.prefs.Light {
		w.kit.Palette = theme.Light()
	}
	w.kit.Draw(gtx, func(f frame) {
		w.drawPanes(f)
		w.drawDialog(f)
		w.drawToasts(f)
		w.handleKeys(f) // last, so that a text field gets its keys first
		if w.copied != "" {
			f.Copy(w.copied)
			w.copied = ""
		}
	})
	w.endLostDrag()
}

// later runs work on the event loop. It may be called from any goroutine.
func (w *Window) later(work func()) {
	w.mu.Lock()
	w.arrived = append(w.arrived, work)
	w.mu.Unlock()
	w.host.Invalidate()
}

// Canvas holds the pixels of the last frame. Layout adds only input areas to its operations.
func (w *Window) Canvas() *canvas.Canvas { return &w.kit.Canvas }

// Title is for the window's frame.
func (w *Window) Title() string {
	if w.session == nil {
		return "Scenescope"
	}
	return w.sceneName() + " - Scenescope"
}

// Settled reports whether all background work has reached the last frame.
func (w *Window) Settled() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.arrived) == 0 && !w.thumbnails.running &&
		(w.session == nil || w.document.Idle() && !w.state.Busy && w.chores == 0 && w.painter.settled())
}

// Control gives the middle of a control in the last frame, in device-independent pixels, for tests to click.
func (w *Window) Control(id string) (x, y float32, shown bool) {
	area, shown := w.kit.Find(id)
	return area.Centre().X, area.Centre().Y, shown
}

// tr translates a text of the window. Its argument is always a literal, so that a test can find them all.
func (w *Window) tr(english string) string { return w.translator.Text(english) }

// trf is tr for a format.
func (w *Window) trf(english string, values ...any) string {
	return fmt.Sprintf(w.translator.Text(english), values...)
}

// followLanguage obeys the project's language, then the user's, then the system's.
func (w *Window) followLanguage() {
	setting := w.prefs.Language
	if w.session != nil && w.addon.Language != locale.Auto {
		setting = w.addon.Language
	}
	wanted := locale.Match(setting, w.options.Locale)
	if wanted == w.language {
		return
	}
	w.language, w.translator = wanted, locale.New(wanted)
	w.kit.Type.Prefer(wanted.Fonts()...)
	if !w.kit.Type.Covers(wanted.Name + w.tr("Scene")) {
		w.translator = locale.New(locale.Languages()[0])
		w.Report(
			fmt.Errorf(
				"no font here can show %s, so the window stays in English; install one, such as Noto Sans CJK, "+
					"and start again", wanted.English))
	}
	w.commands = w.allCommands()
}
