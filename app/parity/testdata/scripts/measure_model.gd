# Prints a line of JSON with the area and the signed volume of an imported model, and the area that faces
# against its own normals. Argument: the model.
extends SceneTree


func _initialize() -> void:
	var top: Node = load(OS.get_cmdline_user_args()[0]).instantiate()
	var sums := {"area": 0.0, "volume": 0.0, "backwards": 0.0}
	for node: MeshInstance3D in top.find_children("*", "MeshInstance3D"):
		for surface in node.mesh.get_surface_count():
			var arrays := node.mesh.surface_get_arrays(surface)
			var points: PackedVector3Array = node.transform * arrays[Mesh.ARRAY_VERTEX]
			var order: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
			for i in range(0, order.size(), 3):
				var a := points[order[i]]
				var normal := (points[order[i + 2]] - a).cross(points[order[i + 1]] - a)  # front faces wind clockwise
				sums.area += normal.length() / 2
				sums.volume += a.dot(normal) / 6
				if normal.dot(arrays[Mesh.ARRAY_NORMAL][order[i]]) < 0:
					sums.backwards += normal.length() / 2
	print(JSON.stringify(sums))
	top.free()
	quit()
