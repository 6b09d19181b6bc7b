package blockout

import (
	"fmt"
	"math"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// settings reads the properties of a generator or pattern, keeping each within the range of its table.
type settings struct {
	model.Properties
	owner *expansion
}

func (e *expansion) read(properties model.Properties, table model.Table) settings {
	s := settings{properties.With(table), e}
	for _, fault := range s.Faults() {
		fault.Path = e.node.Path()
		e.report(fault)
	}
	return s
}

// unclamped is a number whose range only guides an editor. The default stands in for inf and nan.
func (s settings) unclamped(name string) float64 {
	value := s.Float64(name)
	if math.IsNaN(value) || math.IsInf(value, 0) {
		known, _ := s.Table().Find(name)
		value, _ = known.Default.Float()
	}
	return value
}

func (s settings) number(name string) float64 {
	known, _ := s.Table().Find(name)
	return s.clamped(name, known.Min, known.Max)
}

func (s settings) clamped(name string, least, most float64) float64 {
	value := s.unclamped(name)
	used := min(max(value, least), most)
	if used != value {
		d := about(s.owner.node, "", diag.Warning, "generator-clamped",
			fmt.Sprintf("%s is %v, which is out of range, so %v is used", name, value, used),
			fmt.Sprintf("set it to %v", used))
		d.Location = s.Where(name)
		s.owner.Notices = append(s.owner.Notices, d)
	}
	return used
}

func (s settings) count(name string) int { return int(min(s.number(name), math.MaxInt32)) }

func (s settings) vector(name string) geom.Vec3 {
	value := s.Vec3(name)
	if !geom.Finite(value) {
		known, _ := s.Table().Find(name)
		value, _ = known.Default.Vec3()
	}
	return value
}
