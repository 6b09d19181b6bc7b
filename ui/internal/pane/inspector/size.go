package inspector

import (
	"context"
	"slices"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// trueSize says how large the selection really is: along its own axes for one node, and the world's for several.
func (c column) trueSize() {
	nodes, result := c.SelectedNodes(), c.Result()
	if !slices.ContainsFunc(nodes, func(n model.Node) bool { return n.Is(model.Node3D) }) {
		return
	}
	if result.Provisional && slices.ContainsFunc(nodes, model.Node.HasChildren) { // the branch may be most of the scene
		c.fact(c.Tr("True size"), c.sizeJob.Last())
		return
	}
	// The session makes a new list for each selection and each result, so its address stands for both.
	size := c.sizeJob.Get(c.Session, &nodes[0], func(context.Context) string {
		box, spaceFromWorld := geom.EmptyBox(), geom.Identity()
		if turned, ok := nodes[0].World().Rotation().Inverse(); ok && len(nodes) == 1 && turned.Finite() {
			spaceFromWorld = turned
		}
		for _, n := range nodes {
			box = box.Union(gizmo.Bounds(n, spaceFromWorld))
		}
		if size := box.Size(); !box.Empty() && result.Scene != nil {
			return gizmo.Measures(" × ", size[:]...) + " m"
		}
		return "—"
	})
	c.fact(c.Tr("True size"), size)
}

// collision warns of a CSG solid that the player would fall through, and offers the cure.
func (c column) collision(n model.Node) {
	root := edit.CSGRootOf(n)
	if !n.Is(model.CSGShape) || root.Added() || root.Properties().Bool("use_collision") || c.UsesRenderer() {
		return
	}
	r := c.row(c.Tr("Collision"), 0.42)
	button := widget.Button{Label: c.Tr("Turn on"), Tip: c.Trf("Set use_collision on %s", root.Name())}
	if c.f.Button("collision.on", r.Right(c.f.ButtonWidth(button)), button) {
		c.Edit("use_collision", func(tx *edit.Tx) error {
			return tx.Set(root.Ref(), "use_collision", edit.Plain(tscn.MakeBool(true)))
		})
	}
	c.f.Label(r, c.Tr("None"), widget.Style{Colour: c.f.Warning})
}
