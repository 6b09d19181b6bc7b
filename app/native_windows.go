//go:build !nogui

package app

import (
	"image"
	"unsafe"

	gioapp "gioui.org/app"
	"github.com/TheTitanrain/w32"

	"github.com/scenescope/scenescope/ui"
)

// nativeWindow does on Windows what Gio has no call for. Keys need nothing: Windows names them in Latin letters and
// digits on any layout.
type nativeWindow struct{ handle w32.HWND }

func prepareSystem() {}

func (n *nativeWindow) attach(view gioapp.ViewEvent, host *desktop, _ *ui.Window) {
	if view, ok := view.(gioapp.Win32ViewEvent); ok {
		n.handle, host.owner = w32.HWND(view.HWND), view.HWND
	}
}

// setTitle goes round Gio, which would also place, size and show the window again, and so undo snapping.
func (n *nativeWindow) setTitle(host *desktop, title string) {
	if handle := n.handle; handle != 0 {
		host.Run(func() { w32.SetWindowText(handle, title) })
	}
}

// screenSize is that of the window's monitor without the taskbar, in real pixels.
func (n *nativeWindow) screenSize() image.Point {
	monitor := w32.MONITORINFO{CbSize: uint32(unsafe.Sizeof(w32.MONITORINFO{}))}
	if n.handle == 0 || !w32.GetMonitorInfo(w32.MonitorFromWindow(n.handle, w32.MONITOR_DEFAULTTONEAREST), &monitor) {
		return image.Point{}
	}
	work := monitor.RcWork
	return image.Pt(int(work.Right-work.Left), int(work.Bottom-work.Top))
}

func (*nativeWindow) wheelNotches(distance float32) float32 { return distance / 120 }
