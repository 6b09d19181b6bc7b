//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
	"time"
)

// adoptIdentity gives a new file the owner of an old one, and reports whether it can then take its place.
func adoptIdentity(file *os.File, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if !ok {
		return true
	}
	if stat.Nlink > 1 {
		return false
	}
	if own, err := file.Stat(); err == nil {
		if now, ok := own.Sys().(*syscall.Stat_t); ok && now.Uid == stat.Uid && now.Gid == stat.Gid {
			return true // some file systems refuse every chown
		}
	}
	return file.Chown(int(stat.Uid), int(stat.Gid)) == nil
}

func rename(from, to string) error { return os.Rename(from, to) }

func raise(received os.Signal) {
	if number, ok := received.(syscall.Signal); ok && syscall.Kill(os.Getpid(), number) == nil {
		time.Sleep(100 * time.Millisecond) // another thread may get it
	}
}
