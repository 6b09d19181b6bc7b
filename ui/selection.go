package ui

import (
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/viewport"
)

// selectedNode is the selection, if that is a node.
func (w *Window) selectedNode() (model.Node, bool) {
	if w.scene() == nil || w.selected.Node() == model.NoNode {
		return model.Node{}, false
	}
	return w.scene().Node(w.selected.Node()), true
}

// editableNode is the selection, if that is a node that a file describes.
func (w *Window) editableNode() (model.Node, bool) {
	n, ok := w.selectedNode()
	return n, ok && !n.Added()
}

// selectSubject selects something of the newest result, and shows it in every pane.
func (w *Window) selectSubject(subject viewport.Subject) {
	w.selected, w.selectedPath = subject, ""
	if n, ok := w.selectedNode(); ok {
		w.selectedPath = n.Path()
		w.revealInTree(n)
	}
	w.findBaseline()
	w.host.Invalidate()
}

func (w *Window) selectPath(path string) {
	if scene := w.scene(); scene != nil {
		if n, ok := scene.Find(path); ok {
			w.selectSubject(viewport.Node(n.ID()))
		}
	}
}

// findSelection looks the selected path up in a new scene. The path is kept even if it is gone, since an
// undo or the next save may bring it back.
func (w *Window) findSelection() {
	w.selected = viewport.Subject{}
	if n, ok := w.scene().Find(w.selectedPath); ok && w.selectedPath != "" {
		w.selected = viewport.Node(n.ID())
	}
	w.findBaseline()
}

func (w *Window) findBaseline() {
	w.hasBaseline = false
	if w.state.Baseline != nil && w.selectedPath != "" {
		w.baseline, w.hasBaseline = w.state.Baseline.Find(w.selectedPath)
	}
}

// fieldSubject and geometrySubject are what selecting an entity of the snapshot selects.
func (w *Window) fieldSubject(id int) viewport.Subject {
	if w.scene() == nil {
		return viewport.Subject{Kind: viewport.FieldEntity, Index: id}
	}
	return viewport.Node(w.result().Snapshot.Fields.Nodes[id])
}

func (w *Window) geometrySubject(id int) viewport.Subject {
	if w.scene() == nil {
		return viewport.Subject{Kind: viewport.GeometryEntity, Index: id}
	}
	return viewport.Node(w.result().Snapshot.Geometry.Nodes[id])
}
