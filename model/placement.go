package model

import (
	"math"
	"slices"

	"github.com/scenescope/scenescope/model/curve"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/paged"
	"github.com/scenescope/scenescope/model/tscn"
)

// computeWorldTransforms works out every world transform, and then lets the nodes that move themselves or others on
// entering the tree do so. They change local transforms, so copies of them come out right too.
func (s *Scene) computeWorldTransforms() {
	s.world, s.skeletons = paged.Array[geom.Transform]{}, newSkeletonCache()
	s.world.Reserve(s.Len())
	for id := range NodeID(s.Len()) {
		s.placeNew(id)
	}
	if !s.MayHave(selfPlaced) {
		return
	}
	s.applyPoseOverrides(s.skeletons)
	var remotes []Node
	for n := range s.Root().Subtree() {
		switch n.Class() {
		case "BoneAttachment3D":
			s.attachToBone(n, s.skeletons)
		case "PhysicalBone3D":
			s.placePhysicalBone(n, s.skeletons)
		case "PathFollow3D":
			s.followPath(n)
		case "SoftBody3D":
			s.moveInWorld(n, geom.Identity())
		case "RemoteTransform3D":
			remotes = append(remotes, n)
		}
	}
	s.pushTransforms(remotes)
}

// placeNew gives the node after the last that has a world transform its own.
func (s *Scene) placeNew(id NodeID) {
	s.world.Append(s.worldOf(id))
	s.kinds |= s.nodes.at(id).def.class.kind
}

// placeSubtree works out the world transforms of a node and all below it again.
func (s *Scene) placeSubtree(top NodeID) {
	for n := range s.Node(top).Subtree() {
		*s.world.Edit(int(n.id)) = s.worldOf(n.id)
	}
}

// spatialParent is the node whose space a node's local transform is in, if any.
func (s *Scene) spatialParent(id NodeID) (NodeID, bool) {
	n := s.nodes.at(id)
	return n.parent, n.parent != NoNode && !n.def.topLevel && s.nodes.at(n.parent).def.class.kind&Node3D != 0
}

func (s *Scene) worldOf(id NodeID) geom.Transform {
	if parent, ok := s.spatialParent(id); ok {
		return s.nodes.at(id).def.worldBelow(s.world.At(int(parent)))
	}
	return s.nodes.at(id).def.worldBelow(nil)
}

// WorldBelow is the node's world transform if it is the child of a node with another.
func (n Node) WorldBelow(worldFromParent geom.Transform) geom.Transform {
	return n.def().worldBelow(&worldFromParent)
}

func (d *definition) worldBelow(worldFromParent *geom.Transform) geom.Transform {
	world := d.local
	if worldFromParent != nil && !d.topLevel && d.class.kind&Node3D != 0 {
		world = worldFromParent.Mul(world)
	}
	if d.class.kind&dropsScale != 0 {
		return world.Orthonormalized()
	}
	return world
}

func (s *Scene) move(n Node, local geom.Transform) {
	moved := *n.def()
	moved.local = local
	s.nodes.edit(n.id).def = &moved
	s.placeSubtree(n.id)
}

func (s *Scene) moveInWorld(n Node, world geom.Transform) {
	if parent, ok := s.spatialParent(n.id); !ok {
		s.move(n, world)
	} else if parentFromWorld, ok := s.Node(parent).World().Inverse(); ok {
		s.move(n, parentFromWorld.Mul(world))
	}
}

// pushTransforms tells each RemoteTransform3D that it has moved, as Godot does: the last to enter the tree
// first, and in a later round again if another has moved it since.
func (s *Scene) pushTransforms(remotes []Node) {
	const rounds = 4 // since two may move each other for ever
	pushed := make([]geom.Transform, len(remotes))
	for round := range rounds {
		for i, remote := range slices.Backward(remotes) {
			if round == 0 || remote.World() != pushed[i] {
				pushed[i] = remote.World()
				s.pushTransform(remote)
			}
		}
	}
}

