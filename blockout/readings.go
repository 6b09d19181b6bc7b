package blockout

import (
	"github.com/scenescope/scenescope/blockout/internal/csg"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// reading is what a CSG node's properties come to.
type reading struct {
	shape     *csg.Shape
	spoilt    bool
	operation csg.Operation
	finish
	// section is the text that alone decides the rest. An edit leaves the other sections' pointers as they were.
	section *tscn.Section
}

// finish is how a brush's faces are drawn.
type finish struct {
	flipped bool
	// bare is set if the brush has neither a material nor a mesh that could have one.
	bare bool
}

// readNode decodes a CSG node, unless the last solve decoded the very same text.
func (r *run) readNode(node model.Node) reading {
	sections := node.Scene().File().Sections
	index, inFile := node.Section()
	if inFile && index < len(r.readings) && r.readings[index].section == sections[index] {
		return r.readings[index]
	}
	properties := node.Properties()
	_, painted := properties.Lookup("material")
	found := reading{finish: finish{properties.Bool("flip_faces"), !painted && node.Class() != "CSGMesh3D"}}
	found.shape, found.spoilt = r.shapeOf(node)
	if op := properties.Int("operation"); op == int64(Intersection) || op == int64(Subtraction) {
		found.operation = csg.Operation(op)
	}
	// Meshes and paths lie outside the section, and a shape at fault must be reported every time.
	selfContained := node.Class() != "CSGMesh3D" && node.Class() != "CSGPolygon3D" &&
		(found.shape != nil || node.Class() == "CSGCombiner3D")
	if inFile && selfContained && node.InstanceOf() == "" && sections[index].Attribute("type").Present() {
		if index >= len(r.readings) {
			r.readings = append(r.readings, make([]reading, len(sections)-len(r.readings))...)
		}
		found.section = sections[index]
		r.readings[index] = found
	}
	return found
}
