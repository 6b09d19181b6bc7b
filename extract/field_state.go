package extract

import (
	"math"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// fieldState is the properties of FieldSource3D and of its atomic subclass, as the script holds them.
type fieldState struct {
	enabled, innerEnabled, betaOverride              bool
	metric, shape, curve, flags                      int64
	rInner, rOuter, amp, a, b, c, gamma              float32
	sigma, softening, betaScale, edge                float32
	extents                                          geom.Vec3
	custom                                           *model.Resource
	legacy                                           legacyState
	electrons                                        int64
	orbitalRadius, curvature, modulationDepth, phase float32
	timeEnabled, protonCore                          bool
}

type legacyState struct {
	attract, gammaOverride, betaOverride bool
	profile                              int64
	strength, gamma, betaScale, edge     float32
	inner, outer, least, most            float32
}

// set applies one line. It reports whether the name is a field's, and whether the value is sound.
func (s *fieldState) set(name string, value tscn.Value) (known, sound bool) {
	number, sound := value.Float()
	if target := s.number(name); target != nil {
		if sound {
			*target = float32(number)
		}
		return true, sound && math.Abs(number) <= math.MaxFloat32
	}
	if target := s.toggle(name); target != nil {
		if sound {
			*target = number != 0
		}
		return true, sound
	}
	if target := s.integer(name); target != nil {
		if sound {
			*target, _ = value.Int()
		}
		return true, sound
	}
	if name == "BoxExtents" {
		extents, sound := value.Vec3()
		if sound {
			s.extents = extents
		}
		return true, sound && geom.Finite(extents)
	}
	return name == "CustomCurve", true
}

func (s *fieldState) number(name string) *float32 {
	switch name {
	case "RInner":
		return &s.rInner
	case "ROuter":
		return &s.rOuter
	case "Amp":
		return &s.amp
	case "CurveA":
		return &s.a
	case "CurveB":
		return &s.b
	case "CurveC":
		return &s.c
	case "CanonicalGamma":
		return &s.gamma
	case "Sigma":
		return &s.sigma
	case "Softening":
		return &s.softening
	case "CanonicalBetaScale":
		return &s.betaScale
	case "CanonicalEdgeSoftness":
		return &s.edge
	case "OrbitalRadius":
		return &s.orbitalRadius
	case "CurvatureStrength":
		return &s.curvature
	case "ModulationDepth":
		return &s.modulationDepth
	case "Phase":
		return &s.phase
	}
	return s.legacy.number(name)
}

func (l *legacyState) number(name string) *float32 {
	switch name {
	case "Strength":
		return &l.strength
	case "Gamma":
		return &l.gamma
	case "BetaScale":
		return &l.betaScale
	case "EdgeSoftness":
		return &l.edge
	case "InnerRadius":
		return &l.inner
	case "OuterRadius":
		return &l.outer
	case "MinRadius":
		return &l.least
	case "MaxRadius":
		return &l.most
	}
	return nil
}

func (s *fieldState) toggle(name string) *bool {
	switch name {
	case "Enabled":
		return &s.enabled
	case "CanonicalEnableInnerRadius":
		return &s.innerEnabled
	case "CanonicalOverrideBetaScale":
		return &s.betaOverride
	case "TimeEnabled":
		return &s.timeEnabled
	case "ProtonCoreEnabled":
		return &s.protonCore
	case "Attract":
		return &s.legacy.attract
	case "OverrideGamma":
		return &s.legacy.gammaOverride
	case "OverrideBetaScale":
		return &s.legacy.betaOverride
	}
	return nil
}

func (s *fieldState) integer(name string) *int64 {
	switch name {
	case "MetricModel":
		return &s.metric
	case "ShapeType":
		return &s.shape
	case "CurveType":
		return &s.curve
	case "ModeFlags":
		return &s.flags
	case "ElectronCount":
		return &s.electrons
	case "Profile":
		return &s.legacy.profile
	}
	return nil
}

// applyAcademicDefaults is what the script's button of that name does.
func (s *fieldState) applyAcademicDefaults() {
	s.rInner, s.rOuter, s.amp, s.curve, s.gamma = 0, 10, 1, int64(Power), 1
	s.betaOverride, s.betaScale, s.softening, s.edge, s.innerEnabled = true, 1, 0.05, 0.1, true
}
