//go:build (cgo || windows) && !nogui

package app

import (
	"fmt"
	"os"
	"runtime"
	"time"

	gioapp "gioui.org/app"
	"gioui.org/io/system"
	"gioui.org/op"
	"gioui.org/unit"
	"github.com/jeandeaual/go-locale"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/ui"
)

// desktop is the window's host.
type desktop struct {
	*gioapp.Window
	dialogs
	native   nativeWindow
	quitting bool
}

func (d *desktop) WheelNotches(distance float32) float32 { return d.native.wheelNotches(distance) }

func (d *desktop) Quit() {
	d.quitting = true
	d.Perform(system.ActionClose)
}

// eventLoop joins the contents of the window to Gio's.
type eventLoop struct {
	host   *desktop
	window *ui.Window
	prefs  *settings.Settings

	gpu bool
	// direct is nil where Gio shows the pixels.
	direct *directDisplay
	ops    op.Ops
	title  string
	// attached is set once the system's window is known. On Windows the first frames come before that.
	attached, fitted bool

	closings closeRequests
	// kept is set once the unsaved work has been left for the next start. It says how that went.
	kept error
}

func newEventLoop(start Start) *eventLoop {
	prefs, trouble := settings.Load(settings.Dir())
	l := &eventLoop{host: &desktop{Window: &gioapp.Window{}}, prefs: prefs}
	l.gpu = usesGPU(prefs.Renderer, runtime.GOOS, os.Getenv, os.DirFS("/"))
	if !l.gpu {
		l.direct = newDirectDisplay()
	}
	size := wantedSize(prefs)
	l.host.Option(gioapp.Title("Scenescope"), gioapp.CustomRenderer(l.direct != nil),
		gioapp.MinSize(leastWidth, leastHeight), gioapp.Size(unit.Dp(size.X), unit.Dp(size.Y)))
	language, _ := locale.GetLocale() // without one the window speaks English
	l.window = ui.New(l.host, ui.Options{
		Settings: prefs, Locale: language, Version: start.Version, GPU: l.gpu,
	})
	l.window.Report(trouble)
	switch {
	case start.Sample != nil:
		l.window.OpenSample(*start.Sample, start.Options)
	case start.Origin != nil:
		l.window.Open(*start.Origin, start.Options)
	}
	l.window.OfferRecovery()
	return l
}

func (l *eventLoop) run() error {
	for {
		switch e := l.host.Event().(type) {
		case *gioapp.ClosingEvent:
			l.askBeforeClosing(e)
		case gioapp.DestroyEvent:
			return l.end(e.Err)
		case gioapp.ViewEvent:
			l.host.native.attach(e, l.host, l.window)
			l.attached = e.Valid()
			l.host.Invalidate()
			if l.direct != nil {
				l.direct.attach(e)
			}
		case gioapp.FrameEvent:
			l.frame(e)
		}
	}
}

func (l *eventLoop) askBeforeClosing(e *gioapp.ClosingEvent) {
	switch {
	case l.host.quitting || !l.window.Unsaved():
	case l.closings.add(time.Now()): // the question cannot be seen
		l.keepWork()
	default:
		e.Abort()
		l.window.RequestQuit()
	}
}

func (l *eventLoop) keepWork() {
	l.kept = errWorkKept
	if err := l.window.KeepForRecovery(); err != nil {
		l.kept = err
	}
}

func (l *eventLoop) end(failure error) error {
	if failure != nil && l.kept == nil && !l.host.quitting && l.window.Unsaved() {
		l.keepWork()
	}
	switch {
	case failure != nil && l.kept != nil:
		return fmt.Errorf("%w; %w", cannotShow(failure), l.kept)
	case failure != nil:
		return cannotShow(failure)
	case l.kept != nil:
		return l.kept
	}
	return l.window.Close()
}

func (l *eventLoop) frame(e gioapp.FrameEvent) {
	l.prefs.Width, l.prefs.Height = float32(e.Metric.PxToDp(e.Size.X)), float32(e.Metric.PxToDp(e.Size.Y))
	switch gtx := gioapp.NewContext(&l.ops, e); {
	case l.gpu:
		l.window.Layout(gtx)
	case l.direct == nil:
		l.window.Layout(gtx)
		l.window.Canvas().Add(&l.ops)
	default:
		l.direct.prepare(l.window.Canvas(), e.Size)
		l.window.Layout(gtx)
		l.direct.show(l.window.Canvas().Tiles())
	}
	e.Frame(&l.ops)
	if !l.attached {
		return
	}
	l.fitToScreen(e)
	if l.title != l.window.Title() {
		l.title = l.window.Title()
		l.host.native.setTitle(l.host, l.title)
	}
}

// fitToScreen shrinks a first window that is too large. The scale is known only once there is a window.
func (l *eventLoop) fitToScreen(e gioapp.FrameEvent) {
	if l.fitted {
		return
	}
	l.fitted = true
	if size, shrunk := sizeWithin(e.Size, l.host.native.screenSize(), e.Metric.PxPerDp); shrunk {
		width, height := unit.Dp(size.X), unit.Dp(size.Y)
		l.host.Option(gioapp.MinSize(min(width, leastWidth), min(height, leastHeight)))
		l.host.Option(gioapp.Size(width, height))
		l.host.Perform(system.ActionCenter)
	}
}
