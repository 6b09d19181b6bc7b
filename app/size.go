package app

import (
	"image"

	"github.com/scenescope/scenescope/app/settings"
)

// The least size at which every pane still works, in device-independent pixels.
const leastWidth, leastHeight = 800, 520

// wantedSize is the size that the window had last time, in device-independent pixels.
func wantedSize(prefs *settings.Settings) image.Point {
	const most = 8000
	return image.Pt(int(min(max(prefs.Width, leastWidth), most)), int(min(max(prefs.Height, leastHeight), most)))
}

// sizeWithin gives a window's size in device-independent pixels, and reports whether it had to shrink to fit a
// screen. Both are given in real pixels.
func sizeWithin(window, screen image.Point, scale float32) (size image.Point, shrunk bool) {
	const titleBar, border = 80, 8 // the first leaves room for a panel too, of which Wayland tells nothing
	inUnits := func(p image.Point) image.Point { return image.Pt(int(float32(p.X)/scale), int(float32(p.Y)/scale)) }
	size, room := inUnits(window), inUnits(screen)
	if size.X <= room.X && size.Y <= room.Y || room.X <= 2*border || room.Y <= titleBar {
		return size, false
	}
	return image.Pt(min(size.X, room.X-2*border), min(size.Y, room.Y-titleBar)), true
}
