package edit

// This file adds what a designer draws: brushes, rooms, stairs and ramps, all of plain CSG nodes.

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Drawn is a box that was drawn in the world.
type Drawn struct {
	// Frame is orthonormal. Its origin is the middle of the box's bottom, and its Y is the way up from there.
	Frame geom.Transform
	// Size is along the frame's axes, in metres.
	Size geom.Vec3
	// On is the node that it was drawn on, or zero for the ground.
	On        model.NodeRef
	Operation blockout.Operation
	// Properties go to each brush that is made, such as a material.
	Properties []Assigned
}

func (d Drawn) centred() geom.Transform {
	return d.Frame.Mul(geom.Translation(geom.Vec3{0, d.Size[1] / 2, 0}))
}

func vectorProperty(name string, v geom.Vec3) Assigned {
	return Assigned{name, Plain(tscn.MakeVec3(v))}
}

func numberProperty(name string, number float32) Assigned {
	return Assigned{name, Plain(tscn.MakeFloat(math.Round(float64(number)*1e5) / 1e5))} // without a float32's noise
}

// AddBrush adds a CSGBox3D, CSGCylinder3D or CSGSphere3D that fills a drawn box, and selects it.
func AddBrush(class string, d Drawn) Edit {
	return func(tx *Tx) error {
		radius := max(d.Size[0], d.Size[2]) / 2
		var shape []Assigned
		switch class {
		case "CSGBox3D":
			shape = []Assigned{vectorProperty("size", d.Size)}
		case "CSGCylinder3D":
			shape = []Assigned{numberProperty("radius", radius), numberProperty("height", d.Size[1])}
		case "CSGSphere3D":
			shape = []Assigned{numberProperty("radius", radius)}
		default:
			return fmt.Errorf("a %s cannot be drawn", class)
		}
		name := strings.TrimSuffix(strings.TrimPrefix(class, "CSG"), "3D")
		if d.Operation == blockout.Subtraction {
			name = "Cutter"
		}
		_, err := addDrawn(tx, d, NodeSpec{Name: name, Class: class, World: new(d.centred()), Properties: shape})
		return err
	}
}

// WallThickness is that of a new room's walls, floor and ceiling, in metres.
const WallThickness = 0.25

// AddRoom adds a box with a smaller one, "Inside", cut out of it, and selects it. The walls stand within the drawn
// outline. The floor's top is the drawn bottom, and the drawn height is the clear height.
func AddRoom(d Drawn, ceiling bool) Edit {
	return func(tx *Tx) error {
		inside := d.Size.Sub(geom.Vec3{2 * WallThickness, 0, 2 * WallThickness})
		if min(inside[0], inside[2]) <= 0 {
			return fmt.Errorf("a room must be wider than its two walls, which take %v m", 2*WallThickness)
		}
		outer := Drawn{Frame: d.Frame.Mul(geom.Translation(geom.Vec3{0, -WallThickness, 0})), Size: d.Size}
		outer.Size[1] += WallThickness
		if ceiling {
			outer.Size[1] += WallThickness
		} else {
			inside[1] += WallThickness // it cuts through the top
		}
		room, err := addDrawn(tx, d, NodeSpec{
			Name: "Room", Class: "CSGBox3D", World: new(outer.centred()),
			Properties: []Assigned{vectorProperty("size", outer.Size)},
		})
		if err != nil {
			return err
		}
		_, err = tx.Add(Place{Parent: room}, NodeSpec{
			Name: "Inside", Class: "CSGBox3D", World: new(Drawn{Frame: d.Frame, Size: inside}.centred()),
			Properties: append(operationProperty(blockout.Subtraction),
				append([]Assigned{vectorProperty("size", inside)}, d.Properties...)...),
		})
		tx.Select(room)
		return err
	}
}

// StepRise is the most that one step of new stairs rises, in metres.
const StepRise = 0.2

// AddStairs adds a CSGPolygon3D with steps that rise towards the frame's -Z, and selects it.
func AddStairs(d Drawn) Edit {
	const mostSteps = 500
	steps := float32(min(mostSteps, max(1, math.Ceil(float64(d.Size[1])/StepRise-1e-3))))
	profile := []float32{0, 0}
	for step := float32(0); step < steps; step++ {
		top := d.Size[1] * (step + 1) / steps
		profile = append(profile, d.Size[2]*step/steps, top, d.Size[2]*(step+1)/steps, top)
	}
	return addProfile("Stairs", d, append(profile, d.Size[2], 0))
}

