package gitfs

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Tree is the files of one commit. What a commit does not hold comes from the working tree: submodules, the content of
// Git LFS files that has been fetched, and what Godot keeps under .godot. It is safe for concurrent use.
type Tree struct {
	top     string
	entries map[string]*entry

	mu      sync.Mutex // for the conversation with git cat-file
	reader  *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
}

// Git's modes, where they are not those of a plain file.
const (
	folderMode    = "040000"
	linkMode      = "120000"
	submoduleMode = "160000"
)

// entry is a file or folder of a commit.
type entry struct {
	name, mode, id string
	size           int64
	children       []fs.DirEntry
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return e.size }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.Mode().IsDir() }
func (e *entry) Sys() any           { return nil }

func (e *entry) Mode() fs.FileMode {
	switch e.mode {
	case folderMode, submoduleMode:
		return fs.ModeDir | 0o555
	case linkMode:
		return fs.ModeSymlink | 0o444
	}
	return 0o444
}

// At opens a revision, such as "HEAD~1" or a branch. The tree must be closed.
func (r Repository) At(ctx context.Context, revision string) (*Tree, error) {
	printed, err := git(ctx, r.Top, "ls-tree", "-r", "-t", "-z", "--long", "--end-of-options", revision)
	if err != nil {
		return nil, err
	}
	t := &Tree{top: r.Top, entries: map[string]*entry{".": {name: ".", mode: folderMode}}}
	for line := range strings.SplitSeq(string(printed), "\x00") {
		columns, name, _ := strings.Cut(line, "\t")
		if fields, parent := strings.Fields(columns), t.entries[path.Dir(name)]; len(fields) == 4 && parent != nil {
			size, _ := strconv.ParseInt(fields[3], 10, 64) // a folder has none
			t.entries[name] = &entry{name: path.Base(name), mode: fields[0], id: fields[2], size: size}
			parent.children = append(parent.children, fs.FileInfoToDirEntry(t.entries[name]))
		}
	}
	t.reader = exec.CommandContext(ctx, "git", "cat-file", "--batch")
	t.reader.Dir = r.Top
	t.ask, err = t.reader.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := t.reader.StdoutPipe()
	if err != nil {
		return nil, err
	}
	t.answers = bufio.NewReader(answers)
	return t, t.reader.Start()
}

// Close ends the git process.
func (t *Tree) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	_ = t.ask.Close() // it has only read
	_ = t.reader.Wait()
}

func (t *Tree) content(e *entry) ([]byte, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, err := fmt.Fprintln(t.ask, e.id); err != nil {
		return nil, err
	}
	if header, err := t.answers.ReadString('\n'); err != nil || !strings.Contains(header, " blob ") {
		return nil, fmt.Errorf("git does not have the content of %s", e.name)
	}
	data := make([]byte, e.size+1) // a line end follows
	_, err := io.ReadFull(t.answers, data)
	return data[:e.size], err
}

// find follows links. It gives an entry, or else the name of a file in the working tree.
func (t *Tree) find(name string) (found *entry, onDisk string, err error) {
	const mostLinks = 40
	at, rest := ".", strings.Split(name, "/")
	for links := 0; len(rest) > 0 && links < mostLinks; {
		next := path.Join(at, rest[0])
		switch e := t.entries[next]; {
		case e == nil && rest[0] == ".godot", e != nil && e.mode == submoduleMode:
			return nil, filepath.Join(t.top, at, filepath.Join(rest...)), nil
		case e == nil:
			return nil, "", fs.ErrNotExist
		case e.mode == linkMode:
			target, err := t.content(e)
			// A link to a folder above it would make the tree endless.
			if goal := path.Join(at, string(target)); err != nil || goal == "." || strings.HasPrefix(at+"/", goal+"/") {
				return nil, "", fs.ErrNotExist
			}
			rest, links = append(strings.Split(string(target), "/"), rest[1:]...), links+1
		default:
			at, rest = next, rest[1:]
		}
	}
	if len(rest) > 0 {
		return nil, "", fs.ErrNotExist
	}
	return t.entries[at], t.inLFS(t.entries[at]), nil
}

var lfsPointer = regexp.MustCompile(`^version https://git-lfs\S*\noid sha256:([0-9a-f]{64})\n`)

// inLFS is where the content of a Git LFS file is, or "".
func (t *Tree) inLFS(e *entry) string {
	const shortestPointer, longestPointer = 120, 200
	if e.size < shortestPointer || e.size > longestPointer {
		return ""
	}
	data, _ := t.content(e) // Open reports the failure
	if match := lfsPointer.FindStringSubmatch(string(data)); match != nil {
		name := filepath.Join(t.top, ".git", "lfs", "objects", match[1][:2], match[1][2:4], match[1])
		if _, err := os.Stat(name); err == nil {
			return name
		}
	}
	return ""
}

// Open implements [fs.FS].
func (t *Tree) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	e, onDisk, err := t.find(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	if onDisk != "" {
		return os.Open(onDisk)
	}
	return &file{entry: e, tree: t, unlisted: slices.Clone(e.children)}, nil
}

// file asks git for its content only when it is read.
type file struct {
	entry    *entry
	tree     *Tree
	data     *bytes.Reader
	unlisted []fs.DirEntry
}

func (f *file) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *file) Close() error               { return nil }

func (f *file) Read(to []byte) (int, error) {
	if f.entry.IsDir() {
		return 0, fs.ErrInvalid
	}
	if f.data == nil {
		data, err := f.tree.content(f.entry)
		if err != nil {
			return 0, err
		}
		f.data = bytes.NewReader(data)
	}
	return f.data.Read(to)
}

func (f *file) ReadDir(count int) (listed []fs.DirEntry, err error) {
	if count > 0 && len(f.unlisted) == 0 {
		return nil, io.EOF
	} else if count <= 0 || count > len(f.unlisted) {
		count = len(f.unlisted)
	}
	listed, f.unlisted = f.unlisted[:count], f.unlisted[count:]
	return listed, nil
}
