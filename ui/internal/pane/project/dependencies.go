package project

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// This file lists what a scene needs, and what needs it.

func (p *Pane) onDisk() bool { return p.HasScene() && p.State().Origin.Dir != "" }

// fileChoice opens a scene, and copies the path of any other file.
func (p *Pane) fileChoice(res, note string) dialog.Choice {
	return dialog.Choice{ID: res, Title: strings.TrimPrefix(res, "res://"), Note: note, Run: func() {
		if session.IsSceneFile(res) {
			p.open(res)
		} else {
			p.Do(session.CopyText{Text: res}, session.ShowNote{Text: p.Trf("Copied %s", res)})
		}
	}}
}

func (p *Pane) showUsers(res string) {
	open, project, through := p.WorkspaceFor(p.State().Origin.Dir), p.Project(), p.Tr("through %s")
	p.showFiles(p.Trf("Scenes that use %s", path.Base(res)), func() (choices []dialog.Choice) {
		if open == nil { // the samples' project, which is small
			for _, user := range project.Files() {
				if session.IsSceneFile(user) && slices.Contains(project.Loads(user), res) {
					choices = append(choices, p.fileChoice(user, ""))
				}
			}
			return choices
		}
		for _, use := range open.NeededBy(res) {
			note := ""
			if use.Depth > 1 {
				note = fmt.Sprintf(through, path.Base(use.Path))
			}
			choices = append(choices, p.fileChoice(use.User, note))
		}
		return choices
	})
}

func (p *Pane) showNeeds(res string) {
	open, missing, through := p.WorkspaceFor(p.State().Origin.Dir), p.Tr("missing"), p.Tr("through %s")
	p.showFiles(p.Trf("Files that %s needs", path.Base(res)), func() (choices []dialog.Choice) {
		for _, use := range open.Needs(res) {
			note := use.Type
			if use.Missing {
				note = missing
			} else if use.Depth > 1 {
				note = fmt.Sprintf(through, path.Base(use.User))
			}
			choices = append(choices, p.fileChoice(use.Path, note))
		}
		return choices
	})
}

// showFiles calls list in the background, since it reads the disk.
func (p *Pane) showFiles(hint string, list func() []dialog.Choice) {
	p.Do(session.ShowDialog{Dialog: dialog.NewLoadingPicker(p.Session, hint, list)})
}
