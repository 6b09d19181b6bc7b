package edit

import (
	"errors"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// FixFor gives the edit that cures a diagnostic of the scene at a res:// path, if the cure is certain: a path that is
// stale though its uid holds, or that has the wrong letter case.
func FixFor(res string, d diag.Diagnostic) (Edit, bool) {
	if d.File != res || d.Line == 0 || d.Code != "stale-path" && d.Code != "path-case" {
		return nil, false
	}
	return func(tx *Tx) error {
		uses := tx.scene.Project().DeclaredIn(tx.scene.File())
		for _, section := range tx.scene.File().Sections {
			if section.Tag != "ext_resource" {
				continue
			}
			// Lines may have moved since the diagnostic was made.
			if use := uses[0]; use.Location.Quote == d.Quote && !use.Missing && use.Path != section.Word("path") {
				tx.tree.Put(section.WithAttribute("path", tscn.MakeString(use.Path)))
				tx.outcome.Changes.All = true
				return nil
			}
			uses = uses[1:]
		}
		return errors.New("that line has changed since the problem was found")
	}, true
}
