// Package app puts the window on the desktop: its event loop and its file dialogs. It belongs to the
// application, and is the only package that needs cgo or a display.
package app

import (
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/assets"
)

// Start is what the window opens with. Without a scene or a sample it shows the welcome page.
type Start struct {
	Origin  *document.Origin
	Sample  *assets.Sample
	Options document.Options
	Version string
}
