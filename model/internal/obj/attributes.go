package obj

import (
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/tscn"
)

// attributes are the normals, UVs and colours of a whole file. They take a second pass over its text, which only
// drawing with materials asks for.
type attributes struct {
	normals []geom.Vec3
	uvs     []geom.Vec2
	colors  []geom.Color
	// corners has the numbers, from 1, of the vertex, UV and normal of each corner of each triangle.
	corners [][3]int32
}

func readAttributes(text string) *attributes {
	a := &attributes{}
	for s := range statements(text) {
		switch s.keyword {
		case "v":
			_, rest, _ := vector(s.rest)
			color := geom.White()
			if rgb, _, ok := vector(rest); ok {
				color = rgb.Vec4(1)
			}
			a.colors = append(a.colors, color)
		case "vt":
			uv, _, _ := vector(s.rest) // which keeps the two numbers that it finds
			a.uvs = append(a.uvs, geom.Vec2{uv[0], 1 - uv[1]})
		case "vn":
			normal, _, _ := vector(s.rest)
			a.normals = append(a.normals, normal)
		case "f":
			a.addFace(s.rest)
		}
	}
	return a
}

// addFace makes the same fan as reader.face.
func (a *attributes) addFace(text string) {
	var first, previous [3]int32
	for count := 0; text != "" && text[0] != '#'; count++ {
		var word, digits string
		var corner [3]int32
		word, text = cutWord(text)
		for i, listed := range [...]int{len(a.colors), len(a.uvs), len(a.normals)} {
			digits, word, _ = strings.Cut(word, "/")
			number, _ := strconv.ParseInt(digits, 10, 32)
			if number < 0 {
				number += int64(listed) + 1
			}
			corner[i] = int32(number)
		}
		if count == 0 {
			first = corner
		} else if count > 1 {
			a.corners = append(a.corners, first, previous, corner)
		}
		previous = corner
	}
}

// numbered gives the entry with a number from 1, or zeros.
func numbered[V geom.Vec2 | geom.Vec3 | geom.Color](list []V, number int32) (entry V) {
	if number >= 1 && int(number) <= len(list) {
		return list[number-1]
	}
	return entry
}

// addAttributes tells the surface that has just ended where its attributes are.
func (r *reader) addAttributes(s *importer.Surface) {
	from, to, read := r.corners, r.corners+s.Indices, r.attributes
	r.corners = to
	column := func(appendCorner func(floats []float32, a *attributes, corner [3]int32) []float32) importer.Floats {
		return func() (floats []float32) {
			a := read()
			for _, corner := range a.corners[from:to] {
				floats = appendCorner(floats, a, corner)
			}
			return floats
		}
	}
	s.UVs = column(func(floats []float32, a *attributes, corner [3]int32) []float32 {
		uv := numbered(a.uvs, corner[1])
		return append(floats, uv[:]...)
	})
	s.Normals = column(func(floats []float32, a *attributes, corner [3]int32) []float32 {
		normal := numbered(a.normals, corner[2])
		return append(floats, normal[:]...)
	})
	if !r.hasColors {
		return
	}
	s.Colors = column(func(floats []float32, a *attributes, corner [3]int32) []float32 {
		color := numbered(a.colors, corner[0])
		return append(floats, color[:]...)
	})
	if s.Material != nil && !s.Material.VertexColors {
		s.Material.VertexColors = true
		s.Material.Set("vertex_color_is_srgb", tscn.MakeBool(true))
	}
}
