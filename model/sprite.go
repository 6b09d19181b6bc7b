package model

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/lettering"
	"github.com/scenescope/scenescope/model/internal/picture"
	"github.com/scenescope/scenescope/model/internal/primitive"
)

// This file sizes what is flat: sprites, labels and text meshes. Each is a list of panels, and a
// panel is the transform that puts the unit square in its place.

var unitSquare = sync.OnceValue(func() *geom.Mesh {
	return geom.NewMesh([]geom.Vec3{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
		[]uint32{0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2})
})

// panel places a rectangle of pixels, by the offset, pixel size and axis among some properties.
func (p Properties) panel(rect lettering.Rect) geom.Transform {
	plane := geom.Identity()
	if _, turns := p.table.Find("axis"); turns && p.Int("axis") == 0 {
		plane.X, plane.Z = geom.Vec3{0, 0, -1}, geom.Vec3{1, 0, 0}
	} else if turns && p.Int("axis") == 1 {
		plane.Y, plane.Z = geom.Vec3{0, 0, -1}, geom.Vec3{0, 1, 0}
	}
	pixel, offset := p.Float("pixel_size"), p.vec2("offset")
	corner := geom.Scaled(geom.Vec3{rect.Min[0] + offset[0], rect.Min[1] + offset[1], 0}, pixel)
	return plane.ScaledLocal(geom.Vec3{
		(rect.Max[0] - rect.Min[0]) * pixel, (rect.Max[1] - rect.Min[1]) * pixel, 1,
	}).WithOrigin(plane.Vector(corner))
}

func (p Properties) textPanels(tight bool) (panels []geom.Transform) {
	text := p.Text("text")
	if p.Bool("uppercase") {
		text = strings.ToUpper(text)
	}
	style := lettering.Style{
		FontSize: p.Float("font_size"), LineSpacing: p.Float("line_spacing"), Horizontal: p.Int("horizontal_alignment"),
		Vertical: p.Int("vertical_alignment"),
		Tight:    tight,
	}
	if p.Int("autowrap_mode") != 0 {
		style.WrapWidth = p.Float("width")
	}
	for _, line := range lettering.Lines(text, style) {
		panels = append(panels, p.panel(line))
	}
	return panels
}

func (n Node) panels() []geom.Transform {
	p := n.Properties()
	if n.Class() == "Label3D" {
		return p.textPanels(false)
	}
	size := n.frameSize()
	if size[0] == 0 || size[1] == 0 {
		return nil
	}
	rect := lettering.Rect{Max: size}
	if p.Bool("centered") {
		rect = lettering.Rect{Min: [2]float32{-size[0] / 2, -size[1] / 2}, Max: [2]float32{size[0] / 2, size[1] / 2}}
	}
	return []geom.Transform{p.panel(rect)}
}

// frameSize is the size in pixels of what a sprite shows.
func (n Node) frameSize() [2]float32 {
	p := n.Properties()
	if n.Class() == "AnimatedSprite3D" {
		frames := cmp.Or(p.Resource("sprite_frames"), p.Resource("frames")) // the second is Godot 3's
		return frames.frame(cmp.Or(p.Text("animation"), "default"), p.Int("frame")).textureSize()
	}
	texture := p.Resource("texture")
	size := texture.textureSize()
	if texture.Class() == "ViewportTexture" {
		size = n.viewportSize(texture.Text("viewport_path"))
	}
	if region := p.rect("region_rect"); p.Bool("region_enabled") && texture != nil {
		size = [2]float32(region[2:])
	}
	return [2]float32{size[0] / float32(max(p.Int("hframes"), 1)), size[1] / float32(max(p.Int("vframes"), 1))}
}

// viewportSize finds a SubViewport by its path from the root of a scene around n.
func (n Node) viewportSize(nodePath string) (size [2]float32) {
	for owner, ok := n, true; ok; owner, ok = owner.Parent() {
		if viewport, found := owner.Resolve(nodePath); found && viewport.Class() == "SubViewport" {
			size = [2]float32{512, 512}
			copy(size[:], viewport.Properties().Value("size").AppendFloats(nil))
			break
		}
	}
	return size
}

// frame is a texture of a SpriteFrames, or nil.
func (r *Resource) frame(animation string, i int64) *Resource {
	if r.Class() != "SpriteFrames" {
		return nil
	}
	for _, item := range r.Value("animations").Items() {
		entries := item.Map()
		if name, _ := entries["name"].Text(); name != animation {
			continue
		}
		if frames := entries["frames"].Items(); len(frames) > 0 {
			frame := frames[min(max(i, 0), int64(len(frames)-1))]
			return cmp.Or(r.src.resource(frame), r.src.resource(frame.Map()["texture"]))
		}
	}
	return nil
}

// flatBounds is the box of a sprite or label, with room for a billboard to turn in.
func (n Node) flatBounds() geom.Box {
	const facesCamera, turnsAboutY = 1, 2
	box := geom.EmptyBox()
	for _, panel := range n.panels() {
		box = box.Union(panel.Box(unitSquare().Bounds))
	}
	box = orZero(box)
	reach := func(axis int) float32 { return max(-box.Min[axis], box.Max[axis]) }
	switch n.Properties().Int("billboard") {
	case facesCamera:
		return cube(max(reach(0), reach(1), reach(2)))
	case turnsAboutY:
		radius := max(reach(0), reach(2))
		box.Min[0], box.Max[0], box.Min[2], box.Max[2] = -radius, radius, -radius, radius
	}
	return box
}

func (n Node) flatParts(yield func(Part) bool) {
	for _, panel := range n.panels() {
		if panel.X == (geom.Vec3{}) {
			continue // a blank line
		}
		if n.Class() == "Label3D" { // a stripe for each line reads as text, and hides less
			panel = panel.Mul(geom.Translation(geom.Vec3{0, 0.3, 0}).ScaledLocal(geom.Vec3{1, 0.4, 1}))
		}
		if !yield(Part{unitSquare(), panel, geom.White(), n, nil}) {
			return
		}
	}
}

// textMesh is a slab for each line of a TextMesh.
func (r *Resource) textMesh() *geom.Mesh {
	slab := primitive.Box(geom.Vec3{1, 1, r.Float("depth")})
	var positions []geom.Vec3
	var triangles []uint32
	for _, panel := range r.textPanels(true) {
		for _, i := range slab.Triangles {
			triangles = append(triangles, uint32(len(positions))+i)
		}
		for _, corner := range slab.Positions {
			positions = append(positions, panel.Point(corner.Add(geom.Vec3{0.5, 0.5, 0})))
		}
	}
	return geom.NewMesh(positions, triangles)
}

// pictureFault reports a sprite's picture that is there, but whose size cannot be read.
func pictureFault(setting Setting) (diag.Diagnostic, bool) {
	texture := setting.Resource(setting.Value)
	if texture == nil || texture.Class() != "" || texture.textureSize() != [2]float32{} || !validPath(texture.path) ||
		!texture.src.project.Exists(texture.path) {
		return diag.Diagnostic{}, false
	}
	return diag.Diagnostic{
		Location: setting.Location(), Severity: diag.Warning, Code: "unreadable-picture",
		Message: fmt.Sprintf("the size of %s cannot be read, so the sprite has an empty box", texture.path),
		Hint:    "use a PNG, JPEG, WebP, SVG, BMP or TGA; if it is one, it may be damaged or a Git LFS pointer",
	}, true
}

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
