package model

import (
	"slices"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/model/internal/classdb"
	"github.com/scenescope/scenescope/model/tscn"
)

// Kind is the set of broad families that a node's class belongs to.
type Kind uint16

// The families, each named for its base class.
const (
	Node3D Kind = 1 << iota
	VisualInstance
	CollisionObject
	CollisionShape
	CSGShape
	Light
	Camera

	dropsScale // its world basis is orthonormalised
	selfPlaced // it moves itself, or another node, on entering the tree
)

func ownKind(class string) Kind {
	switch class {
	case "Node3D":
		return Node3D
	case "VisualInstance3D":
		return VisualInstance
	case "CollisionObject3D":
		return CollisionObject
	case "CollisionShape3D":
		return CollisionShape
	case "CSGShape3D":
		return CSGShape
	case "Light3D":
		return Light | dropsScale
	case "Camera3D":
		return Camera | dropsScale
	case "AudioStreamPlayer3D", "ReflectionProbe", "VoxelGI":
		return dropsScale
	case "PathFollow3D", "RemoteTransform3D", "BoneAttachment3D", "PhysicalBone3D", "SoftBody3D":
		return selfPlaced
	}
	return 0
}

// class is one of Godot's node or resource classes, read from the class database when it is first used.
type class struct {
	name  string
	entry *classdb.Class // nil if Godot has no such class
	kind  Kind
	// saved has every property, in the order in which Godot writes them. table has the essential ones.
	saved, table Table
	// dynamic has the properties whose names are patterns, such as surface_material_override/#.
	dynamic  Table
	position map[string]int // in saved
}

func (c *class) is(name string) bool { return c.name == name || c.entry.Is(name) }

// property finds any property of the class. c may be nil.
func (c *class) property(name string) *Property {
	if c == nil {
		return nil
	}
	if i, ok := c.position[name]; ok {
		return &c.saved[i]
	}
	for _, pattern := range c.dynamic {
		if matchesPattern(pattern.Name, name) {
			pattern.Name = name
			return &pattern
		}
	}
	return nil
}

func matchesPattern(pattern, name string) bool {
	if before, after, numbered := strings.Cut(pattern, "#"); numbered {
		rest, ok := strings.CutPrefix(name, before)
		name, pattern = strings.TrimLeft(rest, "0123456789"), after
		if !ok || name == rest {
			return false
		}
	}
	prefix, open := strings.CutSuffix(pattern, "*")
	return name == pattern || open && strings.HasPrefix(name, prefix) && name != prefix
}

// lazyClass gives a class with the defaults of Godot 4 or of Godot 3.
type lazyClass struct{ current, godot3 func() *class }

// registry has every class, also under its Godot 3 name.
var registry = sync.OnceValue(func() map[string]lazyClass {
	byName, byEntry := map[string]lazyClass{}, map[*classdb.Class]func() *class{nil: func() *class { return &class{} }}
	register := func(name string, current func() *class) {
		byName[name] = lazyClass{current, sync.OnceValue(func() *class { return current().withGodot3Defaults(name) })}
	}
	for entry := range classdb.All() {
		byEntry[entry] = sync.OnceValue(func() *class { return newClass(entry, byEntry[entry.Base]()) })
		register(entry.Name, byEntry[entry])
	}
	for old, current := range godot3Names() {
		register(old, byName[current].current)
	}
	return byName
})

// classNamed finds a class. One that Godot does not have has only its name.
func classNamed(name string, godot3 bool) *class {
	lazy, ok := registry()[name]
	switch {
	case !ok:
		return &class{name: name}
	case godot3:
		return lazy.godot3()
	}
	return lazy.current()
}

func newClass(entry *classdb.Class, base *class) *class {
	c := &class{
		name: entry.Name, entry: entry, kind: base.kind | ownKind(entry.Name),
		saved: slices.Clone(base.saved), dynamic: slices.Clone(base.dynamic), position: map[string]int{},
	}
	for _, row := range entry.Rows() {
		switch inherited := c.saved.find(row.Name); {
		case strings.ContainsAny(row.Name, "#*"):
			c.dynamic = append(c.dynamic, Property{Name: row.Name, Group: entry.Name}.describedBy(row))
		case inherited != nil:
			*inherited = inherited.describedBy(row)
		default:
			c.saved = append(c.saved, Property{Name: row.Name, Group: entry.Name}.describedBy(row))
		}
	}
	for i, property := range c.saved {
		c.position[property.Name] = i
	}
	for name := range strings.FieldsSeq(essential[entry.Name]) {
		c.table = append(c.table, *c.property(name))
	}
	for _, property := range base.table {
		c.table = append(c.table, *c.property(property.Name))
	}
	return c
}

// Class is one of Godot's node or resource classes. The methods of a class that Godot does not have give nothing.
type Class struct{ class *class }

