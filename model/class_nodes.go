package model

import (
	"math"

	"github.com/scenescope/scenescope/model/tscn"
)

const (
	meshClasses  = "BoxMesh SphereMesh CylinderMesh CapsuleMesh PrismMesh TorusMesh PlaneMesh QuadMesh"
	shapeClasses = "BoxShape3D SphereShape3D CapsuleShape3D CylinderShape3D"
)

// nodeFamilies lists Godot's node classes, each below its base, with the properties that decide
// where a node is and how large.
func nodeFamilies() []family {
	square := numbers("polygon", tscn.PackedVector2s, 0, 0, 0, 1, 1, 1, 1, 0)
	return []family{
		{names: "Node"},
		{names: flatClasses, base: "Node"},
		{"Node3D", "Node", Node3D, Table{placement("transform"), toggle("visible", true), toggle("top_level", false)}},
		{names: plainSpatialClasses, base: "Node3D"},
		{"Camera3D", "Node3D", Camera | dropsScale, Table{number("fov", 75).within(1, 179)}},
		{names: "XRCamera3D", base: "Camera3D"},
		{"AudioStreamPlayer3D", "Node3D", dropsScale, nil},
		{"Path3D", "Node3D", 0, Table{reference("curve", "")}},
		{"PathFollow3D", "Node3D", selfPlaced, Table{
			number("progress", 0), number("h_offset", 0), number("v_offset", 0), choice("rotation_mode", 3, "None", "Y",
				"XY", "XYZ", "Oriented"),
			toggle("use_model_front", false), toggle("cubic_interp", true), toggle("tilt_enabled", true),
		}},
		{"RemoteTransform3D", "Node3D", selfPlaced, Table{
			nodePath("remote_path"), toggle("use_global_coordinates", true),
			toggle("update_position", true), toggle("update_rotation", true), toggle("update_scale", true),
		}},
		{"Skeleton3D", "Node3D", 0, Table{toggle("show_rest_only", false)}},
		{"BoneAttachment3D", "Node3D", selfPlaced, Table{
			text("bone_name"), count("bone_idx", -1, -1, math.Inf(1)), toggle("override_pose", false),
			toggle("use_external_skeleton", false), nodePath("external_skeleton"),
		}},
		{"GridMap", "Node3D", 0, Table{
			reference("mesh_library", ""), numbers("cell_size", tscn.Vector3, 2, 2, 2), number("cell_scale", 1),
			toggle("cell_center_x", true), toggle("cell_center_y", true), toggle("cell_center_z", true),
		}},

		{"CollisionObject3D", "Node3D", CollisionObject, Table{count("collision_layer", 1, 0, math.MaxUint32)}},
		{
			names: "Area3D StaticBody3D AnimatableBody3D RigidBody3D VehicleBody3D CharacterBody3D",
			base:  "CollisionObject3D",
		},
		{"PhysicalBone3D", "CollisionObject3D", selfPlaced, Table{text("bone_name"), placement("body_offset")}},
		{"CollisionShape3D", "Node3D", CollisionShape, Table{
			reference("shape", shapeClasses), toggle("disabled", false),
		}},
		{"CollisionPolygon3D", "Node3D", 0, Table{
			numbers("polygon", tscn.PackedVector2s), length("depth", 1), toggle("disabled", false),
		}},

		{"VisualInstance3D", "Node3D", VisualInstance, nil},
		{names: "LightmapGI OpenXRVisibilityMask", base: "VisualInstance3D"},
		{"Light3D", "VisualInstance3D", Light | dropsScale, nil},
		{names: "DirectionalLight3D", base: "Light3D"},
		{"AreaLight3D", "Light3D", 0, Table{length("area_range", 5)}},
		{"OmniLight3D", "Light3D", 0, Table{length("omni_range", 5)}},
		{"SpotLight3D", "Light3D", 0, Table{length("spot_range", 5), number("spot_angle", 45).within(0, 180)}},
		{"FogVolume", "VisualInstance3D", 0, Table{
			boxSize(2), choice("shape", 3, "Ellipsoid", "Cone", "Cylinder", "Box", "World"),
		}},
		{"ReflectionProbe VoxelGI", "VisualInstance3D", dropsScale, Table{boxSize(20)}},
		{
			"GPUParticlesCollisionSphere3D GPUParticlesAttractorSphere3D", "VisualInstance3D", 0,
			Table{length("radius", 1)},
		},
		{`Decal GPUParticlesCollisionBox3D GPUParticlesCollisionSDF3D GPUParticlesCollisionHeightField3D
			GPUParticlesAttractorBox3D GPUParticlesAttractorVectorField3D`, "VisualInstance3D", 0, Table{boxSize(2)}},
		{"VisibleOnScreenNotifier3D", "VisualInstance3D", 0, Table{numbers("aabb", tscn.AABB, -1, -1, -1, 2, 2, 2)}},
		{names: "VisibleOnScreenEnabler3D", base: "VisibleOnScreenNotifier3D"},
		{"OccluderInstance3D", "VisualInstance3D", 0, Table{reference("occluder", "")}},
		{"RootMotionView", "VisualInstance3D", 0, Table{length("radius", 10)}},

		{"GeometryInstance3D", "VisualInstance3D", 0, Table{
			reference("material_override", ""), number("transparency", 0).within(0, 1),
		}},
		{names: "GPUParticles3D CPUParticles3D", base: "GeometryInstance3D"},
		{"MeshInstance3D", "GeometryInstance3D", 0, Table{reference("mesh", meshClasses)}},
		{"SoftBody3D", "MeshInstance3D", selfPlaced, nil},
		{"MultiMeshInstance3D", "GeometryInstance3D", 0, Table{reference("multimesh", "")}},
		{"SpriteBase3D", "GeometryInstance3D", 0, Table{
			toggle("centered", true), numbers("offset", tscn.Vector2, 0, 0), number("pixel_size", 0.01).within(0.0001,
				128),
			choice("axis", 2, "X", "Y", "Z"), choice("billboard", 0, "Disabled", "Enabled", "Y-Billboard"),
		}},
		{"Sprite3D", "SpriteBase3D", 0, Table{
			reference("texture", ""), count("hframes", 1, 1, 16384), count("vframes", 1, 1, 16384),
			toggle("region_enabled", false), numbers("region_rect", tscn.Rect2, 0, 0, 0, 0),
		}},
		{"AnimatedSprite3D", "SpriteBase3D", 0, Table{
			reference("sprite_frames", ""), text("animation"), count("frame", 0, 0, math.Inf(1)),
		}},
		{
			"Label3D", "GeometryInstance3D", 0,
			append(textLayout(32, 0.005), choice("billboard", 0, "Disabled", "Enabled", "Y-Billboard")),
		},

		{"CSGShape3D", "GeometryInstance3D", CSGShape, Table{
			choice("operation", 0, "Union", "Intersection", "Subtraction"),
		}},
		{names: "CSGCombiner3D", base: "CSGShape3D"},
		{"CSGPrimitive3D", "CSGShape3D", 0, Table{reference("material", ""), toggle("flip_faces", false)}},
		{"CSGBox3D", "CSGPrimitive3D", 0, Table{boxSize(1)}},
		{"CSGSphere3D", "CSGPrimitive3D", 0, Table{
			length("radius", 0.5), count("radial_segments", 12, 4, 100), count("rings", 6, 1, 100),
		}},
		{"CSGCylinder3D", "CSGPrimitive3D", 0, Table{
			length("radius", 0.5), length("height", 2), count("sides", 8, 3, 64), toggle("cone", false),
		}},
		{
			"CSGTorus3D", "CSGPrimitive3D", 0, Table{
				length("inner_radius", 0.5), length("outer_radius", 1), count("sides", 8, 3, 64),
				count("ring_sides", 6, 3, 64),
			},
		},
		{"CSGMesh3D", "CSGPrimitive3D", 0, Table{reference("mesh", meshClasses)}},
		{"CSGPolygon3D", "CSGPrimitive3D", 0, Table{
			square, choice("mode", 0, "Depth", "Spin", "Path"), length("depth", 1), number("spin_degrees", 360).within(
				1, 360), count("spin_sides", 8, 3, 64),
			nodePath("path_node"), choice("path_interval_type", 0, "Distance", "Subdivide"), length("path_interval", 1),
			number("path_simplify_angle", 0).within(0, 180), choice("path_rotation", 2, "Polygon", "Path",
				"PathFollow"),
			toggle("path_rotation_accurate", false), toggle("path_local", false), toggle("path_joined", false),
		}},
	}
}

