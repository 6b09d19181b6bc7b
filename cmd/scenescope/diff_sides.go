package main

// This file finds what the arguments of diff stand for.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scenescope/scenescope/app/diff"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/internal/gitfs"
	"github.com/scenescope/scenescope/model"
)

// diffSide is a scene, a dump or a folder, on disk or in a commit.
type diffSide struct {
	flags sceneFlags
	name  string
	// origin is set for a folder, and for anything in a commit.
	origin   document.Origin
	isFolder bool
	release  func()
}

func openDiffSide(cmd *cobra.Command, flags sceneFlags, name, other string) (*diffSide, error) {
	side := &diffSide{flags: flags, name: name, release: func() {}}
	info, err := os.Stat(name)
	revision, inCommit, hasColon := strings.Cut(name, ":")
	switch {
	case err == nil && info.IsDir():
		side.isFolder = true
		side.origin, err = document.Locate(name, flags.project)
		if err == nil && side.origin.File == side.origin.Dir {
			side.origin.Res = "res://"
		}
		return side, err
	case err != nil && hasColon && revision != "" && !strings.HasPrefix(name, "res://") && !filepath.IsAbs(name):
		if err := side.openCommit(cmd, revision, inCommit); err != nil {
			return nil, fmt.Errorf("%s is no file, and cannot be read as REV:PATH: %w", name, err)
		}
	case flags.project == "" && godotProject(name) == "":
		// Git hands a difftool an old version as a copy outside the project, which then borrows one.
		side.flags.project = godotProject(other)
		if side.flags.project == "" && strings.Contains(name, "git-blob-") {
			side.flags.project = godotProject(".")
		}
	}
	return side, nil
}

// openCommit takes a path from the top of the repository, as git does, or else from the working folder.
func (s *diffSide) openCommit(cmd *cobra.Command, revision, name string) error {
	repository, err := gitfs.Find(cmd.Context(), ".")
	if err != nil {
		return err
	}
	tree, err := repository.At(cmd.Context(), revision)
	if err != nil {
		return err
	}
	s.release = tree.Close
	inside := path.Clean(filepath.ToSlash(name))
	if _, err := fs.Stat(tree, inside); err != nil || name == "." || strings.HasPrefix(filepath.ToSlash(name), "./") {
		inside, _ = repository.Path(name) // an empty path is not found
	}
	info, err := fs.Stat(tree, inside)
	if err != nil {
		tree.Close()
		return fmt.Errorf("%s has no %s", revision, name)
	}
	s.isFolder = info.IsDir()
	project := projectIn(tree, inside, s.isFolder)
	if s.flags.project != "" {
		project, _ = repository.Path(s.flags.project) // fs.Sub refuses an empty one
	}
	s.origin.Res = "res://" + strings.Trim(strings.TrimPrefix(inside+"/", project+"/"), "/")
	s.origin.Files, err = fs.Sub(tree, project)
	return err
}

// projectIn is [model.FindProject] within a commit.
func projectIn(files fs.FS, name string, isFolder bool) string {
	if !isFolder {
		name = path.Dir(name)
	}
	for dir := name; ; dir = path.Dir(dir) {
		if _, err := fs.Stat(files, path.Join(dir, "project.godot")); err == nil {
			return dir
		} else if dir == "." {
			return name
		}
	}
}

// root is the folder's path in its file system.
func (s *diffSide) root() string { return path.Join(".", strings.TrimPrefix(s.origin.Res, "res://")) }

// innerProjects lists the folders below this one that are projects of their own, each with a final slash.
func (s *diffSide) innerProjects() (found []string, err error) {
	err = fs.WalkDir(s.origin.Files, s.root(), func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == s.root():
			return err
		case entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.Name() == "project.godot" && path.Dir(name) != s.root():
			found = append(found, strings.TrimPrefix(path.Dir(name), s.root()+"/")+"/")
		}
		return nil
	})
	return found, err
}

// folder gives one of the inner projects, or for "" the folder itself.
func (s *diffSide) folder(inner string) diff.Folder {
	if inner == "" {
		return diff.Folder{Project: model.NewProject(s.origin.Files), Res: s.origin.Res}
	}
	files, _ := fs.Sub(s.origin.Files, path.Join(s.root(), inner)) // the path came from a walk, and is valid
	return diff.Folder{Project: model.NewProject(files), Res: "res://"}
}

func noScene() *document.Result { return &document.Result{Snapshot: &extract.Snapshot{}} }

// load builds a side that is no folder. Git names the null device for a file that was added or deleted.
func (s *diffSide) load(cmd *cobra.Command) (*document.Result, error) {
	switch {
	case s.name == "/dev/null" || strings.EqualFold(s.name, os.DevNull):
		return noScene(), nil
	case s.origin.Files == nil:
		return s.flags.load(cmd, s.name)
	case len(s.flags.changes) > 0 || s.flags.entities != "":
		return nil, errors.New("--set and --entities need NEW to be a scene on disk")
	case strings.EqualFold(path.Ext(s.name), ".json"):
		return document.ReadDumpFrom(s.origin.Files, strings.TrimPrefix(s.origin.Res, "res://"))
	}
	result, err := s.origin.Build(cmd.Context(), s.flags.runtime)
	if err != nil {
		return nil, fmt.Errorf("in %s: %w", s.name, err)
	}
	return result, printDiagnostics(cmd, s.origin, result.Diagnostics)
}

// godotProject is the folder with a project.godot at or above a path, or "".
func godotProject(path string) string {
	dir, err := model.FindProject(path)
	if _, absent := os.Stat(filepath.Join(dir, "project.godot")); err != nil || absent != nil {
		return ""
	}
	return dir
}
