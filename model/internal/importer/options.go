package importer

import (
	"math"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// This file applies the options that Godot's advanced import dialog sets on single nodes.

// Values of physics/body_type.
const (
	staticBody = iota
	rigidBody
	areaBody
)

// Values of physics/shape_type.
const (
	convexPieces = iota
	convexHull
	triangleShape
	boxShape
	sphereShape
	cylinderShape
	capsuleShape
	automaticShape
)

// Values of generate/navmesh and generate/occluder.
const (
	besideMesh = iota + 1
	insteadOfMesh
)

// applyOptions handles the last node of a line from the root, after its children. It reports false
// if the node is to be removed.
func (j *Job) applyOptions(line []*Node, rootFromLocal geom.Transform) bool {
	n, options := line[len(line)-1], Settings(j.nodes[importID(line)].Map())
	if len(line) > 1 && options.Bool("import/skip_import", false) {
		return false
	}
	n.keepChildren(func(child *Node) bool { return j.applyOptions(append(line, child), rootFromLocal.Mul(child.Local)) })
	if n.Class == "Skeleton3D" {
		j.retarget(line, options)
	}
	if class := options.text("node/node_type"); n.Class == "Node3D" && j.IsNodeClass(class) {
		n.Class = class
	}
	if n.Mesh != nil && options.Bool("generate/physics", false) {
		j.generatePhysics(n, options)
	}
	if n.Mesh == nil {
		return true
	}
	switch options.Int("generate/navmesh", 0) {
	case besideMesh:
		n.addPlain("NavigationRegion3D")
	case insteadOfMesh:
		n.become("NavigationRegion3D", "NavigationRegion3D")
		return true
	}
	occluder := options.Int("generate/occluder", 0)
	if occluder != 0 {
		j.occluders = append(j.occluders, placedMesh{n.Mesh, rootFromLocal})
	}
	return occluder != insteadOfMesh
}

func importID(line []*Node) string {
	if len(line) == 1 {
		return "PATH:."
	}
	names := make([]string, len(line)-1)
	for i, n := range line[1:] {
		names[i] = n.Name
	}
	return "PATH:" + strings.Join(names, "/")
}

func (j *Job) generatePhysics(n *Node, options Settings) {
	bodyType, shapeType := options.Int("physics/body_type", staticBody), options.Int("physics/shape_type", automaticShape)
	if shapeType == automaticShape {
		shapeType = triangleShape
		if bodyType == rigidBody {
			shapeType = convexPieces
		}
	}
	shape := j.shapeOr(n.Mesh, j.shapeOfType(shapeType, n.Mesh, options))
	body := n
	switch bodyType {
	case rigidBody:
		n.wrap(n.Name, "RigidBody3D")
	case areaBody:
		n.become(n.Name, "Area3D")
	default:
		body = n.addPlain("StaticBody3D")
	}
	if shapeType >= boxShape {
		turn := geom.FromEuler(geom.Scaled(options.Vec3("primitive/rotation", geom.Vec3{}), math.Pi/180), geom.YXZ)
		body.Local = body.Local.Mul(turn.WithOrigin(options.Vec3("primitive/position", geom.Vec3{})))
	}
	body.Local.Origin = geom.Scaled(body.Local.Origin, j.scale) // Godot does so even where it has been scaled once
	body.Set("collision_layer", tscn.MakeInt(options.Int("physics/layer", 1)))
	body.addShape(shape)
}

// shapeOfType gives one hull for convex pieces, which fill the same box.
func (j *Job) shapeOfType(shapeType int64, mesh *Mesh, options Settings) *Shape {
	length := func(key string) tscn.Field {
		return field(key, tscn.MakeFloat(float64(options.float("primitive/"+key, 1)*j.scale)))
	}
	switch shapeType {
	case boxShape:
		return &Shape{"BoxShape3D", []tscn.Field{field("size", tscn.MakeVec3(geom.Scaled(options.Vec3("primitive/size", geom.Vec3{2, 2, 2}), j.scale)))}}
	case sphereShape:
		return &Shape{"SphereShape3D", []tscn.Field{length("radius")}}
	case cylinderShape:
		return &Shape{"CylinderShape3D", []tscn.Field{length("height"), length("radius")}}
	case capsuleShape:
		return &Shape{"CapsuleShape3D", []tscn.Field{length("height"), length("radius")}}
	}
	return mesh.Shape(shapeType != triangleShape)
}
