package edit

import (
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// InTurn makes several edits as one, each on the scene that the one before it leaves.
//
// Deprecated: Use [All].
func InTurn(edits ...Edit) Edit { return All(edits...) }

// Tidy drops what earlier edits added and later ones left unused.
//
// Deprecated: Use [RemoveUnused].
func Tidy(saved, edited *tscn.File) *tscn.File { return RemoveUnused(saved, edited) }

// Clash is something that both the user and another program changed.
//
// Deprecated: Use [Conflict].
type Clash struct {
	// Subject is a node's path or a resource's id. Property is empty if one side removed the whole.
	Subject, Property string
	Ours, Theirs      tscn.Value
}

// Merge lays the changes from base to ours over theirs, a newer version of base. keepOurs decides the clashes.
//
// Deprecated: Use [MergeFiles].
func Merge(base, ours, theirs *tscn.File, keepOurs bool) (*tscn.File, []Clash) {
	options := MergeOptions{Text: Theirs, Default: Theirs}
	if keepOurs {
		options.Default = Ours
	}
	merged := MergeFiles(base, ours, theirs, options)
	var clashes []Clash
	for _, c := range merged.Conflicts {
		clashes = append(clashes, Clash{c.Subject, c.Property, c.Ours, c.Theirs})
	}
	return merged.File, clashes
}

// WithPart is a transform with its position, rotation, rotation_degrees, scale, quaternion or basis replaced.
//
// Deprecated: Use [model.Node.Pose], which knows the node's rotation_order.
func WithPart(local geom.Transform, part string, value tscn.Value) geom.Transform {
	return model.PoseOf(local).With(part, value).Transform()
}
