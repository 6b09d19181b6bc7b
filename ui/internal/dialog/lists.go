package dialog

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// NodeChoices lists the saved nodes of the scene that fit, for a [Picker].
func NodeChoices(s *session.Session, fits func(model.Node) bool, chosen func(model.NodeRef)) (choices []Choice) {
	for n := range s.Result().Saved.Root().Subtree() {
		if fits(n) {
			choices = append(choices, Choice{
				Title: n.Path(), Note: scenewidget.ClassName(n), Run: func() { chosen(n.Ref()) },
			})
		}
	}
	return choices
}

// FileChoices lists files by their names, with their folders beside them.
func FileChoices(files []string, chosen func(res string)) (choices []Choice) {
	for _, res := range files {
		folder, name := path.Split(res)
		choices = append(choices, Choice{ID: res, Title: name, Note: folder, Run: func() { chosen(res) }})
	}
	return choices
}

// NewFilePicker lists the project's files with some endings, which have no dots.
func NewFilePicker(s *session.Session, hint string, extensions []string, chosen func(res string)) *Picker {
	project := s.Project()
	return NewLoadingPicker(s, hint, func() []Choice {
		return FileChoices(slices.DeleteFunc(slices.Clone(project.Files()), func(res string) bool {
			return !slices.Contains(extensions, strings.ToLower(strings.TrimPrefix(path.Ext(res), ".")))
		}), chosen)
	})
}

// NewLoadingPicker is a picker whose choices are found in the background.
func NewLoadingPicker(s *session.Session, hint string, load func() []Choice) *Picker {
	p := NewPicker(hint, nil)
	p.empty = "…"
	session.InBackground(s, func(context.Context) []Choice { return load() }, func(choices []Choice) {
		p.choices, p.found, p.empty = choices, nil, s.Tr("None")
	})
	return p
}
