package blockout

import (
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/blockout/internal/place"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// leastCellSize is the min_distance up to which the addon scans every point instead of hashing.
const leastCellSize = 0.001

func (e *expansion) spread(template place.Template) (obstacle string) {
	s := e.settings
	spreader := place.Spreader{
		Slots: s.count("max_count"), Cap: e.limit, Seed: s.Int("seed"), Threshold: s.number("noise_threshold"),
		AvoidOverlaps: s.Bool("avoid_overlaps"), MinDistance: s.number("min_distance"),
		Attempts: s.count("max_placement_attempts"),
		Rotate:   s.Bool("allow_rotation"), Scale: s.Bool("allow_scale"),
	}
	shape := s.Resource("spread_area_3d")
	if shape.Class() == "" {
		return e.fail("spread_area_3d", diag.Warning, "generator-no-area", "it has no spread_area_3d",
			"give it a shape, such as a BoxShape3D")
	}
	spreader.Domain, e.Area = e.domain(shape, spreader.Threshold)
	polygonal := shape.Class() == "ConvexPolygonShape3D" || shape.Class() == "ConcavePolygonShape3D"
	if polygonal && s.Bool(insideOption) && shape.Mesh() != nil {
		spreader.Domain, spreader.Inside, e.Area = place.Box(shape.Bounds()), place.Enclosed(shape.Mesh()), shape.Mesh()
	}
	if spreader.Domain == nil {
		spreader.Domain = place.Origin
		e.notice("spread_area_3d", diag.Warning, "generator-unusable-area",
			fmt.Sprintf("the addon cannot spread over this %s, and piles every copy at the origin", shape.Class()),
			"use a box, sphere, cylinder or capsule")
	}
	if spreader.AvoidOverlaps && spreader.MinDistance > leastCellSize {
		e.CellSize = float32(spreader.MinDistance)
	}
	placed, err := spreader.Place(e.ctx, template)
	if err != nil {
		return err.Error()
	}
	e.take(placed, e.limit)
	return ""
}

// domain gives the way in which the addon samples a shape, and an outline of where that reaches.
// Both are nil for a shape that it cannot sample.
func (e *expansion) domain(shape *model.Resource, threshold float64) (place.Domain, *geom.Mesh) {
	switch shape.Class() {
	case "BoxShape3D":
		half := geom.Scaled(shape.Vec3("size"), 0.5)
		box := geom.Box{Min: geom.Scaled(half, -1), Max: half}
		return place.Box(box), boxOutline(box)
	case "SphereShape3D":
		return place.Sphere(shape.Float("radius")), shape.Mesh()
	case "CylinderShape3D":
		return place.Cylinder(shape.Float("radius"), shape.Float("height")), shape.Mesh()
	case "CapsuleShape3D":
		radius, height := shape.Capsule()
		if e.toolkit {
			return place.Capsule(radius, height, threshold), shape.Mesh()
		}
		return place.Capsule(radius, max(0, height-2*radius), 0.5), shape.Mesh()
	case "ConvexPolygonShape3D":
		if points := shape.Value("points").Points(); len(points) > 0 {
			return place.Box(geom.BoxOf(points)), boxOutline(geom.BoxOf(points))
		}
	case "ConcavePolygonShape3D":
		if corners := shape.Value("data").Points(); len(corners) >= 3 && !e.toolkit {
			return place.Surface(corners), shape.Mesh()
		}
	case "HeightMapShape3D":
		return heightMapDomain(shape)
	case "WorldBoundaryShape3D":
		return place.WorldBoundary, boxOutline(geom.Centred(geom.Vec3{
			place.WorldBoundaryReach, 0, place.WorldBoundaryReach,
		}))
	}
	return nil, nil
}

func heightMapDomain(shape *model.Resource) (place.Domain, *geom.Mesh) {
	width, depth := max(1, count32(shape.Int("map_width"))), max(1, count32(shape.Int("map_depth")))
	heights := shape.Value("map_data").AppendFloats(nil)
	reach := geom.Box{Max: geom.Vec3{float32(width - 1), 0, float32(depth - 1)}}
	if int64(len(heights)) == int64(width)*int64(depth) {
		reach.Min[1], reach.Max[1] = slices.Min(heights), slices.Max(heights)
	} else {
		heights = nil
	}
	return place.HeightMap(int32(width), int32(depth), heights), boxOutline(reach)
}

func boxOutline(box geom.Box) *geom.Mesh {
	corners := make([]geom.Vec3, 8)
	for i := range corners {
		corners[i] = box.Corner(i)
	}
	mesh := geom.NewMesh(corners, nil)
	mesh.Lines = []uint32{0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7}
	return mesh
}
