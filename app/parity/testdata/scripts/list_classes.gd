# Writes model/internal/classdb/classes.tsv: every node and resource class with its signals and saved properties.
# The package's documentation describes the format. Argument: the file to write.
extends SceneTree

const HINTS := {
	PROPERTY_HINT_RANGE: "range", PROPERTY_HINT_ENUM: "enum", PROPERTY_HINT_FLAGS: "flags",
	PROPERTY_HINT_LAYERS_2D_RENDER: "layers", PROPERTY_HINT_LAYERS_2D_PHYSICS: "layers",
	PROPERTY_HINT_LAYERS_2D_NAVIGATION: "layers", PROPERTY_HINT_LAYERS_3D_RENDER: "layers",
	PROPERTY_HINT_LAYERS_3D_PHYSICS: "layers", PROPERTY_HINT_LAYERS_3D_NAVIGATION: "layers",
	PROPERTY_HINT_LAYERS_AVOIDANCE: "layers", PROPERTY_HINT_RESOURCE_TYPE: "resource", PROPERTY_HINT_NODE_TYPE: "node",
	PROPERTY_HINT_NODE_PATH_VALID_TYPES: "path", PROPERTY_HINT_MULTILINE_TEXT: "multiline",
}
# The classes whose setters are tried with values that are out of range.
const PROBED := ["Node3D", "Mesh", "Shape3D", "Material", "Occluder3D", "Curve3D", "MultiMesh", "Environment"]

var titles: Array[String] = []
var defaults := {} # by class, then by property
var stored := {} # by class: what an instance of it or of a subclass saves
var examples := {} # by class: the nearest one at or below it that can be instantiated


func _initialize() -> void:
	for title: String in ClassDB.get_class_list():
		var wanted := ClassDB.is_parent_class(title, "Node") or ClassDB.is_parent_class(title, "Resource")
		if wanted and ClassDB.class_get_api_type(title) == ClassDB.API_CORE:
			titles.append(title)
	titles.sort()
	for title in titles:
		if ClassDB.can_instantiate(title):
			study(title)
	var file := FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE)
	for title in titles:
		for row in rows_of(title):
			file.store_line("\t".join(row).rstrip("\t"))
	file.close()
	quit()


func study(title: String) -> void:
	var object: Object = ClassDB.instantiate(title)
	var at := title
	while at in titles:
		if at == title or not examples.has(at):
			examples[at] = title
		for property in object.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				stored.get_or_add(at, {})[property.name] = true
		at = ClassDB.get_parent_class(at)
	release(object)


func release(object: Object) -> void:
	if object is Node:
		object.free()


func own_properties(title: String) -> Array:
	return ClassDB.class_get_property_list(title, true).filter(func(property: Dictionary) -> bool:
		return property.usage & (PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP) \
			or stored.get(title, {}).has(property.name))


func default_of(title: String, property: String) -> Variant:
	if not defaults.has(title):
		defaults[title] = {}
		if examples.has(title):
			var object: Object = ClassDB.instantiate(examples[title])
			for each in ClassDB.class_get_property_list(title):
				if each.type != TYPE_NIL and each.usage & (PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_EDITOR) \
						or stored[title].has(each.name):
					defaults[title][each.name] = "0" if is_random(title, each.name) else text_of(object.get(each.name))
			release(object)
	return defaults[title].get(property, "")


func is_random(title: String, property: String) -> bool:
	return property == "seed" and "Particles" in title


func text_of(value: Variant) -> String:
	if typeof(value) == TYPE_OBJECT:
		return "null"
	var text := var_to_str(value).replace("\n", "")
	return text if text.length() < 200 else ""


