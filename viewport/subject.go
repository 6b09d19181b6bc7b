package viewport

import (
	"slices"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// Subject is something that can be picked and selected. The zero value is nothing.
type Subject struct {
	Kind  SubjectKind
	Index int
}

// SubjectKind says what a subject's index counts.
type SubjectKind uint8

// Content with a scene has only nodes for subjects. A snapshot on its own has none, so there its entities stand in.
const (
	Nothing SubjectKind = iota
	SceneNode
	FieldEntity
	GeometryEntity
)

// Node is the subject for a node, and nothing for [model.NoNode].
func Node(id model.NodeID) Subject {
	if id < 0 {
		return Subject{}
	}
	return Subject{SceneNode, int(id)}
}

// Node is the subject's node, or [model.NoNode].
func (s Subject) Node() model.NodeID {
	if s.Kind != SceneNode {
		return model.NoNode
	}
	return model.NodeID(s.Index)
}

// The rasteriser knows a subject by one number, its tag: a node's id, or a negative code for the rest.
const noTag = -1

func (s Subject) tag() int32 {
	switch s.Kind {
	case SceneNode:
		return int32(s.Index)
	case FieldEntity:
		return int32(-2 - 2*s.Index)
	case GeometryEntity:
		return int32(-3 - 2*s.Index)
	}
	return noTag
}

func subjectOf(tag int32) Subject {
	switch {
	case tag >= noTag:
		return Node(model.NodeID(tag))
	case tag%2 == 0:
		return Subject{FieldEntity, int(-2-tag) / 2}
	}
	return Subject{GeometryEntity, int(-3-tag) / 2}
}

// node reports false for a subject that is not in the scene, as one may be after a reload.
func (source *Source) node(s Subject) (model.Node, bool) {
	scene := source.Scene
	if scene == nil || s.Kind != SceneNode || s.Index < 0 || s.Index >= scene.Len() {
		return model.Node{}, false
	}
	return scene.Node(s.Node()), true
}

func (c *Content) name(s Subject) string {
	node, found := c.source.node(s)
	if !found {
		return c.source.entityName(s)
	}
	if id, isRoot := c.entityIDs()[node.ID()]; isRoot {
		return id
	}
	return node.Name()
}

// place is where a subject stands, without scale.
func (source *Source) place(s Subject) (geom.Transform, bool) {
	node, found := source.node(s)
	if !found {
		box, found := source.entityBox(s)
		return geom.Translation(box.Centre()), found
	}
	return node.World().Orthonormalized(), node.Is(model.Node3D) && node.World().Finite()
}

// members tells the tags of some subjects and of everything under them, and counts them. It is nil for none.
func (source *Source) members(subjects ...Subject) (holds func(tag int32) bool, count int) {
	var nodes []bool
	var entities []int32
	for _, s := range subjects {
		node, found := source.node(s)
		if _, isEntity := source.entityBox(s); isEntity {
			entities, count = append(entities, s.tag()), count+1
		}
		if found && nodes == nil {
			nodes = make([]bool, source.Scene.Len())
		}
		if !found || nodes[node.ID()] {
			continue
		}
		for member := range node.Subtree() {
			nodes[member.ID()] = true
			count++
		}
	}
	if count == 0 {
		return nil, 0
	}
	return func(tag int32) bool {
		if tag < 0 {
			return slices.Contains(entities, tag)
		}
		return int(tag) < len(nodes) && nodes[tag]
	}, count
}

// Bounds is the box to frame a subject by: around what it and its subtree show, lights
// aside. For one that shows nothing it is the subject's position, or else empty.
func (c *Content) Bounds(s Subject) geom.Box {
	bounds := geom.EmptyBox()
	holds, _ := c.source.members(s)
	if holds == nil {
		return bounds
	}
	batches := []*drawlist.Batch{
		&c.solids, &c.ghosts, &c.placeholders, c.wires(FieldBoxes), c.wires(CollisionShapes), c.wires(SpreadAreas),
		c.wires(CSGBrushes),
	}
	if c.source.Scene == nil {
		batches = append(batches, c.wires(GeometryBoxes))
	}
	for _, batch := range batches {
		for item := range batch.Items() {
			if holds(item.Tag) {
				bounds = bounds.Union(item.Bounds)
			}
		}
	}
	if place, found := c.source.place(s); found && bounds.Empty() {
		return bounds.Including(place.Origin)
	}
	return bounds
}

// selection is what a renderer needs to highlight a subject.
type selection struct {
	subject Subject
	others  []Subject
	// holds is nil when nothing is selected.
	holds func(tag int32) bool
	// wires are the outlines that show even when their layers are off.
	wires  drawlist.Batch
	place  geom.Transform
	placed bool
}

func (c *Content) selection(subject Subject, others []Subject) *selection {
	s, all := &selection{subject: subject, others: slices.Clone(others)}, append([]Subject{subject}, others...)
	holds, count := c.source.members(all...)
	if holds == nil {
		return s
	}
	s.holds = holds
	s.place, s.placed = c.source.place(subject)
	// A body's shapes are what there is to see of it. Those of a whole level would bury it.
	const smallSubtree = 16
	wires, nodes := make(wireCache), map[model.NodeID]bool{}
	for _, subject := range all {
		if box, isEntity := c.source.entityBox(subject); isEntity {
			s.wires.Add(c.unitShapes.boxItem(box, int32(selectionLine), subject.tag()))
		}
		node, found := c.source.node(subject)
		if found && node.Is(model.CSGShape) {
			nodes[node.ID()] = true
		}
		if found && count <= smallSubtree*len(all) {
			for member := range node.Subtree() {
				if member.Class() != "GridMap" { // one node, but a whole level
					wires.addCollider(&s.wires, member)
				}
			}
		}
	}
	c.wireBuilder().addOwnOutlines(&s.wires, nodes)
	return s
}
