//go:build cgo && !nogui && unix && !darwin && (nowayland || android || !(linux || freebsd))

package app

import (
	"image"

	gioapp "gioui.org/app"
)

func attachWayland(gioapp.ViewEvent, func(physicalKey)) (image.Point, bool) {
	return image.Point{}, false
}
