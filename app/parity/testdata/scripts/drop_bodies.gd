# Drops a player-sized body at each of some points of a scene, and prints the height at which its feet come to rest.
# Arguments: the scene, and then the points as x,y,z.
extends SceneTree


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	root.add_child(load(arguments[0]).instantiate())
	var bodies: Array[CharacterBody3D] = []
	for point in arguments.slice(1):
		var body := CharacterBody3D.new()
		var collider := CollisionShape3D.new()
		collider.shape = CapsuleShape3D.new()
		collider.shape.radius = 0.2
		collider.shape.height = 1.8
		collider.position.y = 0.9
		body.add_child(collider)
		body.position = str_to_var("Vector3(%s)" % point)
		root.add_child(body)
		bodies.append(body)
	for frame in 90:
		await physics_frame
		for body in bodies:
			body.velocity.y -= 9.8 / 60.0
			body.move_and_slide()
	for body in bodies:
		print("STANDS " if body.is_on_floor() else "FALLS ", "%.1f" % absf(body.position.y))
	quit()
