package model

import (
	"cmp"
	"crypto/md5"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/internal/picture"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/lettering"
	"github.com/scenescope/scenescope/model/internal/primitive"
)

// This file sizes what is flat: sprites, labels and text meshes. Each is a list of panels.

// Panel is the rectangle of a sprite, or of one line of a label.
type Panel struct {
	// LocalFromSquare puts the unit square of the XY plane in its place in the node's space.
	LocalFromSquare geom.Transform
	// Text is a label's line, and Texture a sprite's picture.
	Text    string
	Texture *Resource
	// Frame is the part of the texture that shows, in pixels: its top left corner, then its size. For a line it has
	// only a size.
	Frame [4]float32
}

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

func (p Properties) textPanels(tight bool) (panels []Panel) {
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
		panels = append(panels, Panel{
			LocalFromSquare: p.panel(line), Text: line.Text, Frame: [4]float32{
				2: line.Max[0] - line.Min[0], line.Max[1] - line.Min[1],
			},
		})
	}
	return panels
}

// Panels gives the rectangles of a sprite or a label, and nothing for any other node.
func (n Node) Panels() []Panel {
	return slices.DeleteFunc(n.panels(), func(p Panel) bool { return p.Frame[2] == 0 })
}

// panels has one of no width for each blank line too, since those count towards a label's box.
func (n Node) panels() []Panel {
	p := n.Properties()
	if n.Class() == "Label3D" {
		return p.textPanels(false)
	}
	texture, frame := n.spriteFrame()
	size := [2]float32(frame[2:])
	if size[0] == 0 || size[1] == 0 {
		return nil
	}
	rect := lettering.Rect{Max: size}
	if p.Bool("centered") {
		rect = lettering.Rect{Min: [2]float32{-size[0] / 2, -size[1] / 2}, Max: [2]float32{size[0] / 2, size[1] / 2}}
	}
	return []Panel{{LocalFromSquare: p.panel(rect), Texture: texture, Frame: frame}}
}

// spriteFrame gives a sprite's texture, and the rectangle of its pixels that shows.
func (n Node) spriteFrame() (texture *Resource, frame [4]float32) {
	p := n.Properties()
	switch n.Class() {
	case "Sprite3D":
		texture = p.Resource("texture")
	case "AnimatedSprite3D":
		frames := cmp.Or(p.Resource("sprite_frames"), p.Resource("frames")) // the second is Godot 3's
		texture = frames.frame(cmp.Or(p.Text("animation"), "default"), p.Int("frame"))
	}
	size := texture.TextureSize()
	if texture.Class() == "ViewportTexture" {
		size = n.viewportSize(texture.Text("viewport_path"))
	}
	frame = [4]float32{2: size[0], size[1]}
	if texture == nil || n.Class() != "Sprite3D" {
		return texture, frame
	}
	if p.Bool("region_enabled") {
		frame = p.rect("region_rect")
	}
	columns, rows := max(p.Int("hframes"), 1), max(p.Int("vframes"), 1)
	width, height, number := frame[2]/float32(columns), frame[3]/float32(rows), max(p.Int("frame"), 0)
	return texture, [4]float32{
		frame[0] + float32(number%columns)*width, frame[1] + float32(number/columns%rows)*height, width, height,
	}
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
		box = box.Union(panel.LocalFromSquare.Box(unitSquare().Bounds))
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
	for _, p := range n.Panels() {
		panel := p.LocalFromSquare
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
			positions = append(positions, panel.LocalFromSquare.Point(corner.Add(geom.Vec3{0.5, 0.5, 0})))
		}
	}
	return geom.NewMesh(positions, triangles)
}

// pictureFault reports a sprite's picture that is there, but whose size cannot be read.
func pictureFault(setting Setting) (diag.Diagnostic, bool) {
	texture := setting.Resource(setting.Value)
	if texture == nil || texture.Class() != "" || texture.TextureSize() != [2]float32{} || !validPath(texture.path) ||
		!texture.src.project().Exists(texture.path) {
		return diag.Diagnostic{}, false
	}
	return diag.Diagnostic{
		Location: setting.Location(), Severity: diag.Warning, Code: "unreadable-picture",
		Message: fmt.Sprintf("the size of %s cannot be read, so the sprite has an empty box", texture.path),
		Hint:    "it may be damaged or a Git LFS pointer; restore it, or save it as a PNG",
	}, true
}

// TextureSize is the size of a texture in pixels, and zeros if it is unknown. r may be nil.
func (r *Resource) TextureSize() (size [2]float32) {
	const longestChain = 8 // of textures that wrap others, which may loop
	for steps := 0; r != nil && steps < longestChain; steps++ {
		if res := r.PictureFile(); res != "" {
			return r.src.project().pictureSize(res)
		}
		inner, wraps := r.WrappedTexture()
		if !wraps {
			return r.generatedSize()
		}
		if region, margin := r.rect("region"), r.rect("margin"); inner != nil && region[2] != 0 && region[3] != 0 {
			return [2]float32{region[2] + margin[2], region[3] + margin[3]}
		}
		r = inner
	}
	return size
}

// WrappedTexture gives the texture or image that holds r's pixels, and false if r does so itself. r may be nil.
func (r *Resource) WrappedTexture() (inner *Resource, wraps bool) {
	switch r.Class() {
	case "AtlasTexture":
		return r.Resource("atlas"), true
	case "CanvasTexture":
		return r.Resource("diffuse_texture"), true
	case "AnimatedTexture":
		return r.Resource("frame_0/texture"), true
	case "ImageTexture":
		return r.Resource("image"), true
	}
	return nil, false
}

// PictureFile is the res:// path of the file that a texture's pixels come from, or "" if they come from none.
func (r *Resource) PictureFile() string {
	switch r.Class() {
	case "":
		return r.path
	case "CompressedTexture2D", "StreamTexture":
		res := r.src.project().importedFrom(r.Text("load_path"))
		r.src.use(res)
		return res
	}
	return ""
}

// importedFrom finds the picture that Godot made a file of its cache from. That is named NAME-HASH, after the
// picture's name and the MD5 of its path. If there is no such picture, the cached file itself has to do.
func (p *Project) importedFrom(cached string) string {
	base := path.Base(cached)
	if dash := strings.LastIndexByte(base, '-'); dash > 0 {
		for _, res := range p.filesNamed(base[:dash]) {
			if strings.HasPrefix(base[dash+1:], md5Text(res)) {
				return res
			}
		}
	}
	return cached
}

func md5Text(data string) string { return fmt.Sprintf("%x", md5.Sum([]byte(data))) }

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
		if extension(res) == ".svg" {
			scale = float64(p.SVGScale(res))
		}
		if most, _ := options.Property("process/size_limit").Float(); most > 0 {
			scale = min(scale, most/float64(max(size[0], size[1])))
		}
		return [2]float32{float32(math.Round(float64(size[0]) * scale)), float32(math.Round(float64(size[1]) * scale))}
	})
}

// SVGScale is how much larger than its own size Godot imports an SVG picture.
func (p *Project) SVGScale(res string) float32 {
	if given, ok := p.config(res + ".import").Section("params").Property("svg/scale").Float(); ok && given > 0 {
		return float32(given)
	}
	return 1
}
