package explain

import (
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
)

// judgeField marks the values that the field's script does not take as they are written.
func judgeField(n model.Node, values []Value) {
	field, table := extract.ResolveField(n), extract.FieldTable(n)
	properties, dropped := n.Properties().With(table), setBeforeScript(n)
	for i := range values {
		v := &values[i]
		known, ok := table.Find(v.Name)
		used, numeric := effective(&field, v.Name)
		switch why := unusedBecause(&field, known, properties); {
		case !ok || v.Fate == Ignored:
		case dropped[v.Name]:
			v.Fate, v.Note = Ignored, "it stands above the script, so Godot drops it"
		case known.Group == "Legacy" && field.Source == extract.LegacyMigrated && why == "":
			if v.Fate == Set {
				v.Fate, v.Note = Migrated, "it is carried over to the canonical values"
			}
		case why != "":
			if v.Fate == Set {
				v.Fate, v.Note = Ignored, why
			}
		case v.Name == "BoxExtents" && slices.Contains(field.Clamped, v.Name):
			v.Fate, v.Note = Clamped, fmt.Sprintf("%v is used", field.BoxExtents)
		case !numeric || used == properties.Float(v.Name):
		case field.Source == extract.LegacyMigrated:
			v.Fate, v.Note = Migrated, fmt.Sprintf("%g is used, from the legacy values", used)
		case properties.Bool("ApplyAcademicDefaults"):
			v.Fate, v.Note = Ignored, fmt.Sprintf("ApplyAcademicDefaults sets it to %g", used)
		default:
			v.Fate, v.Note = Clamped, fmt.Sprintf("%g is used", used)
		}
	}
}

// setBeforeScript names the properties whose last line comes before the script is attached.
func setBeforeScript(n model.Node) map[string]bool {
	dropped, scripted := map[string]bool{}, false
	for setting := range n.Properties().Settings() {
		scripted = scripted || setting.Key == "script"
		dropped[setting.Key] = !scripted
	}
	return dropped
}

// effective is the number that the script ends up with for a property that it uses.
func effective(field *extract.Field, name string) (float32, bool) {
	used, ok := map[string]float32{
		"ROuter": field.ROuter, "RInner": field.RInner, "Amp": field.Amp, "CurveType": float32(field.Curve),
		"ModeFlags":      float32(field.Flags),
		"CanonicalGamma": field.A, "CurveA": field.A, "CurveB": field.B, "CurveC": field.C,
		"Sigma": field.Sigma, "CanonicalBetaScale": field.BetaScale, "CanonicalEdgeSoftness": field.EdgeSoftness,
		"ElectronCount": field.A, "OrbitalRadius": field.B,
	}[name]
	return used, ok
}

// unusedBecause says why a property has no effect on this field, or gives "".
func unusedBecause(field *extract.Field, p model.Property, properties model.Properties) string {
	needsCurve := map[string]extract.CurveType{
		"CanonicalGamma": extract.Power, "CurveA": extract.Polynomial, "CurveB": extract.Polynomial,
		"CurveC":      extract.Polynomial,
		"CustomCurve": extract.CustomCurve, "Sigma": extract.Exponential,
	}
	curve, needs := needsCurve[p.Name]
	innerRadius := p.Name == "RInner" || field.Source == extract.LegacyMigrated &&
		(p.Name == "InnerRadius" || p.Name == "MinRadius")
	switch {
	case p.Group == "Atomic orbital" || p.Name == "Enabled" || p.Name == "MetricModel" || p.Name == "ModeFlags":
		return ""
	case field.Source == extract.AtomicOrbitalV1:
		return "an atomic orbital works out its own shape and curve"
	case p.Group == "Legacy" && field.Source != extract.LegacyMigrated:
		return "legacy values count only while ROuter, Amp, CurveA and CurveType are all written out as 0"
	case innerRadius && field.RInner == 0 && !properties.Bool("CanonicalEnableInnerRadius"):
		return "CanonicalEnableInnerRadius is off"
	case needs && field.Curve != curve:
		return fmt.Sprintf("it is for the %s curve, and this one is %s", curve, field.Curve)
	case p.Name == "BoxExtents" && field.Shape != extract.BoxVolume:
		return "the shape is not a box"
	case p.Name == "Softening":
		return "neither AccelAt nor the renderer reads it"
	}
	return ""
}
