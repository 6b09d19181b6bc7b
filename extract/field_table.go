package extract

import (
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

const (
	fieldScript  = "FieldSource3D"
	atomicScript = "AtomicEigenmodeFieldSource3D"
)

// IsField reports whether a node has a field script.
func IsField(n model.Node) bool {
	script := n.Script()
	return script != nil && n.Is(model.Node3D) && (script.Is(fieldScript) || script.Is(atomicScript))
}

// MetricModel, ShapeType and CurveType are the renderer's enumerations. Unknown numbers are kept.
type (
	MetricModel int32
	ShapeType   int32
	CurveType   int32
)

// The metric models. In [Snapshot.AccelAt] a GRIN field points outward, and a GordonMetric one inward.
const (
	GRIN MetricModel = iota
	GordonMetric
)

// The shapes of a field's box: around a sphere of radius ROuter, or given by [Field.BoxExtents].
const (
	SphereRadial ShapeType = iota
	BoxVolume
)

// The falloff curves, which [Snapshot.Falloff] and [Rendered.Falloff] evaluate.
const (
	Linear CurveType = iota
	Power
	Polynomial
	Exponential
	CustomCurve
	AtomicOrbital
)

const flagInvert = 1

func metricNames() []string { return []string{"GRIN", "GordonMetric"} }
func shapeNames() []string  { return []string{"SphereRadial", "BoxVolume"} }
func curveNames() []string {
	return []string{"Linear", "Power", "Polynomial", "Exponential", "CustomCurve", "AtomicOrbital"}
}

// String is the renderer's name for the value, or else its number.
func (m MetricModel) String() string { return enumName(metricNames(), int(m)) }

// String is the renderer's name for the value, or else its number.
func (s ShapeType) String() string { return enumName(shapeNames(), int(s)) }

// String is the renderer's name for the value, or else its number.
func (c CurveType) String() string { return enumName(curveNames(), int(c)) }

func enumName(names []string, value int) string {
	if value >= 0 && value < len(names) {
		return names[value]
	}
	return strconv.Itoa(value)
}

// FieldTable describes the script properties of a field node, with the class defaults that a file
// leaves out. It is nil for any other node.
func FieldTable(n model.Node) model.Table {
	switch {
	case !IsField(n):
		return nil
	case n.Script().Is(atomicScript):
		return slices.Concat(atomicTable(), fieldTable())
	}
	return fieldTable()
}

type rows struct {
	group string
	table model.Table
}

// add appends a property that runs from 0 to most, or has no range if most is 0.
func (r *rows) add(name string, value tscn.Value, most float64, choices ...string) {
	r.table = append(r.table, model.Property{
		Name: name, Type: value.Type(), Default: value, Max: most, Group: r.group, Choices: choices,
	})
}

func (r *rows) number(name string, value float64) { r.add(name, tscn.MakeFloat(value), 0) }
func (r *rows) length(name string, value float64) { r.add(name, tscn.MakeFloat(value), math.Inf(1)) }
func (r *rows) share(name string, value float64)  { r.add(name, tscn.MakeFloat(value), 1) }
func (r *rows) toggle(name string, value bool)    { r.add(name, tscn.MakeBool(value), 0) }
func (r *rows) choice(name string, value int64, choices ...string) {
	r.add(name, tscn.MakeInt(value), 0, choices...)
}

func fieldTable() model.Table {
	r := rows{group: "Field"}
	r.toggle("Enabled", true)
	r.choice("MetricModel", 0, metricNames()...)
	r.choice("ShapeType", 0, shapeNames()...)
	r.length("ROuter", 2)
	r.length("RInner", 0)
	r.toggle("CanonicalEnableInnerRadius", false)
	r.add("BoxExtents", tscn.MakeVec3(geom.Vec3{10, 10, 10}), math.Inf(1))
	r.number("Amp", 1)
	r.add("ModeFlags", tscn.MakeInt(0), math.MaxUint32)
	r.group = "Falloff"
	r.choice("CurveType", 1, curveNames()...)
	r.number("CanonicalGamma", 1)
	r.number("CurveA", 1)
	r.number("CurveB", 0)
	r.number("CurveC", 0)
	r.table = append(r.table, model.Property{
		Name: "CustomCurve", Type: tscn.SubResource, Default: tscn.MakeNull(), Group: r.group,
		Choices: []string{"Curve"},
	})
	r.group = "Not packed"
	r.length("Sigma", 1)
	r.length("Softening", 0.05)
	r.toggle("CanonicalOverrideBetaScale", true)
	r.number("CanonicalBetaScale", 1)
	r.share("CanonicalEdgeSoftness", 0)
	r.group = "Legacy"
	r.toggle("Attract", true)
	r.number("Strength", 1)
	r.choice("Profile", 0, "Power", "InversePower", "Gaussian", "Shell")
	r.toggle("OverrideGamma", true)
	r.number("Gamma", 1)
	r.toggle("OverrideBetaScale", true)
	r.number("BetaScale", 0.001)
	r.length("InnerRadius", 3)
	r.length("OuterRadius", 6)
	r.length("MinRadius", 0)
	r.length("MaxRadius", 0)
	r.share("EdgeSoftness", 0.5)
	return r.table
}

func atomicTable() model.Table {
	r := rows{group: "Atomic orbital"}
	r.add("ElectronCount", tscn.MakeInt(1), 3)
	r.length("OrbitalRadius", 3.5)
	r.length("CurvatureStrength", 0.002)
	r.share("ModulationDepth", 0)
	r.toggle("TimeEnabled", false)
	r.number("Phase", 0)
	r.toggle("ProtonCoreEnabled", false)
	return r.table
}

// classDefaults is the state of a field node that sets nothing.
var classDefaults = sync.OnceValue(func() (state fieldState) {
	for _, property := range slices.Concat(atomicTable(), fieldTable()) {
		state.set(property.Name, property.Default)
	}
	return state
})
