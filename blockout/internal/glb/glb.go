// Package glb writes triangle meshes as binary glTF 2.0.
package glb

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"

	"github.com/scenescope/scenescope/model/geom"
)

// Object is one node of the file.
type Object struct {
	Name  string
	Parts []Part
}

// Part is triangles of one material: three corners each, anticlockwise, in world space.
type Part struct {
	// Material is a name, or empty for none.
	Material string
	Corners  []geom.Vec3
}

// The numbers that glTF takes from OpenGL.
const (
	float32Components = 5126
	vertexBuffer      = 34962
)

type document struct {
	Asset       map[string]string `json:"asset"`
	Scene       int               `json:"scene"`
	Scenes      [1]scene          `json:"scenes"`
	Nodes       []node            `json:"nodes,omitempty"`
	Meshes      []mesh            `json:"meshes,omitempty"`
	Materials   []material        `json:"materials,omitempty"`
	Accessors   []accessor        `json:"accessors,omitempty"`
	BufferViews []view            `json:"bufferViews,omitempty"`
	Buffers     []map[string]int  `json:"buffers,omitempty"`

	data          []byte
	materialIndex map[string]int
}

type scene struct {
	Nodes []int `json:"nodes,omitempty"`
}

type node struct {
	Name string `json:"name"`
	Mesh int    `json:"mesh"`
}

type mesh struct {
	Primitives []primitive `json:"primitives"`
}

type primitive struct {
	Attributes map[string]int `json:"attributes"`
	Material   *int           `json:"material,omitempty"`
}

type material struct {
	Name    string             `json:"name"`
	Surface map[string]float32 `json:"pbrMetallicRoughness"`
}

type accessor struct {
	BufferView    int       `json:"bufferView"`
	ComponentType int       `json:"componentType"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           geom.Vec3 `json:"min"`
	Max           geom.Vec3 `json:"max"`
}

type view struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset"`
	ByteLength int `json:"byteLength"`
	Target     int `json:"target"`
}

// Write writes the objects, flat shaded. Triangles without area are left out, as glTF needs a normal for each.
func Write(w io.Writer, objects []Object) error {
	d := document{
		Asset: map[string]string{"version": "2.0", "generator": "Scenescope"}, materialIndex: map[string]int{},
	}
	for _, object := range objects {
		d.addObject(object)
	}
	if len(d.data) > 0 {
		d.Buffers = []map[string]int{{"byteLength": len(d.data)}}
	}
	text, err := json.Marshal(d)
	if err != nil {
		return err
	}
	for len(text)%4 != 0 {
		text = append(text, ' ')
	}
	word := func(to []byte, n int) []byte { return binary.LittleEndian.AppendUint32(to, uint32(n)) }
	chunks := append(append(word(nil, len(text)), "JSON"...), text...)
	if len(d.data) > 0 {
		chunks = append(word(chunks, len(d.data)), "BIN\x00"...)
	}
	total := 12 + len(chunks) + len(d.data)
	if uint64(total) > math.MaxUint32 {
		return errors.New("the geometry does not fit in the 4 GiB of a GLB file")
	}
	for _, part := range [][]byte{word(word([]byte("glTF"), 2), total), chunks, d.data} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func (d *document) addObject(object Object) {
	var m mesh
	for _, part := range object.Parts {
		var positions, normals []geom.Vec3
		for i := 0; i+2 < len(part.Corners); i += 3 {
			a, b, c := part.Corners[i], part.Corners[i+1], part.Corners[i+2]
			if normal := geom.Unit(geom.Cross(b.Sub(a), c.Sub(a))); math.Abs(float64(geom.Length(normal))-1) < 1e-4 {
				positions, normals = append(positions, a, b, c), append(normals, normal, normal, normal)
			}
		}
		if len(positions) > 0 {
			attributes := map[string]int{"POSITION": d.addVectors(positions), "NORMAL": d.addVectors(normals)}
			m.Primitives = append(m.Primitives, primitive{attributes, d.material(part.Material)})
		}
	}
	if len(m.Primitives) > 0 {
		d.Scenes[0].Nodes = append(d.Scenes[0].Nodes, len(d.Nodes))
		d.Nodes, d.Meshes = append(d.Nodes, node{object.Name, len(d.Meshes)}), append(d.Meshes, m)
	}
}

func (d *document) material(name string) *int {
	if name == "" {
		return nil
	}
	index, found := d.materialIndex[name]
	if !found {
		index = len(d.Materials)
		d.materialIndex[name] = index
		d.Materials = append(d.Materials, material{name, map[string]float32{"metallicFactor": 0}})
	}
	return &index
}

// addVectors stores vectors and returns their accessor.
func (d *document) addVectors(vectors []geom.Vec3) int {
	bounds := geom.BoxOf(vectors)
	d.Accessors = append(d.Accessors, accessor{
		len(d.BufferViews), float32Components, len(vectors), "VEC3", bounds.Min, bounds.Max,
	})
	d.BufferViews = append(d.BufferViews, view{
		ByteOffset: len(d.data), ByteLength: 12 * len(vectors), Target: vertexBuffer,
	})
	for _, v := range vectors {
		for _, component := range v {
			d.data = binary.LittleEndian.AppendUint32(d.data, math.Float32bits(component))
		}
	}
	return len(d.Accessors) - 1
}
