// Package atomicfile replaces a file all at once or not at all.
//
// The libraries for this either replace a symbolic link with a file or do not build on Windows.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteBytes is Write for contents that are already in memory.
func WriteBytes(name string, data []byte) error {
	return Write(name, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
}

// Write gives a file the contents that fill writes. An existing file keeps its permissions, its owner and its links,
// and a read-only file is refused. If fill fails, or the program is interrupted, the old file is untouched and nothing
// else is left behind.
//
// Only a rename is atomic, and it cannot keep a second hard link, or an owner other than the user. Such a file is
// overwritten from the finished copy, which is left beside it if that fails.
func Write(name string, fill func(io.Writer) error) error {
	err := write(name, fill)
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err // its path may be the temporary file's, which would only confuse
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}

func write(name string, fill func(io.Writer) error) error {
	old, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular(): // a pipe or a device cannot be replaced
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fill(file), file.Close())
	case old.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	return replace(followLinks(name), old, fill)
}

// followLinks gives the file that a name leads to, even if that does not exist yet.
func followLinks(name string) string {
	for range 40 {
		target, err := os.Readlink(name)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		name = target
	}
	return name
}

func replace(name string, old fs.FileInfo, fill func(io.Writer) error) error {
	// The leading dot keeps Godot's editor from scanning it.
	temporary := filepath.Join(filepath.Dir(name), ".scenescope-"+rand.Text()+".tmp")
	guard := newInterruptGuard()
	defer guard.stop()
	file, err := guard.create(temporary)
	if err != nil {
		return err
	}
	renameWillDo := true
	if old != nil {
		renameWillDo = adoptIdentity(file, old)
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = fill(file)
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	guard.hold()
	switch {
	case err != nil:
	case renameWillDo:
		err = rename(temporary, name)
	default:
		var damaged bool
		damaged, err = overwrite(name, temporary)
		if damaged {
			return errors.New(err.Error() + "; its new contents are whole in " + temporary)
		}
	}
	if err != nil || !renameWillDo {
		_ = os.Remove(temporary) // the first failure is the one to report
	}
	return err
}

// overwrite copies one file into another, and reports whether a failure came after that had begun.
func overwrite(name, from string) (damaged bool, err error) {
	source, err := os.Open(from)
	if err != nil {
		return false, err
	}
	defer func() { _ = source.Close() }() // nothing was written to it
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return false, err
	}
	size, err := io.Copy(file, source)
	if err == nil {
		err = errors.Join(file.Truncate(size), file.Sync())
	}
	err = errors.Join(err, file.Close())
	return err != nil, err
}
