package edit

import (
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// Content is a value to write. A resource becomes a section of the file when it is written.
type Content struct {
	value tscn.Value
	// For a resource: its class; and either the file that holds it, or its script and properties.
	class, file, script string
	properties          []tscn.Field
}

// Plain is a value as it stands.
func Plain(value tscn.Value) Content { return Content{value: value} }

// NewResource is a new sub-resource. Its script's res:// path may be empty.
func NewResource(class, script string, properties ...tscn.Field) Content {
	return Content{class: class, script: script, properties: properties}
}

// FromFile is the resource at a res:// path.
func FromFile(class, res string) Content { return Content{class: class, file: res} }

func (e *editor) spell(content Content) (tscn.Value, error) {
	switch {
	case content.class == "":
		return content.value, nil
	case e.oldFormat():
		return tscn.Value{}, errGodot3
	case content.file != "":
		e.noteIfMissing(content.file)
		return e.external(content.class, content.file, tscn.Value{}), nil
	case content.script == "":
		return e.addResource(content.class, content.properties), nil
	}
	script, err := e.spell(FromFile("Script", content.script))
	return e.addResource(content.class, append([]tscn.Field{{Key: "script", Value: script}}, content.properties...)),
		err
}

func (e *editor) noteIfMissing(res string) {
	if e.scene.Project().Exists(res) || e.declared(res) != nil {
		return
	}
	if addon, _, inAddon := strings.Cut(strings.TrimPrefix(res, "res://addons/"), "/"); inAddon && addon != "res:" {
		e.note(fmt.Sprintf("The project lacks the addon %s: install it before opening this scene in Godot.", addon))
	} else {
		e.note(fmt.Sprintf("The project lacks %s: add it before opening this scene in Godot.", res))
	}
}

func (e *editor) declared(res string) *tscn.Section {
	for _, section := range e.File.Sections {
		if section.Tag == "ext_resource" && section.Word("path") == res {
			return section
		}
	}
	return nil
}

// external gives a reference to a file, declaring it if need be.
func (e *editor) external(class, res string, uid tscn.Value) tscn.Value {
	if section := e.declared(res); section != nil {
		return tscn.MakeReference(tscn.ExtResource, section.Word("id"))
	}
	at := externalsEnd(e.File)
	id := e.freshID(strconv.Itoa(at), res)
	attributes := []tscn.Field{textField("type", class), textField("path", res), textField("id", id)}
	if uid.Present() {
		attributes = slices.Insert(attributes, 1, tscn.Field{Key: "uid", Value: uid})
	}
	e.File = e.File.Insert(at, tscn.NewSection("ext_resource", attributes, nil))
	return tscn.MakeReference(tscn.ExtResource, id)
}

// addResource adds a sub-resource below the others, so that it may use any of them.
func (e *editor) addResource(class string, properties []tscn.Field) tscn.Value {
	return e.addResourceAt(resourcesEnd(e.File), class, properties)
}

func (e *editor) addResourceAt(at int, class string, properties []tscn.Field) tscn.Value {
	id := e.freshID(class, strconv.Itoa(len(e.File.Sections)))
	e.File = e.File.Insert(at, tscn.NewSection("sub_resource", []tscn.Field{
		textField("type", class), textField("id", id),
	}, properties))
	return tscn.MakeReference(tscn.SubResource, id)
}

func externalsEnd(file *tscn.File) int {
	return 1 + max(0, lastSection(file, func(s *tscn.Section) bool { return s.Tag == "ext_resource" }))
}

func resourcesEnd(file *tscn.File) int { return 1 + max(0, lastSection(file, isResource)) }

func isResource(s *tscn.Section) bool { return s.Tag == "ext_resource" || s.Tag == "sub_resource" }

// freshID is an unused id in Godot's form. Godot's are random; these come from a seed, so that the
// same edit gives the same bytes.
func (e *editor) freshID(prefix, seed string) string {
	hash := fnv.New64a()
	for {
		_, _ = hash.Write([]byte(seed + prefix)) // a hash cannot fail
		id := prefix + "_" + strconv.FormatUint(hash.Sum64()|1<<62, 36)[3:8]
		if lastSection(e.File, func(s *tscn.Section) bool { return isResource(s) && s.Word("id") == id }) < 0 {
			return id
		}
	}
}

// stringOrReference matches strings too, so that text which looks like a reference is passed over.
var stringOrReference = regexp.MustCompile(
	`(?s)"(?:[^"\\]|\\.)*"|(?:Ext|Sub)Resource\(\s*(?:"(?:[^"\\]|\\.)*"|\d+)\s*\)`)

// mapReferences rewrites each ExtResource and SubResource in a value.
func mapReferences(value tscn.Value, change func(tscn.Value) tscn.Value) tscn.Value {
	if kind := value.Type(); kind == tscn.ExtResource || kind == tscn.SubResource {
		return change(value)
	}
	text := value.String()
	if !strings.Contains(text, "Resource(") {
		return value
	}
	mapped, err := tscn.ParseValue(stringOrReference.ReplaceAllStringFunc(text, func(match string) string {
		if reference, err := tscn.ParseValue(match); err == nil && reference.ID() != "" {
			return change(reference).String()
		}
		return match
	}))
	if err != nil {
		return value
	}
	return mapped
}

// resourceKey names a resource section, or the one that a reference leads to.
type resourceKey struct {
	kind tscn.Type
	id   string
}

func declares(s *tscn.Section) resourceKey {
	if s.Tag == "ext_resource" {
		return resourceKey{tscn.ExtResource, s.Word("id")}
	}
	return resourceKey{tscn.SubResource, s.Word("id")}
}

// eachReference visits the resources that some fields name, as often as they do.
func eachReference(fields []tscn.Field, visit func(resourceKey)) {
	for _, field := range fields {
		mapReferences(field.Value, func(reference tscn.Value) tscn.Value {
			visit(resourceKey{reference.Type(), reference.ID()})
			return reference
		})
	}
}

// uses counts the references to each resource.
func uses(file *tscn.File) map[resourceKey]int {
	counts := map[resourceKey]int{}
	count := func(key resourceKey) { counts[key]++ }
	for _, section := range file.Sections {
		eachReference([]tscn.Field{{Value: section.Attribute("instance")}}, count)
		eachReference(section.Properties, count)
	}
	return counts
}

// imported is a setting's value with its references made to hold in the edited file. Ids are local to
// a file, so another file's sub-resources are copied.
func (e *editor) imported(setting model.Setting) tscn.Value {
	if setting.File() == e.scene.File() {
		return setting.Value
	}
	return mapReferences(setting.Value, func(reference tscn.Value) tscn.Value {
		resource := setting.Resource(reference)
		if resource == nil {
			return tscn.MakeNull()
		}
		if reference.Type() == tscn.ExtResource {
			declaration := setting.File().Sections[lastSection(setting.File(), func(s *tscn.Section) bool {
				return s.Tag == "ext_resource" && s.Word("id") == reference.ID()
			})]
			return e.external(declaration.Word("type"), resource.Path(), declaration.Attribute("uid"))
		}
		if _, begun := e.copies[resource]; !begun {
			e.copies[resource] = tscn.MakeNull() // ends a loop of references
			e.copies[resource] = e.addResource(resource.Class(), e.importedAll(resource.Properties))
		}
		return e.copies[resource]
	})
}

// importedAll gives the line that decides each property, in order of first mention.
func (e *editor) importedAll(properties model.Properties) []tscn.Field {
	var deciding []model.Setting
	position := map[string]int{}
	for setting := range properties.Settings() {
		if i, seen := position[setting.Key]; seen {
			deciding[i] = setting
		} else {
			position[setting.Key], deciding = len(deciding), append(deciding, setting)
		}
	}
	fields := make([]tscn.Field, len(deciding))
	for i, setting := range deciding {
		fields[i] = tscn.Field{Key: setting.Key, Value: e.imported(setting)}
	}
	return fields
}
