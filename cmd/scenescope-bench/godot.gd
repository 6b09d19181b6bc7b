extends SceneTree
# Times Godot on one scene, and prints "microseconds=N". The arguments are "open SCENE", "move SCENE NODE", or
# "orbit SCENE EYE TARGET FOV", with each point as X,Y,Z.


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	await process_frame # The engine's own start-up is left out.
	var started := Time.get_ticks_usec()
	var level: Node = load(arguments[1]).instantiate()
	root.add_child(level)
	await process_frame # CSG solids are built in a deferred call, before the next frame starts.
	var microseconds := Time.get_ticks_usec() - started
	if arguments[0] == "move":
		started = Time.get_ticks_usec()
		level.get_node(arguments[2]).position.x += 0.01
		await process_frame
		microseconds = Time.get_ticks_usec() - started
	elif arguments[0] == "orbit":
		microseconds = await orbit(point(arguments[2]), point(arguments[3]), float(arguments[4]))
	print("microseconds=", microseconds)
	# Freeing a million nodes would take longer than all the rest.
	OS.kill(OS.get_process_id())


func point(text: String) -> Vector3:
	var parts := text.split_floats(",")
	return Vector3(parts[0], parts[1], parts[2])


# Gives the median time of a frame, under a sun that casts no shadows.
func orbit(eye: Vector3, target: Vector3, fov: float) -> int:
	const WARM_UP := 4
	const FRAMES := 12
	var camera := Camera3D.new()
	var sun := DirectionalLight3D.new()
	root.add_child(camera)
	root.add_child(sun)
	sun.rotation_degrees = Vector3(-60, 150, 0)
	camera.fov = fov
	camera.far = 4 * eye.distance_to(target)
	camera.make_current()
	var times: Array[int] = []
	for i in WARM_UP + FRAMES:
		var started := Time.get_ticks_usec()
		camera.look_at_from_position(target + (eye - target).rotated(Vector3.UP, TAU * i / FRAMES), target)
		await RenderingServer.frame_post_draw
		if i >= WARM_UP:
			times.append(Time.get_ticks_usec() - started)
	times.sort()
	return times[times.size() >> 1]
