package gltf

import "encoding/json"

// The parts of a glTF document that decide the tree, the geometry and its materials.

type document struct {
	Asset  struct{ Version string }
	Scene  int
	Scenes []struct {
		Name  string
		Nodes []int
	}
	Nodes      []node
	Meshes     []mesh
	Materials  []material
	Skins      []skin
	Textures   []texture
	Images     []image
	Samplers   []sampler
	Cameras    []struct{ Perspective struct{ Yfov float64 } }
	Animations []animation
	Accessors  []accessor
	Buffers    []struct{ URI string }

	BufferViews []struct{ Buffer, ByteOffset, ByteLength, ByteStride int }

	ExtensionsUsed, ExtensionsRequired []string
	Extensions                         struct {
		Lights struct{ Lights []light } `json:"KHR_lights_punctual"`
		Shapes struct{ Shapes []shape } `json:"OMI_physics_shape"`
	}
}

type node struct {
	Name               string
	Children           []int
	Mesh, Skin, Camera *int
	Matrix             *[16]float32
	Translation, Scale *[3]float32
	Rotation           *[4]float32
	Extensions         struct {
		Light      struct{ Light *int }    `json:"KHR_lights_punctual"`
		Visibility struct{ Visible *bool } `json:"KHR_node_visibility"`
		Body       *body                   `json:"OMI_physics_body"`
	}
}

func (n *node) skinned() bool { return n.Mesh != nil && n.Skin != nil }

type mesh struct {
	Name       string
	Primitives []primitive
	Extras     json.RawMessage
}

type primitive struct {
	Attributes              attributes
	Targets                 []attributes
	Indices, Material, Mode *int
}

type attributes struct {
	Position *int `json:"POSITION"`
	Normal   *int `json:"NORMAL"`
	UV       *int `json:"TEXCOORD_0"`
	Color    *int `json:"COLOR_0"`
	Joints0  *int `json:"JOINTS_0"`
	Weights0 *int `json:"WEIGHTS_0"`
	Joints1  *int `json:"JOINTS_1"`
	Weights1 *int `json:"WEIGHTS_1"`
}

type skin struct {
	Joints              []int
	InverseBindMatrices *int
}

type animation struct {
	Name     string
	Channels []struct {
		Sampler int
		Target  struct {
			Node *int
			Path string
		}
	}
	Samplers []struct {
		Output        int
		Interpolation string
	}
}

type accessor struct {
	storage
	Count      int
	Type       string
	Normalized bool
	Sparse     *struct {
		Count           int
		Indices, Values storage
	}
}

type storage struct {
	BufferView                *int
	ByteOffset, ComponentType int
}

type light struct {
	Type  string
	Range *float64
	Spot  struct{ OuterConeAngle *float64 }
}

type body struct {
	Motion            *struct{ Type string }
	Collider, Trigger part
}

// part is a collider or a trigger.
type part struct {
	given bool
	shape *int
}

// UnmarshalJSON takes null for a part with no shape, since Godot exports an area within an area so.
func (p *part) UnmarshalJSON(data []byte) error {
	var members struct{ Shape *int }
	err := json.Unmarshal(data, &members)
	*p = part{true, members.Shape}
	return err
}

type shape struct {
	Type                                            string
	Box, Sphere, Capsule, Cylinder, Convex, Trimesh dimensions
}

type dimensions struct {
	Size           *[3]float32
	Radius, Height *float64
	Mesh           *int
}

func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