// plainSpatialClasses have a transform and nothing else that matters here.
const plainSpatialClasses = `Marker3D RayCast3D ShapeCast3D SpringArm3D VehicleWheel3D AudioListener3D LightmapProbe
	ImporterMeshInstance3D NavigationRegion3D NavigationLink3D NavigationObstacle3D
	PinJoint3D HingeJoint3D SliderJoint3D ConeTwistJoint3D Generic6DOFJoint3D
	SkeletonModifier3D SkeletonIK3D PhysicalBoneSimulator3D LookAtModifier3D RetargetModifier3D ModifierBoneTarget3D
	BoneConstraint3D AimModifier3D CopyTransformModifier3D ConvertTransformModifier3D BoneTwistDisperser3D
	LimitAngularVelocityModifier3D TwoBoneIK3D SplineIK3D FABRIK3D CCDIK3D JacobianIK3D
	SpringBoneSimulator3D SpringBoneCollision3D SpringBoneCollisionSphere3D SpringBoneCollisionCapsule3D SpringBoneCollisionPlane3D
	XROrigin3D XRNode3D XRController3D XRAnchor3D XRBodyModifier3D XRHandModifier3D XRFaceModifier3D OpenXRHand
	OpenXRCompositionLayerQuad OpenXRCompositionLayerCylinder OpenXRCompositionLayerEquirect OpenXRRenderModel OpenXRRenderModelManager`

