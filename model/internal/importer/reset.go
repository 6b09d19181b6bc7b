package importer

import "github.com/scenescope/scenescope/model/geom"

// Pose is a transform in the parts that an animation sets one by one.
type Pose struct {
	Position, Scale geom.Vec3
	Rotation        geom.Transform
}

// PoseOf takes a transform apart. As in Godot, one that is flat loses all its size and its rotation.
func PoseOf(t geom.Transform) Pose {
	if t.Det() == 0 {
		return Pose{Position: t.Origin, Rotation: geom.Identity()}
	}
	return Pose{Position: t.Origin, Scale: t.Scale(), Rotation: basis(t).Rotation()}
}

// Transform puts the parts together.
func (p Pose) Transform() geom.Transform {
	return p.Rotation.ScaledLocal(p.Scale).WithOrigin(p.Position)
}

func basis(t geom.Transform) geom.Transform { return t.WithOrigin(geom.Vec3{}) }

// Reset is what the animation called RESET does to a node or a bone. Godot plays it last of all.
type Reset struct {
	Pose
	Moves, Turns, Scales bool // which parts of the pose it sets
}

func (r *Reset) over(p Pose) Pose {
	if r.Moves {
		p.Position = r.Position
	}
	if r.Turns {
		p.Rotation = r.Rotation
	}
	if r.Scales {
		p.Scale = r.Scale
	}
	return p
}

// eachPose visits the bone's pose, and the one that RESET has for it.
func (b *Bone) eachPose(change func(*Pose)) {
	change(&b.Pose)
	if b.Reset != nil {
		change(&b.Reset.Pose)
	}
}

// resetToRest fills the gaps in RESET with the rest, for the parts named.
func (b *Bone) resetToRest(position, rotation bool) {
	rest := PoseOf(b.Rest)
	if b.Reset == nil {
		b.Reset = &Reset{Pose: rest}
	}
	b.Reset.Pose = b.Reset.over(rest)
	b.Reset.Moves, b.Reset.Turns = b.Reset.Moves || position, b.Reset.Turns || rotation
}

// playReset handles a node and all below it. Godot fixes the path to a node that it has renamed, but
// not those that lead through one, which are lost.
func playReset(n *Node, lost bool) {
	if n.Reset != nil && (!lost || n.renamed) {
		pose := n.Reset.over(PoseOf(n.Local))
		n.Local.Origin = pose.Position
		if n.Reset.Turns || n.Reset.Scales {
			n.Local = pose.Transform()
		}
	}
	for i, bone := range n.Bones {
		if bone.Reset != nil && !lost {
			n.Bones[i].Pose = bone.Reset.over(bone.Pose)
		}
	}
	for _, child := range n.Children {
		playReset(child, lost || n.renamed)
	}
}
