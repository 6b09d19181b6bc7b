package importer

import (
	"cmp"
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
func (j *Job) applyOptions(line []*Node) bool {
	n, options := line[len(line)-1], Settings(j.nodes[importID(line)].Map())
	n.keepChildren(func(child *Node) bool { return j.applyOptions(append(line, child)) })
	if len(options) == 0 {
		return true
	}
	if len(line) > 1 && options.Bool("import/skip_import", false) {
		return false
	}
	if n.Class == "Skeleton3D" {
		j.retarget(line, options)
	}
	if n.Mesh != nil && options.Bool("generate/physics", false) {
		j.generatePhysics(n, options)
	}
	if n.Mesh == nil {
		j.retype(n, options.text("node/node_type"), options["node/script"])
		return true
	}
	switch options.Int("generate/navmesh", 0) {
	case besideMesh:
		n.addPlain("NavigationRegion3D")
	case insteadOfMesh:
		n.become("NavigationRegion3D")
		n.Name, n.Reset, n.renamed = j.orAutoName(nil, "", n.Class), nil, true
		return true
	}
	occluder := options.Int("generate/occluder", 0)
	if occluder != 0 {
		j.addOccluder(n)
	}
	return occluder != insteadOfMesh
}

// retype gives a node another class, which may be a script's, or a script that may need another class.
func (j *Job) retype(n *Node, class string, reference tscn.Value) {
	class, _, _ = strings.Cut(class, " ") // a script's class is followed by its file
	script, base := "", ""
	if reference.Type() == tscn.ResourcePath {
		script, base = j.FindScript(reference)
	} else if class != "" && !j.Inherits(class, "Node") {
		script, base = j.FindClass(class)
	}
	if j.Inherits(base, "Node") && !j.Inherits(class, base) {
		class = base
	}
	if class != n.Class && j.Inherits(class, "Node") {
		n.Class, n.Mesh, n.Bones = class, nil, nil
	}
	n.script = cmp.Or(script, n.script)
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
	bodyType := options.Int("physics/body_type", staticBody)
	shapeType := options.Int("physics/shape_type", automaticShape)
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
		n.becomeRigid()
	case areaBody:
		n.become("Area3D")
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
		return &Shape{"BoxShape3D", []tscn.Field{
			field("size", tscn.MakeVec3(geom.Scaled(options.Vec3("primitive/size", geom.Vec3{2, 2, 2}), j.scale))),
		}}
	case sphereShape:
		return &Shape{"SphereShape3D", []tscn.Field{length("radius")}}
	case cylinderShape:
		return &Shape{"CylinderShape3D", []tscn.Field{length("height"), length("radius")}}
	case capsuleShape:
		return &Shape{"CapsuleShape3D", []tscn.Field{length("height"), length("radius")}}
	}
	return mesh.Shape(shapeType != triangleShape)
}
