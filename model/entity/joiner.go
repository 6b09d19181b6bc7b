package entity

import (
	"slices"

	"github.com/scenescope/scenescope/model"
)

// Joiner adds one population after another to a scene. While only places and visibility change, each new scene shares
// the entities that have not moved with the one before. The zero value is ready.
type Joiner struct {
	level, joined *model.Scene
	members       []presented
	roots         []Root
}

// Join is [Population.AddTo].
func (j *Joiner) Join(p Population, level *model.Scene) (_ *model.Scene, _ []Root, err error) {
	isSame := func(a, b presented) bool { return a.visual == b.visual && a.id == b.id }
	if level != j.level || !slices.EqualFunc(p.members, j.members, isSame) {
		*j = Joiner{level: level, members: p.members}
		j.joined, j.roots, err = p.AddTo(level)
		if err != nil {
			j.level = nil
		}
		return j.joined, j.roots, err
	}
	builder, roots := j.joined.Derive(), make([]Root, len(j.roots))
	for i := range p.members {
		member, node := &p.members[i], j.roots[i].Node
		roots[i] = Root{member.Snapshot, node}
		if member.Snapshot != j.members[i].Snapshot {
			builder.SetLocal(node, member.worldFromLocal())
			builder.SetVisible(node, member.visible)
		}
	}
	if len(roots) > 0 {
		j.joined, j.members, j.roots = builder.Scene(), p.members, roots
	}
	return j.joined, j.roots, nil
}
