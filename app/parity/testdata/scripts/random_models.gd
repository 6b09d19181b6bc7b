# Saves random meshes, mesh libraries and scenes in the binary formats, and has Godot export each scene as glTF.
# Arguments: the seed and the number of scenes.
extends SceneTree

var dice := RandomNumberGenerator.new()
var files := 0


func _initialize() -> void:
	run.call_deferred()


func run() -> void:
	var arguments := OS.get_cmdline_user_args()
	dice.seed = int(arguments[0])
	for i in int(arguments[1]):
		var top := Node3D.new()
		top.name = "Top"
		root.add_child(top)
		var nodes: Array[Node3D] = [top]
		for j in dice.randi_range(1, 8):
			var node := any_node()
			node.name = pick(["Part", "Tür", "Wall-col", "left_wheel"])
			node.transform = Transform3D(Basis.from_euler(vector()), vector()).scaled_local(Vector3.ONE * pick([1, 1, 0.5, -2]))
			pick(nodes).add_child(node, true)
			node.owner = top
			nodes.append(node)
		var packed := PackedScene.new()
		packed.pack(top)
		saved(packed, ["scn"])
		export_model(top, "res://%d.%s" % [i, pick(["glb", "gltf"])])
		top.free()
	quit()


func pick(choices: Array) -> Variant:
	return choices[dice.randi() % choices.size()]


func vector() -> Vector3:
	return Vector3(dice.randf_range(-2, 2), dice.randf_range(-2, 2), dice.randf_range(-2, 2))


# An empty ending leaves the resource built into its user.
func saved(resource: Resource, endings: Array) -> Resource:
	var ending: String = pick(endings)
	if ending:
		files += 1
		var path := "res://file_%d.%s" % [files, ending]
		ResourceSaver.save(resource, path, pick([0, ResourceSaver.FLAG_COMPRESS, ResourceSaver.FLAG_RELATIVE_PATHS]))
		resource.take_over_path(path)
	return resource


func any_node() -> Node3D:
	var node: Node3D = pick([MeshInstance3D, MeshInstance3D, MeshInstance3D, GridMap, CollisionShape3D, CollisionShape3D, StaticBody3D, RigidBody3D,
			Area3D, CharacterBody3D, AnimatableBody3D, OmniLight3D, SpotLight3D, Camera3D, Node3D]).new()
	if node is MeshInstance3D:
		node.mesh = any_mesh()
	elif node is CollisionShape3D:
		node.shape = any_shape()
	elif node is GridMap:
		var library := MeshLibrary.new()
		library.create_item(3)
		library.set_item_mesh(3, any_mesh())
		library.set_item_shapes(3, [any_shape(), Transform3D()])
		node.mesh_library = saved(library, ["meshlib", "res", ""])
		node.set_cell_item(Vector3i(vector()), 3, dice.randi() % 24)
	return node


func any_shape() -> Shape3D:
	var shape: Shape3D = pick([BoxShape3D, SphereShape3D, CapsuleShape3D, CylinderShape3D]).new()
	shape.set("size", vector().abs())
	shape.set("radius", dice.randf_range(0.1, 1))
	shape.set("height", dice.randf_range(0.1, 3))
	return saved(shape, ["shape", "res", ""])


func any_mesh() -> Mesh:
	var mesh := ArrayMesh.new()
	for surface in dice.randi_range(1, 3):
		var arrays: Array = pick([BoxMesh, PrismMesh, PlaneMesh]).new().get_mesh_arrays()
		var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		for i in points.size():
			points[i] = vector()
		arrays[Mesh.ARRAY_VERTEX] = points
		var kind: int = pick([Mesh.PRIMITIVE_TRIANGLES, Mesh.PRIMITIVE_TRIANGLES, Mesh.PRIMITIVE_LINES])
		mesh.add_surface_from_arrays(kind, arrays, [], {}, pick([0, Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES]))
		mesh.surface_set_material(surface, saved(StandardMaterial3D.new(), ["material", ""]))
	return saved(mesh, ["mesh", "res", "tres", ""])


func export_model(top: Node3D, path: String) -> void:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.root_node_mode = dice.randi() % 3
	document.append_from_scene(top, state)
	if document.write_to_filesystem(state, path) == OK:
		FileAccess.open(path + ".tscn", FileAccess.WRITE).store_string(
				'[gd_scene format=3]\n[ext_resource type="PackedScene" path="%s" id="1"]\n[node name="Top" instance=ExtResource("1")]\n' % path)
