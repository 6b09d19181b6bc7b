//go:build (cgo || windows) && !nogui

package app

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	gioapp "gioui.org/app"
	"gioui.org/io/system"
	"gioui.org/op"
	"gioui.org/unit"
	"github.com/jeandeaual/go-locale"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/ui"
)

// The least size at which every pane still works, in device-independent pixels.
const leastWidth, leastHeight = 800, 520

// desktop is the window's host.
type desktop struct {
	*gioapp.Window
	dialogs
	quitting bool
}

func (d *desktop) Quit() {
	d.quitting = true
	d.Perform(system.ActionClose)
}

// Run opens the window. If it can, it never returns: the process ends when the window is closed.
func Run(start Start) error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" &&
		os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New(
			"there is no display to open the window on; `scenescope snapshot` and `scenescope render` work without one")
	}
	go func() {
		if err := loop(start); err != nil {
			fmt.Fprintln(os.Stderr, "scenescope:", err)
			if runtime.GOOS == "windows" { // where the program has no console
				showError(err)
			}
			os.Exit(2)
		}
		os.Exit(0)
	}()
	gioapp.Main() // macOS needs the main thread for this
	return nil
}

func cannotShow(cause error) error {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return fmt.Errorf("the window cannot be shown: %w", cause)
	}
	return fmt.Errorf("the window cannot be shown; is the display reachable, and is OpenGL ES installed? (%w)", cause)
}

func loop(start Start) error {
	prefs, trouble := settings.Load(settings.Dir())
	host := &desktop{Window: &gioapp.Window{}}
	gpu := usesGPU(prefs.Renderer, runtime.GOOS, os.Getenv, os.DirFS("/"))
	var direct *directDisplay
	if !gpu {
		direct = newDirectDisplay()
	}
	host.Option(gioapp.Title("Scenescope"), gioapp.CustomRenderer(direct != nil),
		gioapp.MinSize(leastWidth, leastHeight),
		gioapp.Size(unit.Dp(min(max(prefs.Width, leastWidth), 8000)),
			unit.Dp(min(max(prefs.Height, leastHeight), 8000))))
	system, _ := locale.GetLocale() // without one the window speaks English
	window := ui.New(host, ui.Options{Settings: prefs, Locale: system, Version: start.Version, GPU: gpu})
	window.Report(trouble)
	switch {
	case start.Sample != nil:
		window.OpenSample(*start.Sample, start.Options)
	case start.Origin != nil:
		window.Open(*start.Origin, start.Options)
	}
	window.OfferRecovery()

	var ops op.Ops
	var title string
	for {
		switch e := host.Event().(type) {
		case *gioapp.ClosingEvent:
			if !host.quitting && window.Unsaved() {
				e.Abort()
				window.RequestQuit()
			}
		case gioapp.DestroyEvent:
			if e.Err != nil { // unsaved changes stay in their recovery file
				return cannotShow(e.Err)
			}
			return window.Close()
		case gioapp.ViewEvent:
			if direct != nil {
				direct.attach(e)
			}
		case gioapp.FrameEvent:
			prefs.Width, prefs.Height = float32(e.Metric.PxToDp(e.Size.X)), float32(e.Metric.PxToDp(e.Size.Y))
			switch gtx := gioapp.NewContext(&ops, e); {
			case gpu:
				window.Layout(gtx)
			case direct == nil:
				window.Layout(gtx)
				window.Canvas().Add(&ops)
			default:
				direct.prepare(window.Canvas(), e.Size)
				window.Layout(gtx)
				direct.show(window.Canvas().Tiles())
			}
			e.Frame(&ops)
			if title != window.Title() {
				title = window.Title()
				host.Option(gioapp.Title(title))
			}
		}
	}
}
