//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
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

func TestEveryHardLinkShowsTheNewContents(t *testing.T) {
	dir, name := existing(t, 0o644)
	twin := filepath.Join(dir, "twin.tscn")
	if err := errors.Join(os.Link(name, twin), WriteBytes(name, []byte("n"))); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(twin)
	if entries, _ := os.ReadDir(dir); string(data) != "n" || len(entries) != 2 {
		t.Errorf("%q, %v", data, entries)
	}
}

func TestItKeepsTheOwner(t *testing.T) {
	_, name := existing(t, 0o666)
	if err := os.Chown(name, 1234, 2345); err != nil {
		t.Skip("only root can give a file away:", err)
	}
	if err := WriteBytes(name, []byte("new")); err != nil {
		t.Fatal(err)
	}
	var stat syscall.Stat_t
	if err := syscall.Stat(name, &stat); err != nil || stat.Uid != 1234 || stat.Gid != 2345 {
		t.Errorf("%v: the owner is %d:%d", err, stat.Uid, stat.Gid)
	}
}

func TestAnInterruptedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	const variable = "ATOMICFILE_TEST_TARGET"
	if name := os.Getenv(variable); name != "" { // the process to interrupt
		t.Fatal(Write(name, func(io.Writer) error {
			err := syscall.Kill(os.Getpid(), syscall.SIGTERM)
			time.Sleep(time.Minute)
			return err
		}))
	}
	dir, name := existing(t, 0o644)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), variable+"="+name)
	err := child.Run()
	data, _ := os.ReadFile(name)
	entries, _ := os.ReadDir(dir)
	if child.ProcessState.Exited() || string(data) != "old" || len(entries) != 1 {
		t.Errorf("%v, %q, %v", err, data, entries)
	}
}
