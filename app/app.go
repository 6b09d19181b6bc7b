//go:build (cgo || windows) && !nogui

package app

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	gioapp "gioui.org/app"
)

// Run opens the window. If it can, it never returns: the process ends when the window is closed.
func Run(start Start) error {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" &&
		os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New(
			"there is no display to open the window on; `scenescope snapshot` and `scenescope render` work without one")
	}
	prepareSystem()
	go func() {
		if err := newEventLoop(start).run(); err != nil {
			fmt.Fprintln(os.Stderr, "scenescope:", err)
			// On Windows the program has no console, and elsewhere it may have been started without one.
			if runtime.GOOS == "windows" || errors.Is(err, errWorkKept) {
				showError(err)
			}
			os.Exit(2)
		}
		os.Exit(0)
	}()
	gioapp.Main() // macOS needs the main thread for this
	return nil
}

var errWorkKept = errors.New("your unsaved changes have been kept, and the next start will offer to recover them")

func cannotShow(cause error) error {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return fmt.Errorf("the window cannot be shown: %w", cause)
	}
	return fmt.Errorf("the window cannot be shown (%w); check that the display can be reached and that OpenGL ES "+
		`is installed, or on X11 set "renderer": "cpu" in settings.json`, cause)
}
