# Saves scenes of CSG trees as level designers build them. Arguments: a seed, and the number of scenes.
extends SceneTree

var rng := RandomNumberGenerator.new()
var top: Node3D


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var kinds := ["depth", "spin", "road", "mesh", "odd_size", "mirrored", "rooms", "nested"]
	for i in int(arguments[1]):
		rng.seed = hash([arguments[0], i])
		top = Node3D.new()
		top.name = "Level"
		var kind: String = kinds[i % kinds.size()]
		if has_method("build_" + kind):
			call("build_" + kind)
		else:
			use(call(kind))
		var packed := PackedScene.new()
		packed.pack(top)
		ResourceSaver.save(packed, "res://%s_%d.tscn" % [kind, i])
		top.free()
	quit()


func chance(p: float) -> bool:
	return rng.randf() < p


func pick(options: Array) -> Variant:
	return options[rng.randi() % options.size()]


func spot(reach: float) -> Vector3:
	return Vector3(rng.randf_range(-reach, reach), rng.randf_range(-reach, reach), rng.randf_range(-reach, reach))


func add(parent: Node, node: Node) -> Node:
	parent.add_child(node, true)
	adopt(node)
	return node


func adopt(node: Node) -> void:
	node.owner = top
	for child in node.get_children():
		adopt(child)


func placed(node: Node3D, reach := 1.0) -> Node3D:
	node.position = spot(reach)
	if chance(0.5):
		node.rotation = spot(PI)
	if chance(0.2):
		node.scale = Vector3.ONE + spot(0.5)
	return node


# A shape stands alone, is cut, or works on a block. One that is flat, folded or inside out stands alone,
# because what Godot's booleans make of it depends on rounding.
func use(shape: CSGShape3D) -> void:
	match 2 if shape.get_meta("alone", false) else rng.randi() % 4:
		0:
			add(top, shape)
			add(shape, placed(primitive())).operation = pick([0, 1, 2, 2])
		1:
			add(add(top, box(Vector3(3, 2, 3))), placed(shape)).operation = pick([0, 1, 2, 2])
		_:
			add(top, placed(shape, 20))


func box(size: Vector3, at := Vector3.ZERO, operation := 0) -> CSGBox3D:
	var node := CSGBox3D.new()
	node.size = size
	node.position = at
	node.operation = operation as CSGShape3D.Operation
	return node


func primitive() -> CSGPrimitive3D:
	var node: CSGPrimitive3D = pick([CSGBox3D, CSGBox3D, CSGSphere3D, CSGCylinder3D, CSGTorus3D]).new()
	if node is CSGBox3D:
		node.size = Vector3.ONE * 1.5 + spot(1)
	elif node is CSGTorus3D:
		node.inner_radius = rng.randf_range(0.1, 1)
		node.outer_radius = rng.randf_range(0.5, 2)
	else:
		node.radius = rng.randf_range(0.3, 1.5)
		node.set("cone", chance(0.3))
	for count in ["sides", "ring_sides", "rings", "radial_segments"]:
		node.set(count, rng.randi_range(3, 16))
	return node


func outline() -> PackedVector2Array:
	var points := PackedVector2Array()
	match rng.randi() % 6:
		0:
			points = [Vector2(0, 0), Vector2(0, 1), Vector2(1, 1), Vector2(1, 0)]
		1:  # a ramp
			points = [Vector2(0, 0), Vector2(0, rng.randi_range(1, 3)), Vector2(rng.randi_range(1, 4), 0)]
		2:  # stairs, whose inner corners are in line
			var steps := rng.randi_range(2, 8)
			for i in steps:
				points.append_array([Vector2(i * 0.3, i * 0.2), Vector2(i * 0.3, i * 0.2 + 0.2)])
			points.append_array([Vector2(steps * 0.3, steps * 0.2), Vector2(steps * 0.3, 0)])
		3:  # a road with kerbs
			points = [Vector2(-2, -0.2), Vector2(-2, 0.3), Vector2(-1.8, 0.3), Vector2(-1.8, 0), Vector2(1.8, 0), Vector2(1.8, 0.3), Vector2(2, 0.3), Vector2(2, -0.2)]
		_:
			var count := rng.randi_range(3, 10)
			var centre := Vector2(pick([0, 2, 2]), 0)
			for i in count:
				points.append(centre + Vector2.from_angle(TAU * (i + rng.randf() * 0.4) / count) * rng.randf_range(0.4, 1.5))
	var at := rng.randi() % points.size()
	match rng.randi() % 16:
		0:
			points.insert(at, points[at])
		1:
			points.append(points[0])
		2:
			points.insert(at, (points[at] + points[at - 1]) / 2)
		3:  # a point dragged anywhere, even across an edge
			points[at] += Vector2(rng.randf_range(-2, 2), rng.randf_range(-2, 2))
		4:
			points = Transform2D(0, Vector2.ONE * pick([0.01, 0.05, 30]), 0, Vector2.ZERO) * points
		5:
			points = Transform2D(PI, Vector2.ZERO).orthonormalized() * points
	if chance(0.5):
		points.reverse()
	return points


