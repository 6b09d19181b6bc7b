package document

import "github.com/scenescope/scenescope/viewport"

// Source is the result as the viewport takes it.
func (r *Result) Source() viewport.Source {
	source := viewport.Source{
		Scene: r.Scene, Snapshot: r.Snapshot, Blockout: r.Blockout,
		Entities: make([]viewport.EntityRoot, len(r.Entities)),
	}
	for i, root := range r.Entities {
		source.Entities[i] = viewport.EntityRoot{Node: root.Node, ID: root.ID(), Hidden: !root.Visible()}
	}
	return source
}
