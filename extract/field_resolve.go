package extract

import (
	"math"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

const epsilon = 1e-6

// Source says where a field's parameters came from.
type Source string

// The sources.
const (
	// Canonical is the script's current properties, such as ROuter and Amp.
	Canonical Source = "canonical"
	// LegacyMigrated is its older ones, such as Strength, which count only if the current ones are all zero.
	LegacyMigrated Source = "legacy_migrated"
	// AtomicOrbitalV1 is those of an AtomicEigenmodeFieldSource3D.
	AtomicOrbitalV1 Source = "atomic_orbital_v1"
)

// Params are a field's effective parameters. The first six numbers are the ones that get packed.
type Params struct {
	// The falloff runs from the radius RInner to ROuter, Amp scales it, and A, B and C shape its curve.
	RInner, ROuter, Amp, A, B, C float32

	Shape ShapeType
	Curve CurveType
	// Flags is the script's ModeFlags. In the [Rendered] model, bit 0 reverses the field.
	Flags uint32

	// The rest are not packed, and so have no effect on [Snapshot.AccelAt].
	Sigma, Softening, EdgeSoftness, BetaScale float32
	OverrideBeta                              bool
	CustomCurve                               *model.Resource
}

// Field is a field node as its script leaves it once the scene is ready.
type Field struct {
	Params
	Enabled     bool
	MetricModel MetricModel
	// BoxExtents are the half sizes of a BoxVolume.
	BoxExtents geom.Vec3
	Source     Source
	// LegacyReason names the first group of legacy properties that is off its default, or is "".
	LegacyReason string
	// LegacyIgnored is set when canonical and legacy values disagree, and the canonical ones won.
	LegacyIgnored bool
	// Legacy is what the legacy properties alone would give, if there is a LegacyReason.
	Legacy Params
	// Clamped names the properties that the script moved into range with a warning.
	Clamped []string
	// Dormant is set for an atomic field that is in the snapshot but that the renderer switches off.
	Dormant bool

	unsound     bool           // some setting has the wrong type, or is not finite
	aboveScript *model.Setting // the first setting that came before the script, and was lost
}

// localBounds is the box that the renderer takes for the field's region, in its own space.
func (f *Field) localBounds() geom.Box {
	if f.Shape == BoxVolume {
		return geom.Centred(f.BoxExtents)
	}
	return geom.Centred(geom.Vec3{f.ROuter, f.ROuter, f.ROuter})
}

// ResolveField works out the parameters of a node for which [IsField] is true, enabled or not.
func ResolveField(n model.Node) (field Field) {
	state, assigned := field.read(n)
	field.LegacyReason = state.legacy.reason()
	field.Source = Canonical
	if field.LegacyReason != "" {
		field.Legacy = state.legacyParams()
		if state.canonicalUnset() {
			state.migrate(field.Legacy)
			field.Source = LegacyMigrated
		} else {
			field.LegacyIgnored = differ(state.canonicalParams(), field.Legacy)
		}
	}
	field.Clamped = append(field.Clamped, state.clamp()...)
	for _, setting := range assigned { // the script has migrated by then, and only clamps again
		state.set(setting.Key, setting.Value)
	}
	if len(assigned) > 0 {
		state.clamp()
	}
	field.Params = state.canonicalParams()
	if state.canonicalUnset() && state.legacy.reason() != "" { // only when the clamps zeroed a radius
		field.Params, field.Source = state.legacyParams(), LegacyMigrated
	}
	if n.Script().Is(atomicScript) {
		field.becomeAtomic(&state)
	}
	field.Enabled, field.MetricModel, field.BoxExtents = state.enabled, MetricModel(state.metric), state.extents
	return field
}

// read gives the state that the files leave, and the values that are assigned while the game runs.
func (f *Field) read(n model.Node) (state fieldState, assigned []model.Setting) {
	state, scripted := classDefaults(), false
	for setting := range n.Properties().Settings() {
		if setting.Assigned() {
			assigned = append(assigned, setting)
			continue
		}
		switch setting.Key {
		case "transform":
		case "script":
			if !scripted { // a node without the script has nowhere to keep its properties
				state, scripted = classDefaults(), true
			}
		case "ApplyAcademicDefaults":
			if pressed, _ := setting.Value.Bool(); pressed {
				state.applyAcademicDefaults()
				f.Clamped = state.clamp()
			}
		case "CustomCurve":
			state.custom = setting.Resource(setting.Value)
		default:
			known, sound := state.set(setting.Key, setting.Value)
			f.unsound = f.unsound || !sound
			if known && !scripted && f.aboveScript == nil {
				lost := setting
				f.aboveScript = &lost
			}
		}
	}
	return state, assigned
}

func abs(x float32) float32     { return max(x, -x) }
func clamp01(x float32) float32 { return min(max(x, 0), 1) }

func (s *fieldState) inner() float32 {
	if s.innerEnabled {
		return s.rInner
	}
	return 0
}

func (s *fieldState) canonicalUnset() bool {
	return max(abs(s.amp), abs(s.a), abs(s.b), abs(s.c), abs(s.inner()), abs(s.rOuter)) <= epsilon &&
		s.custom == nil && uint32(s.flags) == 0 && ShapeType(s.shape) == SphereRadial && CurveType(s.curve) == Linear
}

func (l *legacyState) reason() string {
	initial := classDefaults().legacy
	moved := func(x, from float32) bool { return x != from && !(abs(x-from) < max(epsilon, epsilon*abs(x))) }
	switch {
	case *l == initial:
		return ""
	case moved(l.strength, initial.strength):
		return "legacy Strength"
	case moved(l.betaScale, initial.betaScale) || !l.betaOverride:
		return "legacy BetaScale"
	case moved(l.gamma, initial.gamma) || !l.gammaOverride:
		return "legacy Gamma"
	case moved(l.inner, initial.inner) || moved(l.outer, initial.outer):
		return "legacy Inner/Outer radius"
	case moved(l.least, initial.least) || moved(l.most, initial.most):
		return "legacy Min/Max radius"
	case l.profile != initial.profile || !l.attract:
		return "legacy Profile/Attract"
	}
	return ""
}

func (s *fieldState) canonicalParams() Params {
	p := Params{
		RInner: max(0, s.inner()), ROuter: max(0, s.rOuter), Amp: s.amp,
		Shape: ShapeType(s.shape), Curve: CurveType(s.curve), Flags: uint32(s.flags),
		Softening: max(0, s.softening), EdgeSoftness: clamp01(s.edge), BetaScale: s.betaScale,
		OverrideBeta: s.betaOverride,
	}
	if p.ROuter > 0 {
		p.ROuter = max(p.ROuter, p.RInner)
	}
	switch p.Curve {
	case Power:
		p.A = s.gamma
	case Polynomial:
		p.A, p.B, p.C = s.a, s.b, s.c
	case Exponential:
		p.Sigma = max(0, s.sigma)
	case CustomCurve:
		p.CustomCurve = s.custom
	}
	return p
}

func (s *fieldState) legacyParams() Params {
	const power, inversePower, gaussian, shell = 0, 1, 2, 3
	l := &s.legacy
	p := Params{
		Amp: l.strength, A: 1, Curve: Power, Flags: uint32(s.flags),
		Sigma: max(0, s.sigma), Softening: max(0, s.softening), EdgeSoftness: clamp01(l.edge), BetaScale: l.betaScale,
		OverrideBeta: l.betaOverride,
	}
	if !l.attract {
		p.Flags |= flagInvert
	}
	gamma := float32(1)
	if l.gammaOverride {
		gamma = l.gamma
	}
	switch l.profile {
	case power:
		p.A = gamma
	case inversePower:
		p.A = -abs(gamma)
	case gaussian:
		p.Curve, p.A = Exponential, max(epsilon, 1/max(epsilon, s.sigma))
	case shell:
		p.Curve = Polynomial
	}
	if l.outer > epsilon {
		p.RInner, p.ROuter = min(max(0, l.inner), l.outer), max(l.inner, l.outer)
	} else {
		p.RInner, p.ROuter = max(0, l.least), max(0, l.least, l.most)
	}
	return p
}

// differ compares canonical parameters with legacy ones.
func differ(c, l Params) bool {
	const tolerance = 1e-4
	return c.Flags != l.Flags || c.Shape != l.Shape || c.Curve != l.Curve || c.OverrideBeta != l.OverrideBeta ||
		c.CustomCurve != l.CustomCurve ||
		max(abs(c.Amp-l.Amp), abs(c.A-l.A), abs(c.B-l.B), abs(c.C-l.C), abs(c.RInner-l.RInner), abs(c.ROuter-l.ROuter),
			abs(c.Softening-l.Softening), abs(c.Sigma-l.Sigma), abs(c.BetaScale-l.BetaScale),
			abs(c.EdgeSoftness-l.EdgeSoftness)) > tolerance
}

// migrate writes legacy values over the canonical ones. Like the script, it leaves the inner radius
// switched off, so that value is usually lost.
func (s *fieldState) migrate(l Params) {
	s.rInner, s.rOuter, s.amp, s.a, s.b, s.c = l.RInner, l.ROuter, l.Amp, l.A, l.B, l.C
	s.shape, s.curve, s.flags, s.custom = int64(l.Shape), int64(l.Curve), int64(l.Flags), nil
	s.sigma = l.Sigma
	s.softening = l.Softening
	s.edge = l.EdgeSoftness
	s.betaScale = l.BetaScale
	s.betaOverride = l.OverrideBeta
	if l.Curve == Power {
		s.gamma = l.A
	}
}

// clamp moves values into range, and names those that the script warns about.
func (s *fieldState) clamp() (warned []string) {
	if s.rInner < 0 {
		s.rInner, warned = 0, append(warned, "RInner")
	}
	if s.rOuter < s.inner() {
		s.rOuter, warned = s.inner(), append(warned, "ROuter")
	}
	if e := s.extents; ShapeType(s.shape) == BoxVolume && min(e[0], e[1], e[2]) < 0 {
		s.extents, warned = geom.Vec3{max(0, e[0]), max(0, e[1]), max(0, e[2])}, append(warned, "BoxExtents")
	}
	if !(abs(s.betaScale) <= math.MaxFloat32) {
		s.betaScale, warned = 0, append(warned, "CanonicalBetaScale")
	}
	s.softening, s.sigma, s.edge = max(0, s.softening), max(0, s.sigma), clamp01(s.edge)
	l := &s.legacy
	l.least, l.most = clampPair(l.least, l.most)
	l.inner, l.outer = clampPair(l.inner, l.outer)
	return warned
}

// clampPair keeps an inner radius within an outer one, where an outer 0 means no limit.
func clampPair(inner, outer float32) (float32, float32) {
	inner, outer = max(0, inner), max(0, outer)
	if outer > 0 {
		inner = min(inner, outer)
	}
	return inner, outer
}

func (f *Field) becomeAtomic(s *fieldState) {
	f.Source = AtomicOrbitalV1
	f.Params = Params{
		ROuter: max(0.001, 4*s.orbitalRadius), A: float32(min(max(s.electrons, 0), 3)), B: max(0.001, s.orbitalRadius),
		C:     1,
		Curve: AtomicOrbital, Flags: f.Flags, Softening: f.Softening, BetaScale: 1, OverrideBeta: true,
	}
	strong := s.curvature > 1e-7
	if f.A > 0 && strong {
		f.Amp = s.curvature
	}
	if s.timeEnabled {
		f.C = max(0, 1+float32(clamp01(s.modulationDepth)*float32(math.Sin(float64(s.phase)))))
	}
	f.Dormant = !strong || f.A == 0 && !s.protonCore
}
