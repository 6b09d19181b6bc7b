package gltf

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"

	"github.com/scenescope/scenescope/internal/srgb"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/tscn"
)

type material struct {
	Name, AlphaMode      string
	AlphaCutoff          *float64
	DoubleSided          bool
	EmissiveFactor       geom.Vec3
	EmissiveTexture      *textureUse
	PbrMetallicRoughness struct {
		BaseColorFactor  *geom.Color
		BaseColorTexture *textureUse
	}
	Extensions struct {
		Glossy struct {
			DiffuseFactor  *geom.Color
			DiffuseTexture *textureUse
		} `json:"KHR_materials_pbrSpecularGlossiness"`
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Emission struct{ EmissiveStrength *float64 } `json:"KHR_materials_emissive_strength"`
	}
}

type textureUse struct {
	Index      int
	Extensions struct {
		Transform *struct{ Offset, Scale *geom.Vec2 } `json:"KHR_texture_transform"`
	}
}

type texture struct {
	Source, Sampler *int
	Extensions      struct {
		WebP struct{ Source *int } `json:"EXT_texture_webp"`
	}
}

type image struct {
	Name, URI  string
	BufferView *int
}

type sampler struct{ MinFilter, WrapS, WrapT int }

// noMaterial stands for the white one that Godot gives the primitives that name none.
const noMaterial = -1

func (r *reader) material(i int) *importer.Material {
	if r.materials[i] != nil {
		return r.materials[i]
	}
	made := importer.NewMaterial("")
	r.materials[i] = made
	if i == noMaterial || !r.has("material", i, len(r.Materials)) {
		return made
	}
	m := r.Materials[i]
	glossy, metallic := m.Extensions.Glossy, m.PbrMetallicRoughness
	made.Name, made.TwoSided = cmp.Or(m.Name, fmt.Sprint("material_", i)), m.DoubleSided
	made.Albedo = srgb.EncodeColor(valueOr(cmp.Or(glossy.DiffuseFactor, metallic.BaseColorFactor), geom.White()))
	switch m.AlphaMode {
	case "BLEND":
		made.Transparency = importer.DepthPrePass
	case "MASK":
		made.Transparency = importer.CutOut
		made.Set("alpha_scissor_threshold", tscn.MakeFloat(valueOr(m.AlphaCutoff, 0.5)))
	}
	if m.Extensions.Unlit != nil {
		made.Set("shading_mode", tscn.MakeInt(0))
	}
	use := cmp.Or(glossy.DiffuseTexture, metallic.BaseColorTexture)
	made.AlbedoTexture = r.texture(use)
	if made.AlbedoTexture != nil {
		r.setSampling(made, use)
	}
	made.Emit(srgb.EncodeColor(m.EmissiveFactor.Vec4(1)), valueOr(m.Extensions.Emission.EmissiveStrength, 1),
		r.texture(m.EmissiveTexture))
	return made
}

// setSampling gives a material the filter, repeat and UV transform of its albedo texture.
func (r *reader) setSampling(made *importer.Material, use *textureUse) {
	const nearest, linear, nearestMipmapNearest, nearestMipmapLinear, repeat = 9728, 9729, 9984, 9986, 10497
	if t := use.Extensions.Transform; t != nil {
		made.Set("uv1_offset", tscn.MakeVec3(valueOr(t.Offset, geom.Vec2{}).Vec3(0)))
		made.Set("uv1_scale", tscn.MakeVec3(valueOr(t.Scale, geom.Vec2{1, 1}).Vec3(1)))
	}
	i := valueOr(r.Textures[use.Index].Sampler, -1)
	if i < 0 || i >= len(r.Samplers) {
		return
	}
	s := r.Samplers[i]
	filters := map[int]int64{nearest: 0, linear: 1, nearestMipmapNearest: 2, nearestMipmapLinear: 2} // Godot's numbers
	if filter, listed := filters[s.MinFilter]; listed {
		made.Set("texture_filter", tscn.MakeInt(filter))
	}
	made.Set("texture_repeat", tscn.MakeBool(cmp.Or(s.WrapS, repeat) == repeat && cmp.Or(s.WrapT, repeat) == repeat))
}

// texture is nil for no use, and for a picture that the model lacks or the options discard.
func (r *reader) texture(use *textureUse) (made *importer.Texture) {
	const discard = 0
	if use == nil || r.job.Params.Int("gltf/embedded_image_handling", 1) == discard {
		return nil
	}
	r.optional("a texture is", func() {
		if !r.has("texture", use.Index, len(r.Textures)) {
			return
		}
		t := r.Textures[use.Index]
		if i := cmp.Or(t.Extensions.WebP.Source, t.Source); i != nil && r.has("image", *i, len(r.Images)) {
			if _, known := r.textures[*i]; !known {
				r.textures[*i] = r.image(*i)
			}
			made = r.textures[*i]
		}
	})
	return made
}

func (r *reader) image(i int) *importer.Texture {
	picture := r.Images[i]
	made := &importer.Texture{Name: cmp.Or(picture.Name, fmt.Sprint("image ", i))}
	switch {
	case strings.HasPrefix(picture.URI, "data:"):
		made.Embedded = func() string {
			data, _ := decodeDataURI(picture.URI) // what is left of a damaged one is reported when it is drawn
			return data
		}
	case picture.BufferView == nil:
		return r.job.PictureFile(unescaped(picture.URI))
	case r.has("buffer view", *picture.BufferView, len(r.BufferViews)):
		view := r.BufferViews[*picture.BufferView]
		data := r.buffer(view.Buffer)
		if !within(view.ByteOffset, view.ByteLength, len(data)) {
			r.damaged(fmt.Sprintf("image %d lies outside its buffer", i))
			return nil
		}
		made.Embedded = func() string { return data[view.ByteOffset:][:view.ByteLength] }
	default:
		return nil
	}
	return made
}

func decodeDataURI(uri string) (string, error) {
	_, digits, _ := strings.Cut(uri, ",")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(digits, "="))
	return string(data), err
}

// unescaped is the path that a URI stands for. Some exporters write a path as it is.
func unescaped(uri string) string {
	if plain, err := url.PathUnescape(uri); err == nil {
		return plain
	}
	return uri
}
