package extract

import (
	"fmt"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

func (s *Snapshot) extractFields(ids []model.NodeID) (faults []diag.Diagnostic) {
	s.reserveFields(len(ids))
	for _, id := range ids {
		n := s.Scene.Node(id)
		field := ResolveField(n)
		if own := field.appendFaults(nil, n); len(own) > 0 {
			faults, s.faulty = append(faults, own...), append(s.faulty, id)
		}
		if !field.Enabled {
			s.rules[id] = FieldDisabled
			continue
		}
		localFromWorld, invertible := n.World().Inverse()
		bounds := field.worldBounds(n)
		switch {
		case !bounds.Finite():
			s.rules[id], faults = Unplaceable, append(faults, notFinite(n))
		case !invertible:
			s.rules[id], faults = Unplaceable, append(faults, diag.Diagnostic{
				Location: n.Properties().Where("transform"), Path: n.Path(), Severity: diag.Error,
				Code: "field-zero-scale",
				Message: "this field has zero scale, so it is left out; the renderer throws here, " +
					"and builds no snapshot at all",
				Hint: "give it and the nodes above it a scale on every axis, or switch it off with Enabled",
			})
		default:
			s.addField(n, &field, localFromWorld, bounds)
		}
	}
	return faults
}

func (s *Snapshot) reserveFields(n int) {
	s.Params = make([]float32, 0, BlockLength*n)
	s.Fields = Fields{
		Entities:    Entities{Nodes: make([]model.NodeID, 0, n), Bounds: make([]geom.Box, 0, n)},
		MetricModel: make([]MetricModel, 0, n), ShapeType: make([]ShapeType, 0, n), CurveType: make([]CurveType, 0, n),
		Flags: make([]uint32, 0, n), ParamOffset: make([]int32, 0, n), ParamLength: make([]int32, 0, n),
		WorldFromLocal: make([]geom.Transform, 0, n), LocalFromWorld: make([]geom.Transform, 0, n),
		Source: make([]Source, 0, n), LegacyIgnored: make([]bool, 0, n),
	}
}

func (s *Snapshot) addField(n model.Node, field *Field, localFromWorld geom.Transform, bounds geom.Box) {
	f := &s.Fields
	s.related[n.ID()] = int32(f.Len())
	f.Nodes, f.Bounds = append(f.Nodes, n.ID()), append(f.Bounds, bounds)
	f.MetricModel, f.ShapeType, f.CurveType = append(f.MetricModel, field.MetricModel),
		append(f.ShapeType, field.Shape), append(f.CurveType, field.Curve)
	f.Flags, f.Source, f.LegacyIgnored = append(f.Flags, field.Flags), append(f.Source, field.Source),
		append(f.LegacyIgnored, field.LegacyIgnored)
	f.WorldFromLocal, f.LocalFromWorld = append(f.WorldFromLocal, n.World()), append(f.LocalFromWorld, localFromWorld)
	f.ParamOffset, f.ParamLength = append(f.ParamOffset, int32(len(s.Params))), append(f.ParamLength, BlockLength)
	block := field.block()
	s.Params = append(s.Params, block[:]...)
}

func (f *Field) block() [BlockLength]float32 {
	return [...]float32{f.RInner, f.ROuter, f.Amp, f.A, f.B, f.C, 0, 0}
}

func (f *Field) worldBounds(n model.Node) geom.Box { return stored(n.World().Box(f.localBounds())) }

// appendFaults gives what the script would log for the node, once, and what it would silently drop.
func (f *Field) appendFaults(faults []diag.Diagnostic, n model.Node) []diag.Diagnostic {
	report := func(at diag.Location, severity diag.Severity, code, message, hint string) {
		faults = append(faults, diag.Diagnostic{
			Location: at, Path: n.Path(), Severity: severity, Code: code, Message: message, Hint: hint,
		})
	}
	if f.unsound {
		for _, fault := range n.Properties().With(FieldTable(n)).Faults() {
			report(fault.Location, fault.Severity, fault.Code, fault.Message, fault.Hint)
		}
	}
	if lost := f.aboveScript; lost != nil {
		report(lost.Location(), diag.Warning, "set-before-script",
			lost.Key+" is set before the script is attached, so Godot drops it", "move the `script =` line above it")
	}
	if f.LegacyIgnored {
		report(legacyLine(n), diag.Warning, "legacy-ignored",
			fmt.Sprintf("canonical+legacy both set; using canonical (legacy ignored, reason=%s)", f.LegacyReason),
			"delete the legacy values; or, to migrate them, write out ROuter = 0, Amp = 0, "+
				"CurveA = 0 and CurveType = 0")
	}
	if f.Source == LegacyMigrated {
		report(legacyLine(n), diag.Note, "legacy-migrated",
			fmt.Sprintf("migrated legacy params to canonical (reason=%s)", f.LegacyReason), "")
	}
	if len(f.Clamped) > 0 {
		report(n.Properties().Where(f.Clamped[0]), diag.Warning, "field-clamped",
			"parameters were clamped to safe ranges: "+strings.Join(f.Clamped, ", "),
			"radii and extents must not be negative, ROuter must reach RInner, and the beta scale must be finite")
	}
	return faults
}

// legacyLine is where a legacy value is first set, which is the same line in every scene that instances the field.
func legacyLine(n model.Node) diag.Location {
	var legacy legacyState
	for setting := range n.Properties().Settings() {
		key := setting.Key
		if legacy.number(key) != nil || key == "Attract" || key == "Profile" || strings.HasPrefix(key, "Override") {
			return setting.Location()
		}
	}
	return n.Location()
}
