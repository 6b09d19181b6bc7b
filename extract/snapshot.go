// Package extract builds what the GD_xPRIMEray renderer gets from a scene: its fields and geometry as
// flat arrays, a TLAS over each, and for every node the rule that took or skipped it.
//
// It follows the renderer's own extractor number for number, in float32, with three differences: the
// matrices are not transposed, [Snapshot.AccelAt] has no cap of 256 candidates, and a node that cannot
// be placed is left out with a diagnostic instead of stopping the build.
package extract

import (
	"slices"
	"sync"

	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// Snapshot is a scene as the renderer sees it. Treat it as read-only.
type Snapshot struct {
	// Scene is what it was built from. It is nil for one that was read from a dump.
	Scene    *model.Scene
	Fields   Fields
	Geometry Geometry
	// Params is the packed buffer: BlockLength floats for each field.
	Params []float32
	// The trees are over Fields.Bounds and Geometry.Bounds.
	FieldTLAS    *tlas.Tree
	GeometryTLAS *tlas.Tree
	Stats        Stats
	// Diagnostics are those of extraction. The scene has its own.
	Diagnostics []diag.Diagnostic

	// refitted is set if the trees have the shape that they got for earlier boxes.
	refitted bool
	// isRunning is set if it came from [BuildRunning].
	isRunning bool
	// faulty has the fields that have diagnostics, in order of path.
	faulty []model.NodeID

	rules   []Rule  // by node
	related []int32 // by node: its entity, or the node that kept it out

	startUp *startUp         // nil for a dump, and for a scene without scripts
	running func() *Snapshot // nil if the snapshot is of the running game already

	grid func() *fieldGrid // put off, since most snapshots are never probed; nil for a dump
}

// BlockLength is the number of floats in a field's block: rInner, rOuter, amp, a, b, c and two spare.
const BlockLength = 8

// Entities is what fields and geometry have in common. An entity's id is its index in each slice.
type Entities struct {
	// Nodes has the node of each entity. Without a scene, Paths takes its place.
	Nodes []model.NodeID
	Paths []string
	// Bounds has the box of each entity, in world space.
	Bounds []geom.Box
}

// Len is the number of entities.
func (e *Entities) Len() int { return len(e.Bounds) }

// Fields has the enabled fields in order of path, as slices that a field's id indexes. ParamOffset and
// ParamLength locate its block in [Snapshot.Params]; see [Field] and [Params] for the others.
type Fields struct {
	Entities
	MetricModel              []MetricModel
	ShapeType                []ShapeType
	CurveType                []CurveType
	Flags                    []uint32
	ParamOffset, ParamLength []int32
	WorldFromLocal           []geom.Transform
	LocalFromWorld           []geom.Transform
	Source                   []Source
	LegacyIgnored            []bool
}

// Geometry has the collision objects in order of path, and then the visuals in order of path.
type Geometry struct {
	Entities
	// Collisions is the number of entities that are collision objects.
	Collisions int
	// Classes has the class of each entity's node, but only without a scene; see [Snapshot.GeometryClass].
	Classes []string
}

// Stats are the counters of the [SNAPSHOT] line: the geometry entities in all and by kind, the visuals
// that gave way to a collision object, and the collision objects that are on no layer.
type Stats struct {
	GeomCount                  int
	CollisionIncluded          int
	VisualIncluded             int
	VisualSkippedPref          int
	CollisionSkippedNonRaycast int
}

// Build extracts a snapshot. For the boxes of CSG nodes and the copies that generators make, pass the
// scene that package blockout gives.
func Build(scene *model.Scene) *Snapshot { return build(scene).withStartUp(runStartUp(scene, nil)) }

func (s *Snapshot) withStartUp(started *startUp) *Snapshot {
	if started != nil {
		s.startUp, s.Diagnostics = started, slices.Concat(s.Diagnostics, started.faults, started.notes(s.Scene))
		s.running = sync.OnceValue(func() *Snapshot { return started.snapshot(s, nil) })
	}
	return s
}

// BuildRunning is [Build] for the game once it has started: the start-up rules of the scene's scripts have set their
// values and added their nodes. [Snapshot.Scene] is derived from the scene that is given.
func BuildRunning(scene *model.Scene) *Snapshot { return buildRunning(scene, nil) }

func buildRunning(scene *model.Scene, earlier *Snapshot) (s *Snapshot) {
	if started := runStartUp(scene, earlier); started != nil {
		s = started.snapshot(nil, earlier)
	} else {
		s = buildFrom(earlier, scene)
	}
	s.isRunning = true
	return s
}

// Running is the snapshot that [BuildRunning] gives for the same scene. Its nodes have the same ids.
func (s *Snapshot) Running() *Snapshot {
	if s.running == nil {
		return s
	}
	return s.running()
}

func build(scene *model.Scene) *Snapshot {
	s := &Snapshot{Scene: scene, rules: make([]Rule, scene.Len()), related: make([]int32, scene.Len())}
	s.classify()
	fields, collisions, visuals := s.inPathOrder()

	var fieldFaults []diag.Diagnostic
	var work sync.WaitGroup
	work.Go(func() {
		fieldFaults = s.extractFields(fields)
		s.FieldTLAS = tlas.Build(s.Fields.Bounds)
	})
	geometryFaults := s.extractGeometry(collisions, visuals)
	s.GeometryTLAS = tlas.Build(s.Geometry.Bounds)
	work.Wait()
	s.resetGrid()
	s.Diagnostics = append(fieldFaults, geometryFaults...)
	return s
}

func (s *Snapshot) resetGrid() {
	s.grid = sync.OnceValue(func() *fieldGrid { return newFieldGrid(s.FieldTLAS, s.Fields.Bounds) })
}

// Block is a field's packed parameters.
func (s *Snapshot) Block(field int) [BlockLength]float32 {
	return [BlockLength]float32(s.Params[s.Fields.ParamOffset[field]:])
}

// FieldPath is the path of a field's node.
func (s *Snapshot) FieldPath(field int) string { return s.path(&s.Fields.Entities, field) }

// GeometryPath is the path of a geometry entity's node.
func (s *Snapshot) GeometryPath(id int) string { return s.path(&s.Geometry.Entities, id) }

func (s *Snapshot) path(list *Entities, id int) string {
	if s.Scene == nil {
		return list.Paths[id]
	}
	return s.Scene.Node(list.Nodes[id]).Path()
}

// GeometryClass is the class of a geometry entity's node.
func (s *Snapshot) GeometryClass(id int) string {
	if s.Scene == nil {
		return s.Geometry.Classes[id]
	}
	return s.Scene.Node(s.Geometry.Nodes[id]).Class()
}
