package geom

// Transform is an affine map: the images of the three axes, then of the origin.
// Variables of this type are named by their spaces, as in worldFromLocal.
type Transform struct {
	X, Y, Z, Origin Vec3
}

// Identity is the transform that changes nothing.
func Identity() Transform {
	return Transform{X: Vec3{1, 0, 0}, Y: Vec3{0, 1, 0}, Z: Vec3{0, 0, 1}}
}

// Translation moves by offset.
func Translation(offset Vec3) Transform {
	return Identity().WithOrigin(offset)
}

// FromRows reads the twelve numbers of a scene file's Transform3D: the basis row by row, then the origin.
func FromRows(n [12]float32) Transform {
	return Transform{
		X: Vec3{n[0], n[3], n[6]}, Y: Vec3{n[1], n[4], n[7]}, Z: Vec3{n[2], n[5], n[8]},
		Origin: Vec3{n[9], n[10], n[11]},
	}
}

// Rows is the inverse of [FromRows].
func (t Transform) Rows() [12]float32 {
	return [12]float32{
		t.X[0], t.Y[0], t.Z[0], t.X[1], t.Y[1], t.Z[1], t.X[2], t.Y[2], t.Z[2],
		t.Origin[0], t.Origin[1], t.Origin[2],
	}
}

// WithOrigin is t's basis placed at origin.
func (t Transform) WithOrigin(origin Vec3) Transform {
	t.Origin = origin
	return t
}

// Vector maps a direction, ignoring the origin.
func (t Transform) Vector(v Vec3) Vec3 {
	x, y, z := t.turn(v[0], v[1], v[2])
	return Vec3{x, y, z}
}

// Point maps a position.
func (t Transform) Point(p Vec3) Vec3 {
	x, y, z := t.turn(p[0], p[1], p[2])
	return Vec3{x + t.Origin[0], y + t.Origin[1], z + t.Origin[2]}
}

// turn works on scalars because Go keeps arrays out of registers.
func (t *Transform) turn(x, y, z float32) (float32, float32, float32) {
	return float32(t.X[0]*x) + float32(t.Y[0]*y) + float32(t.Z[0]*z),
		float32(t.X[1]*x) + float32(t.Y[1]*y) + float32(t.Z[1]*z),
		float32(t.X[2]*x) + float32(t.Y[2]*y) + float32(t.Z[2]*z)
}

// Mul is the transform that applies inner first and then t.
func (t Transform) Mul(inner Transform) (product Transform) {
	product.X[0], product.X[1], product.X[2] = t.turn(inner.X[0], inner.X[1], inner.X[2])
	product.Y[0], product.Y[1], product.Y[2] = t.turn(inner.Y[0], inner.Y[1], inner.Y[2])
	product.Z[0], product.Z[1], product.Z[2] = t.turn(inner.Z[0], inner.Z[1], inner.Z[2])
	x, y, z := t.turn(inner.Origin[0], inner.Origin[1], inner.Origin[2])
	product.Origin[0], product.Origin[1], product.Origin[2] = x+t.Origin[0], y+t.Origin[1], z+t.Origin[2]
	return product
}

// Det is the determinant of the basis: negative for a mirror, zero for a flattened space.
func (t Transform) Det() float32 {
	return Dot(t.X, Cross(t.Y, t.Z))
}

// Inverse is the cofactor inverse. It reports false when the result is not finite.
func (t Transform) Inverse() (Transform, bool) {
	a, b, c := Cross(t.Y, t.Z), Cross(t.Z, t.X), Cross(t.X, t.Y)
	s := 1 / Dot(Vec3{t.X[0], t.Y[0], t.Z[0]}, Vec3{a[0], b[0], c[0]})
	inverse := Transform{
		X: Scaled(Vec3{a[0], b[0], c[0]}, s),
		Y: Scaled(Vec3{a[1], b[1], c[1]}, s),
		Z: Scaled(Vec3{a[2], b[2], c[2]}, s),
	}
	inverse.Origin = inverse.Vector(Scaled(t.Origin, -1))
	return inverse, inverse.Finite()
}

// Finite reports whether no number in t is NaN or infinite.
func (t Transform) Finite() bool {
	return Finite(t.X) && Finite(t.Y) && Finite(t.Z) && Finite(t.Origin)
}

// Orthonormalized removes scale and shear by Gram-Schmidt, in the order X, Y, Z.
func (t Transform) Orthonormalized() Transform {
	x := Unit(t.X)
	y := Unit(t.Y.Sub(Scaled(x, Dot(x, t.Y))))
	z := Unit(t.Z.Sub(Scaled(x, Dot(x, t.Z))).Sub(Scaled(y, Dot(y, t.Z))))
	return Transform{X: x, Y: y, Z: z, Origin: t.Origin}
}

// Scale is the length of each axis, all negated for a mirror, as Godot reports it.
func (t Transform) Scale() Vec3 {
	scale := Vec3{Length(t.X), Length(t.Y), Length(t.Z)}
	if t.Det() < 0 {
		return Scaled(scale, -1)
	}
	return scale
}

// ScaledLocal stretches each axis of t by its factor.
func (t Transform) ScaledLocal(scale Vec3) Transform {
	return Transform{X: Scaled(t.X, scale[0]), Y: Scaled(t.Y, scale[1]), Z: Scaled(t.Z, scale[2]), Origin: t.Origin}
}

// Rotation is t without its scale, shear and mirror. The origin stays.
func (t Transform) Rotation() Transform {
	r := t.Orthonormalized()
	if r.Det() < 0 {
		return r.ScaledLocal(Vec3{-1, -1, -1})
	}
	return r
}
