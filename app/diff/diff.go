// Package diff compares two snapshots by the paths of their entities, and two scenes node by node. Resource ids and
// entity numbers play no part.
package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model/geom"
)

// DefaultTolerance is above the rounding of a saved transform, and below anything that can be seen.
const DefaultTolerance = 1e-4

// Kind is a set of ways in which an entity differs.
type Kind uint8

// The kinds. Added and Removed come alone.
const (
	Added Kind = 1 << iota
	Removed
	Moved
	Resized
	Changed
)

// Words names each kind in the set.
func (k Kind) Words() (words []string) {
	for bit, word := range []string{"added", "removed", "moved", "resized", "changed"} {
		if k&(1<<bit) != 0 {
			words = append(words, word)
		}
	}
	return words
}

// Change is an entity that differs.
type Change struct {
	Path string
	// Entity is "field", "collision" or "visual".
	Entity string
	Kind   Kind
	// Old is the zero Box for what was added, and New for what was removed.
	Old, New geom.Box
	Values   []Value
}

// Value is a parameter or a counter that differs.
type Value struct{ Name, Old, New string }

// Report is all that differs.
type Report struct {
	// Changes are in order of path.
	Changes []Change
	// Counters are those of the [SNAPSHOT] line.
	Counters []Value
}

// Same reports whether nothing differs.
func (r Report) Same() bool { return len(r.Changes)+len(r.Counters) == 0 }

