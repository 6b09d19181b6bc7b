package check

import (
	"slices"
	"sync"

	"github.com/scenescope/scenescope/app/check/internal/rules"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/entity"
)

// Entry describes one code.
type Entry struct {
	Code string
	// Severity is the usual one. Cause names any exception.
	Severity    diag.Severity
	Cause, Cure string
}

// Topic is a heading of the catalogue.
type Topic struct {
	Title   string
	Entries []Entry
}

// Catalogue lists every code that Scenescope can give. docs/diagnostics.md is written from it.
func Catalogue() []Topic {
	topics := []Topic{
		{"Reading a file", fileCodes()},
		{"Joining files into a scene", sceneCodes()},
		{"Fields", fieldCodes()},
		{"The film and start-up rules", filmCodes()},
		{"Geometry", geometryCodes()},
		{"Generators", generatorCodes()},
		{"CSG", csgCodes()},
		{"Entities", entityCodes()},
	}
	return slices.Insert(topics, 2, ruleTopics()...)
}

func ruleTopics() (topics []Topic) {
	for _, from := range rules.Topics() {
		topic := Topic{Title: from.Title}
		for _, rule := range from.Rules {
			topic.Entries = append(topic.Entries, Entry{rule.Code, diag.Warning, rule.Cause, rule.Cure})
		}
		topics = append(topics, topic)
	}
	return topics
}

// Lookup finds a code.
func Lookup(code string) (Entry, bool) {
	entry, ok := byCode()[code]
	return entry, ok
}

var byCode = sync.OnceValue(func() map[string]Entry {
	entries := map[string]Entry{}
	for _, topic := range Catalogue() {
		for _, entry := range topic.Entries {
			entries[entry.Code] = entry
		}
	}
	return entries
})

func fileCodes() []Entry {
	return []Entry{
		{
			"syntax", diag.Error, "Godot cannot parse this text; the rest of the section is passed over",
			"fix the line, or restore the file",
		},
		{"cut-short", diag.Error, "the file ends in the middle of a line or a string", "save it again, or restore it"},
		{
			"check-settings", diag.Error,
			"scenescope.cfg cannot be read, or it or a node names a code that does not exist",
			"correct the line",
		},
		{"merge-conflict", diag.Error, "the file holds version control's conflict markers", "finish the merge"},
		{"encoding", diag.Warning, "the file is not plain UTF-8", "save it as UTF-8, without a byte order mark"},
		{
			"damaged-file", diag.Error, "a model or a binary resource cannot be decoded",
			"export it again, or restore it",
		},
		{"empty-file", diag.Error, "the file has no content", "save it again, or restore it"},
		{"lfs-pointer", diag.Error, "the file is a Git LFS pointer", "run `git lfs pull`"},
		{
			"unreadable", diag.Error, "the system refuses the file, or it is no ordinary file",
			"check its path and permissions",
		},
		{"not-a-scene", diag.Error, "something else stands where a scene is needed", "give a scene or a model"},
		{"newer-format", diag.Error, "the file's format is from a newer Godot", "update Scenescope"},
		{
			"unsupported-model", diag.Error,
			"a model cannot be read, so a placeholder stands in; only a warning if Godot has yet to import it",
			"open the project in Godot once, or export the model as glTF",
		},
		{
			"stale-import", diag.Warning, "a .blend or .dae file has changed since Godot imported it",
			"open the project in Godot once",
		},
		{
			"fbx-converter", diag.Warning, "Godot imports an FBX file with FBX2glTF, which gives other node paths",
			"choose the ufbx importer in Godot's Import dock",
		},
		{
			"scene-root", diag.Error, "the scene has no root, or more than one",
			"leave exactly one node without `parent=`",
		},
		{
			"missing-attribute", diag.Error, "a section lacks an attribute that Godot needs",
			"add it, or delete the section",
		},
		{"section-order", diag.Warning, "a section comes after its first use, and Godot stops there", "move it up"},
		{
			"undeclared-id", diag.Warning, "a reference names no resource of the file, and Godot stops there",
			"declare it, or delete the reference",
		},
		{
			"odd-number", diag.Warning, "a number is spelled in a way that Godot refuses, such as `.5`",
			"write it out, as in `0.5`",
		},
		{"stray-text", diag.Warning, "text that is no property swallows the line after it", "start a comment with `;`"},
		{
			"limit", diag.Error, "a file, value, scene, mesh, shape or pattern is past one of the limits",
			"split it, or lower its counts",
		},
		{
			"bad-dump", diag.Error, "a JSON file is not a snapshot dump that can be read",
			"write one with `snapshot --format json`",
		},
	}
}

