// Package gitfs reads the files of a git commit as an [fs.FS], through the git program.
package gitfs

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// git runs the program in a folder, and gives what it printed.
func git(ctx context.Context, dir string, arguments ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "git", arguments...)
	command.Dir = dir
	printed, err := command.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && len(failure.Stderr) > 0 {
		line, _, _ := bytes.Cut(failure.Stderr, []byte("\n"))
		return printed, fmt.Errorf("git: %s", bytes.TrimPrefix(line, []byte("fatal: ")))
	}
	return printed, err
}

// Repository is a working tree.
type Repository struct {
	// Top is its folder.
	Top string
}

// Find gives the repository that a folder is in.
func Find(ctx context.Context, dir string) (Repository, error) {
	printed, err := git(ctx, dir, "rev-parse", "--show-cdup")
	if err != nil {
		return Repository{}, err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return Repository{}, err
	}
	top, err := filepath.Abs(filepath.Join(dir, strings.TrimSpace(string(printed))))
	return Repository{top}, err
}

// Path is what the repository calls a file or folder on disk, which need not exist. The top folder is ".".
func (r Repository) Path(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	if real, err := filepath.EvalSymlinks(name); err == nil {
		name = real
	} else if real, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil {
		name = filepath.Join(real, filepath.Base(name))
	}
	inside, err := filepath.Rel(r.Top, name)
	if err != nil || !filepath.IsLocal(inside) {
		return "", fmt.Errorf("%s is outside the git repository %s", name, r.Top)
	}
	return filepath.ToSlash(inside), nil
}

// Commit is one line of a log. Date is as YYYY-MM-DD.
type Commit struct{ ID, Date, Author, Subject string }

// Log lists the latest commits that changed a file or folder on disk, newest first.
func (r Repository) Log(ctx context.Context, name string, most int) (commits []Commit, err error) {
	inside, err := r.Path(name)
	if err != nil {
		return nil, err
	}
	printed, err := git(ctx, r.Top, "--literal-pathspecs", "log", fmt.Sprint("--max-count=", most),
		"--format=%h%x00%as%x00%an%x00%s", "--", inside)
	for line := range strings.Lines(string(printed)) {
		if parts := strings.SplitN(strings.TrimRight(line, "\r\n"), "\x00", 4); len(parts) == 4 {
			commits = append(commits, Commit{parts[0], parts[1], parts[2], parts[3]})
		}
	}
	return commits, err
}

// MergeBase gives the common ancestor's version of a file that an unfinished merge has left in conflict.
func MergeBase(ctx context.Context, name string) ([]byte, error) {
	return git(ctx, filepath.Dir(name), "cat-file", "blob", ":1:./"+filepath.Base(name))
}

// MergeFile merges three files line by line. conflicts is set if the result has conflict markers.
func MergeFile(ctx context.Context, base, ours, theirs string) (merged []byte, conflicts bool, err error) {
	command := exec.CommandContext(ctx, "git", "merge-file", "--stdout", "-L", "ours", "-L", "base", "-L", "theirs",
		"--", ours, base, theirs)
	command.Stderr = os.Stderr
	merged, err = command.Output()
	// The exit code counts the conflicts, up to 127.
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && failure.ExitCode() > 0 && failure.ExitCode() <= 127 {
		return merged, true, nil
	}
	return merged, false, err
}
