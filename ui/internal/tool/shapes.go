package tool

import (
	"strings"

	"gioui.org/f32"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

type shape struct {
	class, title string
	icon         widget.Icon
	reach        geom.Vec3 // from its origin to its sides, at its default size
}

// shapes are in the addon's order.
func (t *Toolbox) shapes() []shape {
	drawn, half := theme.Shapes(), geom.Vec3{0.5, 0.5, 0.5}
	return []shape{
		{"CSGBox3D", t.Tr("Box"), drawn.Box, half},
		{"CSGCylinder3D", t.Tr("Cylinder"), drawn.Cylinder, geom.Vec3{0.5, 1, 0.5}},
		{"CSGMesh3D", t.Tr("Mesh"), drawn.Mesh, half},
		{"CSGPolygon3D", t.Tr("Polygon"), drawn.Polygon, geom.Vec3{}},
		{"CSGSphere3D", t.Tr("Sphere"), icons.ImageLens, half},
		{"CSGTorus3D", t.Tr("Torus"), icons.ImagePanoramaFishEye, geom.Vec3{1, 0.25, 1}},
	}
}

// addShape puts a shape on the surface under a point of the window. A union rests on the surface, and a
// cutter is sunk halfway into it.
func (t *Toolbox) addShape(s shape, at f32.Point) {
	surface, _ := t.SurfaceAt(at)
	position, operation := surface.Point, blockout.Operation(t.Addon.Operation)
	for axis, normal := range surface.Normal {
		if max(normal, -normal) < 0.01 {
			position[axis] = gizmo.Snap(position[axis], t.gridStep(0))
		} else if operation == blockout.Union {
			position[axis] += normal * s.reach[axis]
		}
	}
	spec := edit.NodeSpec{
		Name: strings.TrimSuffix(strings.TrimPrefix(s.class, "CSG"), "3D"), Class: s.class,
		World: new(geom.Translation(gizmo.SnapPoint(position, gizmo.Finest))),
		Properties: append(t.material(), edit.Assigned{
			Name: "operation", Content: edit.Plain(tscn.MakeInt(t.Addon.Operation)),
		}),
	}
	if s.class == "CSGMesh3D" {
		spec.Properties = append(spec.Properties, edit.Assigned{
			Name: "mesh", Content: edit.NewResource("PrismMesh", ""),
		})
	}
	place := t.shapePlace(surface, operation)
	t.Edit(t.Trf("Add %s", s.title), func(tx *edit.Tx) error {
		at, err := place(tx)
		if err == nil {
			_, err = tx.Add(at, spec)
		}
		return err
	})
}

// shapePlace is where in the tree a new shape goes. A cutter goes last in the solid that it was put on, whatever is
// selected, since it cuts only what comes before it. A union goes by the selection, as in the addon.
func (t *Toolbox) shapePlace(
	surface viewport.Surface, operation blockout.Operation,
) func(*edit.Tx) (edit.Place, error) {
	var on model.NodeRef
	selected, hasSelection := t.Primary()
	if hit := surface.Subject.Node(); hit != model.NoNode && t.Scene().Node(hit).Is(model.CSGShape) {
		on = t.Scene().Node(hit).Ref()
	} else if hasSelection {
		on = selected.Ref()
	}
	if operation != blockout.Union || !hasSelection || !selected.Is(model.Node3D) {
		return func(tx *edit.Tx) (edit.Place, error) { return tx.BrushPlace(on, operation) }
	}
	selected = session.SavedAncestor(selected)
	parent, hasParent := selected.Parent()
	if selected.Inherits("CSGPrimitive3D") && hasParent && parent.Is(model.CSGShape) {
		return func(tx *edit.Tx) (edit.Place, error) { return tx.After(selected.Ref()), nil }
	}
	return func(*edit.Tx) (edit.Place, error) { return edit.Place{Parent: selected.Ref()}, nil }
}

// shapeCommands add a shape in the middle of the picture.
func (t *Toolbox) shapeCommands() (commands []session.Command) {
	for _, s := range t.shapes() {
		commands = append(commands, session.Command{
			ID: "shape." + s.class, Title: t.Trf("Add %s", s.title), Icon: s.icon, Enabled: t.HasScene,
			Run: func() { t.addShape(s, t.View.Area.Centre()) },
		})
	}
	return commands
}
