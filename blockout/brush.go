package blockout

import (
	"github.com/scenescope/scenescope/blockout/internal/csg"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// parsedBrush is what a CSG node's properties come to.
type parsedBrush struct {
	shape     *csg.Shape
	invalid   bool
	operation csg.Operation
	faceStyle
	// section is the text that alone decides the rest. An edit leaves the other sections' pointers as they were.
	section *tscn.Section
}

// faceStyle is how a brush's faces are drawn.
type faceStyle struct {
	flipped bool
	// bare is set if the brush has neither a material nor a mesh that could have one.
	bare bool
}

// readNode decodes a CSG node, unless the last solve decoded the very same text.
func (r *run) readNode(node model.Node) parsedBrush {
	sections := node.Scene().File().Sections
	index, inFile := node.Section()
	if inFile && index < len(r.parsedBrushes) && r.parsedBrushes[index].section == sections[index] {
		return r.parsedBrushes[index]
	}
	properties := node.Properties()
	_, painted := properties.Lookup("material")
	found := parsedBrush{faceStyle: faceStyle{properties.Bool("flip_faces"), !painted && node.Class() != "CSGMesh3D"}}
	found.shape, found.invalid = r.shapeOf(node)
	if op := properties.Int("operation"); op == int64(Intersection) || op == int64(Subtraction) {
		found.operation = csg.Operation(op)
	}
	// Meshes and paths lie outside the section, and a shape at fault must be reported every time.
	selfContained := node.Class() != "CSGMesh3D" && node.Class() != "CSGPolygon3D" &&
		(found.shape != nil || node.Class() == "CSGCombiner3D")
	if inFile && selfContained && node.InstanceOf() == "" && sections[index].Attribute("type").Present() {
		if index >= len(r.parsedBrushes) {
			r.parsedBrushes = append(r.parsedBrushes, make([]parsedBrush, len(sections)-len(r.parsedBrushes))...)
		}
		found.section = sections[index]
		r.parsedBrushes[index] = found
	}
	return found
}