// ClassNamed finds a class by its name in Godot 4 or Godot 3, and reports whether Godot has it.
func ClassNamed(name string) (Class, bool) {
	c := classNamed(name, false)
	return Class{c}, c.entry != nil
}

// Name is the class's name in Godot 4.
func (c Class) Name() string { return c.class.name }

// Inherits reports whether the class is the named one, or derives from it.
func (c Class) Inherits(base string) bool { return c.class.is(base) }

// Abstract reports whether no node or resource can have this very class.
func (c Class) Abstract() bool { return c.class.entry == nil || c.class.entry.Abstract }

// Properties lists every property that Godot saves for the class, in the order in which it writes them.
func (c Class) Properties() Table { return slices.Clip(c.class.saved) }

// Property finds a property, also one that an object makes up as it goes, such as surface_material_override/0.
func (c Class) Property(name string) (Property, bool) {
	if p := c.class.property(name); p != nil {
		return *p, true
	}
	return Property{}, false
}

// LacksSignal reports whether a node class is known not to have a signal.
func (c Class) LacksSignal(name string) bool {
	return c.class.entry != nil && c.class.entry.Complete && !c.class.entry.HasSignal(name)
}

// LacksMethod reports whether a node class is known not to have a method.
func (c Class) LacksMethod(name string) bool {
	return c.class.entry != nil && c.class.entry.Complete && !c.class.entry.HasMethod(name)
}

// Subclasses lists, in alphabetical order, the classes at or below any of the bases that are not abstract.
func Subclasses(bases ...string) (names []string) {
	for entry := range classdb.All() {
		if !entry.Abstract && slices.ContainsFunc(bases, entry.Is) {
			names = append(names, entry.Name)
		}
	}
	slices.Sort(names)
	return names
}

const textLayout = `text font_size pixel_size offset horizontal_alignment vertical_alignment uppercase line_spacing
	autowrap_mode width`

// essential has each class's own essential properties, in the order in which the inspector shows them.
var essential = map[string]string{
	"Node3D":            "transform visible top_level",
	"Camera3D":          "fov",
	"Path3D":            "curve",
	"PathFollow3D":      "progress h_offset v_offset rotation_mode use_model_front cubic_interp tilt_enabled",
	"RemoteTransform3D": "remote_path use_global_coordinates update_position update_rotation update_scale",
	"Skeleton3D":        "show_rest_only",
	"BoneAttachment3D":  "bone_name bone_idx override_pose use_external_skeleton external_skeleton",
	"GridMap":           "mesh_library cell_size cell_scale cell_center_x cell_center_y cell_center_z",

	"CollisionObject3D":  "collision_layer",
	"PhysicalBone3D":     "bone_name body_offset",
	"CollisionShape3D":   "shape disabled",
	"CollisionPolygon3D": "polygon depth disabled",

	"AreaLight3D": "area_range", "OmniLight3D": "omni_range", "SpotLight3D": "spot_range spot_angle",
	"FogVolume": "size shape", "ReflectionProbe": "size", "VoxelGI": "size", "Decal": "size",
	"GPUParticlesCollisionSphere3D": "radius", "GPUParticlesAttractorSphere3D": "radius",
	"GPUParticlesCollisionBox3D": "size", "GPUParticlesCollisionSDF3D": "size",
	"GPUParticlesCollisionHeightField3D": "size", "GPUParticlesAttractorBox3D": "size",
	"GPUParticlesAttractorVectorField3D": "size",
	"VisibleOnScreenNotifier3D":          "aabb", "OccluderInstance3D": "occluder", "RootMotionView": "radius",

	"GeometryInstance3D":  "material_override transparency",
	"MeshInstance3D":      "mesh",
	"MultiMeshInstance3D": "multimesh",
	"SpriteBase3D":        "centered offset pixel_size axis billboard",
	"Sprite3D":            "texture hframes vframes region_enabled region_rect",
	"AnimatedSprite3D":    "sprite_frames animation frame",
	"Label3D":             textLayout + " billboard",

	"CSGShape3D":     "operation",
	"CSGPrimitive3D": "flip_faces",
	"CSGBox3D":       "size material",
	"CSGSphere3D":    "radius radial_segments rings material",
	"CSGCylinder3D":  "radius height sides cone material",
	"CSGTorus3D":     "inner_radius outer_radius sides ring_sides material",
	"CSGMesh3D":      "mesh material",
	"CSGPolygon3D": `polygon mode depth spin_degrees spin_sides path_node path_interval_type path_interval
		path_simplify_angle path_rotation path_rotation_accurate path_local path_joined material`,

	"Curve3D":        "bake_interval closed up_vector_enabled",
	"BaseMaterial3D": "albedo_color transparency cull_mode",
	"MultiMesh":      "mesh transform_format use_colors use_custom_data instance_count visible_instance_count",

	"PlaceholderMesh": "aabb",
	"PrimitiveMesh":   "material flip_faces",
	"BoxMesh":         "size",
	"PlaneMesh":       "size center_offset orientation",
	"PrismMesh":       "size left_to_right",
	"CylinderMesh":    "top_radius bottom_radius height radial_segments cap_top cap_bottom",
	"SphereMesh":      "radius height radial_segments rings is_hemisphere",
	"CapsuleMesh":     "radius height radial_segments rings",
	"TorusMesh":       "inner_radius outer_radius rings ring_segments",
	"TubeTrailMesh":   "radius radial_steps section_rings cap_top cap_bottom sections section_length curve",
	"RibbonTrailMesh": "size shape section_segments sections section_length curve",
	"TextMesh":        textLayout + " depth",

	"BoxShape3D": "size", "SphereShape3D": "radius", "CapsuleShape3D": "radius height",
	"CylinderShape3D": "radius height", "HeightMapShape3D": "map_width map_depth",
	"SeparationRayShape3D": "length", "WorldBoundaryShape3D": "plane",
	"BoxOccluder3D": "size", "SphereOccluder3D": "radius", "QuadOccluder3D": "size",
}

