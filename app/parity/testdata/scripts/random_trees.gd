# Writes scenes that inherit, instance and override one another, and then renames nodes in them, as
# happens in a project while the scenes that use those nodes are not opened.
# Arguments: the seed and the number of scenes.
extends SceneTree

var rng := RandomNumberGenerator.new()
var texts: Array[String] = []
var small: Array[int] = []  # the scenes that others may use
var trees := {}  # the nodes of each of those
var made := 0


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	rng.seed = int(arguments[0])
	for i in int(arguments[1]):
		texts.append(scene_text(i))
		write(i, texts[i])
	for i in texts.size():
		write(i, aged(texts[i]))
	quit()


func write(i: int, text: String) -> void:
	FileAccess.open("res://%d.tscn" % i, FileAccess.WRITE).store_string(text)


func scene_text(i: int) -> String:
	var used := {}
	var nodes := {}  # by path: the unique ids that lead there, one for each instance that is crossed
	var inherits := not small.is_empty() and rng.randf() < 0.4
	var body := section("Root%d" % i, "", inherits, used, nodes)
	for step in rng.randi_range(1, 6):
		var path: String = nodes.keys()[rng.randi_range(0, nodes.size() - 1)]
		if path != "." and nodes[path].foreign and rng.randf() < 0.5:
			nodes[path].foreign = false  # one override is enough
			var parent := path.get_base_dir() if "/" in path else "."
			body += '[node name="%s" parent="%s"%s index="0" unique_id=%d]\n%s' % [path.get_file(), parent, id_path(nodes[parent]), nodes[path].ids[-1], placement()]
		else:
			body += section("N%d_" % made, path, not small.is_empty() and rng.randf() < 0.3, used, nodes)
	var text := "[gd_scene format=3]\n"
	for other: int in used:
		text += '[ext_resource type="PackedScene" path="res://%d.tscn" id="%d"]\n' % [other, other]
	if nodes.size() < 15:
		small.append(i)
		trees[i] = nodes
	return text + body


# Makes a node, and lists it with all that it brings.
func section(title: String, parent: String, instances: bool, used: Dictionary, nodes: Dictionary) -> String:
	made += 1
	var path := "." if not parent else title if parent == "." else parent + "/" + title
	var header := '[node name="%s"' % title
	if not instances:
		header += ' type="%s"' % ["Node3D", "Node3D", "OmniLight3D", "Node"][rng.randi_range(0, 3)]
	if parent:
		header += ' parent="%s"%s' % [parent, id_path(nodes[parent])]
		if rng.randf() < 0.4:
			header += ' index="%d"' % rng.randi_range(0, 3)
	header += " unique_id=%d" % made
	nodes[path] = {"ids": [made], "foreign": false}
	if instances:
		var other := small[rng.randi_range(maxi(0, small.size() - 8), small.size() - 1)]
		used[other] = true
		header += ' instance=ExtResource("%d")' % other
		for inner: String in trees[other]:
			if inner != ".":
				nodes[inner if path == "." else path + "/" + inner] = {"ids": ([made] if parent else []) + trees[other][inner].ids, "foreign": true}
	return header + "]\n" + placement()


func id_path(parent: Dictionary) -> String:
	return " parent_id_path=PackedInt32Array(%s)" % ", ".join(parent.ids) if parent.ids.size() > 1 or parent.foreign else ""


func placement() -> String:
	return "position = Vector3(%d, %d, %d)\n" % [rng.randi_range(-9, 9), rng.randi_range(-9, 9), rng.randi_range(-9, 9)]


# Some scenes also lose their ids, as if saved before Godot 4.6.
func aged(text: String) -> String:
	for found in RegEx.create_from_string('\\[node name="(N\\d+_)" type').search_all(text):
		if rng.randf() < 0.1:
			text = text.replace(found.get_string(1), "Renamed" + found.get_string(1))
	return RegEx.create_from_string(" (unique_id=\\d+|parent_id_path=\\S*\\([^)]*\\))").sub(text, "", true) if rng.randf() < 0.3 else text
