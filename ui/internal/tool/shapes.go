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
	node := edit.NewNode{
		Name: strings.TrimSuffix(strings.TrimPrefix(s.class, "CSG"), "3D"), Class: s.class, Position: surface.Point,
	}
	for axis, normal := range surface.Normal {
		if max(normal, -normal) < 0.01 {
			node.Position[axis] = gizmo.Snap(node.Position[axis], t.Settings.Snap)
		} else if t.Addon.Operation == int64(blockout.Union) {
			node.Position[axis] += normal * s.reach[axis]
		}
		node.Position[axis] = gizmo.Snap(node.Position[axis], 0.001)
	}
	beside, selected := t.Primary()
	if !selected || !beside.Is(model.Node3D) {
		beside = t.Scene().Root()
		if hit := surface.Subject.Node(); hit != model.NoNode && t.Scene().Node(hit).Is(model.CSGShape) {
			beside = t.Scene().Node(hit) // so that a cutter cuts what it was put on
		}
	}
	beside = session.SavedAncestor(beside)
	parent, hasParent := beside.Parent()
	node.Beside = beside.Path()
	node.Sibling = beside.Inherits("CSGPrimitive3D") && hasParent && parent.Is(model.CSGShape)
	if t.Addon.Operation != 0 {
		node.Properties = append(node.Properties, edit.Assigned{
			Name: "operation", Content: edit.Plain(tscn.MakeInt(t.Addon.Operation)),
		})
	}
	if s.class == "CSGMesh3D" {
		node.Properties = append(node.Properties, edit.Assigned{
			Name: "mesh", Content: edit.NewResource("PrismMesh", ""),
		})
	}
	if res := t.Addon.MaterialPath(); res != "" && (t.Scene().Project().Exists(res) || t.State().Origin.Sample()) {
		node.Properties = append(node.Properties, edit.Assigned{
			Name: "material", Content: edit.FromFile("Material", res),
		})
	} else if res != "" && t.lackedMaterial != res {
		t.lackedMaterial = res
		t.Do(session.ShowNote{Text: t.Trf("The project lacks %s, so new shapes get no material.", res)})
	}
	t.Edit(t.Trf("Add %s", s.title), edit.Add(node))
}