func (s *Scene) pushTransform(remote Node) {
	p := remote.Properties()
	target, ok := remote.Resolve(p.Text("remote_path"))
	if !ok || !target.Is(Node3D) || !p.Bool("use_global_coordinates") || isAncestorOf(target, remote) ||
		isAncestorOf(remote, target) {
		return
	}
	ours, theirs := remote.World(), target.World()
	from := func(property string) geom.Transform {
		if p.Bool(property) {
			return ours
		}
		return theirs
	}
	basis := from("update_rotation")
	if p.Bool("update_rotation") != p.Bool("update_scale") {
		lengths := from("update_scale")
		resized := func(axis, like geom.Vec3) geom.Vec3 { return geom.Scaled(geom.Unit(axis), geom.Length(like)) }
		basis.X, basis.Y, basis.Z = resized(basis.X, lengths.X), resized(basis.Y, lengths.Y),
			resized(basis.Z, lengths.Z)
	}
	s.moveInWorld(target, basis.WithOrigin(from("update_position").Origin))
}

// isAncestorOf reports whether other is n or below it.
func isAncestorOf(n Node, other Node) bool {
	for ok := true; ok; other, ok = other.Parent() {
		if other == n {
			return true
		}
	}
	return false
}

func (s *Scene) followPath(n Node) {
	parent, ok := n.Parent()
	// Godot 3 turns a follower step by step as it moves, so only the saved transform tells where it is.
	if !ok || parent.Class() != "Path3D" || n.def().layer.src.godot3 {
		return
	}
	path := parent.Properties().Resource("curve").Curve3D()
	if path == nil || path.Length() == 0 {
		return
	}
	p := n.Properties()
	distance := p.Float("progress")
	pose := followerBasis(p, path, distance).WithOrigin(path.Position(distance))
	if p.Bool("cubic_interp") {
		pose.Origin = path.CubicPosition(distance)
	}
	pose.Origin = pose.Point(geom.Vec3{p.Float("h_offset"), p.Float("v_offset"), 0})
	s.move(n, pose.ScaledLocal(n.Local().Scale()))
}

func followerBasis(p Properties, path *curve.Curve3D, distance float32) geom.Transform {
	const none, aboutY, aboutXY, oriented = 0, 1, 2, 4
	basis := path.Pose(distance)
	forward, angles := geom.Scaled(basis.Z, -1), basis.Euler(geom.YXZ)
	switch p.Int("rotation_mode") {
	case none:
		return geom.Identity()
	case aboutY:
		basis = geom.FromEuler(geom.Vec3{0, angles[1], 0}, geom.YXZ)
	case aboutXY:
		basis = geom.FromEuler(geom.Vec3{angles[0], angles[1], 0}, geom.YXZ)
	case oriented:
		basis = curve.Facing(forward, geom.Vec3{0, 1, 0})
	}
	if p.Bool("use_model_front") {
		basis = basis.ScaledLocal(geom.Vec3{-1, 1, -1})
	}
	if p.Bool("tilt_enabled") {
		sin, cos := math.Sincos(float64(path.Tilt(distance)) / 2)
		axis := geom.Scaled(forward, float32(sin))
		basis = geom.FromQuaternion([4]float32{axis[0], axis[1], axis[2], float32(cos)}).Mul(basis)
	}
	return basis
}

// Assign gives a node's property a value, as a script does while the game runs. The value must be of the property's
// type, and no resource. at is the place to name as its origin. A new transform moves all that is below the node.
func (b *Builder) Assign(id NodeID, property string, value tscn.Value, at diag.Location) {
	if b.scene.nodes.at(id).def.layer.src == nil {
		return
	}
	s, def := b.scene, b.copyOf(b.scene.nodes.at(id).def)
	list := append(slices.Clip(def.layer.assignments()), assignment{tscn.Field{Key: property, Value: value}, at})
	def.layer.assigned, s.nodes.edit(id).def = &list, def
	_, moves := TransformPart(property)
	on, _ := value.Bool()
	switch {
	case property == "visible":
		def.hidden = !on
	case property == "top_level":
		def.topLevel, moves = on, true
	case moves && (property == "transform" || property == "position"):
		def.local = PoseOf(def.local).With(property, value).Transform()
	case moves:
		def.local = s.Node(id).Pose().With(property, value).Transform()
	}
	if moves {
		s.placeSubtree(id)
	}
}

// Node is a node of the scene so far. It holds until the Builder is next used.
func (b *Builder) Node(id NodeID) Node { return b.scene.Node(id) }