func polygon(mode: CSGPolygon3D.Mode) -> CSGPolygon3D:
	var node := CSGPolygon3D.new()
	node.polygon = outline()
	node.mode = mode
	node.smooth_faces = chance(0.3)
	return node


func depth() -> CSGShape3D:
	var node := polygon(CSGPolygon3D.MODE_DEPTH)
	node.depth = pick([1, 0.01, 0.2, 12.5])
	return node


func spin() -> CSGShape3D:
	var node := polygon(CSGPolygon3D.MODE_SPIN)
	node.spin_degrees = pick([360, 360, 180, 90, rng.randf_range(1, 360)])
	node.spin_sides = pick([8, 3, 5, 16, 32, 64])
	var reaches := Array(node.polygon).map(func(p: Vector2) -> float: return p.x)
	node.set_meta("alone", reaches.min() < 0)
	return node


func route() -> Curve3D:
	var curve := Curve3D.new()
	var count := rng.randi_range(2, 7)
	var ring := count > 2 and chance(0.5)
	var smooth := chance(0.6)
	var hilly := chance(0.5)
	var tilted := chance(0.3)
	var reach: float = pick([4, 10, 25])
	for i in count:
		var angle := TAU * i / count
		var along := Vector3(-sin(angle), 0, cos(angle)) if ring else Vector3.FORWARD.rotated(Vector3.UP, rng.randf_range(-1, 1))
		var at := Vector3(cos(angle), 0, sin(angle)) * reach if ring else Vector3(0, 0, -i * reach)
		at += spot(reach / 3) * Vector3(1, 0.5 if hilly else 0.0, 1)
		var handle := along * reach * rng.randf_range(0.1, 0.5) if smooth and chance(0.9) else Vector3.ZERO
		curve.add_point(at.round() if not smooth and chance(0.5) else at, -handle, handle)
		if tilted:
			curve.set_point_tilt(i, rng.randf_range(-0.6, 0.6))
	if ring and chance(0.5):
		curve.closed = true
	elif ring and chance(0.7):  # closed by hand, as before Godot 4.4
		curve.add_point(curve.get_point_position(0), curve.get_point_in(0), curve.get_point_out(0))
	curve.bake_interval = pick([0.2, 0.2, 0.2, 0.05, 1, 5])
	curve.up_vector_enabled = chance(0.9)
	return curve


func build_road() -> void:
	var node := polygon(CSGPolygon3D.MODE_PATH)
	var path := Path3D.new()
	path.curve = route()
	node.path_interval_type = pick([0, 0, 1])
	node.path_interval = pick([1, 0.5, 2.5, 0.1] if node.path_interval_type == 0 else [0.5, 0.1, 0.05, 0.3])
	node.path_simplify_angle = pick([0, 0, 0, 1, 4, 15])
	node.path_rotation = pick([0, 1, 2, 2, 2])
	node.path_rotation_accurate = chance(0.3)
	node.path_local = chance(0.5)
	node.path_joined = chance(0.6 if path.curve.closed or path.curve.get_point_position(0) == path.curve.get_point_position(path.curve.point_count - 1) else 0.1) and path.curve.point_count > 2
	node.set_meta("alone", node.path_rotation == 0 or path.curve.get_baked_length() < 8 * path.curve.point_count)  # it folds
	if chance(0.4):
		placed(path, 10)
	match rng.randi() % 4:
		0:
			add(add(top, path), node)
		1:
			add(add(top, node), path)
		2:
			add(top, path)
			use(node)
		3:
			use(node)
			add(add(top, placed(Node3D.new())), path)
	node.path_node = node.get_path_to(path)


func primitive_mesh() -> PrimitiveMesh:
	var made: PrimitiveMesh = pick([BoxMesh, PrismMesh, SphereMesh, CapsuleMesh, CylinderMesh, TorusMesh, PlaneMesh, QuadMesh]).new()
	for count in ["rings", "radial_segments", "ring_segments"]:
		if chance(0.8):
			made.set(count, rng.randi_range(3, 12))
	for count in ["subdivide_width", "subdivide_height", "subdivide_depth"]:
		made.set(count, pick([0, 0, 0, 1]))
	if made is BoxMesh or made is PrismMesh:
		made.size = (Vector3.ONE * 1.5 + spot(1)).snappedf(0.125) * pick([1, 1, 20])
	for length in ["radius", "height", "top_radius", "bottom_radius", "outer_radius"]:
		if chance(0.5):
			made.set(length, pick([0.25, 0.8, 2, 3.3, 15]))
	made.set("left_to_right", pick([0.5, 0, 1, 0.25, 1.5]))
	made.set("is_hemisphere", chance(0.25))
	made.set("cap_top", chance(0.85))
	made.set("cap_bottom", chance(0.85))
	if chance(0.25):
		made.set("top_radius", 0)
	return made


