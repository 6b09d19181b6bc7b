# Writes what Godot makes of each scene, as one line of JSON for the scene and one for each of its nodes.
# Arguments: the file to write, and a file that lists the scenes.
extends SceneTree

var areas := {}  # by mesh


func _initialize() -> void:
	run.call_deferred()


func run() -> void:
	ResourceLoader.set_abort_on_missing_resources(false)  # as the editor
	paused = true
	var arguments := OS.get_cmdline_user_args()
	var out := FileAccess.open(arguments[0], FileAccess.WRITE)
	for path in FileAccess.get_file_as_string(arguments[1]).split("\n", false):
		var packed := load(path) as PackedScene
		var top := packed.instantiate() if packed else null
		out.store_line(JSON.stringify({"scene": path, "refused": top == null}))
		if top:
			var title := top.name  # which an autoload may have taken
			hold_still(top)
			root.add_child(top)
			await process_frame  # CSG and skeletons are worked out late
			await process_frame
			record(top, title, out)
			top.free()
		out.flush()
	quit()


func hold_still(node: Node) -> void:
	node.set_script(null)
	node.process_mode = Node.PROCESS_MODE_INHERIT
	if node is AnimationMixer or node is SkeletonModifier3D:
		node.active = false
	if node is AnimationPlayer:
		node.autoplay = ""
	for child in node.get_children():
		hold_still(child)


func record(node: Node, path: String, out: FileAccess) -> void:
	var row := {"path": path, "class": node.get_class()}
	if node is Node3D:
		var world: Transform3D = node.global_transform
		row.world = numbers([world.basis.x, world.basis.y, world.basis.z, world.origin])
	if node is VisualInstance3D:
		var box: AABB = node.get_aabb().abs()
		row.box = numbers([box.position, box.end])
	if node is CollisionShape3D and half_size(node.shape) != null:
		row.box = numbers([-half_size(node.shape), half_size(node.shape)])
	if node is CollisionObject3D:
		row.layer = node.collision_layer
	if node is MeshInstance3D and node.mesh:
		if node.mesh not in areas:
			areas[node.mesh] = measure(node.mesh).area
		row.area = areas[node.mesh]
	if node is CSGShape3D and node.is_root_shape():
		row.merge(measure(node.get_meshes()[1] if node.get_meshes() else null))
	out.store_line(JSON.stringify(row, "", false))
	for child in node.get_children():
		if child.owner:  # and so not one that a class makes for itself
			record(child, path + "/" + child.name, out)


# Only these four shapes count for a snapshot.
func half_size(shape: Shape3D) -> Variant:
	if shape is BoxShape3D:
		return shape.size / 2
	if shape is SphereShape3D:
		return Vector3.ONE * shape.radius
	if shape is CapsuleShape3D or shape is CylinderShape3D:
		return Vector3(shape.radius, shape.height / 2, shape.radius)
	return null


func measure(mesh: Mesh) -> Dictionary:
	var area := 0.0
	var volume := 0.0
	for surface in mesh.get_surface_count() if mesh else 0:
		var kind: int = mesh.surface_get_primitive_type(surface) if mesh is ArrayMesh else Mesh.PRIMITIVE_TRIANGLES
		if mesh is PointMesh or kind < Mesh.PRIMITIVE_TRIANGLES:
			continue
		var arrays := mesh.surface_get_arrays(surface)
		if not arrays or arrays[Mesh.ARRAY_VERTEX] is not PackedVector3Array:
			continue
		var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		var order := PackedInt32Array(arrays[Mesh.ARRAY_INDEX] if arrays[Mesh.ARRAY_INDEX] else range(points.size()))
		for i in range(0, order.size() - 2, 1 if kind == Mesh.PRIMITIVE_TRIANGLE_STRIP else 3):
			var a := points[order[i]]
			var normal := (points[order[i + 2]] - a).cross(points[order[i + 1]] - a)  # front faces wind clockwise
			area += normal.length() / 2
			volume += a.dot(normal) / 6
	return {"area": snappedf(area, 1e-5), "volume": snappedf(absf(volume), 1e-5)}


func numbers(vectors: Array) -> Array:
	var all := []
	for v: Vector3 in vectors:
		for i in 3:
			all.append(snappedf(v[i], 1e-5))
	return all
