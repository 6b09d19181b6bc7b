package extract

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

const (
	geometryInflate = 0.02 // metres added to every side of a geometry box
	fallbackHalf    = 0.05 // half the side of the box of an object with no known shape
)

// stored is a box after Godot has kept it as a position and a size, which can shave its maximum.
func stored(b geom.Box) geom.Box {
	for axis, low := range b.Min {
		b.Max[axis] = low + (b.Max[axis] - low)
	}
	return b
}

func inflated(b geom.Box) geom.Box { return stored(b.Grown(geometryInflate)) }

func (s *Snapshot) extractGeometry(collisions, visuals []model.NodeID) (faults []diag.Diagnostic) {
	candidates := slices.Concat(collisions, visuals)
	boxes := s.measureAll(candidates)
	g := &s.Geometry
	g.Nodes, g.Bounds = candidates[:0], boxes[:0]
	for i, id := range candidates {
		switch {
		case s.rules[id] == NonRaycast:
			s.Stats.CollisionSkippedNonRaycast++
		case !boxes[i].Finite():
			s.rules[id] = Unplaceable
			faults = append(faults, notFinite(s.Scene.Node(id)))
		default:
			s.related[id] = int32(len(g.Nodes))
			g.Nodes, g.Bounds = append(g.Nodes, id), append(g.Bounds, boxes[i])
			if i < len(collisions) {
				g.Collisions++
			}
		}
	}
	s.Stats.GeomCount, s.Stats.CollisionIncluded, s.Stats.VisualIncluded = g.Len(), g.Collisions, g.Len()-g.Collisions
	return faults
}

// measureAll gives the boxes of collision objects and visuals, on every core. It marks those on no layer instead.
func (s *Snapshot) measureAll(ids []model.NodeID) []geom.Box {
	const batch = 1024
	boxes := make([]geom.Box, len(ids))
	var taken atomic.Int64
	measure := func() {
		shapes := shapeJoiner{snapshot: s, known: map[*model.Resource]knownShape{}}
		for end := int(taken.Add(batch)); end-batch < len(ids); end = int(taken.Add(batch)) {
			for i := end - batch; i < min(end, len(ids)); i++ {
				switch n := s.Scene.Node(ids[i]); {
				case s.rules[ids[i]] == VisualTaken:
					boxes[i] = visualBox(n)
				case onNoLayer(n):
					s.rules[ids[i]] = NonRaycast
				default:
					boxes[i] = inflated(shapes.objectBox(n))
				}
			}
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, len(ids)/batch) {
		others.Go(measure)
	}
	measure()
	others.Wait()
	return boxes
}

func visualBox(n model.Node) geom.Box { return inflated(stored(n.World().Box(stored(n.Bounds())))) }

func onNoLayer(object model.Node) bool {
	setting, set := object.Properties().Lookup("collision_layer")
	layers, _ := setting.Value.Int()
	return set && uint32(layers) == 0
}

func isDisabled(shape model.Node) bool {
	setting, _ := shape.Properties().Lookup("disabled")
	disabled, _ := setting.Value.Bool()
	return disabled
}

func notFinite(n model.Node) diag.Diagnostic {
	return diag.Diagnostic{
		Location: n.Location(), Path: n.Path(), Severity: diag.Error, Code: "not-finite",
		Message: "its box is not finite, so it is left out; the renderer would take it, and it would corrupt the TLAS",
		Hint:    "look for nan or inf in its size, its transform, or a transform above it",
	}
}

// shapeJoiner works out the boxes of collision objects.
type shapeJoiner struct {
	snapshot *Snapshot
	known    map[*model.Resource]knownShape

	object model.NodeID
	box    geom.Box
	found  bool
}

type knownShape struct {
	box geom.Box
	ok  bool
}

func (j *shapeJoiner) objectBox(object model.Node) geom.Box {
	j.object, j.found = object.ID(), false
	j.join(object)
	if !j.found {
		at := object.World().Origin
		return stored(geom.Box{Min: at, Max: at}.Grown(fallbackHalf))
	}
	return j.box
}

// join takes in the shapes below a node, at any depth, but not those of a nested collision object.
func (j *shapeJoiner) join(parent model.Node) {
	for n := range parent.Children() {
		if seenAs(n, model.CollisionObject) {
			continue
		}
		if local, ok := j.usable(n); ok {
			box := stored(n.World().Box(local))
			if j.found {
				box = stored(j.box.Union(box))
			}
			j.box, j.found = box, true
			if j.snapshot.rules[n.ID()] != ShapeJoined { // an update shares the rules with other snapshots
				j.snapshot.decide(n.ID(), ShapeJoined, int32(j.object))
			}
		}
		if n.HasChildren() {
			j.join(n)
		}
	}
}

func (j *shapeJoiner) usable(n model.Node) (geom.Box, bool) {
	if !seenAs(n, model.CollisionShape) || isDisabled(n) {
		return geom.Box{}, false
	}
	shape, cached := j.known[n.Shape()]
	if !cached {
		shape.box, shape.ok = ShapeBox(n.Shape())
		j.known[n.Shape()] = shape
	}
	return shape.box, shape.ok
}

// ShapeBox is the local box that the renderer gives a collision shape. It reports false for the
// classes that the renderer does not know: all but box, sphere, cylinder and capsule.
func ShapeBox(shape *model.Resource) (geom.Box, bool) {
	var half geom.Vec3
	switch shape.Class() {
	case "BoxShape3D":
		half = geom.Scaled(shape.Vec3("size"), 0.5)
	case "SphereShape3D":
		r := shape.Float("radius")
		half = geom.Vec3{r, r, r}
	case "CylinderShape3D":
		r := shape.Float("radius")
		half = geom.Vec3{r, shape.Float("height") / 2, r}
	case "CapsuleShape3D":
		r, height := shape.Capsule()
		half = geom.Vec3{r, r, r}
		half[shape.CapsuleAxis()] = height/2 + r // the renderer adds the caps, though the height has them already
	default:
		return geom.Box{}, false
	}
	return geom.Centred(half), true
}