# A modelled mesh: one or two parts, in several surfaces, perhaps with a triangle missing.
func array_mesh() -> ArrayMesh:
	var corners := primitive_mesh().get_faces()
	if chance(0.4):
		corners.append_array(Transform3D(Basis(), Vector3(40, 0, 0)) * BoxMesh.new().get_faces())
	if chance(0.2):
		corners = corners.slice(3)
	var made := ArrayMesh.new()
	var split := 3 * (rng.randi() % (corners.size() / 3))
	for part in [corners.slice(0, split), corners.slice(split)]:
		if part:
			var arrays := []
			arrays.resize(Mesh.ARRAY_MAX)
			arrays[Mesh.ARRAY_VERTEX] = part
			made.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
			made.surface_set_material(made.get_surface_count() - 1, StandardMaterial3D.new())
	return made


func mesh() -> CSGShape3D:
	var node := CSGMesh3D.new()
	node.mesh = array_mesh() if chance(0.25) else primitive_mesh()
	if chance(0.1):
		node.mesh.set("flip_faces", true)
		node.set_meta("alone", true)
	return node


func odd_size() -> CSGShape3D:
	var node := primitive()
	var odd: float = pick([0, 0.00001, 0.001, 0.001, -1])
	if chance(0.2):
		var holder := CSGCombiner3D.new()
		node.scale.y = maxf(absf(odd), 0.00001)
		holder.add_child(node, true)
		return holder
	if node is CSGBox3D:
		node.size[rng.randi() % 3] = odd
	else:
		node.set(pick(["radius", "height"]), odd)
		node.set("inner_radius", absf(odd))
	node.set_meta("alone", odd <= 0)
	return node


# Where a mirrored part crosses another, Godot's triangles for the cut faces are noise, so these stay clear.
func build_mirrored() -> void:
	var whole := add(top, box(Vector3.ONE * 16))
	for i in rng.randi_range(1, 3):
		var part := add(whole, placed(primitive()))
		part.position += [Vector3.ZERO, Vector3(20, 0, 0), Vector3(0, 0, -20)][i]
		part.operation = pick([0, 0, 1, 2, 2])
		part.scale *= pick([Vector3.ONE, Vector3(-1, 1, 1), Vector3(1, 1, -1), -Vector3.ONE])
		if chance(0.3):
			add(part, placed(primitive(), 0.5)).operation = 2


# Rooms on a grid, far from the origin. Faces are flush only where float32 makes them exactly so: elsewhere
# Godot keeps sheets with no thickness.
func build_rooms() -> void:
	var whole := add(top, CSGCombiner3D.new())
	var exact := chance(0.6)
	var corner: Vector3 = spot(pick([0, 30, 300])).snappedf(0.125 if exact else 0.001)
	var wall: float = pick([0.25, 0.5] if exact else [0.2, 0.3])
	var size := Vector3(pick([4, 6]), 3, pick([4, 8])) if exact else Vector3(5.4, 2.7, 3.6)
	var overlap := 0.0 if exact else 0.01
	for i in rng.randi_range(1, 5):
		var room := add(whole, box(size, corner + Vector3(i % 3, 0, floori(i / 3.0)) * (size - Vector3.ONE * overlap)))
		add(room, box(size - Vector3.ONE * 2 * wall, Vector3.ZERO, 2))
		add(room, box(Vector3(wall * pick([1, 2]) + overlap, 2, 1), Vector3((size.x - wall) / 2, wall + 1 - size.y / 2, 0), 2))
		if chance(0.5):
			add(room, CSGCylinder3D.new()).height = size.y - 2 * wall + overlap


func build_nested() -> void:
	branch(top, 0)
	if chance(0.2):  # a room seen from within
		top.propagate_call("set", ["flip_faces", true])


func branch(parent: Node, level: int) -> void:
	var node: Node3D = add(parent, placed(pick([CSGCombiner3D.new, primitive, primitive, primitive]).call() if chance(0.93) else Node3D.new()))
	node.set("operation", pick([0, 0, 0, 1, 2, 2]))
	node.visible = chance(0.9)
	node.top_level = chance(0.05)
	for i in rng.randi_range(1 if level == 0 else 0, 4 - level) if level < 3 else 0:
		branch(node, level + 1)
