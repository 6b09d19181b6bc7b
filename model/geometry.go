package model

import (
	"math"
	"sync"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/arraymesh"
	"github.com/scenescope/scenescope/model/internal/multimesh"
	"github.com/scenescope/scenescope/model/internal/primitive"
	"github.com/scenescope/scenescope/model/tscn"
)

// geometry is what has been decoded of a mesh or shape. A snapshot needs only the box, so the
// triangles wait until something draws them.
type geometry struct {
	measure, decode sync.Once
	bounds          geom.Box
	mesh            *geom.Mesh

	// Of an ArrayMesh.
	split, check sync.Once
	surfaces     arraymesh.Surfaces
	damage       string
	tooLarge     bool
	poses        poseCache

	// Of a MultiMesh.
	multi multimesh.MultiMesh
}

// Bounds is the box of a mesh, collision shape or occluder, and the zero Box for anything else.
// An unbounded shape gives the box of the patch that [Resource.Mesh] draws for it.
func (r *Resource) Bounds() geom.Box {
	if r == nil {
		return geom.Box{}
	}
	r.geometry.measure.Do(func() {
		if r.Class() == "ArrayMesh" {
			r.geometry.bounds = r.surfaces().Bounds()
		} else if r.Class() == "PlaceholderMesh" {
			r.geometry.bounds, _ = r.Value("aabb").Box()
		} else if r.Class() == "MultiMesh" {
			r.geometry.bounds = r.multiMeshBounds()
		} else if key := r.pointsKey(); key != "" {
			r.geometry.bounds = geom.BoxOf(r.Value(key).Points())
		} else if lathe, ok := r.lathe(); ok {
			r.geometry.bounds = lathe.Bounds()
		} else if mesh := r.Mesh(); mesh != nil {
			r.geometry.bounds = mesh.Bounds
		}
	})
	return r.geometry.bounds
}

// Mesh is the geometry of a mesh, collision shape or occluder, and nil for anything else. Collision
// shapes have Lines to draw them by. The same resource always gives the same pointer.
func (r *Resource) Mesh() *geom.Mesh {
	if r == nil {
		return nil
	}
	r.geometry.decode.Do(func() {
		switch {
		case r.geometry.tooLarge:
		case r.Class() == "ArrayMesh":
			r.geometry.mesh = r.surfaces().Mesh()
		case r.class.is("PrimitiveMesh"):
			r.geometry.mesh = r.primitiveMesh()
			if r.geometry.mesh != nil && r.Bool("flip_faces") {
				primitive.Flip(r.geometry.mesh)
			}
		default:
			r.geometry.mesh = r.shapeMesh()
		}
	})
	return r.geometry.mesh
}

// fields visits the resource's lines in order.
func (r *Resource) fields(yield func(tscn.Field) bool) {
	for setting := range r.Settings() {
		if !yield(setting.Field) {
			return
		}
	}
}

func (r *Resource) surfaces() arraymesh.Surfaces {
	r.geometry.split.Do(func() { r.geometry.surfaces = arraymesh.Read(r.fields) })
	return r.geometry.surfaces
}

// checkSurfaces reports the first surface of an ArrayMesh that cannot be drawn.
func (r *Resource) checkSurfaces() {
	g := r.geometry
	g.check.Do(func() { g.damage, g.tooLarge = r.surfaces().Check() })
	if g.tooLarge {
		r.reportTooLarge()
	} else if g.damage != "" {
		r.src.report(r.Location(), diag.Error, "damaged-mesh", g.damage,
			"import or save the mesh again, or restore it from version control")
	}
}

func (r *Resource) reportTooLarge() {
	r.src.report(r.Location(), diag.Error, "limit",
		"this mesh has more than the limit of 50 million triangles, so it was left empty",
		"split it, or lower its segments or rings")
}

// Bounds is the box that Godot reports for a visual node, in the node's own space. For a GridMap
// it is the box of its cells. It is the zero Box for other nodes, and for a CSG node until package
// blockout has solved it.
func (n Node) Bounds() geom.Box {
	def := n.def()
	switch kind := def.class.kind; {
	case kind&VisualInstance == 0 && def.class.name == "GridMap":
		return n.gridBounds()
	case kind&VisualInstance == 0:
		return geom.Box{}
	case kind&CSGShape != 0:
		if int(n.id) < len(n.scene.solved) {
			return n.scene.solved[n.id]
		}
		return geom.Box{}
	case def.asset != nil && def.class.is("MeshInstance3D"):
		return def.asset.Bounds()
	}
	return classBounds(n)
}

func classBounds(n Node) geom.Box {
	const worldFog = 4
	p := n.Properties()
	switch n.Class() {
	case "MultiMeshInstance3D":
		return p.Resource("multimesh").Bounds()
	case "Sprite3D", "AnimatedSprite3D", "Label3D":
		return n.flatBounds()
	case "DirectionalLight3D":
		return cube(1)
	case "OmniLight3D":
		return cube(p.Float("omni_range"))
	case "AreaLight3D":
		return cube(p.Float("area_range"))
	case "SpotLight3D":
		return spotBounds(p.Float("spot_range"), p.Float("spot_angle"))
	case "GPUParticlesCollisionSphere3D", "GPUParticlesAttractorSphere3D":
		return cube(p.Float("radius"))
	case "VisibleOnScreenNotifier3D", "VisibleOnScreenEnabler3D":
		box, _ := p.Value("aabb").Box()
		return box
	case "OccluderInstance3D":
		return p.Resource("occluder").Bounds().Including(geom.Vec3{}) // Godot starts from the zero box
	case "RootMotionView":
		radius := p.Float("radius")
		return geom.Box{Min: geom.Vec3{-radius, 0, -radius}, Max: geom.Vec3{radius, 0.001, radius}}
	case "OpenXRVisibilityMask":
		return cube(1000)
	case "FogVolume":
		if p.Int("shape") == worldFog {
			return geom.Box{}
		}
	}
	if _, sized := p.table.Find("size"); sized {
		return boxOfSize(p.Vec3("size"))
	}
	return geom.Box{}
}

func spotBounds(reach, degrees float32) geom.Box {
	if degrees > 90 {
		return cube(reach)
	}
	side := reach * float32(math.Sin(float64(degrees)*math.Pi/180))
	return geom.Box{Min: geom.Vec3{-side, -side, -reach}, Max: geom.Vec3{side, side, 0}}
}

// Estimated reports whether [Node.Bounds] is a guess, because Godot needs a font to work it out.
func (n Node) Estimated() bool {
	return n.Class() == "Label3D" || n.Class() == "AreaLight3D" || n.Mesh().Class() == "TextMesh"
}

// boxOfSize is centred on the origin. A negative side counts as its length.
func boxOfSize(size geom.Vec3) geom.Box { return geom.Centred(geom.Scaled(absolute(size), 0.5)) }

func absolute(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{max(v[0], -v[0]), max(v[1], -v[1]), max(v[2], -v[2])}
}

// cube reaches as far as radius from the origin on every axis.
func cube(radius float32) geom.Box { return geom.Centred(absolute(geom.Vec3{radius, radius, radius})) }

// orZero turns an empty box into the zero Box, which is what Godot reports for nothing.
func orZero(box geom.Box) geom.Box {
	if box.Empty() {
		return geom.Box{}
	}
	return box
}
