# A game of a few frames: one guard stays, and another is spawned and freed, and a field grows.
extends SceneTree


func _initialize() -> void:
	var level: Node = load("res://level.tscn").instantiate()
	root.add_child(level)
	var guards := []
	for i in 2:
		guards.append(load("res://guard.tscn").instantiate())
		guards[i].add_to_group("scenescope")
		root.add_child(guards[i])  # the second gets a name with "@" in it
	for i in 3:
		await physics_frame
	guards[0].position = Vector3(1, 2, -3.5)
	guards[0].rotation = Vector3(0.4, 2.5, -0.7)
	level.get_node("Lens").ROuter = 6.5
	guards[0].scale = Vector3.ONE * 2
	guards[0].hide()
	guards[1].free()
	for i in 3:
		await physics_frame
	var world: Transform3D = guards[0].global_transform
	print(JSON.stringify([world.basis.x, world.basis.y, world.basis.z, world.origin].map(func(v): return [v.x, v.y, v.z])))
	quit()
