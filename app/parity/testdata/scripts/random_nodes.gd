# Saves scenes of every class that this Godot has, with random values, instancing and overriding one another.
# Arguments: the seed and the number of scenes.
extends SceneTree

const RESOURCES := ["Mesh", "Shape3D", "Occluder3D", "Curve", "Curve3D", "Texture2D"]
# Booleans have a script of their own, and the rest need a device, or a project around them.
const LEFT_OUT := "^(CSG|OpenXR|XR|Editor|Missing|Immediate|Placeholder|ArrayMesh|ArrayOccluder|ImporterMesh)"
# See "Where results differ from Godot" in docs/godot.md.
const KNOWN_TO_DIFFER := ["rotation_edit_mode", "override_pose", "use_external_skeleton"]
const TEXTURES := ["GradientTexture1D", "GradientTexture2D", "NoiseTexture2D"]

var rng := RandomNumberGenerator.new()
var saved: Array[String] = []


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	rng.seed = int(arguments[0])
	var classes := kinds_of("Node3D")
	for favourite in ["MeshInstance3D", "CollisionShape3D", "Sprite3D", "Node3D", "Node", "RemoteTransform3D", "Path3D", "Skeleton3D"]:
		for i in 8:
			classes.append(favourite)
	for i in int(arguments[1]):
		save_scene("res://%d.%s" % [i, "scn" if chance(0.2) else "tscn"], classes)
	quit()


func save_scene(path: String, classes: Array) -> void:
	var top := Node3D.new()
	top.name = "Root"
	var nodes: Array[Node] = [top]
	for i in rng.randi_range(1, 10):
		var parent: Node = pick(nodes)
		var node: Node
		if saved and chance(0.1):
			node = load(pick(saved)).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
			nodes.append_array(node.find_children("*", "", true, false))
		else:
			node = ClassDB.instantiate(pick(fitting(parent) if fitting(parent) and chance(0.8) else classes))
		parent.add_child(node, true)
		parent.move_child(node, rng.randi_range(0, parent.get_child_count() - 1))
		node.owner = top
		nodes.append(node)
	for node in nodes:
		if node != top and node.scene_file_path:
			top.set_editable_instance(node, true)
		if node == top or node.owner == top or chance(0.3):
			vary(node, nodes)
	var packed := PackedScene.new()
	packed.pack(top)
	ResourceSaver.save(packed, path, ResourceSaver.FLAG_COMPRESS if chance(0.5) else 0)
	if nodes.size() < 12:
		saved.append(path)
	top.free()


# The classes that mean something only below a parent of this class.
func fitting(parent: Node) -> Array:
	if parent is Path3D:
		return ["PathFollow3D"]
	if parent is Skeleton3D:
		return ["BoneAttachment3D", "BoneAttachment3D", "PhysicalBoneSimulator3D", "PhysicalBone3D"]
	return ["PhysicalBone3D"] if parent is PhysicalBoneSimulator3D else []


func vary(object: Object, nodes: Array[Node]) -> void:
	for property in object.get_property_list():
		var keeps: bool = property.usage & PROPERTY_USAGE_STORAGE and property.usage & PROPERTY_USAGE_EDITOR
		if keeps and property.name not in KNOWN_TO_DIFFER and chance(0.9 if property.type in [TYPE_OBJECT, TYPE_NODE_PATH] else 0.05 if property.name == "top_level" else 0.3):
			var value: Variant = value_for(object, property, nodes)
			if value != null:
				object.set(property.name, value)
	if object is Node3D and chance(0.7):
		object.transform = placement()
	if object is Skeleton3D and object.get_bone_count() == 0:
		for i in 4:
			object.add_bone("bone%d" % i)
			object.set_bone_parent(i, rng.randi_range(-1, i - 1))
			object.set_bone_rest(i, placement())
			object.set_bone_pose(i, placement() if chance(0.5) else object.get_bone_rest(i))
	if object is BoneAttachment3D or object is PhysicalBone3D:
		object.set("bone_name", "bone%d" % rng.randi_range(0, 3))
	if object is Curve3D:
		for i in rng.randi_range(2, 5):
			var handle := vector(2) if chance(0.7) else Vector3.ZERO
			object.add_point(vector(6), -handle, handle)
			object.set_point_tilt(i, rng.randf_range(-1, 1) if chance(0.3) else 0.0)
		object.closed = chance(0.2)
	if object is Curve:
		for i in rng.randi_range(1, 4):
			object.add_point(Vector2(rng.randf(), rng.randf()), rng.randf_range(-1, 1), rng.randf_range(-1, 1))


