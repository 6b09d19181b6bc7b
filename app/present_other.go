//go:build (cgo || windows) && !nogui && !((linux || freebsd || openbsd) && !android && !nox11)

package app

import (
	"image"

	gioapp "gioui.org/app"

	"github.com/scenescope/scenescope/ui/canvas"
)

// directDisplay is only for X11. Here Gio always draws.
type directDisplay struct{}

func newDirectDisplay() *directDisplay                     { return nil }
func (*directDisplay) attach(gioapp.ViewEvent)             {}
func (*directDisplay) prepare(*canvas.Canvas, image.Point) {}
func (*directDisplay) show([]canvas.Tile)                  {}
