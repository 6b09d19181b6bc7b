//go:build (cgo || windows) && !nogui

package app

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/sqweek/dialog"

	"github.com/scenescope/scenescope/ui"
)

// dialogs shows the system's file dialogs. GTK crashes if two are open, or if it is called from more than
// one thread, so all go through one goroutine, and a request made while one is open is dropped.
type dialogs struct {
	start    sync.Once
	requests chan func()
	open     atomic.Bool
}

func (d *dialogs) Choose(request ui.FileRequest, done func(path string, err error)) {
	if d.open.Swap(true) {
		return
	}
	d.start.Do(func() {
		d.requests = make(chan func(), 1)
		go func() {
			runtime.LockOSThread()
			for show := range d.requests {
				show()
			}
		}()
	})
	d.requests <- func() {
		path, err := choose(request)
		d.open.Store(false)
		done(path, err)
	}
}

func choose(request ui.FileRequest) (path string, err error) {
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

// showError waits until the user has read a message in a box of the system's.
func showError(err error) { dialog.Message("%v", err).Title("Scenescope").Error() }
