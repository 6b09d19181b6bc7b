package model

import (
	"slices"
	"strings"
)

// addGodot3 makes the old class names work. Godot 4 reads them with its own defaults; in a Godot 3
// project they keep the defaults that their author saw.
func (r classRegistry) addGodot3() {
	for name := range strings.FieldsSeq(gained3D) {
		r.current[name] = r.current[name+"3D"]
	}
	for pair := range strings.FieldsSeq(renamedInGodot4) {
		old, current, _ := strings.Cut(pair, ":")
		r.current[old] = r.current[current]
	}
	radius := length("radius", 1)
	for name, defaults := range map[string]Table{
		"CubeMesh": {boxSize(2)}, "PrismMesh": {boxSize(2)}, "CSGBox": {boxSize(2)}, "BoxShape": {boxSize(2)},
		"ReflectionProbe": {boxSize(2)},
		"SphereMesh":      {radius, length("height", 2)}, "SphereShape": {radius}, "CSGSphere": {radius},
		"CylinderMesh": {number("top_radius", 1), number("bottom_radius", 1)}, "CylinderShape": {radius},
		"CSGCylinder": {radius, length("height", 1)},
		"CapsuleMesh": {radius, length("mid_height", 1)}, "CapsuleShape": {radius, length("height", 1)},
		"CSGTorus": {length("inner_radius", 2), length("outer_radius", 3)},
	} {
		old := *r.current[name]
		old.table = slices.Clone(old.table)
		for _, property := range defaults {
			if current := old.table.find(property.Name); current != nil {
				current.Default = property.Default
			} else {
				old.table = append(old.table, property)
			}
		}
		r.godot3[name] = &old
	}
}

const gained3D = `MeshInstance MultiMeshInstance CSGBox CSGSphere CSGCylinder CSGTorus CSGMesh CSGPolygon CSGCombiner
	DirectionalLight OmniLight SpotLight Camera Area StaticBody RigidBody VehicleBody VehicleWheel SoftBody PhysicalBone
	CollisionShape CollisionPolygon BoxShape SphereShape CapsuleShape CylinderShape ConvexPolygonShape ConcavePolygonShape HeightMapShape
	Skeleton SkeletonIK BoneAttachment Path PathFollow CPUParticles RayCast ShapeCast SpringArm RemoteTransform NavigationObstacle
	PinJoint HingeJoint SliderJoint ConeTwistJoint Generic6DOFJoint`

const renamedInGodot4 = `Spatial:Node3D KinematicBody:CharacterBody3D Position3D:Marker3D CubeMesh:BoxMesh Particles:GPUParticles3D
	GIProbe:VoxelGI BakedLightmap:LightmapGI PlaneShape:WorldBoundaryShape3D RayShape:SeparationRayShape3D SpatialMaterial:StandardMaterial3D
	VisibilityNotifier:VisibleOnScreenNotifier3D VisibilityEnabler:VisibleOnScreenEnabler3D NavigationMeshInstance:NavigationRegion3D
	ARVROrigin:XROrigin3D ARVRCamera:XRCamera3D ARVRController:XRController3D ARVRAnchor:XRAnchor3D Viewport:SubViewport Listener:AudioListener3D
	Portal:Node3D Room:Node3D RoomGroup:Node3D RoomManager:Node3D Occluder:Node3D Navigation:Node3D ProximityGroup:Node3D
	InterpolatedCamera:Camera3D ClippedCamera:Camera3D ImmediateGeometry:Node3D`