// AddRamp adds a CSGPolygon3D with a slope that rises towards the frame's -Z, and selects it.
func AddRamp(d Drawn) Edit {
	return addProfile("Ramp", d, []float32{0, 0, d.Size[2], d.Size[1], d.Size[2], 0})
}

// addProfile extrudes a side view across the drawn box. The view's X runs along the frame's -Z.
func addProfile(name string, d Drawn, points []float32) Edit {
	return func(tx *Tx) error {
		// A CSGPolygon3D reaches from its own XY plane towards its -Z.
		world := d.Frame.Mul(geom.Transform{
			X: geom.Vec3{0, 0, -1}, Y: geom.Vec3{0, 1, 0}, Z: geom.Vec3{1, 0, 0},
			Origin: geom.Vec3{d.Size[0] / 2, 0, d.Size[2] / 2},
		})
		_, err := addDrawn(tx, d, NodeSpec{Name: name, Class: "CSGPolygon3D", World: &world, Properties: []Assigned{
			{"polygon", Plain(tscn.MakeNumbers(tscn.PackedVector2s, points...))}, numberProperty("depth", d.Size[0]),
		}})
		return err
	}
}

func operationProperty(operation blockout.Operation) []Assigned {
	return []Assigned{{"operation", Plain(tscn.MakeInt(int64(operation)))}}
}

func addDrawn(tx *Tx, d Drawn, spec NodeSpec) (model.NodeRef, error) {
	if min(d.Size[0], d.Size[1], d.Size[2]) <= 0 || !geom.Finite(d.Size) || !d.Frame.Finite() {
		return model.NodeRef{}, errors.New("a brush needs a width, a depth and a height")
	}
	at, err := tx.BrushPlace(d.On, d.Operation)
	if err != nil {
		return model.NodeRef{}, err
	}
	spec.Properties = slices.Concat(operationProperty(d.Operation), spec.Properties, d.Properties)
	return tx.Add(at, spec)
}

// BrushPlace is where a new brush goes to act on a node: last in that node's solid, since a brush only changes those
// before it. For any other node, and for none, it is last in the scene's main solid.
func (tx *Tx) BrushPlace(on model.NodeRef, operation blockout.Operation) (Place, error) {
	if _, ok := tx.Node(on); !ok { // a generated copy stands for its generator
		on.Inner = ""
	}
	root, found := tx.csgRoot(on)
	if !found {
		root, found = tx.mainSolid()
	}
	if !found && operation != blockout.Union {
		return Place{}, errors.New("there is no CSG node here to cut")
	} else if !found {
		return Place{Parent: tx.Root()}, nil
	}
	if n, _ := tx.Node(root); blockout.ClassOf(n.Script()) != "" && root != tx.Root() {
		// Its copies come after all its children, so it needs a solid around it.
		group, err := tx.Group("CSGCombiner3D", root)
		return Place{Parent: group}, err
	}
	return Place{Parent: root}, nil
}

func (d *draft) isCSG(ref model.NodeRef) bool {
	n, ok := d.Node(ref)
	return ok && n.Is(model.CSGShape)
}

func (d *draft) csgRoot(ref model.NodeRef) (model.NodeRef, bool) {
	if !d.isCSG(ref) {
		return ref, false
	}
	for parent, ok := d.Parent(ref); ok && d.isCSG(parent); parent, ok = d.Parent(ref) {
		ref = parent
	}
	return ref, true
}

// mainSolid is the scene's root if that is a CSG node, or else the first plain CSGCombiner3D right below it.
func (d *draft) mainSolid() (model.NodeRef, bool) {
	if d.isCSG(d.Root()) {
		return d.Root(), true
	}
	for _, child := range d.Children(d.Root()) {
		if n, _ := d.Node(child); n.Class() == "CSGCombiner3D" && n.Script() == nil && n.InstanceOf() == "" &&
			n.Visible() {
			return child, true
		}
	}
	return model.NodeRef{}, false
}
