package geom

// Mesh is indexed geometry in its own space. Meshes are shared between nodes and never changed once built.
type Mesh struct {
	Positions []Vec3
	// Triangles has three indices for each triangle, anticlockwise seen from the front.
	Triangles []uint32
	// Lines has two indices for each segment.
	Lines []uint32
	// SurfaceEnds cuts Triangles into runs that can each have a material: surface i ends
	// before index SurfaceEnds[i]. Nil means one surface.
	SurfaceEnds []int
	// Bounds is the box around Positions.
	Bounds Box

	// Normals, UVs and Colors each have an entry for every position, or none. They take more time and memory than
	// most uses of a mesh need, so they are only present in what [Mesh.WithAttributes] gives.
	Normals []Vec3
	UVs     []Vec2
	Colors  []Color
	// LoadAttributes decodes what they are made from. It is nil for a mesh that has them already, or has none.
	LoadAttributes func() AttributeFunc
}

// NewMesh makes a mesh of one surface.
func NewMesh(positions []Vec3, triangles []uint32) *Mesh {
	return &Mesh{Positions: positions, Triangles: triangles, Bounds: BoxOf(positions)}
}

// TriangleCount is the number of triangles in all surfaces.
func (m *Mesh) TriangleCount() int { return len(m.Triangles) / 3 }

// Triangle gives the corners of triangle i.
func (m *Mesh) Triangle(i int) (a, b, c Vec3) {
	corners := m.Triangles[3*i : 3*i+3]
	return m.Positions[corners[0]], m.Positions[corners[1]], m.Positions[corners[2]]
}