// flatClasses have no place in 3D space. They are listed only to tell them from unknown classes.
const flatClasses = `InstancePlaceholder MissingNode WorldEnvironment Timer HTTPRequest ResourcePreloader StatusIndicator ShaderGlobalsOverride
	AnimationPlayer AnimationTree AudioStreamPlayer MultiplayerSpawner MultiplayerSynchronizer NavigationAgent2D NavigationAgent3D EditorPlugin
	SubViewport Window Popup PopupMenu PopupPanel AcceptDialog ConfirmationDialog FileDialog EditorFileDialog CanvasLayer ParallaxBackground
	Node2D AnimatedSprite2D AnimatableBody2D Area2D AudioListener2D AudioStreamPlayer2D BackBufferCopy Bone2D Camera2D CanvasGroup CanvasModulate
	CharacterBody2D CollisionPolygon2D CollisionShape2D CPUParticles2D DampedSpringJoint2D DirectionalLight2D GPUParticles2D GrooveJoint2D
	LightOccluder2D Line2D Marker2D MeshInstance2D MultiMeshInstance2D NavigationLink2D NavigationObstacle2D NavigationRegion2D Parallax2D
	ParallaxLayer Path2D PathFollow2D PhysicalBone2D PinJoint2D PointLight2D Polygon2D RayCast2D RemoteTransform2D RigidBody2D ShapeCast2D
	Skeleton2D Sprite2D StaticBody2D TileMap TileMapLayer TouchScreenButton VisibleOnScreenEnabler2D VisibleOnScreenNotifier2D
	Control AspectRatioContainer BaseButton BoxContainer Button CenterContainer CheckBox CheckButton CodeEdit ColorPicker ColorPickerButton ColorRect
	Container FlowContainer FoldableContainer GraphEdit GraphElement GraphFrame GraphNode GridContainer HBoxContainer HFlowContainer HScrollBar
	HSeparator HSlider HSplitContainer ItemList Label LineEdit LinkButton MarginContainer MenuBar MenuButton NinePatchRect OptionButton Panel
	PanelContainer ProgressBar Range ReferenceRect RichTextLabel ScrollContainer SpinBox SplitContainer SubViewportContainer TabBar TabContainer
	TextEdit TextureButton TextureProgressBar TextureRect Tree VBoxContainer VFlowContainer VideoStreamPlayer VirtualJoystick VScrollBar VSeparator
	VSlider VSplitContainer EditorDock EditorInspector EditorProperty EditorResourcePicker EditorSpinSlider
	Tween Sprite AnimatedSprite KinematicBody2D Position2D Particles2D Light2D YSort Navigation2D NavigationPolygonInstance NavigationAgent
	VisibilityNotifier2D VisibilityEnabler2D ViewportContainer ToolButton TextureProgress Tabs VideoPlayer WindowDialog PopupDialog AnimationTreePlayer`
