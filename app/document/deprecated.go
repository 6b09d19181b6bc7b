package document

import "github.com/scenescope/scenescope/app/edit"

// ResolveClashes gives every conflict the same answer.
//
// Deprecated: Use [Document.ResolveConflicts].
func (d *Document) ResolveClashes(keepMine bool) {
	side := edit.Theirs
	if keepMine {
		side = edit.Ours
	}
	d.post(job{changes: true, run: func(w *worker) error {
		for w.incoming != nil { // an answer can bring up further conflicts
			choices := map[edit.ConflictID]edit.Side{}
			for _, conflict := range w.state.Conflicts {
				choices[conflict.ID] = side
			}
			w.resolve(choices)
		}
		return nil
	}})
}

//nolint:staticcheck // it fills in a released field
func (s *State) repeatConflicts() {
	s.Clashes = nil
	for _, c := range s.Conflicts {
		s.Clashes = append(s.Clashes,
			edit.Clash{Subject: c.Subject, Property: c.Property, Ours: c.Ours, Theirs: c.Theirs})
	}
}
