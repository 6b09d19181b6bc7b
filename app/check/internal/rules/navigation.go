package rules

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/model/geom"
)

func navigationRules() []Rule {
	return []Rule{
		{
			Code: "navigation-mesh-unset", Classes: []string{"NavigationRegion3D"}, Node: regionWithoutMesh,
			Cause: "a NavigationRegion3D has no navigation mesh", Cure: "give it one, and bake it",
		},
		{
			Code: "navigation-link-no-length", Classes: []string{"NavigationLink3D"}, Node: linkWithoutLength,
			Cause: "a NavigationLink3D starts where it ends", Cure: "move its start or its end",
		},
		{
			Code: "navigation-agent-parent", Classes: []string{"NavigationAgent3D"},
			Node:  needsParent("Node3D", "it has no position"),
			Cause: "a NavigationAgent3D is not the direct child of a 3D node",
			Cure:  "move it below the node that it steers",
		},
		{
			Code: "navigation-obstacle-transform", Classes: []string{"NavigationObstacle3D"}, Node: obstacleTransform,
			Cause: "a NavigationObstacle3D is tilted, has no scale, or has a radius and an uneven scale, in the world",
			Cure:  "turn it only about Y, and scale it evenly",
		},
		{
			Code: "path-follow-without-path", Classes: []string{"PathFollow3D"}, Node: followerWithoutPath,
			Cause: "a PathFollow3D is not the direct child of a Path3D, or needs up vectors that the curve lacks",
			Cure:  "move it right below the path; turn on up_vector_enabled in the curve",
		},
		{
			Code: "csg-path-moved-twice", Classes: []string{"CSGPolygon3D"}, Node: pathMovedTwice,
			Cause: "a CSGPolygon3D follows a path's place in the world, and is then moved by its own transform as well",
			Cure:  "turn on path_local, or keep the polygon at the world's origin",
		},
	}
}

func regionWithoutMesh(s *Subject) {
	if s.Node.VisibleInTree() {
		needsResource("navigation_mesh", "it has no navigation mesh")(s)
	}
}

func linkWithoutLength(s *Subject) {
	if s.Vec3("start_position").Sub(s.Vec3("end_position")).Len() < editorTolerance {
		s.warnMissing(s.Node, s.line("end_position"), "it starts where it ends", "end_position")
	}
}

func obstacleTransform(s *Subject) {
	world := s.Node.World()
	scale, up := world.Scale(), geom.Unit(world.Y)
	switch {
	case min(scale[0], scale[1], scale[2]) < 0.001:
		s.warn("its scale in the world is zero or negative", transformLines()...)
	case max(mgl32.Abs(up[0]), mgl32.Abs(up[2])) > roundingTolerance || up[1] < 0:
		s.warn("it is tilted, but an obstacle follows only turns about Y", transformLines()...)
	case s.Float("radius") > 0 && unevenness(scale) > roundingTolerance:
		s.warn("its scale in the world is uneven, but its radius can only grow evenly", transformLines()...)
	}
}

func followerWithoutPath(s *Subject) {
	const oriented = 4
	parent, ok := s.parent()
	if !ok || !s.Node.VisibleInTree() {
		return
	}
	needsParent("Path3D", "it follows nothing")(s)
	if curve := parent.Properties().Resource("curve"); curve.Class() == "Curve3D" &&
		s.Int("rotation_mode") == oriented {
		if on, set := curve.Value("up_vector_enabled").Bool(); set && !on {
			s.warn("its rotation_mode is Oriented, but the curve has up vectors off", "rotation_mode")
		}
	}
}

func pathMovedTwice(s *Subject) {
	const alongPath = 2
	if s.Int("mode") != alongPath || s.Bool("path_local") {
		return
	}
	path := s.finder.Follow(s.Node, s.Text("path_node"))
	// If the path is at the origin, the polygon's own transform is the only move, and is meant.
	if path.Status == references.Found && isMoved(s.Node.World()) && isMoved(path.Node.World()) {
		s.warn("with path_local off it is built at the path's place in the world and then moved again, "+
			"so it does not lie on "+path.Node.Name(), "path_local", "path_node")
	}
}

func isMoved(t geom.Transform) bool {
	identity := geom.Identity().Rows()
	for i, number := range t.Rows() {
		if mgl32.Abs(number-identity[i]) > roundingTolerance {
			return true
		}
	}
	return false
}
