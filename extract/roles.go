package extract

import (
	"math"
	"slices"
	"sync"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Role is what one of the renderer's scripts makes of a node. It is the name of that script, or "".
type Role string

// The roles.
const (
	FieldRole    Role = fieldScript
	RendererRole Role = "RayBeamRenderer"
	FilmRole     Role = "GrinFilmCamera"
	LayerRole    Role = "BoundaryLayerVolume"
	PortalRole   Role = "WormholePortal"
)

// RoleOf gives a node's role.
func RoleOf(n model.Node) Role {
	script := n.Script()
	switch {
	case script == nil:
		return ""
	case IsField(n):
		return FieldRole
	}
	for _, role := range [...]Role{RendererRole, FilmRole, LayerRole, PortalRole} {
		if script.Is(string(role)) && (role == FilmRole || n.Is(model.Node3D)) {
			return role
		}
	}
	return ""
}

// NodesWith lists the nodes of a scene that have a role, in tree order.
func NodesWith(scene *model.Scene, role Role) (nodes []model.Node) {
	for n := range scene.Root().Subtree() {
		if RoleOf(n) == role {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// ScriptTable describes the properties, with their defaults, of a node that has a [Role], of a camera with a script,
// and of a node whose script has start-up rules. It is nil for any other node. The caller must not change it.
func ScriptTable(n model.Node) model.Table {
	if n.Script() == nil {
		return nil
	}
	role := RoleOf(n)
	table := roleTables()[role]
	switch {
	case role == FieldRole && n.Script().Is(atomicScript):
		table = slices.Concat(FieldTable(n), table, atomicClockTable())
	case role == FieldRole:
		table = slices.Concat(FieldTable(n), table)
	case n.Is(model.Camera) && isCurvedCamera(n):
		table = CameraTable()
	}
	scripts, _ := rulesOf(n.Scene().Project())
	for i := range scripts {
		if len(scripts[i].Table) > 0 && n.Script().Is(scripts[i].Name) {
			table = slices.Concat(table, scripts[i].Table)
		}
	}
	return table
}

// ScriptProperties are a node's values, with the defaults of its [ScriptTable].
func ScriptProperties(n model.Node) model.Properties { return n.Properties().With(ScriptTable(n)) }

func isCurvedCamera(n model.Node) bool {
	_, written := n.Properties().Lookup("Beta")
	return written || n.Script().Is("CurvedCamera")
}

// DefaultsOf is the table of a role, which a scene without such a node goes by.
func DefaultsOf(role Role) model.Table { return roleTables()[role] }

var roleTables = sync.OnceValue(func() map[Role]model.Table {
	return map[Role]model.Table{
		FieldRole: fieldFilmTable(), RendererRole: rendererTable(), FilmRole: filmTable(), LayerRole: layerTable(),
		PortalRole: portalTable(),
	}
})

func (r *rows) count(name string, value int64) { r.add(name, tscn.MakeInt(value), math.MaxInt32) }
func (r *rows) path(name string)               { r.add(name, tscn.MakeNodePath(""), 0) }

// CameraTable has what the renderer reads from a camera's script.
func CameraTable() model.Table {
	r := rows{group: "Curved camera"}
	r.number("Beta", 0)
	r.number("Gamma", 2)
	return r.table
}

// fieldFilmTable has the properties of a field that are not in the snapshot.
func fieldFilmTable() model.Table {
	r := rows{group: "Film"}
	r.choice("TransportModel", 0, "GRIN optical", "Metric null geodesic", "Hybrid")
	r.toggle("DebugVizEnabled", true)
	r.toggle("DebugVizInGame", true)
	return r.table
}

func atomicClockTable() model.Table {
	r := rows{group: "Atomic clock"}
	r.length("FieldClockHz", 0.25)
	r.count("FieldTickIndex", 0)
	r.length("UpdateIntervalSeconds", 1)
	return r.table
}

func rendererTable() model.Table {
	r := rows{group: "Bending"}
	r.number("BendScale", 0.12)
	r.number("FieldStrength", 1)
	r.toggle("UseIntegratedField", true)
	r.toggle("FieldCenterIsCamera", true)
	r.add("FieldCenter", tscn.MakeVec3(geom.Vec3{}), 0)
	r.group = "Stepping"
	r.count("StepsPerRay", 64)
	r.length("StepLength", 0.25)
	r.length("MinStepLength", 0.05)
	r.length("MaxStepLength", 0.5)
	r.length("StepAdaptGain", 0.05)
	r.length("LowCurvaturePerpAccel", 0.05)
	r.length("LowCurvatureStepBoost", 2)
	r.add("CollisionMask", tscn.MakeInt(65535), math.MaxUint32)
	r.table[len(r.table)-1].Hint = model.LayersHint
	r.group = "Metric transport"
	r.choice("MetricSteeringLawMode", 0, "Envelope", "Impact parameter")
	r.count("MetricAdaptiveMaxSubdivisions", 2)
	r.length("MetricAdaptiveCurvatureGain", 2)
	r.length("MetricAdaptiveTurnThresholdDegrees", 4)
	r.length("MetricAdaptiveErrorTolerance", 0.01)
	r.group = "Not modelled"
	r.count("CollisionEveryNSteps", 1)
	r.toggle("UseDerivativeAwareStepping", false)
	r.toggle("UseSphereSweepCollision", false)
	r.toggle("UseInsightPlaneFilter", false)
	return r.table
}

func filmTable() model.Table {
	r := rows{group: "Film"}
	r.count("Width", 160)
	r.count("Height", 90)
	r.length("FilmResolutionScale", 1)
	r.length("MaxDistance", 50)
	r.toggle("UseCameraPropsBetaGamma", true)
	r.path("RayBeamRendererPath")
	r.group = "Not modelled"
	r.toggle("UseFieldGrid", false)
	r.count("PixelStride", 1)
	r.toggle("ApplyPresetOnReady", false)
	return r.table
}

func layerTable() model.Table {
	r := rows{group: "Boundary layer"}
	r.toggle("Enabled", true)
	r.choice("ShapeType", 0, "Sphere", "Box")
	r.length("Radius", 1)
	r.add("BoxExtents", tscn.MakeVec3(geom.Vec3{1, 1, 1}), math.Inf(1))
	r.choice("ExecutionMode", 0, "Continuous", "On crossing")
	r.choice("CrossingPolicy", 0, "Entry", "Exit", "Both")
	r.choice("Behavior", 0, "Bias", "Portal", "Mirror", "Refraction")
	r.group = "Effect"
	r.add("BiasDirection", tscn.MakeVec3(geom.Vec3{0, 1, 0}), 0)
	r.share("BiasStrength", 0.02)
	r.path("LinkedBoundaryPath")
	r.length("SceneTransformExitOffset", 0.2)
	r.length("IOR", 1.5)
	return r.table
}

func portalTable() model.Table {
	r := rows{group: "Portal"}
	r.path("LinkedPortalPath")
	r.length("Radius", 2)
	r.length("ExitOffset", 0.2)
	return r.table
}
