package entity

import (
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

const holderName = "Entities"

// Population is a world's entities at one moment, ready to join a scene. The zero value has none.
type Population struct {
	members  []presented // in order of id
	assigned []Assignment
}

// Root is an entity, and its node in a scene.
type Root struct {
	Snapshot
	Node model.NodeID
}

// Visuals lists the scenes that show the entities, each once.
func (p Population) Visuals() (visuals []*model.Scene) {
	seen := map[*model.Scene]bool{}
	for i := range p.members {
		if visual := p.members[i].visual; (i == 0 || visual != p.members[i-1].visual) && !seen[visual] {
			seen[visual], visuals = true, append(visuals, visual)
		}
	}
	return visuals
}

// AddTo derives a scene that has each entity's visual at ROOT/Entities/ID, and gives the roots in order
// of id. An id is made legal and unique as a node's name. The error is [model.ErrTooManyNodes].
func (p Population) AddTo(scene *model.Scene) (*model.Scene, []Root, error) {
	if len(p.members) == 0 {
		return scene, nil, nil
	}
	nodes := 1
	for _, member := range p.members {
		nodes += member.visual.Len()
	}
	if scene.Len()+nodes > model.MaxNodes {
		return nil, nil, model.ErrTooManyNodes
	}
	builder := scene.Derive()
	builder.Grow(nodes)
	holder, taken := addHolder(builder, scene.Root())
	roots := make([]Root, len(p.members))
	for i, name := range p.names(taken) {
		member := &p.members[i]
		node, err := builder.AddCopy(holder, member.visual.Root(), name, member.worldFromLocal())
		if err != nil {
			return nil, nil, err
		}
		builder.SetVisible(node, member.visible)
		roots[i] = Root{member.Snapshot, node}
	}
	return builder.Scene(), roots, nil
}

// addHolder gives the parent of the roots, and the names in use below it. Many levels have a node called
// Entities already; it serves unless it would move its children, hide them or change how they are extracted.
func addHolder(builder *model.Builder, root model.Node) (model.NodeID, map[string]bool) {
	taken := map[string]bool{}
	own, exists := root.Child(holderName)
	if exists && (own.Class() == "Node" || own.Class() == "Node3D") && own.World() == geom.Identity() &&
		own.Visible() && !own.InGroup("visual_only") {
		for child := range own.Children() {
			taken[child.Name()] = true
		}
		return own.ID(), taken
	}
	name := model.FreeName(holderName, func(name string) bool {
		_, exists := root.Child(name)
		return exists
	})
	return builder.AddAnchor(root.ID(), name, geom.Identity()), taken
}

// names gives each member its node's name. An id that is fine as it is never makes way for a sanitized one.
func (p Population) names(taken map[string]bool) []string {
	names := make([]string, len(p.members))
	var sanitized []int
	for i := range p.members {
		if id := p.members[i].id; model.LegalName(id) == id && !taken[id] {
			names[i] = id
		} else {
			sanitized = append(sanitized, i)
		}
	}
	if len(sanitized) == 0 {
		return names
	}
	for _, name := range names {
		taken[name] = true
	}
	for _, i := range sanitized {
		names[i] = model.FreeName(model.LegalName(p.members[i].id), func(name string) bool { return taken[name] })
		taken[names[i]] = true
	}
	return names
}
