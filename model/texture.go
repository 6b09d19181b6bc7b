package model

import (
	"math"

	"github.com/scenescope/scenescope/model/internal/picture"
)

// textureSize is the size of a texture in pixels, and zeros if it is unknown.
func (r *Resource) textureSize() (size [2]float32) {
	const longestChain = 8 // of textures that wrap others, which may loop
	for steps := 0; r != nil && steps < longestChain; steps++ {
		switch r.Class() {
		case "":
			return r.src.project.pictureSize(r.path)
		case "AtlasTexture":
			region, margin := r.rect("region"), r.rect("margin")
			r = r.Resource("atlas")
			if r != nil && region[2] != 0 && region[3] != 0 {
				return [2]float32{region[2] + margin[2], region[3] + margin[3]}
			}
		case "CanvasTexture":
			r = r.Resource("diffuse_texture")
		case "AnimatedTexture":
			r = r.Resource("frame_0/texture")
		case "ImageTexture":
			r = r.Resource("image")
		default:
			return r.generatedSize()
		}
	}
	return size
}

// generatedSize is the size of a texture that is not made from a file.
func (r *Resource) generatedSize() (size [2]float32) {
	width, height := r.Value("width"), r.Value("height")
	switch r.Class() {
	case "PlaceholderTexture2D":
		size = [2]float32{1, 1}
		copy(size[:], r.Value("size").AppendFloats(nil))
		return size
	case "PortableCompressedTexture2D":
		return r.vec2("size_override")
	case "MeshTexture":
		return r.vec2("image_size")
	case "Image":
		data := r.Value("data").Map()
		width, height = data["width"], data["height"]
	case "NoiseTexture2D", "NoiseTexture":
		size = [2]float32{512, 512}
	case "GradientTexture2D":
		size = [2]float32{64, 64}
	case "GradientTexture1D", "GradientTexture", "CurveTexture", "CurveXYZTexture":
		size = [2]float32{256, 1}
	}
	copy(size[:1], width.AppendFloats(nil))
	copy(size[1:], height.AppendFloats(nil))
	return size
}

// rect is a Rect2: its corner, then its size.
func (p Properties) rect(name string) (rect [4]float32) {
	copy(rect[:], p.Value(name).AppendFloats(nil))
	return rect
}

// pictureSize is the size of a picture file once Godot has imported it.
func (p *Project) pictureSize(res string) [2]float32 {
	return p.pictures.get(res, func() (size [2]float32) {
		if !validPath(res) {
			return size
		}
		if info, err := p.stat(res); err != nil || !info.Mode().IsRegular() {
			return size
		}
		file, err := p.fsys.Open(fsPath(res))
		if err != nil {
			return size
		}
		defer func() { _ = file.Close() }() // nothing was written
		size = picture.Size(file, extension(res))
		options, scale := p.config(res+".import").Section("params"), 1.0
		if given, ok := options.Property("svg/scale").Float(); ok && given > 0 && extension(res) == ".svg" {
			scale = given
		}
		if most, _ := options.Property("process/size_limit").Float(); most > 0 {
			scale = min(scale, most/float64(max(size[0], size[1])))
		}
		return [2]float32{float32(math.Round(float64(size[0]) * scale)), float32(math.Round(float64(size[1]) * scale))}
	})
}
