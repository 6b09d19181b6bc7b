package feed

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// openShared opens a file for reading. Unlike os.Open it lets the game delete or replace the file meanwhile.
func openShared(name string) (*os.File, error) {
	wide, err := windows.UTF16PtrFromString(name)
	handle := windows.InvalidHandle
	if err == nil {
		const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
		handle, err = windows.CreateFile(wide, windows.GENERIC_READ, shareAll, nil, windows.OPEN_EXISTING,
			windows.FILE_ATTRIBUTE_NORMAL, 0)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return os.NewFile(uintptr(handle), name), nil
}
