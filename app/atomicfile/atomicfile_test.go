//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func existing(t *testing.T, mode os.FileMode) (dir, name string) {
	dir = t.TempDir()
	name = filepath.Join(dir, "scene.tscn")
	if err := errors.Join(os.WriteFile(name, []byte("old"), mode), os.Chmod(name, mode)); err != nil {
		t.Fatal(err)
	}
	return dir, name
}

func TestItKeepsPermissionsAndLinks(t *testing.T) {
	dir, name := existing(t, 0o660)
	link := filepath.Join(dir, "link.tscn")
	if err := errors.Join(os.Symlink("scene.tscn", link), WriteBytes(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(name)
	info, _ := os.Stat(name)
	if _, err := os.Readlink(link); err != nil || string(data) != "new" || info.Mode().Perm() != 0o660 {
		t.Errorf("link: %v; contents %q; mode %v", err, data, info.Mode())
	}
}

func TestAFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	for mode, fill := range map[os.FileMode]func(io.Writer) error{
		0o444: func(io.Writer) error { return nil },
		0o644: func(out io.Writer) error { _, _ = io.WriteString(out, "ha"); return syscall.ENOSPC },
	} {
		dir, name := existing(t, mode)
		err := Write(name, fill)
		data, _ := os.ReadFile(name)
		if entries, _ := os.ReadDir(dir); err == nil || string(data) != "old" || len(entries) != 1 {
			t.Errorf("mode %v: %v, %q, %v", mode, err, data, entries)
		}
	}
}
