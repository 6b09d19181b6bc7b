package material

import (
	"errors"
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/scenescope/scenescope/internal/picture"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// Texture says how to get the pixels of a texture.
type Texture struct {
	// Key is equal for two textures with the same pixels, also from one load of a scene to the next.
	Key TextureKey
	// Name is a file's res:// path, or else what the texture is called.
	Name string
	// Location is where to report that it cannot be decoded.
	Location diag.Location
	// Decode does all the slow work, and is safe to call from any goroutine.
	Decode func() (*image.NRGBA, error)
}

// TextureKey identifies pixels by a description, or by the section that holds them.
type TextureKey struct {
	text    string
	section *tscn.Section
}

// Problem is the warning about an error that Decode gave.
func (t *Texture) Problem(err error) diag.Diagnostic {
	return diag.Diagnostic{
		Location: t.Location, Severity: diag.Warning, Code: "unreadable-picture",
		Message: fmt.Sprintf("the picture %s is drawn as a plain colour, because %v", t.Name, err),
		Hint:    "restore the picture, or save it again as a PNG",
	}
}

// ReadTexture is nil for a texture with no pixels to show: one that is missing, or that only a running game fills.
// An AtlasTexture gives the whole of its atlas, as it does in Godot's 3D materials.
func ReadTexture(r *model.Resource) *Texture {
	r, _ = unwrap(r)
	if r == nil {
		return nil
	}
	if res := r.PictureFile(); res != "" {
		return fileTexture(r.Project(), res)
	}
	t := &Texture{Name: r.Text("resource_name"), Location: r.Location()}
	if t.Name == "" {
		t.Name = r.Class()
	}
	switch r.Class() {
	case "Image":
		t.Key.section, t.Decode = sectionOf(r), func() (*image.NRGBA, error) { return decodeImage(r) }
	case "PortableCompressedTexture2D":
		t.Key.section = sectionOf(r)
		t.Decode = func() (*image.NRGBA, error) { return picture.DecodePortable(string(r.Value("_data").Bytes())) }
	case "GradientTexture1D", "GradientTexture2D", "GradientTexture":
		t.Key.text = describe(r, r.Resource("gradient"))
		t.Decode = func() (*image.NRGBA, error) { return drawGradient(r) }
	case "NoiseTexture2D", "NoiseTexture":
		t.Key.text = describe(r, r.Resource("noise"), r.Resource("color_ramp"))
		t.Decode = func() (*image.NRGBA, error) { return drawNoise(r) }
	default:
		return nil
	}
	return t
}

// unwrap follows the textures that only stand for another. atlases are those on the way, outermost first.
func unwrap(r *model.Resource) (inner *model.Resource, atlases []*model.Resource) {
	const longestChain = 8 // since they may loop
	for range longestChain {
		next, wraps := r.WrappedTexture()
		if !wraps {
			return r, atlases
		}
		if r.Class() == "AtlasTexture" {
			atlases = append(atlases, r)
		}
		r = next
	}
	return nil, nil
}

func fileTexture(project *model.Project, res string) *Texture {
	info, err := project.Stat(res)
	if err != nil {
		return nil // loading has reported it
	}
	extension, scale := strings.ToLower(path.Ext(res)), float32(1)
	if extension == ".svg" {
		scale = project.SVGScale(res)
	}
	return &Texture{
		Key:  TextureKey{text: fmt.Sprint(res, "|", info.Size(), info.ModTime().UnixNano(), scale)},
		Name: res, Location: diag.Location{File: res},
		Decode: func() (*image.NRGBA, error) {
			data, err := project.ReadFile(res)
			if err != nil {
				return nil, err
			}
			return picture.Decode(data, extension, scale)
		},
	}
}

func sectionOf(r *model.Resource) *tscn.Section {
	for _, section := range r.Sections() {
		return section
	}
	return nil
}

// describe writes out all that decides a generated texture. Any resource may be nil.
func describe(resources ...*model.Resource) string {
	var text strings.Builder
	for _, r := range resources {
		text.WriteString("[" + r.Class() + "]")
		if r == nil {
			continue
		}
		for setting := range r.Settings() {
			text.WriteString(setting.Key + "=" + setting.Value.String() + ";")
		}
	}
	return text.String()
}

func decodeImage(r *model.Resource) (*image.NRGBA, error) {
	data, size := r.Value("data").Map(), r.TextureSize()
	format, ok := data["format"].Text()
	if !ok {
		return nil, errors.New("it has no pixels")
	}
	return picture.DecodeRaw(string(data["data"].Bytes()), format, image.Pt(int(size[0]), int(size[1])))
}

// newPixels makes room for a generated texture.
func newPixels(r *model.Resource) (*image.NRGBA, error) {
	size := r.TextureSize()
	if err := checkSize(size); err != nil {
		return nil, err
	}
	return image.NewNRGBA(image.Rect(0, 0, int(size[0]), int(size[1]))), nil
}

func checkSize(size [2]float32) error { return picture.CheckSize(float64(size[0]), float64(size[1])) }
