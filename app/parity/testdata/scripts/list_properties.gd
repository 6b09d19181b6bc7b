# Writes a line for each 3D node class, each resource class that shapes one, and their bases: the class, its base,
# and its own saved properties with their types, in the order in which Godot writes them.
# Argument: the file to write.
extends SceneTree

const FAMILIES := ["Node3D", "PrimitiveMesh", "Shape3D", "BaseMaterial3D", "Occluder3D", "FastNoiseLite", "Curve3D", "MultiMesh"]
const TYPES := [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_NODE_PATH, TYPE_VECTOR2, TYPE_VECTOR3, TYPE_COLOR, TYPE_AABB, TYPE_RECT2, TYPE_TRANSFORM3D]


func _initialize() -> void:
	var lines := []
	for title: String in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(title) == ClassDB.API_CORE and title != "Object" and FAMILIES.any(related.bind(title)):
			var words := [title, ClassDB.get_parent_class(title)]
			for property in ClassDB.class_get_property_list(title, true):
				if property.usage & PROPERTY_USAGE_STORAGE:
					words.append(property.name + type_of(property))
			lines.append(" ".join(words) + "\n")
	lines.sort()
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string("".join(lines))
	quit()


func related(family: String, title: String) -> bool:
	return ClassDB.is_parent_class(title, family) or ClassDB.is_parent_class(family, title)


func type_of(property: Dictionary) -> String:
	if property.type == TYPE_OBJECT:
		return "=SubResource"
	return "=" + type_string(property.type) if property.type in TYPES else ""