// godot3Defaults were different then. Godot 4 reads the old classes with its own defaults, but in a Godot 3 project
// they keep those that their author saw.
var godot3Defaults = map[string]string{
	"CubeMesh": "size=Vector3(2, 2, 2)", "PrismMesh": "size=Vector3(2, 2, 2)", "CSGBox": "size=Vector3(2, 2, 2)",
	"BoxShape": "size=Vector3(2, 2, 2)", "ReflectionProbe": "size=Vector3(2, 2, 2)",
	"SphereMesh": "radius=1.0;height=2.0", "SphereShape": "radius=1.0", "CSGSphere": "radius=1.0",
	"CylinderMesh": "top_radius=1.0;bottom_radius=1.0", "CylinderShape": "radius=1.0",
	"CSGCylinder": "radius=1.0;height=1.0", "CSGTorus": "inner_radius=2.0;outer_radius=3.0",
	"CapsuleMesh": "radius=1.0;mid_height=1.0", "CapsuleShape": "radius=1.0;height=1.0",
}

func (c *class) withGodot3Defaults(oldName string) *class {
	old := *c
	old.table = slices.Clone(c.table)
	for assignment := range strings.FieldsFuncSeq(godot3Defaults[oldName], func(r rune) bool { return r == ';' }) {
		name, text, _ := strings.Cut(assignment, "=")
		value, _ := tscn.ParseValue(text)
		if old.table.find(name) == nil {
			old.table = append(old.table, Property{Name: name, Type: value.Type(), Min: smallestLength, Max: unlimited})
		}
		old.table.find(name).Default = value
	}
	return &old
}

// godot3Names gives the present name for each of Godot 3's that has changed.
func godot3Names() map[string]string {
	names := map[string]string{}
	for name := range strings.FieldsSeq(gained3D) {
		names[name] = name + "3D"
	}
	for pair := range strings.FieldsSeq(renamedInGodot4) {
		old, current, _ := strings.Cut(pair, ":")
		names[old] = current
	}
	return names
}

const gained3D = `MeshInstance MultiMeshInstance CSGBox CSGSphere CSGCylinder CSGTorus CSGMesh CSGPolygon CSGCombiner
	DirectionalLight OmniLight SpotLight Camera Area StaticBody RigidBody VehicleBody VehicleWheel SoftBody PhysicalBone
	CollisionShape CollisionPolygon BoxShape SphereShape CapsuleShape CylinderShape ConvexPolygonShape
	ConcavePolygonShape HeightMapShape Skeleton SkeletonIK BoneAttachment Path PathFollow CPUParticles RayCast ShapeCast
	SpringArm RemoteTransform NavigationObstacle PinJoint HingeJoint SliderJoint ConeTwistJoint Generic6DOFJoint`

const renamedInGodot4 = `Spatial:Node3D KinematicBody:CharacterBody3D Position3D:Marker3D CubeMesh:BoxMesh
	Particles:GPUParticles3D GIProbe:VoxelGI BakedLightmap:LightmapGI PlaneShape:WorldBoundaryShape3D
	RayShape:SeparationRayShape3D SpatialMaterial:StandardMaterial3D VisibilityNotifier:VisibleOnScreenNotifier3D
	VisibilityEnabler:VisibleOnScreenEnabler3D NavigationMeshInstance:NavigationRegion3D ARVROrigin:XROrigin3D
	ARVRCamera:XRCamera3D ARVRController:XRController3D ARVRAnchor:XRAnchor3D Viewport:SubViewport
	Listener:AudioListener3D Portal:Node3D Room:Node3D RoomGroup:Node3D RoomManager:Node3D Occluder:Node3D
	Navigation:Node3D ProximityGroup:Node3D InterpolatedCamera:Camera3D ClippedCamera:Camera3D ImmediateGeometry:Node3D`
