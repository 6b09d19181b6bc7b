package fbx

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/picture"
	"github.com/scenescope/scenescope/internal/srgb"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/tscn"
)

// channel names the properties of one colour of a material.
type channel struct{ color, factor, texture string }

// albedoChannels are those of the shaders of 3ds Max and Maya, and then FBX's own.
func albedoChannels() []channel {
	return []channel{
		{"3dsMax|Parameters|base_color", "3dsMax|Parameters|base_weight", "3dsMax|Parameters|base_color_map"},
		{"3dsMax|main|basecolor", "", "3dsMax|main|base_color_map"},
		{"3dsMax|main|baseColor", "", "3dsMax|main|baseColorMap"},
		{"Maya|baseColor", "Maya|base", "Maya|baseColor"},
		{"Maya|base_color", "", "Maya|TEX_color_map"},
		{"DiffuseColor", "DiffuseFactor", "DiffuseColor"},
		{"Diffuse", "", "Diffuse"},
	}
}

// materialOf is a model's material number i, or plain white if it has none.
func (r *reader) materialOf(model *object, materials []*object, i int) *importer.Material {
	if len(materials) == 0 {
		return importer.NewMaterial("")
	}
	o := materials[i]
	if r.materials[o] != nil {
		return r.materials[o]
	}
	made := importer.NewMaterial(cmp.Or(o.name, fmt.Sprint("material_", len(r.materials))))
	r.materials[o] = made
	channels := albedoChannels()
	albedo := channel{"DiffuseColor", "DiffuseFactor", "DiffuseColor"}
	if at := slices.IndexFunc(channels, func(c channel) bool { return o.property(c.color) != nil }); at >= 0 {
		albedo = channels[at]
	}
	color, texture := o.vector(albedo.color, unitScale()), textureAt(o, albedo.texture)
	if own := model.sourcesOf("Texture", ""); texture == nil && i < len(own) { // as before version 7000
		texture = own[i]
	}
	if made.AlbedoTexture = r.texture(texture); made.AlbedoTexture != nil {
		color = unitScale()
		setSampling(made, texture)
	}
	made.Albedo = srgb.EncodeColor(geom.Scaled(color, float32(o.number(albedo.factor, 1))).Vec4(1))
	glow, glowMap := o.offset("EmissiveColor"), r.texture(textureAt(o, "EmissiveColor"))
	if glowMap != nil {
		glow = unitScale()
	}
	made.Emit(srgb.EncodeColor(glow.Vec4(1)), o.number("EmissiveFactor", 1), glowMap)
	return made
}

// textureAt is the texture that is connected to a property. Of layers it is the first.
func textureAt(material *object, property string) *object {
	for _, c := range material.sources {
		if c.property != property {
			continue
		}
		if layers := c.sourcesOf("Texture", ""); len(layers) > 0 {
			return layers[0]
		} else if c.is("Texture") {
			return c.object
		}
	}
	return nil
}

func setSampling(made *importer.Material, texture *object) {
	made.Set(picture.AlphaFromTexture, tscn.MakeBool(true))
	repeats := texture.number("WrapModeU", 0) == 0 && texture.number("WrapModeV", 0) == 0
	made.Set("texture_repeat", tscn.MakeBool(repeats))
	made.Set("uv1_offset", tscn.MakeVec3(texture.offset("Translation")))
	made.Set("uv1_scale", tscn.MakeVec3(texture.vector("Scaling", unitScale())))
}

// texture is nil for none, and for a picture that the options discard.
func (r *reader) texture(o *object) *importer.Texture {
	const discard = 0
	if o == nil || r.job.Params.Int("fbx/embedded_image_handling", 1) == discard {
		return nil
	}
	written := fileNameOf(o)
	if _, known := r.textures[written]; !known && written != "" {
		r.textures[written] = r.embedded(written)
		if r.textures[written] == nil {
			r.textures[written] = r.job.PictureFile(r.search(written))
		}
	}
	return r.textures[written]
}

// fileNameOf is the path of a texture or video, from the model's folder. An absolute one counts as its last part.
func fileNameOf(o *object) string {
	written := cmp.Or(o.child("RelativeFilename").text(0), o.child("FileName").text(0), o.child("Filename").text(0))
	written = strings.ReplaceAll(strings.ToValidUTF8(written, "\uFFFD"), `\`, "/")
	if path.IsAbs(written) || strings.Contains(written, ":") {
		return path.Base(strings.ReplaceAll(written, ":", "/"))
	}
	return written
}

// embedded finds a picture in the model. Only one of the videos that share a file holds its bytes.
func (r *reader) embedded(written string) *importer.Texture {
	if r.contents == nil {
		r.contents = map[string]*record{}
		for _, o := range slices.Backward(r.objects) {
			if o.is("Video") && o.child("Content").text(0) != "" {
				r.contents[fileNameOf(o)] = o.child("Content")
				for _, texture := range o.targets {
					r.contents[fileNameOf(texture)] = o.child("Content")
				}
			}
		}
	}
	content, ascii := r.contents[written], r.ascii
	if content == nil {
		return nil
	}
	return &importer.Texture{Name: path.Base(written), Embedded: func() string {
		if !ascii {
			return content.text(0)
		}
		var data []byte
		for _, piece := range content.values { // what is left of a damaged picture is reported when it is drawn
			data, _ = base64.RawStdEncoding.AppendDecode(data, []byte(strings.TrimRight(piece.text, "=")))
		}
		return string(data)
	}}
}

// search looks for a picture where Godot does: at its path, and then by its file name in the model's folder and each
// one above, and in their usual folders for pictures.
func (r *reader) search(written string) string {
	if r.job.Exists(r.job.Beside(written)) {
		return written
	}
	folders := []string{
		"", "textures", "Textures", "images", "Images", "materials", "Materials", "maps", "Maps", "tex", "Tex",
	}
	for up := range strings.Count(strings.TrimPrefix(r.job.Name, "res://"), "/") + 1 {
		for _, folder := range folders {
			place := path.Join(strings.Repeat("../", up), folder, path.Base(written))
			if r.job.Exists(r.job.Beside(place)) {
				return place
			}
		}
	}
	return written
}
