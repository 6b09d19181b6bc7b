//go:build cgo && !nogui && unix && !darwin && (nox11 || android || !(linux || freebsd || openbsd))

package app

import (
	"image"

	gioapp "gioui.org/app"
)

func attachX11(gioapp.ViewEvent, func(physicalKey)) image.Point { return image.Point{} }
