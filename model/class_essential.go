package model

// This file picks the properties that decide where a node is and how large. Loading checks their values, `explain`
// lists them, and the inspector leads with them. It also keeps the names and defaults of Godot 3.

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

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
