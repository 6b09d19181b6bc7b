package session

import (
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/workspace"
	"github.com/scenescope/scenescope/model"
)

// Workspaces are the open projects, by their folders.
type Workspaces map[string]*workspace.Workspace

// WorkspaceFor gives the project in a folder, and opens it if need be. It gives nil for "".
func (s *Shared) WorkspaceFor(dir string) *workspace.Workspace {
	if s.Workspaces[dir] == nil && dir != "" {
		s.Workspaces[dir] = workspace.New(dir, workspace.Options{Watch: true, Notify: s.Invalidate})
	}
	return s.Workspaces[dir]
}

// Project is the scene's project as it now is on disk. It is nil for a dump.
func (s *Session) Project() *model.Project {
	if !s.HasScene() {
		return nil
	}
	if open := s.WorkspaceFor(s.state.Origin.Dir); open != nil {
		return open.Project()
	}
	return s.Scene().Project()
}

// IsSceneFile reports whether a file's name has one of the [SceneExtensions].
func IsSceneFile(name string) bool {
	return slices.Contains(SceneExtensions(), strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")))
}

// UsesRenderer reports whether the snapshot matters here: in a dump, and in a scene with fields. Elsewhere the
// window leads with the scene itself.
func (s *Session) UsesRenderer() bool {
	return s.HasResult() && (!s.HasScene() || s.Result().Snapshot.Fields.Len() > 0)
}

// IsLocked reports whether Godot's editor has been told to leave a node alone in the viewport.
func IsLocked(n model.Node) bool { return n.Properties().Bool(LockProperty) }

// These properties hold what Godot's editor knows as locking and grouping a node.
const (
	LockProperty  = "metadata/_edit_lock_"
	GroupProperty = "metadata/_edit_group_"
)
