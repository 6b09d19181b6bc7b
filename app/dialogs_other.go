//go:build cgo && !windows && !nogui

package app

import (
	"errors"
	"fmt"

	"github.com/sqweek/dialog"

	"github.com/scenescope/scenescope/ui"
)

// showFileDialog gives "" if the user cancels.
func showFileDialog(request ui.FileRequest, _ uintptr) (path string, err error) {
	defer func() {
		if failure := recover(); failure != nil { // the package panics when GTK has no display
			path = ""
			err = fmt.Errorf("the file dialog cannot be opened (%v); name the file on the command line instead",
				failure)
		}
	}()
	file := dialog.File().Title(request.Title).SetStartDir(request.Dir)
	if request.Filter != "" {
		file.Filter(request.Filter, request.Extensions...)
	}
	switch request.Kind {
	case ui.SaveFile:
		path, err = file.SetStartFile(request.Name).Save()
	case ui.OpenFolder:
		path, err = dialog.Directory().Title(request.Title).SetStartDir(request.Dir).Browse()
	default:
		path, err = file.Load()
	}
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}