func sceneCodes() []Entry {
	return []Entry{
		{
			"missing-file", diag.Error, "a scene, model, mesh or shape is missing, so bounds are wrong",
			"restore the file, or correct the path",
		},
		{
			"missing-asset", diag.Warning, "a script, picture, shader, font or sound is missing; no bounds change",
			"restore the file, or correct the path",
		},
		{"damaged-mesh", diag.Error, "a mesh's data does not fit together", "import or save the mesh again"},
		{
			"multimesh-order", diag.Warning,
			"Godot ignores a MultiMesh's buffer or format, because of its size or its place among the properties",
			"write the format first, then `instance_count`, then a buffer that fits",
		},
		{
			"unreadable-picture", diag.Warning,
			"a picture is damaged or too large, so its surface has a plain colour, or its sprite an empty box",
			"restore the picture, or save it as PNG",
		},
		{
			"model-without-faces", diag.Warning, "an OBJ file has only lines or points, and Godot fails to import it",
			"export it with faces",
		},
		{
			"model-extension", diag.Warning,
			"a model needs a glTF extension that Godot refuses; it is shown all the same",
			"export it again without the extension",
		},
		{
			"import-script", diag.Warning, "Godot runs a script on a model as it imports it, and scripts are never run",
			"save the imported scene as a .tscn in Godot",
		},
		{
			"outside-project", diag.Error, "a path leads out of the project folder, and is not followed",
			"move the file in, or link its folder in",
		},
		{
			"path-case", diag.Warning, "a path's case differs from the file's, which fails on Linux and in an export",
			"spell it as it is on disk",
		},
		{"stale-path", diag.Note, "a file has moved, and was found by its uid", "save the scene again in Godot"},
		{
			"duplicate-id", diag.Warning,
			"two resources of a file have one id; a game uses the first sub-resource, or the last external one",
			"give one of them another id",
		},
		{
			"duplicate-uid", diag.Warning, "several files claim one uid, so a reference may get the wrong one",
			"delete `uid=` from the first line of each copy, and save it in Godot",
		},
		{"instance-cycle", diag.Error, "a scene instances itself", "delete the node that closes the loop"},
		{
			"vanished-override", diag.Warning, "values are set on a node that the instanced scene no longer has",
			"move them to the node's new name, or delete them",
		},
		{
			"vanished-parent", diag.Warning,
			"a node's parent is gone; the editor hangs it on the root, or applies an override to a namesake there, " +
				"and an export drops it", "give it a parent",
		},
		{"duplicate-name", diag.Warning, "two siblings have one name, so the second is renamed", "rename one"},
		{
			"unknown-class", diag.Warning, "a node's class is from an extension; a plain Node stands in",
			"none is needed unless it has 3D children",
		},
		{
			"wrong-type", diag.Warning, "a value has a type that its property cannot take, so the default is used",
			"write a value of the right type",
		},
		{
			"not-finite", diag.Warning,
			"a value is `inf` or `nan`; an error where that leaves a node out of the snapshot", "replace it",
		},
		{"nothing-3d", diag.Note, "the scene has no 3D node; not reported for a folder", "open another scene"},
	}
}

