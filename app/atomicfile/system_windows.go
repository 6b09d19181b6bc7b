package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// adoptIdentity has nothing to do: on Windows a file's permissions come from its folder.
func adoptIdentity(*os.File, fs.FileInfo) bool { return true }

// rename waits a moment for an editor or a virus scanner that has one of the files open.
func rename(from, to string) error {
	const patience, pause = 2 * time.Second, 25 * time.Millisecond
	for started := time.Now(); ; time.Sleep(pause) {
		err := os.Rename(from, to)
		if !errors.Is(err, windows.ERROR_SHARING_VIOLATION) && !errors.Is(err, windows.ERROR_ACCESS_DENIED) {
			return err
		}
		if time.Since(started) > patience {
			return errors.New("another program has it open, or you may not change it; close that program and try again")
		}
	}
}

func raise(os.Signal) {
	const interrupted = 130
	os.Exit(interrupted)
}
