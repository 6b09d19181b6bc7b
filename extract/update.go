package extract

// This file makes the snapshot of an edited scene from that of the version before, by measuring only what has changed.

import (
	"math"
	"slices"
	"sync"

	"github.com/scenescope/scenescope/extract/tlas"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// Update is [Build] for a later version of the scene, or [BuildRunning] if s came from that. If only values have
// changed, it measures only those nodes, and refits the trees; see [Snapshot.Refitted].
func (s *Snapshot) Update(scene *model.Scene) *Snapshot {
	if s.isRunning {
		return buildRunning(scene, s)
	}
	return buildFrom(s, scene).withStartUp(runStartUp(scene, s))
}

// Refitted reports whether the trees have kept the shape that they got for earlier boxes. They answer queries
// correctly, but are not the renderer's until [Snapshot.Rebuilt].
func (s *Snapshot) Refitted() bool { return s.refitted }

// Rebuilt is s with the trees that the renderer builds.
func (s *Snapshot) Rebuilt() *Snapshot {
	if !s.refitted {
		return s
	}
	exact := new(*s)
	var work sync.WaitGroup
	work.Go(func() { exact.FieldTLAS = tlas.Build(s.Fields.Bounds) })
	exact.GeometryTLAS, exact.refitted = tlas.Build(s.Geometry.Bounds), false
	work.Wait()
	exact.resetGrid()
	if s.running != nil {
		exact.running = sync.OnceValue(func() *Snapshot { return exact.startUp.snapshot(exact, nil) })
	}
	return exact
}

// buildFrom is build with the help of an earlier snapshot, which may be nil.
func buildFrom(earlier *Snapshot, scene *model.Scene) *Snapshot {
	if earlier == nil || earlier.Scene == nil || earlier.Scene.Len() != scene.Len() {
		return build(scene)
	}
	changed, ok := scene.ChangedSince(earlier.Scene)
	if !ok || slices.Contains(earlier.rules, Unplaceable) {
		return build(scene)
	}
	s := new(*earlier)
	s.Scene, s.Diagnostics, s.startUp, s.running = scene, nil, nil, nil
	u := &update{Snapshot: s, earlier: earlier}
	u.shapes.known = map[*model.Resource]knownShape{}
	if slices.ContainsFunc(changed, u.mayChangeRules) || !u.measure(changed) {
		return build(scene)
	}
	for _, id := range s.faulty { // their lines may have moved
		field := ResolveField(scene.Node(id))
		s.Diagnostics = field.appendFaults(s.Diagnostics, scene.Node(id))
	}
	s.resetGrid()
	return s
}

// update changes a copy of a snapshot, whose slices it shares with the original until it writes to them.
type update struct {
	*Snapshot
	earlier *Snapshot
	shapes  shapeJoiner
}

// mayChangeRules reports whether a node's change may alter which entities there are, or their order.
func (u *update) mayChangeRules(id model.NodeID) bool {
	now, was := u.Scene.Node(id), u.earlier.Scene.Node(id)
	parent, _ := now.Parent()
	oldParent, _ := was.Parent()
	if parent.ID() != oldParent.ID() {
		return true
	}
	if now.SameProperties(was) {
		return false
	}
	if now.Name() != was.Name() || now.Class() != was.Class() || now.Script() != was.Script() ||
		now.InGroup("visual_only") != was.InGroup("visual_only") {
		return true
	}
	if now.Is(model.CollisionShape) {
		_, counts := u.shapes.usable(now)
		_, counted := u.shapes.usable(was)
		return counts != counted
	}
	return now.Is(model.CollisionObject) && onNoLayer(now) != onNoLayer(was)
}

// measure takes in the changed nodes, and reports false if one turns out to enter or leave the snapshot.
func (u *update) measure(changed []model.NodeID) bool {
	var fields, geometry []model.NodeID
	for _, id := range changed {
		switch u.rules[id] {
		case FieldTaken, FieldDisabled:
			fields = append(fields, id)
		case CollisionTaken, VisualTaken:
			geometry = append(geometry, id)
		case ShapeJoined:
			if object := model.NodeID(u.related[id]); len(geometry) == 0 || geometry[len(geometry)-1] != object {
				geometry = append(geometry, object)
			}
		}
	}
	slices.Sort(geometry)
	var work sync.WaitGroup
	fieldsStay := true
	if len(fields) > 0 {
		work.Go(func() { fieldsStay = u.measureFields(fields) })
	}
	geometryStays := u.measureGeometry(slices.Compact(geometry))
	work.Wait()
	u.refitted = u.refitted || u.FieldTLAS != u.earlier.FieldTLAS || u.GeometryTLAS != u.earlier.GeometryTLAS
	return fieldsStay && geometryStays
}

func (u *update) measureGeometry(ids []model.NodeID) bool {
	moved := make([]geom.Box, 0, len(ids))
	for i, box := range u.measureAll(ids) {
		id := ids[i]
		if !box.Finite() {
			return false
		}
		moved = setBox(&u.Geometry.Bounds, u.earlier.Geometry.Bounds, u.related[id], box, moved)
	}
	u.GeometryTLAS = u.GeometryTLAS.Refit(u.Geometry.Bounds, moved)
	return true
}

func (u *update) measureFields(ids []model.NodeID) bool {
	var moved []geom.Box
	f, old := &u.Fields, &u.earlier.Fields
	for _, id := range ids {
		n := u.Scene.Node(id)
		field := ResolveField(n)
		isFaulty := len(field.appendFaults(nil, n)) > 0
		if field.Enabled != (u.rules[id] == FieldTaken) || isFaulty != slices.Contains(u.faulty, id) {
			return false
		}
		if !field.Enabled {
			continue
		}
		localFromWorld, invertible := n.World().Inverse()
		bounds, i := field.worldBounds(n), u.related[id]
		if !invertible || !bounds.Finite() {
			return false
		}
		moved = setBox(&f.Bounds, old.Bounds, i, bounds, moved)
		*own(&f.WorldFromLocal, old.WorldFromLocal, i) = n.World()
		*own(&f.LocalFromWorld, old.LocalFromWorld, i) = localFromWorld
		set(&f.MetricModel, old.MetricModel, i, field.MetricModel)
		set(&f.ShapeType, old.ShapeType, i, field.Shape)
		set(&f.CurveType, old.CurveType, i, field.Curve)
		set(&f.Flags, old.Flags, i, field.Flags)
		set(&f.Source, old.Source, i, field.Source)
		set(&f.LegacyIgnored, old.LegacyIgnored, i, field.LegacyIgnored)
		for k, value := range field.block() {
			if at := f.ParamOffset[i] + int32(k); math.Float32bits(value) != math.Float32bits(u.Params[at]) {
				*own(&u.Params, u.earlier.Params, at) = value
			}
		}
	}
	u.FieldTLAS = u.FieldTLAS.Refit(f.Bounds, moved)
	return true
}

// own gives an element to write to. It first copies the list, if that is still the shared one.
func own[T any](list *[]T, shared []T, i int32) *T {
	if &(*list)[0] == &shared[0] {
		*list = slices.Clone(shared)
	}
	return &(*list)[i]
}

func set[T comparable](list *[]T, shared []T, i int32, value T) {
	if shared[i] != value {
		*own(list, shared, i) = value
	}
}

// setBox appends the old box to moved. It writes even an equal box, which may differ in the sign of a zero.
func setBox(list *[]geom.Box, shared []geom.Box, i int32, box geom.Box, moved []geom.Box) []geom.Box {
	*own(list, shared, i) = box
	return append(moved, shared[i])
}
