package inspector

import (
	"cmp"
	"context"
	"image"
	"image/draw"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// materialSource is a node in one version of the picture's content.
type materialSource struct {
	content *viewport.Content
	node    model.Node
}

type materialList struct {
	node     model.NodeRef
	list     []viewport.MaterialInfo
	pictures []*canvas.Picture // nil where there is no texture
}

func (s materialSource) load(context.Context) materialList {
	found := materialList{node: s.node.Ref(), list: s.content.Materials(viewport.Node(s.node.ID()))}
	found.list = slices.DeleteFunc(found.list, func(m viewport.MaterialInfo) bool { return m.Name == "" })
	for _, m := range found.list {
		var picture *canvas.Picture
		if m.Picture != nil {
			picture = &canvas.Picture{RGBA: image.NewRGBA(m.Picture.Rect)}
			draw.Draw(picture.RGBA, m.Picture.Rect, image.NewUniform(theme.RGB(0x808080)), image.Point{}, draw.Src)
			draw.Draw(picture.RGBA, m.Picture.Rect, m.Picture, m.Picture.Rect.Min, draw.Over)
		}
		found.pictures = append(found.pictures, picture)
	}
	return found
}

// materials shows those that a node is drawn with, and where each comes from.
func (c column) materials(n model.Node) {
	const most = 32
	shown := c.View.Shown
	if shown.Content == nil || shown.Result.Scene == nil {
		return
	}
	drawn, found := shown.Result.Scene.Lookup(n.Ref())
	if !found {
		return
	}
	source := materialSource{shown.Content, drawn}
	materials := c.materialsJob.Last()
	if !shown.Result.Provisional { // listing them looks at all that is drawn
		materials = c.materialsJob.Get(c.Session, source, source.load)
	}
	if materials.node != n.Ref() || len(materials.list) == 0 || !c.group("materials", c.Tr("Materials"), false) {
		return
	}
	for i, m := range materials.list[:min(len(materials.list), most)] {
		c.material(i, m, materials.pictures[i])
	}
}

func (c column) material(i int, m viewport.MaterialInfo, picture *canvas.Picture) {
	const side = 54
	r, small := c.area.Top(side+theme.Pad).Inset(0, theme.Gap), widget.Style{Colour: c.f.Muted, Size: theme.SmallSize}
	mouse := c.f.HitArea("material."+strconv.Itoa(i)+".card", r)
	c.f.Tip(mouse, r, strings.TrimSpace(m.Path+"\n"+m.PictureName))
	if mouse.RightClicked {
		c.f.Copy(m.Path)
	}
	tile := r.Left(side)
	c.f.Fill(tile, theme.Faded(m.Colour, 255))
	if picture != nil {
		tile.Bottom(theme.Gap) // the colour that tints it
		c.f.Picture(tile, picture)
	}
	r.Left(theme.Pad)
	c.f.Label(r.Top(side/3), m.Name, widget.Style{Bold: true})
	origin := m.Property
	if m.SetAt.File != "" {
		origin += ",  " + path.Base(m.SetAt.String())
	}
	c.f.Label(r.Top(side/3), origin, small)
	file, _, _ := strings.Cut(m.Path, "::")
	c.f.Label(r, path.Base(cmp.Or(m.PictureName, file, "-")), small)
	if m.Guessed {
		c.remark(diag.Note, c.Tr(
			"Shaders are never run. This colour and picture are a guess from the shader's parameters."))
	}
	if m.PictureProblem != "" {
		c.remark(diag.Warning, m.PictureProblem)
	}
}
