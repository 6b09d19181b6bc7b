package session

import (
	"cmp"
	"slices"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/viewport"
)

// Selection is what is selected. It is a value: its methods give a new one.
type Selection struct {
	// Nodes are in the order of selecting, and the last is the primary one. A node that is gone stays listed, since
	// an undo may bring it back.
	Nodes []model.NodeRef
	// Entity is for a dump, which has no nodes.
	Entity viewport.Subject
}

// SelectNodes is the action that selects nodes and nothing else.
func SelectNodes(nodes ...model.Node) Select { return Select{Selection{Nodes: Refs(nodes)}} }

// Refs gives the lasting identities of nodes.
func Refs(nodes []model.Node) []model.NodeRef {
	refs := make([]model.NodeRef, len(nodes))
	for i, n := range nodes {
		refs[i] = n.Ref()
	}
	return refs
}

// Toggled is the selection with a node added, or taken out if it was there.
func (s Selection) Toggled(node model.NodeRef) Selection {
	if i := slices.Index(s.Nodes, node); i >= 0 {
		return Selection{Nodes: slices.Delete(slices.Clone(s.Nodes), i, i+1)}
	}
	return Selection{Nodes: append(slices.Clone(s.Nodes), node)}
}

// resolvedSelection is a selection with those of its nodes that the newest scene has.
type resolvedSelection struct {
	Selection
	nodes []model.Node
	ids   map[model.NodeID]bool
}

func (r *resolvedSelection) resolve(scene *model.Scene) {
	r.nodes, r.ids = nil, map[model.NodeID]bool{}
	if scene == nil {
		return
	}
	for _, ref := range r.Nodes {
		if n, ok := scene.Lookup(ref); ok && !r.ids[n.ID()] {
			r.nodes, r.ids[n.ID()] = append(r.nodes, n), true
		}
	}
}

// Selection is the selection, with any nodes that are gone.
func (s *Session) Selection() Selection { return s.selection.Selection }

// SelectedNodes are the selected nodes of the newest scene. The slice must not be changed.
func (s *Session) SelectedNodes() []model.Node { return s.selection.nodes }

// IsSelected reports whether a node of the newest scene is selected.
func (s *Session) IsSelected(id model.NodeID) bool { return s.selection.ids[id] }

// Primary is the node that was selected last.
func (s *Session) Primary() (model.Node, bool) {
	if len(s.selection.nodes) == 0 {
		return model.Node{}, false
	}
	return s.selection.nodes[len(s.selection.nodes)-1], true
}

// PrimaryPath is the primary node's path, or "".
func (s *Session) PrimaryPath() string {
	if n, ok := s.Primary(); ok {
		return n.Path()
	}
	return ""
}

// Subject is the primary node, or a dump's selected entity.
func (s *Session) Subject() viewport.Subject {
	if n, ok := s.Primary(); ok {
		return viewport.Node(n.ID())
	}
	return s.selection.Entity
}

// EditableNodes are the selected nodes that a file describes, which leaves out generated copies and entities.
func (s *Session) EditableNodes() []model.Node {
	return slices.DeleteFunc(slices.Clone(s.selection.nodes), model.Node.Added)
}

// HasEditableNodes reports whether there are any [Session.EditableNodes].
func (s *Session) HasEditableNodes() bool {
	return slices.ContainsFunc(s.selection.nodes, func(n model.Node) bool { return !n.Added() })
}

// TopNodes are the editable nodes that are not below another selected one, in tree order.
func (s *Session) TopNodes() []model.Node {
	top := slices.DeleteFunc(s.EditableNodes(), func(n model.Node) bool {
		for above, ok := n.Parent(); ok; above, ok = above.Parent() {
			if s.IsSelected(above.ID()) {
				return true
			}
		}
		return false
	})
	slices.SortFunc(top, func(a, b model.Node) int { return cmp.Compare(a.ID(), b.ID()) })
	return top
}

// SelectSubject queues the selecting of one thing of the newest result, or of nothing.
func (s *Session) SelectSubject(subject viewport.Subject) {
	if subject.Kind == viewport.SceneNode {
		s.Do(SelectNodes(s.Scene().Node(subject.Node())))
	} else {
		s.Do(Select{Selection{Entity: subject}})
	}
}

// SelectPath queues the selecting of the node at a path, if there is one.
func (s *Session) SelectPath(path string) {
	if !s.HasScene() || path == "" {
		return
	}
	if n, ok := s.Scene().Find(path); ok {
		s.Do(SelectNodes(n))
	}
}

// FieldSubject is what selecting a field of the snapshot selects.
func (s *Session) FieldSubject(id int) viewport.Subject {
	if !s.HasScene() {
		return viewport.Subject{Kind: viewport.FieldEntity, Index: id}
	}
	return viewport.Node(s.Result().Snapshot.Fields.Nodes[id])
}

// GeometrySubject is what selecting a geometry entity of the snapshot selects.
func (s *Session) GeometrySubject(id int) viewport.Subject {
	if !s.HasScene() {
		return viewport.Subject{Kind: viewport.GeometryEntity, Index: id}
	}
	return viewport.Node(s.Result().Snapshot.Geometry.Nodes[id])
}

// SelectedInSnapshot is the entity that the selection is, or that stands for it. It is -1 if there is none.
func (s *Session) SelectedInSnapshot() (id int, isField bool) {
	switch subject := s.Subject(); subject.Kind {
	case viewport.Nothing:
		return -1, false
	case viewport.SceneNode:
		verdict := s.Result().Snapshot.Verdict(subject.Node())
		if verdict.Cause != model.NoNode && verdict.Rule != extract.VisualOnly {
			verdict = s.Result().Snapshot.Verdict(verdict.Cause)
		}
		return verdict.Entity, verdict.Rule == extract.FieldTaken
	default:
		return subject.Index, subject.Kind == viewport.FieldEntity
	}
}

// SelectedGenerator is the primary node's generator: itself, or the one that made it. It may be nil.
func (s *Session) SelectedGenerator() *blockout.Generator {
	if n, ok := s.Primary(); ok {
		if generator, ok := s.Result().Blockout.Generator(SavedAncestor(n).ID()); ok {
			return generator
		}
	}
	return nil
}

// SelectedEntity is the presented entity that the primary node belongs to.
func (s *Session) SelectedEntity() (entity.Root, bool) {
	byNode := func(root entity.Root, id model.NodeID) int { return cmp.Compare(root.Node, id) }
	for n, ok := s.Primary(); ok && n.Added(); n, ok = n.Parent() {
		roots := s.Result().Entities // their nodes rise with their ids
		if i, found := slices.BinarySearchFunc(roots, n.ID(), byNode); found {
			return roots[i], true
		}
	}
	return entity.Root{}, false
}

// SavedAncestor is a node if a file describes it, or else the nearest such node above it.
func SavedAncestor(n model.Node) model.Node {
	for n.Added() {
		n, _ = n.Parent()
	}
	return n
}