func rows_of(title: String) -> Array:
	var base := ClassDB.get_parent_class(title)
	var signals := ClassDB.class_get_signal_list(title, true).map(func(each: Dictionary) -> String: return each.name)
	var methods := ClassDB.class_get_method_list(title, true).map(func(each: Dictionary) -> String: return each.name)
	if not ClassDB.is_parent_class(title, "Node"):
		signals = []
		methods = []
	elif title == "Node":
		signals += ClassDB.class_get_signal_list("Object").map(func(each: Dictionary) -> String: return each.name)
		methods += ClassDB.class_get_method_list("Object").map(func(each: Dictionary) -> String: return each.name)
	methods = methods.filter(func(method: String) -> bool: return not method.begins_with("_"))
	signals.sort()
	methods.sort()
	var rows := [[title, base if base in titles else "", "" if ClassDB.can_instantiate(title) else "abstract",
		" ".join(signals), " ".join(methods)]]
	var group := {"name": "", "hint_string": ""}
	for property: Dictionary in own_properties(title):
		if property.usage & PROPERTY_USAGE_GROUP:
			group = property
		elif not property.usage & PROPERTY_USAGE_SUBGROUP:
			rows.append(row_of(title, property, group))
	while base in titles:
		for property: Dictionary in own_properties(base):
			var value: String = default_of(title, property.name)
			if value != "" and value != default_of(ClassDB.get_parent_class(title), property.name):
				rows.append(["", property.name, "", value])
		base = ClassDB.get_parent_class(base)
	return rows


func row_of(title: String, property: Dictionary, group: Dictionary) -> Array:
	var prefix: String = group.hint_string.get_slice(",", 0)
	var hint: String = HINTS.get(property.hint, "")
	var hint_text: String = property.hint_string if hint != "" or property.hint == PROPERTY_HINT_NONE else ""
	var flags := []
	if not property.usage & PROPERTY_USAGE_EDITOR and property.usage & PROPERTY_USAGE_STORAGE:
		flags.append("hidden")
	if examples.has(title) and PROBED.any(func(family: String) -> bool: return ClassDB.is_parent_class(title, family)):
		flags += limits_of(examples[title], property)
	return ["", property.name, type_string(property.type), default_of(title, property.name),
		group.name if property.name.begins_with(prefix) or prefix.begins_with(property.name) else "",
		hint, hint_text, " ".join(flags)]


# Tries values just outside the range, and reports those that the setter refuses or changes.
func limits_of(title: String, property: Dictionary) -> Array:
	if property.type not in [TYPE_INT, TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3] or "radians" in property.hint_string \
			or property.hint not in [PROPERTY_HINT_NONE, PROPERTY_HINT_RANGE]:
		return []
	var step := 1.0 if property.type == TYPE_INT else 0.0001
	var low := [0.0, -step]
	var high := []
	var bounds: PackedStringArray = property.hint_string.split(",")
	if property.hint == PROPERTY_HINT_RANGE:
		low = [float(bounds[0]) - step] + low.filter(func(value: float) -> bool: return value < float(bounds[0]) - step)
		high = [] if "or_greater" in bounds else [float(bounds[1]) + maxf(step, absf(float(bounds[1])) * 0.001)]
	# A setter that takes no value at all waits for another property.
	var inside := lerpf(float(bounds[0]), float(bounds[1]), 0.6) if property.hint == PROPERTY_HINT_RANGE else 3.0
	if try_value(title, property, minf(inside, 4096)) != "":
		return []
	var flags := []
	for side: String in ["<=", ">="]:
		for value: float in (low if side == "<=" else high):
			var verdict := try_value(title, property, value)
			if verdict != "":
				flags.append(verdict + side + str(int(value) if property.type == TYPE_INT else snappedf(value, 0.00001)))
				break
	return flags


func try_value(title: String, property: Dictionary, number: float) -> String:
	var object: Object = ClassDB.instantiate(title)
	var before: Variant = object.get(property.name)
	var value: Variant = {TYPE_INT: int(number), TYPE_FLOAT: number, TYPE_VECTOR2: Vector2.ONE * number,
		TYPE_VECTOR3: Vector3.ONE * number}[property.type]
	var errors := ErrorCounter.new()
	OS.add_logger(errors)
	object.set(property.name, value)
	OS.remove_logger(errors)
	var after: Variant = object.get(property.name)
	release(object)
	if typeof(after) != typeof(value) or after == value or after is float and absf(after - number) <= absf(number) * 0.00001:
		return ""
	return "refused" if errors.count > 0 and after == before else "clamped"


class ErrorCounter extends Logger:
	var count := 0

	func _log_error(_function: String, _file: String, _line: int, _code: String, _rationale: String,
			_notify: bool, _type: int, _backtraces: Array[ScriptBacktrace]) -> void:
		count += 1
