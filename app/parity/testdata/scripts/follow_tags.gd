# Opens tagged scenes, and checks that every reference leads to the node with the tag that it names.
# Each argument is a scene, its number of nodes, and the tags that may be missing, with commas between.
extends SceneTree

var doomed: PackedStringArray
var faults: PackedStringArray


func expect(target: Node, tag: int, what: String) -> void:
	if not doomed.has(str(tag)) and (target == null or target.get_meta("tag") != tag):
		faults.append("%s does not lead to %d" % [what, tag])


func visit(node: Node) -> int:
	expect(node.get_node_or_null(node.get_meta("link")), node.get_meta("link_tag"), "the link of " + node.name)
	for connection in node.get_signal_connection_list("renamed"):
		var callable: Callable = connection.callable
		expect(callable.get_object(), callable.get_bound_arguments()[0], "a connection of " + node.name)
	var count := 1
	for child in node.get_children():
		count += visit(child)
	return count


func _init() -> void:
	for argument in OS.get_cmdline_user_args():
		var parts := argument.split(",")
		doomed = parts.slice(2)
		faults = []
		var player: AnimationPlayer = load("res://" + parts[0]).instantiate()
		if visit(player) != int(parts[1]):
			faults.append("it has another number of nodes")
		var animation := player.get_animation("walk")
		for track in animation.get_track_count():
			var target := player.get_node_or_null(animation.track_get_path(track))
			expect(target, animation.track_get_key_value(track, 0), "track %d" % track)
		print("SOUND" if faults.is_empty() else "%s: %s" % [parts[0], faults])
		player.free()
	quit()
