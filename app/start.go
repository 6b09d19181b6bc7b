// Package app puts the window on the desktop: its event loop and its file dialogs. It belongs to the
// application, and is the only package that needs cgo or a display.
package app

import (
	"errors"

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

// ErrNoDisplay is the refusal to open a window where there is nowhere to show it.
var ErrNoDisplay = errors.New("there is no display to open the window on; `scenescope snapshot` and `scenescope render` work without one")
