# Writes shapes.tscn, and samples.json (kept gzipped): for each node, the position, normal and UV in the middle of its triangles.
# It needs a display, since Godot skins on the GPU:  godot --rendering-driver opengl3 -s record.gd
extends SceneTree

var top := Node3D.new()

func make(type: String, properties := {}) -> Object:
	var made: Object = ClassDB.instantiate(type)
	for key in properties:
		made.set(key, properties[key])
	return made

func add(title: String, type: String, properties := {}, parent: Node = top) -> Node:
	var node: Node = make(type, properties)
	node.name = title
	parent.add_child(node)
	node.owner = top
	return node

func primitive(title: String, type: String, properties := {}) -> void:
	add(title, "MeshInstance3D", {mesh = make(type, properties)})

func ball() -> Array:
	return make("SphereMesh", {radial_segments = 6, rings = 3}).get_mesh_arrays()

func array_mesh(arrays: Array, flags := 0) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, flags)
	return mesh

func add_deformed() -> void:
	var rig: Skeleton3D = add("Rig", "Skeleton3D")
	for i in 2:
		rig.add_bone("Bone%d" % i)
		rig.set_bone_parent(i, i - 1)
		rig.set_bone_rest(i, Transform3D(Basis(), Vector3(0, 0.3, 0)))
		rig.set_bone_pose(i, Transform3D(Basis(Vector3.BACK, 0.4), Vector3(0.2, 0.5, 0)))
	var arrays := ball()
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array()
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array()
	for p in arrays[Mesh.ARRAY_VERTEX]:
		arrays[Mesh.ARRAY_BONES].append_array([0, 1, 0, 0])
		arrays[Mesh.ARRAY_WEIGHTS].append_array([0.5 - p.y, 0.5 + p.y, 0, 0])
	var skin := Skin.new()
	skin.add_named_bind("Bone1", Transform3D(Basis(), Vector3(1, 0, 0)))
	skin.add_bind(0, Transform3D())
	add("Skinned", "MeshInstance3D", {mesh = array_mesh(arrays), skin = skin, skeleton = ^".."}, rig)
	add("AtRest", "MeshInstance3D", {mesh = array_mesh(arrays), skeleton = ^".."}, rig)
	for mode in 2:
		var shape := ball()
		shape[Mesh.ARRAY_VERTEX] = Transform3D(Basis(), Vector3(0, 2, 0)) * shape[Mesh.ARRAY_VERTEX]
		shape[Mesh.ARRAY_TEX_UV] = null
		shape[Mesh.ARRAY_INDEX] = null
		var mesh := ArrayMesh.new()
		mesh.blend_shape_mode = mode
		mesh.add_blend_shape("Lift")
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, ball(), [shape])
		add("Blend%d" % mode, "MeshInstance3D", {"mesh": mesh, "blend_shapes/Lift": 0.25})

func drawn(node: Node) -> Mesh:
	if node is CSGShape3D:
		return node.get_meshes()[1]
	if node.get_parent() is Skeleton3D:
		return node.bake_mesh_from_current_skeleton_pose()
	return node.bake_mesh_from_current_blend_shape_mix() if node.name.begins_with("Blend") else node.mesh

func samples(mesh: Mesh) -> Array:
	var found := []
	var a := mesh.surface_get_arrays(0)
	var indices = a[Mesh.ARRAY_INDEX] if a[Mesh.ARRAY_INDEX] else range(a[Mesh.ARRAY_VERTEX].size())
	for t in range(0, indices.size(), 3 * (1 + indices.size() / 150)):
		var corners: Array = [0, 1, 2].map(func(k): return indices[t + k])
		var mean := func(list): return (list[corners[0]] + list[corners[1]] + list[corners[2]]) / 3
		var at: Array = corners.map(func(i): return a[Mesh.ARRAY_VERTEX][i])
		if (at[1] - at[0]).cross(at[2] - at[0]).length() > 1e-5:
			var p: Vector3 = mean.call(a[Mesh.ARRAY_VERTEX])
			var n: Vector3 = mean.call(a[Mesh.ARRAY_NORMAL]).normalized()
			var uv: Vector2 = mean.call(a[Mesh.ARRAY_TEX_UV])
			found.append([p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y].map(func(x): return snappedf(x, 0.001)))
	return found

func _initialize() -> void:
	top.name = "Root"
	root.add_child(top)
	primitive("Box", "BoxMesh", {size = Vector3(1, 2, 3)})
	primitive("Flipped", "SphereMesh", {flip_faces = true})
	primitive("Prism", "PrismMesh", {size = Vector3(1, 2, 3), left_to_right = 0.3})
	for facing in 3:
		primitive("Plane%d" % facing, "PlaneMesh", {orientation = facing})
	primitive("Sphere", "SphereMesh", {height = 2, radial_segments = 7, rings = 4})
	primitive("Dome", "SphereMesh", {is_hemisphere = true})
	primitive("Cylinder", "CylinderMesh", {top_radius = 0.3})
	primitive("Capsule", "CapsuleMesh", {radial_segments = 9})
	primitive("Torus", "TorusMesh", {rings = 7, ring_segments = 5})
	primitive("Tube", "TubeTrailMesh")
	primitive("Ribbon", "RibbonTrailMesh", {shape = 0})
	primitive("Cross", "RibbonTrailMesh")
	add("Packed", "MeshInstance3D", {mesh = array_mesh(ball())})
	var tiled := ball()
	tiled[Mesh.ARRAY_TEX_UV] = Transform2D(0, Vector2(5, 3), 0, Vector2(-2, 0)) * tiled[Mesh.ARRAY_TEX_UV]
	add("Compressed", "MeshInstance3D", {mesh = array_mesh(tiled, Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES)})
	add_deformed()
	var box := add("CSGBox", "CSGBox3D", {size = Vector3(1, 2, 3)})
	add("Notch", "CSGBox3D", {operation = 2, position = Vector3(0.4, 0.8, 0), rotation = Vector3(0.3, 0.2, 0)}, box)
	add("CSGSphere", "CSGSphere3D")
	add("CSGFacets", "CSGSphere3D", {smooth_faces = false})
	add("CSGCone", "CSGCylinder3D", {cone = true})
	add("CSGCylinder", "CSGCylinder3D")
	add("CSGTorus", "CSGTorus3D")
	add("CSGMesh", "CSGMesh3D", {mesh = make("PrismMesh")})
	var outline := PackedVector2Array([Vector2(1, 1), Vector2(3, 1), Vector2(3, 2), Vector2(1, 2)])
	add("CSGDepth", "CSGPolygon3D", {polygon = outline})
	add("CSGSpin", "CSGPolygon3D", {polygon = outline, mode = 1, spin_degrees = 200})
	var curve := Curve3D.new()
	curve.add_point(Vector3.ZERO)
	curve.add_point(Vector3(0, 0, -6))
	add("Path", "Path3D", {curve = curve})
	add("CSGPath", "CSGPolygon3D", {polygon = outline, mode = 2, path_node = ^"../Path", path_u_distance = 2})
	for frame in 3:
		await process_frame
	var all := {}
	for node in top.find_children("*", "GeometryInstance3D"):
		if not node.get_parent() is CSGShape3D:
			all[str(root.get_path_to(node))] = samples(drawn(node))
	FileAccess.open("res://samples.json", FileAccess.WRITE).store_string(JSON.stringify(all))
	var scene := PackedScene.new()
	scene.pack(top)
	ResourceSaver.save(scene, "res://shapes.tscn")
	quit()
