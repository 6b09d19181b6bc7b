package arraymesh

import (
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Pose is how a node deforms its mesh.
type Pose struct {
	// Shapes has the weight of each blend shape. With Normalized the shapes hold positions, and otherwise offsets.
	Shapes     []float32
	Normalized bool
	// Binds lead from the mesh's space to the skeleton's, one for each bind of the skin.
	Binds []geom.Transform
}

// Skinned reports whether any surface has bone weights.
func (list Surfaces) Skinned() bool {
	return slices.ContainsFunc(list, func(s surface) bool {
		return s.fields[VertexWeights].Present() || s.fields["skin_data"].Present()
	})
}

// Deform gives rest, which [Surfaces.Mesh] made, in a pose: first the blend shapes, and then the bones.
func (list Surfaces) Deform(rest *geom.Mesh, pose Pose) *geom.Mesh {
	posed := *rest
	posed.Positions = make([]geom.Vec3, 0, len(rest.Positions))
	for _, s := range list {
		posed.Positions = append(posed.Positions, s.blended(pose)...)
	}
	for i, skin := range list.skinning(pose.Binds) {
		posed.Positions[i] = skin.Point(posed.Positions[i])
	}
	posed.Bounds = geom.BoxOf(posed.Positions)
	posed.LoadAttributes = func() geom.AttributeFunc {
		atRest, skins := rest.LoadAttributes(), list.skinning(pose.Binds)
		return func(corner int) geom.Attributes {
			a := atRest(corner)
			if skins != nil {
				a.Normal = skins[rest.Triangles[corner]].Normal(a.Normal)
			}
			return a
		}
	}
	return &posed
}

func (s surface) blended(pose Pose) []geom.Vec3 {
	base := s.positions()
	positions := slices.Clone(base)
	for i, weight := range pose.Shapes {
		if weight == 0 {
			continue
		}
		shape := s.blendShape(i)
		for v := range min(len(shape), len(base)) {
			if pose.Normalized {
				shape[v] = shape[v].Sub(base[v])
			}
			positions[v] = positions[v].Add(geom.Scaled(shape[v], weight))
		}
	}
	return positions
}

// blendShape gives nothing for a shape that the surface lacks.
func (s surface) blendShape(i int) []geom.Vec3 {
	if shapes := s.fields[ShapeOffsets].Items(); i < len(shapes) {
		return shapes[i].Points()
	}
	// Each shape is laid out as the vertices are.
	all := s.fields["blend_shapes"].Bytes()
	size, _ := s.fields["vertex_data"].ByteCount()
	if size == 0 || (i+1)*size > len(all) {
		return nil
	}
	return s.decodePositions(all[i*size : (i+1)*size])
}

// skinning gives each vertex of the whole mesh its weighted sum of the binds. It is nil without any.
func (list Surfaces) skinning(binds []geom.Transform) (skins []geom.Transform) {
	if len(binds) == 0 {
		return nil
	}
	for _, s := range list {
		vertices := len(s.positions())
		if vertices == 0 {
			continue
		}
		pairs := s.weights(vertices)
		stride := len(pairs) / vertices
		for v := range vertices {
			skins = append(skins, weightedSum(binds, pairs[v*stride:(v+1)*stride]))
		}
	}
	return skins
}

// weightedSum leaves a vertex that no bone holds where it is.
func weightedSum(binds []geom.Transform, pairs []float32) (sum geom.Transform) {
	var total float32
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		if number, weight := pairs[0], pairs[1]; weight > 0 && number >= 0 && number < float32(len(binds)) {
			b := &binds[int(number)]
			sum.X, sum.Y = sum.X.Add(geom.Scaled(b.X, weight)), sum.Y.Add(geom.Scaled(b.Y, weight))
			sum.Z, sum.Origin = sum.Z.Add(geom.Scaled(b.Z, weight)), sum.Origin.Add(geom.Scaled(b.Origin, weight))
			total += weight
		}
	}
	if total == 0 {
		return geom.Identity()
	}
	return geom.Identity().ScaledLocal(geom.Vec3{1 / total, 1 / total, 1 / total}).Mul(sum)
}

// weights gives the same number of (bind, weight) pairs for every vertex.
func (s surface) weights(vertices int) (pairs []float32) {
	if plain := s.fields[VertexWeights]; plain.Type() == tscn.PackedFloats {
		return plain.AppendFloats(nil)
	}
	// A record has four or eight binds, and then as many weights.
	data := records{s.fields["skin_data"].Bytes(), vertices}
	count := len(data.data) / vertices / 4
	binds, weights := data.column(0, count, uint16s()), data.column(2*count, count, unorm16s())
	for i := range weights {
		pairs = append(pairs, binds[i], weights[i])
	}
	return pairs
}