func fieldCodes() []Entry {
	return []Entry{
		{
			"field-zero-scale", diag.Error,
			"a field has no scale on some axis; the renderer throws, and builds no snapshot",
			"give it a scale, or switch it off with Enabled",
		},
		{
			"field-unlimited", diag.Warning,
			"ROuter is 0: the renderer lets the field reach everywhere, but its box is a point",
			"give it an ROuter that covers the scene",
		},
		{
			"field-scaled-down", diag.Warning, "scale shrinks a sphere's box, but not the reach that is rendered",
			"leave the scale at 1, and lower ROuter",
		},
		{
			"field-box-outside-radius", diag.Warning,
			"more than half of a box field lies beyond ROuter, where it does nothing",
			"raise ROuter to reach the corners, or shrink BoxExtents",
		},
		{
			"field-too-many-candidates", diag.Warning,
			"more than 256 fields are candidates at a point, and the renderer's AccelAt drops the rest",
			"spread the fields out, shrink them or merge them",
		},
		{
			"field-turned", diag.Warning, "a field is rotated, and the renderer stores its matrices transposed",
			"take the rotation off it and the nodes above it",
		},
		{
			"field-clamped", diag.Warning,
			"a radius, extent or beta scale is out of range, and the nearest allowed one is used", "set that value",
		},
		{
			"field-no-effect", diag.Note, "an enabled field bends nothing, but still costs a place in the TLAS",
			"give it a strength, or switch it off with Enabled",
		},
		{
			"set-before-script", diag.Warning, "a field's property stands above its `script =` line, so Godot drops it",
			"move the script's line up",
		},
		{
			"legacy-ignored", diag.Warning, "legacy values are set, but canonical ones win, if only by their defaults",
			"move the values to the canonical properties, and delete the legacy ones",
		},
		{
			"legacy-lost", diag.Warning, "migration drops the inner radius, or a Gaussian's width",
			"set the canonical properties yourself, with CanonicalEnableInnerRadius for an inner radius",
		},
		{
			"legacy-migrated", diag.Note, "legacy values were carried over to the canonical properties",
			"save the canonical values, and delete the legacy ones",
		},
	}
}

func geometryCodes() []Entry {
	return []Entry{
		{
			"shape-unknown", diag.Warning,
			"the renderer knows only box, sphere, cylinder and capsule shapes, " +
				"and another sticks out of the object's box", "add a BoxShape3D around it, or use one in its place",
		},
		{
			"layer-zero-hides-meshes", diag.Warning,
			"a collision object on no layer is left out, and so are the meshes that give way to it",
			"put it on a layer, or move the meshes beside it",
		},
	}
}

func generatorCodes() []Entry {
	return []Entry{
		{
			"generator-no-template", diag.Warning,
			"the template is unset, missing or not 3D; an error for a scene that cannot be read", "choose one",
		},
		{"generator-no-area", diag.Warning, "a spreader has no `spread_area_3d`", "give it a shape"},
		{
			"generator-unusable-area", diag.Warning, "the addon cannot sample the shape, and piles the copies up",
			"use another shape",
		},
		{
			"generator-unknown-pattern", diag.Warning,
			"the pattern is a script of your own, or the repeater is from CSG Toolkit 1.6 or earlier", "bake in Godot",
		},
		{
			"generator-copies-itself", diag.Error, "the template contains the generator",
			"choose a template beside or below it",
		},
		{"generator-unbaked", diag.Warning, "a running game has none of the copies", "bake"},
		{
			"generator-doubles-baked", diag.Warning, "the addon's own Bake leaves the script, which adds a second set",
			"detach the script, or delete the baked copies",
		},
		{
			"generator-capped", diag.Warning, "more copies are asked for than the cap allows",
			"split the generator, or raise the cap and bake",
		},
		{
			"generator-clamped", diag.Warning, "a value is out of range, and the nearest allowed one is used",
			"set that value",
		},
		{
			"generator-spacing-changes", diag.Warning,
			"the template is the child of a CSG node; once it is saved hidden, Godot no longer builds it, " +
				"and the addon spaces for a unit cube", "move it out, or set explicit spacing",
		},
		{
			"generator-assumed-size", diag.Warning, "a template scene is measured before its CSG is built",
			"use a template node, or set explicit spacing",
		},
		{"generator-option", diag.Note, "one of Scenescope's options is on, which Godot ignores", "bake"},
		{"repeater-script-error", diag.Note, "the published repeater places nothing in Godot 4.7-dev", "bake"},
	}
}