// Compare takes numbers to be the same if they are no more than tolerance apart.
func Compare(before, after *extract.Snapshot, tolerance float32) Report {
	c := comparison{before: before, after: after, tolerance: tolerance}
	c.match(side{before.FieldPath, before.Fields.Bounds, fieldKind}, side{
		after.FieldPath, after.Fields.Bounds, fieldKind,
	}, c.fieldValues)
	c.match(geometrySide(before), geometrySide(after), c.geometryValues)
	slices.SortStableFunc(c.Changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	a, b := before.Stats, after.Stats
	c.Counters = slices.Concat(
		exact("geomCount", a.GeomCount, b.GeomCount), exact("collisionIncluded", a.CollisionIncluded,
			b.CollisionIncluded),
		exact("visualIncluded", a.VisualIncluded, b.VisualIncluded), exact("visualSkippedPref", a.VisualSkippedPref,
			b.VisualSkippedPref),
		exact("collisionSkippedNonRaycast", a.CollisionSkippedNonRaycast, b.CollisionSkippedNonRaycast))
	return c.Report
}

type comparison struct {
	Report
	before, after *extract.Snapshot
	tolerance     float32
}

// side is one snapshot's fields, or its geometry.
type side struct {
	path   func(id int) string
	bounds []geom.Box
	entity func(id int) string
}

func fieldKind(int) string { return "field" }

func geometrySide(s *extract.Snapshot) side {
	return side{s.GeometryPath, s.Geometry.Bounds, func(id int) string { return dump.Kind(&s.Geometry, id) }}
}

func (c *comparison) match(before, after side, values func(i, j int) []Value) {
	index, matched := make(map[string]int, len(before.bounds)), make([]bool, len(before.bounds))
	for i := range before.bounds {
		index[before.path(i)] = i
	}
	for j, box := range after.bounds {
		change := Change{Path: after.path(j), Entity: after.entity(j), Kind: Added, New: box}
		if i, ok := index[change.Path]; ok {
			matched[i], change.Old, change.Values = true, before.bounds[i], values(i, j)
			change.Kind = c.kindOf(&change)
		}
		if change.Kind != 0 {
			c.Changes = append(c.Changes, change)
		}
	}
	for i, box := range before.bounds {
		if !matched[i] {
			c.Changes = append(c.Changes, Change{
				Path: before.path(i), Entity: before.entity(i), Kind: Removed, Old: box,
			})
		}
	}
}

func (c *comparison) kindOf(change *Change) (kind Kind) {
	// A box far from the origin has coarse corners, so moving it alone changes its size a little.
	rounding := 3e-7 * max(geom.Length(change.Old.Min), geom.Length(change.Old.Max), geom.Length(change.New.Min),
		geom.Length(change.New.Max))
	if apart(change.Old.Centre(), change.New.Centre(), c.tolerance) {
		kind |= Moved
	} else {
		rounding = 0
	}
	if apart(change.Old.Size(), change.New.Size(), c.tolerance+rounding) {
		kind |= Resized
	}
	if len(change.Values) > 0 {
		kind |= Changed
	}
	return kind
}

func apart(a, b geom.Vec3, tolerance float32) bool {
	gap := a.Sub(b)
	return max(gap[0], -gap[0], gap[1], -gap[1], gap[2], -gap[2]) > tolerance
}

func (c *comparison) fieldValues(i, j int) (values []Value) {
	a, b := &c.before.Fields, &c.after.Fields
	was, is := c.before.Block(i), c.after.Block(j)
	for k, name := range []string{"rInner", "rOuter", "amp", "a", "b", "c"} {
		if differ(was[k], is[k], c.tolerance) {
			values = append(values, Value{name, number(was[k]), number(is[k])})
		}
	}
	s, t := a.WorldFromLocal[i], b.WorldFromLocal[j]
	if apart(s.X, t.X, c.tolerance) || apart(s.Y, t.Y, c.tolerance) || apart(s.Z, t.Z, c.tolerance) {
		values = append(values, Value{
			"basis", vector(s.X) + " " + vector(s.Y) + " " + vector(s.Z), vector(t.X) + " " + vector(t.Y) + " " +
				vector(t.Z),
		})
	}
	return slices.Concat(values,
		exact("metric_model", a.MetricModel[i], b.MetricModel[j]), exact("shape_type", a.ShapeType[i], b.ShapeType[j]),
		exact("curve_type", a.CurveType[i], b.CurveType[j]), exact("flags", a.Flags[i], b.Flags[j]),
		exact("source", a.Source[i], b.Source[j]), exact("legacy_ignored", a.LegacyIgnored[i], b.LegacyIgnored[j]))
}

// differ takes all numbers that are not finite for one, since a dump writes each as null. A scene is thus the
// same as its own dump.
func differ(a, b, tolerance float32) bool {
	finiteA, finiteB := geom.Finite(geom.Vec3{a}), geom.Finite(geom.Vec3{b})
	return finiteA != finiteB || finiteA && max(a-b, b-a) > tolerance
}

func (c *comparison) geometryValues(i, j int) []Value {
	return append(exact("kind", dump.Kind(&c.before.Geometry, i), dump.Kind(&c.after.Geometry, j)),
		exact("class", c.before.GeometryClass(i), c.after.GeometryClass(j))...)
}

func exact[T comparable](name string, before, after T) []Value {
	if before == after {
		return nil
	}
	return []Value{{name, fmt.Sprint(before), fmt.Sprint(after)}}
}

func number(f float32) string { return strconv.FormatFloat(float64(f+0), 'g', 6, 32) }

func vector(v geom.Vec3) string {
	return "(" + number(v[0]) + ", " + number(v[1]) + ", " + number(v[2]) + ")"
}

// Details says on one line how an entity differs.
func (c *Change) Details() string {
	var parts []string
	switch {
	case c.Kind == Added:
		return "at " + vector(c.New.Centre()) + ", size " + vector(c.New.Size())
	case c.Kind == Removed:
		return "was at " + vector(c.Old.Centre()) + ", size " + vector(c.Old.Size())
	case c.Kind&Moved != 0:
		parts = append(parts, "by "+vector(c.New.Centre().Sub(c.Old.Centre())))
	}
	if c.Kind&Resized != 0 {
		parts = append(parts, "size "+vector(c.Old.Size())+" to "+vector(c.New.Size()))
	}
	for _, value := range c.Values {
		parts = append(parts, value.String())
	}
	return strings.Join(parts, "; ")
}

func (v Value) String() string { return v.Name + " " + v.Old + " to " + v.New }
