package diffpane

import (
	"context"
	"path/filepath"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/internal/gitfs"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// This file chooses and loads the version to compare with.

// otherVersion is a file on disk, a git commit, or else the scene as it is saved.
type otherVersion struct {
	file, commit string
	name         string // for the user
	choice       int    // choosing the same again reads it again

	saved   *model.Scene
	runtime bool
}

type loadedVersion struct {
	result  *document.Result
	release func()
	err     error
}

func (v otherVersion) load(ctx context.Context, scene document.Origin) (loaded loadedVersion) {
	origin := document.Origin{File: v.file}
	switch {
	case origin.Dump():
		loaded.result, loaded.err = document.ReadDump(v.file)
		return loaded
	case v.file != "":
		origin, loaded.err = document.Locate(v.file, "")
	case v.commit != "":
		var release func()
		origin, release, loaded.err = scene.AtCommit(ctx, v.commit)
		if loaded.err == nil {
			stop := context.AfterFunc(ctx, release) // when the tab is closed
			loaded.release = func() {
				if stop() {
					release()
				}
			}
		}
	default:
		request := document.Request{Project: v.saved.Project(), File: v.saved.File(), Runtime: v.runtime}
		loaded.result, loaded.err = document.NewPipeline().Run(ctx, request)
		return loaded
	}
	if loaded.err == nil {
		loaded.result, loaded.err = origin.Build(ctx, v.runtime)
	}
	return loaded
}

// otherResult is nil while the version is being loaded, and if it cannot be.
func (p *Pane) otherResult() (*document.Result, error) {
	version, origin := p.other, p.State().Origin
	version.runtime = p.State().Runtime
	if version.file+version.commit == "" {
		version.saved = p.State().Baseline
		if version.saved == nil {
			return nil, nil
		}
	}
	previous := p.loaded.Last()
	loaded := p.loaded.Get(p.Session, version, func(ctx context.Context) loadedVersion {
		if previous.release != nil {
			previous.release()
		}
		return version.load(ctx, origin)
	})
	if loaded.err != nil {
		return nil, loaded.err
	}
	return loaded.result, nil
}

func (p *Pane) compareWith(version otherVersion) {
	version.choice = p.other.choice + 1
	p.other, p.chosen = version, ""
	p.Do(session.ShowPane{ID: p.ID()})
}

func (p *Pane) chooseFile() {
	p.Do(session.ChooseFile{
		Title: p.Tr("Compare with a scene or dump…"), Filter: p.Tr("Scenes and dumps"),
		Extensions: append(session.SceneExtensions(), "json"),
		Chosen:     func(file string) { p.compareWith(otherVersion{file: file, name: filepath.Base(file)}) },
	})
}

// chooseCommit lists the commits of the whole project, since a scene also changes through the files that it uses.
func (p *Pane) chooseCommit() {
	const most = 2000
	type history struct {
		commits []gitfs.Commit
		err     error
	}
	dir := p.State().Origin.Dir
	session.InBackground(p.Session, func(ctx context.Context) history {
		repository, err := gitfs.Find(ctx, dir)
		if err != nil {
			return history{err: err}
		}
		commits, err := repository.Log(ctx, dir, most)
		return history{commits, err}
	}, func(found history) {
		p.Report(found.err)
		if found.err == nil {
			p.Do(session.ShowDialog{Dialog: p.commitPicker(found.commits)})
		}
	})
}

func (p *Pane) commitPicker(commits []gitfs.Commit) *dialog.Picker {
	var choices []dialog.Choice
	for _, c := range commits {
		short := c.ID[:min(len(c.ID), 7)]
		choices = append(choices, dialog.Choice{
			ID: c.ID + " " + c.Author + " " + c.Date, Title: short + "  " + c.Subject, Note: c.Date,
			Run: func() { p.compareWith(otherVersion{commit: c.ID, name: short + " " + c.Subject}) },
		})
	}
	picker := dialog.NewPicker(p.Tr("Search the commits, or type a branch or a revision"), choices)
	picker.Typed = func(revision string) dialog.Choice {
		return dialog.Choice{
			Title: p.Trf("The revision %s", revision),
			Run:   func() { p.compareWith(otherVersion{commit: revision, name: revision}) },
		}
	}
	return picker
}
