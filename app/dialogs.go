//go:build (cgo || windows) && !nogui

package app

import (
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
	// owner is the window that dialogs stay in front of, where the system can do that.
	owner uintptr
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
	owner := d.owner
	d.requests <- func() {
		path, err := showFileDialog(request, owner)
		d.open.Store(false)
		done(path, err)
	}
}

// showError waits until the user has read a message in a box of the system's.
func showError(err error) {
	defer func() { _ = recover() }() // with no display there is no box, and the message has been printed
	runtime.LockOSThread()
	dialog.Message("%v", err).Title("Scenescope").Error()
}
