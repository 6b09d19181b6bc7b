package importer

import (
	"encoding/binary"
	"io/fs"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Material becomes a StandardMaterial3D.
type Material struct {
	Name                           string
	Albedo                         geom.Color // sRGB
	Transparency                   int64      // as in StandardMaterial3D
	TwoSided, VertexColors         bool
	AlbedoTexture, EmissionTexture *Texture

	others []tscn.Field
}

// Values of Material.Transparency, other than opaque.
const (
	Blended      = 1
	CutOut       = 2
	DepthPrePass = 4
)

// NewMaterial is plain white.
func NewMaterial(name string) *Material { return &Material{Name: name, Albedo: geom.White()} }

// Set gives the material any other property.
func (m *Material) Set(key string, value tscn.Value) { m.others = append(m.others, field(key, value)) }

// Emit makes the material glow. A texture, which may be nil, multiplies the sRGB colour.
func (m *Material) Emit(color geom.Color, energy float64, texture *Texture) {
	const multiply = 1
	if color.Vec3() == (geom.Vec3{}) || energy == 0 {
		return
	}
	m.EmissionTexture = texture
	m.Set("emission_enabled", tscn.MakeBool(true))
	m.Set("emission", tscn.MakeNumbers(tscn.Color, color[0], color[1], color[2], 1))
	m.Set("emission_energy_multiplier", tscn.MakeFloat(energy))
	if texture != nil {
		m.Set("emission_operator", tscn.MakeInt(multiply))
	}
}

// Texture is a picture file of the project, or one that is embedded in the model.
type Texture struct {
	// Name is the res:// path of a file, or what the model calls an embedded picture.
	Name string
	// Embedded gives the bytes of a PNG, a JPEG or the like. It is nil for a file.
	Embedded func() string
}

// PictureFile is the texture at a path from the model's folder. It is nil, with a warning, outside the project.
func (j *Job) PictureFile(relative string) *Texture {
	res := j.Beside(relative)
	if strings.HasPrefix(relative, "res://") {
		res = relative
	} else if strings.HasPrefix(relative, "/") || strings.Contains(relative, ":") {
		res = ""
	}
	if name := strings.TrimPrefix(res, "res://"); !fs.ValidPath(name) || name == "." {
		j.Warn(diag.Diagnostic{
			Code: "missing-asset", Message: "its picture " + relative + " is outside the project folder",
			Hint: "put the picture beside the model, and export the model with relative paths",
		})
		return nil
	}
	return &Texture{Name: res}
}

func (w *writer) material(m *Material) tscn.Value {
	const cullNothing = 2
	if external, ok := externalMaterial(w.materialOptions[m.Name].Map()); ok {
		return external
	}
	fields := []tscn.Field{
		field("resource_name", tscn.MakeString(m.Name)),
		field("albedo_color", tscn.MakeNumbers(tscn.Color, m.Albedo[:]...)),
		field("transparency", tscn.MakeInt(m.Transparency)),
	}
	if m.TwoSided {
		fields = append(fields, field("cull_mode", tscn.MakeInt(cullNothing)))
	}
	if m.VertexColors {
		fields = append(fields, field("vertex_color_use_as_albedo", tscn.MakeBool(true)))
	}
	if m.AlbedoTexture != nil {
		fields = append(fields, field("albedo_texture", w.texture(m.AlbedoTexture)))
	}
	if m.EmissionTexture != nil {
		fields = append(fields, field("emission_texture", w.texture(m.EmissionTexture)))
	}
	return w.resource("StandardMaterial3D", append(fields, m.others...))
}

// externalMaterial is the file that the import options put in a material's place.
func externalMaterial(options Settings) (tscn.Value, bool) {
	if !options.Bool("use_external/enabled", false) {
		return tscn.Value{}, false
	}
	arguments := tscn.MakeString(options.text("use_external/path")).String()
	if fallback := options.text("use_external/fallback_path"); fallback != "" {
		arguments += ", " + tscn.MakeString(fallback).String()
	}
	external, err := tscn.ParseValue("Resource(" + arguments + ")")
	return external, err == nil
}

func (w *writer) texture(t *Texture) tscn.Value {
	switch {
	case w.textures[t].Present():
	case t.Embedded == nil:
		w.textures[t] = w.external("Texture2D", t.Name)
	default:
		w.textures[t] = w.resource("PortableCompressedTexture2D", []tscn.Field{
			field("resource_name", tscn.MakeString(t.Name)), field("_data",
				tscn.MakeDeferred(tscn.PackedBytes, t.portable)),
		})
	}
	return w.textures[t]
}

// portable is the picture as a lossless PortableCompressedTexture2D stores it: a header, the file's size, the file.
func (t *Texture) portable() tscn.Value {
	const headerBytes = 20
	file := t.Embedded()
	data := make([]byte, headerBytes, headerBytes+4+len(file))
	return tscn.MakeBytes(append(binary.LittleEndian.AppendUint32(data, uint32(len(file))), file...))
}
