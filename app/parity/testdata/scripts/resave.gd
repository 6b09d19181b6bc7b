# Opens each scene as the editor does, and saves it under its name with "resaved_" in front.
# Arguments: the scenes, or project.godot, which is saved over itself.
extends SceneTree


func _initialize() -> void:
	for path in OS.get_cmdline_user_args():
		printerr("OPENING ", path)
		if path == "project.godot":
			ProjectSettings.save()
			continue
		var opened := load(path) as PackedScene
		if not opened:
			continue
		var top := opened.instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
		var packed := PackedScene.new()
		packed.pack(top)
		ResourceSaver.save(packed, "res://resaved_" + path.get_file())
		top.free()
	quit()
