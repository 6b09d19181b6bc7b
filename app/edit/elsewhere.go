package edit

// An edit changes one file. This file finds the references in other files that it leaves behind.

import (
	"context"
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/app/internal/deps"
	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// BrokenElsewhere gives a note for each reference in another file that an edit has broken by renaming, moving or
// deleting a node: in the scripts, resources and scenes that the scene uses, and in the scenes that use it.
func BrokenElsewhere(ctx context.Context, before *model.Scene, outcome Outcome) []string {
	if len(outcome.Changes.Moved)+len(outcome.Changes.Removed) == 0 {
		return nil
	}
	// A project of its own keeps all the files that are searched from being watched.
	project := before.Project().Fork()
	after, err := project.Build(ctx, outcome.File)
	if err != nil {
		return nil // whoever builds the edited file reports this
	}
	search := &brokenSearch{before: before, after: after}
	search.inUsedFiles()
	if project.Exists("res://project.godot") {
		for _, edge := range deps.NewIndex(project, deps.Scenes(project)).NeededBy(before.Path()) {
			if user, _ := project.Load(ctx, edge.User); user != nil { // `check` reports those that do not load
				search.inUser(user)
			}
		}
	}
	return fewOf(search.notes)
}

type brokenSearch struct {
	before, after *model.Scene
	notes         []string
}

// mention is one place that names a node.
type mention struct {
	holder model.Node
	// file has the place, which is a line of it or a script.
	file, place, written string
	target               references.Target
}

func mentionsBy(finder *references.Finder, n model.Node) (all []mention) {
	for _, p := range finder.Paths(n) {
		all = append(all, mention{n, p.Setting.File().Name, p.Location().String(), p.Written, finder.Target(p)})
	}
	for _, c := range finder.Connections(n) {
		place := c.Location().String()
		all = append(all, mention{n, c.File.Name, place, c.Word("from"), c.From},
			mention{n, c.File.Name, place, c.Word("to"), c.To})
	}
	for _, written := range n.Script().Members().NodePaths {
		place := "The script " + n.Script().Path()
		if n.Script().Path() == "" {
			place = "The built-in script of " + n.Name()
		}
		all = append(all, mention{n, n.Script().Path(), place, written, finder.Follow(n, written)})
	}
	return all
}

func (s *brokenSearch) inUsedFiles() {
	type key struct{ place, written string }
	old, edited := references.In(s.before), references.In(s.after)
	for n := range s.before.Root().Subtree() {
		mentions := slices.DeleteFunc(mentionsBy(old, n), func(m mention) bool {
			return m.file == s.before.Path() || m.target.Status != references.Found
		})
		holder, stays := model.Node{}, false
		if len(mentions) > 0 {
			holder, stays = s.after.Lookup(n.Ref())
		}
		if !stays {
			continue
		}
		now := map[key]references.Target{}
		for _, m := range mentionsBy(edited, holder) {
			now[key{m.place, m.written}] = m.target
		}
		for _, m := range mentions {
			target, still := now[key{m.place, m.written}]
			if still && (target.Status != references.Found || target.Node.Ref() != m.target.Node.Ref()) {
				s.note(m.place, m.written, m.target.Node)
			}
		}
	}
}

func (s *brokenSearch) inUser(user *model.Scene) {
	finder := references.In(user)
	for n := range user.Root().Subtree() {
		index, described := n.Section()
		if !described {
			continue
		}
		if parent, ok := n.Parent(); ok {
			section, named := user.File().Sections[index], n
			written := section.Word("parent") + "/" + section.Word("name")
			if section.CreatesNode() {
				named, written = parent, section.Word("parent")
			}
			s.noteIfDisplaced(n.Location().String(), written, named, user.Root())
		}
		for _, m := range mentionsBy(finder, n) {
			if m.target.Status == references.Found && m.file != s.before.Path() {
				s.noteIfDisplaced(m.place, m.written, m.target.Node, m.holder)
			}
		}
	}
}

// noteIfDisplaced looks at a path in a scene that uses the edited one. It breaks if it passes through a node of that
// which has another path now.
func (s *brokenSearch) noteIfDisplaced(place, written string, target, from model.Node) {
	isEdited := func(file *tscn.File) bool { return file.Name == s.before.Path() }
	instance, inside := target.Parent()
	for inside && !slices.ContainsFunc(references.FilesRootedAt(instance), isEdited) {
		instance, inside = instance.Parent()
	}
	if !inside {
		return
	}
	for at := target; at != instance && !nodepath.Within(from.Path(), at.Path()); at, _ = at.Parent() {
		inner := nodepath.Relative(instance.Path(), at.Path())
		if old, ok := s.before.Root().Resolve(inner); ok {
			if now, ok := s.after.Root().Resolve(inner); !ok || now.Ref() != old.Ref() {
				s.note(place, written, old)
			}
			return
		}
	}
}

func (s *brokenSearch) note(place, written string, target model.Node) {
	fate := "which was deleted"
	if now, ok := s.after.Lookup(target.Ref()); ok {
		fate = "which no longer leads to " + now.Path()
	}
	if note := fmt.Sprintf("%s refers to %s, %s.", place, written, fate); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}
