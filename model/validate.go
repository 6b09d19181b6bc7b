package model

import (
	"fmt"
	"math"
	"slices"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// Faults lists the settings that [Properties.Table] knows but that cannot be used as written: those
// of the wrong type, and numbers that are not finite. Loading reports them for Godot's own classes.
func (p Properties) Faults() (faults []diag.Diagnostic) {
	for setting := range p.Settings() {
		if fault, bad := p.table.fault(setting); bad {
			faults = append(faults, fault)
		}
	}
	return faults
}

func (t Table) fault(setting Setting) (diag.Diagnostic, bool) {
	known := t.find(setting.Key)
	switch {
	case known == nil:
	case !known.Accepts(setting.Value):
		return wrongType(setting, known.Type), true
	case known.Type != tscn.SubResource && !finite(setting.Value):
		return notFinite(setting), true
	}
	return diag.Diagnostic{}, false
}

func wrongType(setting Setting, wanted tscn.Type) diag.Diagnostic {
	if wanted == tscn.SubResource {
		wanted = "resource"
	}
	return diag.Diagnostic{
		Location: setting.Location(), Severity: diag.Warning, Code: "wrong-type",
		Message: fmt.Sprintf("%s must be of type %s, but is of type %s, so this line was ignored", setting.Key, wanted,
			setting.Value.Type()),
		Hint: "write a value of the right type",
	}
}

func notFinite(setting Setting) diag.Diagnostic {
	return diag.Diagnostic{
		Location: setting.Location(), Severity: diag.Warning, Code: "not-finite",
		Message: setting.Key + " holds nan, inf or a number too large for 32 bits",
		Hint:    "write real numbers; a division by zero in a tool script is the usual cause",
	}
}

func finite(value tscn.Value) bool {
	return !slices.ContainsFunc(value.AppendFloats(make([]float32, 0, 12)), func(f float32) bool {
		return !(math.Abs(float64(f)) <= math.MaxFloat32)
	})
}