func csgCodes() []Entry {
	return []Entry{
		{
			"csg-open-mesh", diag.Warning, "a CSGMesh3D's mesh is not closed",
			"use a watertight mesh, or a MeshInstance3D",
		},
		{
			"csg-bad-polygon", diag.Warning, "the outline cannot be triangulated",
			"order the points so that no edges cross",
		},
		{"csg-missing-path", diag.Warning, "`path_node` leads to no Path3D", "correct the path"},
		{"csg-not-finite", diag.Error, "a size or point is `inf` or `nan`", "replace it"},
		{
			"csg-too-crowded", diag.Error, "many hundreds of brushes all overlap; they are shown uncut",
			"spread them out, or place fewer",
		},
		{
			"csg-cuts-nothing", diag.Warning,
			"a subtraction removes nothing from its parent and earlier siblings; a note for an intersection",
			"move it into them, or after them in the tree",
		},
		{
			"csg-mirrored", diag.Warning, "a CSG child has a negative scale, which turns it inside out",
			"turn it instead, or mirror the root",
		},
		{
			"csg-inside-out", diag.Warning,
			"a shape in a CSG tree faces inwards: a negative size, a flipped mesh, or an outline spun at negative x",
			"make it face outwards",
		},
		{
			"csg-adds-nothing", diag.Note, "a union is empty, or lies within what comes before it",
			"make it a subtraction, move it or delete it",
		},
	}
}

func entityCodes() []Entry {
	return []Entry{
		{
			string(entity.InvalidCommand), diag.Warning,
			"a line is no JSON object, is longer than 64 KiB, has an unknown `op`, " +
				"or a `visible` that is not true or false", "write one command on each line",
		},
		{string(entity.InvalidEntityID), diag.Warning, "`id` is missing or blank", "give a string or a number"},
		{string(entity.InvalidPosition), diag.Warning, "`position` is not three finite numbers", "write `[x, y, z]`"},
		{string(entity.InvalidYaw), diag.Warning, "`yaw` is not a finite number", "give radians, or leave it out"},
		{
			string(entity.InvalidRotation), diag.Warning, "`rotation` is neither three angles nor a quaternion",
			"write `[x, y, z]` in radians, or `[x, y, z, w]`",
		},
		{
			string(entity.InvalidTarget), diag.Warning, "a `set` names no property, or no node of the scene",
			"give a path that starts with the name of the scene's root, or an entity's `id`",
		},
		{
			string(entity.InvalidValue), diag.Warning, "a `set` has a value that the node's property cannot take",
			"check the property's name and type",
		},
		{string(entity.InvalidVisualPath), diag.Warning, "`scene` is missing or blank", "give a res:// path"},
		{
			string(entity.InvalidScale), diag.Warning, "`scale` is not a finite number above 0",
			"give one, or leave it out",
		},
		{
			string(entity.MissingVisual), diag.Warning,
			"the scene cannot be loaded; an entity that had one keeps it, and its place",
			"restore the scene, and send the command again",
		},
		{string(entity.InvalidVisualRoot), diag.Warning, "the scene's root is not a Node3D", "give it a 3D root"},
		{string(entity.UnknownEntity), diag.Warning, "there is no such entity to remove", "present it first"},
		{
			"feed-cut-short", diag.Note, "the last line of a feed is only half written, and is left out",
			"none is needed while the game still writes",
		},
	}
}