func value_for(object: Object, property: Dictionary, nodes: Array[Node]) -> Variant:
	var hints: PackedStringArray = property.hint_string.split(",")
	match property.type:
		TYPE_BOOL:
			return chance(0.5)
		TYPE_INT when property.hint == PROPERTY_HINT_ENUM and hints[0]:
			var i := rng.randi_range(0, hints.size() - 1)
			return int(hints[i].get_slice(":", 1)) if ":" in hints[i] else i
		TYPE_INT, TYPE_FLOAT when property.hint == PROPERTY_HINT_RANGE and hints.size() > 1:
			var least := maxf(float(hints[0]), -12)
			return type_convert(rng.randf_range(least, minf(float(hints[1]), least + 24)), property.type)
		TYPE_FLOAT:
			return rng.randf_range(0.1, 4)
		TYPE_VECTOR2:
			return Vector2(rng.randf_range(0.1, 4), rng.randf_range(0.1, 4))
		TYPE_VECTOR3:
			return vector(4).abs()
		TYPE_RECT2:
			return Rect2(rng.randi_range(0, 9), rng.randi_range(0, 9), rng.randi_range(0, 40), rng.randi_range(0, 40))
		TYPE_AABB:
			return AABB(vector(3), vector(3).abs())
		TYPE_TRANSFORM3D:
			return placement()
		TYPE_NODE_PATH when object is RemoteTransform3D:
			var target: Node = pick(nodes)
			return null if places_itself(target) or leads_back(target, object, []) else object.get_path_to(target)
		TYPE_OBJECT:
			for base in RESOURCES:
				if ClassDB.class_exists(hints[0]) and ClassDB.is_parent_class(base, hints[0]) and hints[0] != "Resource":
					var resource: Resource = ClassDB.instantiate(pick(TEXTURES if base == "Texture2D" else kinds_of(base)))
					vary(resource, nodes)
					return resource
	return null


# Whether such a node or a RemoteTransform3D has the last word depends on the frame.
func places_itself(node: Node) -> bool:
	var classes := ["AnimatableBody3D", "BoneAttachment3D", "PhysicalBone3D", "Skeleton3D", "SoftBody3D"]
	return classes.any(func(name: String) -> bool: return node.is_class(name) or node.find_children("*", name, true, false))


# Whether moving a node would move a RemoteTransform3D through others. Such a loop never comes to rest.
func leads_back(moved: Node, remote: Node, seen: Array) -> bool:
	for other: Node in [moved] + moved.find_children("*", "RemoteTransform3D", true, false):
		if other is not RemoteTransform3D or other == remote or other in seen:
			continue
		seen.append(other)
		var next := other.get_node_or_null(other.remote_path)
		if next and (next == remote or next.is_ancestor_of(remote) or leads_back(next, remote, seen)):
			return true
	return false


func kinds_of(base: String) -> Array:
	var left_out := RegEx.create_from_string(LEFT_OUT)
	var all := Array(ClassDB.get_inheriters_from_class(base)) + [base]
	all.sort()
	return all.filter(func(name: String) -> bool: return ClassDB.can_instantiate(name) and not left_out.search(name) and name != "Mesh")


func placement() -> Transform3D:
	var scale: Vector3 = pick([Vector3.ONE, Vector3.ONE, Vector3.ONE * 2, vector(1).abs() + Vector3.ONE / 2, Vector3(-1, 1, 1)])
	return Transform3D(Basis.from_euler(vector(3)) * Basis.from_scale(scale), vector(5))


func vector(reach: float) -> Vector3:
	return Vector3(rng.randf_range(-reach, reach), rng.randf_range(-reach, reach), rng.randf_range(-reach, reach))


func chance(share: float) -> bool:
	return rng.randf() < share


func pick(choices: Array) -> Variant:
	return choices[rng.randi_range(0, choices.size() - 1)]
