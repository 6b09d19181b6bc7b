package fbx

import (
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

// tolerance is the gap below which two pivots, or two scales, count as the same.
const tolerance = 0.001

// Values of InheritType.
const (
	scaleByComponent = iota
	ordinaryScale
	ignoreParentScale
)

// placement is a Model's transform in its parts, in the file's units and axes.
type placement struct {
	translation                 geom.Vec3
	rotation                    geom.Transform // with the rotations before and after it
	scale                       geom.Vec3
	rotationPivot, scalingPivot geom.Vec3
	scalingOffset               geom.Vec3
	geometric                   geom.Transform // for the mesh alone
	inherits                    int

	fixed        geom.Transform // the transform that a helper has taken over
	compensation float32        // undoes the parent's scale
	offsetScale  geom.Vec3      // the parent's scale, where a helper has taken it
}

func unitScale() geom.Vec3                     { return geom.Vec3{1, 1, 1} }
func abs(x float32) float32                    { return max(x, -x) }
func product(a, b geom.Vec3) geom.Vec3         { return geom.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }
func distance(a, b geom.Vec3) float32          { return abs(a[0]-b[0]) + abs(a[1]-b[1]) + abs(a[2]-b[2]) }
func (o *object) offset(name string) geom.Vec3 { return o.vector(name, geom.Vec3{}) }

// rotation reads angles in degrees. FBX names an order by the axis that turns first, and Godot by the last.
func (o *object) rotation(name string, order int) geom.Transform {
	orders := [...]geom.EulerOrder{geom.ZYX, geom.YZX, geom.XZY, geom.ZXY, geom.YXZ, geom.XYZ}
	if order < 0 || order >= len(orders) {
		order = 0
	}
	return geom.FromEuler(geom.Scaled(o.offset(name), math.Pi/180), orders[order])
}

func placementOf(o *object) placement {
	after, _ := o.rotation("PostRotation", 0).Inverse()
	p := placement{
		translation: o.offset("Lcl Translation").Add(o.offset("RotationOffset")),
		rotation: o.rotation("PreRotation", 0).
			Mul(o.rotation("Lcl Rotation", int(o.number("RotationOrder", 0)))).Mul(after),
		scale:         o.vector("Lcl Scaling", unitScale()),
		rotationPivot: o.offset("RotationPivot"), scalingPivot: o.offset("ScalingPivot"),
		scalingOffset: o.offset("ScalingOffset"),
		geometric: o.rotation("GeometricRotation", 0).ScaledLocal(o.vector("GeometricScaling", unitScale())).
			WithOrigin(o.offset("GeometricTranslation")),
		inherits: int(o.number("InheritType", ordinaryScale)),
		fixed:    geom.Identity(), compensation: 1, offsetScale: unitScale(),
	}
	if p.inherits != scaleByComponent && p.inherits != ignoreParentScale {
		p.inherits = ordinaryScale
	}
	return p
}

// readSpace reads the file's unit and axes.
func (r *reader) readSpace(settings *object) {
	r.metres, r.godotFromFile = float32(settings.number("UnitScaleFactor", 1)/100), geom.Identity()
	var axes [3]geom.Vec3
	for i, name := range [...]string{"CoordAxis", "UpAxis", "FrontAxis"} {
		axis := settings.number(name, -1)
		if axis < 0 || axis > 2 {
			return
		}
		axes[i][int(axis)] = float32(math.Copysign(1, settings.number(name+"Sign", 1)))
	}
	turn, valid := geom.Transform{X: axes[0], Y: axes[1], Z: axes[2]}.Inverse()
	if !valid {
		return
	}
	if turn.Det() < 0 { // Godot negates all lengths of a left-handed file, and takes the mirror out of its X axis
		turn.X, r.metres = geom.Scaled(turn.X, -1), -r.metres
	}
	r.godotFromFile = turn
}

// moveToPivot puts a node's origin at its pivot, if the mesh can be moved back by as much.
func (r *reader) moveToPivot(n *node) {
	pivot := n.rotationPivot
	canMoveContent := r.helpers || n.attribute == nil && (n.geometry == nil || r.users[n.geometry] == 1)
	if pivot == (geom.Vec3{}) || distance(pivot, n.scalingPivot) > tolerance || !canMoveContent ||
		n.geometry != nil && len(n.geometry.sourcesOf("Deformer", "Skin")) > 0 {
		return
	}
	n.rotationPivot, n.scalingPivot = geom.Vec3{}, geom.Vec3{}
	n.translation, n.geometric.Origin = n.translation.Add(pivot), n.geometric.Origin.Sub(pivot)
	for _, child := range n.children {
		child.translation = child.translation.Sub(pivot)
	}
}

// compensateChildren shrinks the children that ignore a node's scale by as much of it as one number can undo.
func (n *node) compensateChildren() {
	if abs(n.scale[0]-1) < tolerance {
		return
	}
	nearest := n.scale[0]
	for _, s := range n.scale {
		if abs(s-1) < abs(nearest-1) {
			nearest = s
		}
	}
	for _, child := range n.children {
		if child.inherits == ignoreParentScale && nearest != 0 {
			child.compensation = 1 / nearest
		}
	}
}

// localOf puts a node's transform together.
func (r *reader) localOf(n *node) geom.Transform {
	scaled := n.scalingOffset.Add(n.scalingPivot).Sub(product(n.scale, n.scalingPivot))
	origin := n.translation.Add(n.rotationPivot).Add(n.rotation.Vector(scaled.Sub(n.rotationPivot)))
	local := n.rotation
	// In FBX a camera looks along +X and a light along -Y. In Godot both look along -Z.
	if n.hasAttribute("Camera") {
		local = local.Mul(geom.AxisRotation(1, -math.Pi/2))
	} else if n.hasAttribute("Light") {
		local = local.Mul(geom.AxisRotation(0, -math.Pi/2))
	}
	local = local.ScaledLocal(geom.Scaled(n.scale, n.compensation)).WithOrigin(product(origin, n.offsetScale))
	local = r.inMetres(n.fixed.Mul(local))
	if n.parent == nil {
		return r.godotFromFile.Mul(local)
	}
	return local
}

func (r *reader) inMetres(t geom.Transform) geom.Transform {
	return t.WithOrigin(geom.Scaled(t.Origin, r.metres))
}

// matrix reads 16 numbers, column by column.
func (r *reader) matrix(of *record) (geom.Transform, bool) {
	m := r.numbers(of)
	if len(m) < 16 {
		return geom.Identity(), false
	}
	return r.inMetres(geom.Transform{X: vectorAt(m), Y: vectorAt(m[4:]), Z: vectorAt(m[8:]), Origin: vectorAt(m[12:])}),
		true
}

func vectorAt(numbers []float64) geom.Vec3 {
	return geom.Vec3{float32(numbers[0]), float32(numbers[1]), float32(numbers[2])}
}
