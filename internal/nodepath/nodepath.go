// Package nodepath knows which of a scene's properties name nodes, and the node from which each path starts.
// Renaming, merging and checking all go by it.
package nodepath

import (
	"path"
	"strings"

	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model/tscn"
)

// Start is the node from which a path starts. The holder is the node that has the property, or that uses the
// resource that has it.
type Start uint8

// The starts.
const (
	// Nowhere is for values that are only data, such as the keys of an animation.
	Nowhere Start = iota
	Holder
	SceneRoot
	// AnimationRoot is where the holder's root_node leads, or that of its anim_player.
	AnimationRoot
	// SyncRoot is where the holder's root_path leads.
	SyncRoot
)

// DefaultRoot is the value of root_node and root_path when a file leaves them out.
const DefaultRoot = ".."

// RootProperty names the holder's property that leads to the start, or is "" if there is none.
func (s Start) RootProperty() string {
	switch s {
	case AnimationRoot:
		return "root_node"
	case SyncRoot:
		return "root_path"
	}
	return ""
}

// StartOf says where the paths in a property start. The class is that of the resource, or "" for a node.
func StartOf(resourceClass, property string) Start {
	switch {
	case resourceClass == "Animation" && strings.HasSuffix(property, "/path"),
		resourceClass == "" && property == "root_motion_track", isFilter(resourceClass, property):
		return AnimationRoot
	case resourceClass == "Animation", resourceClass == "PackedScene":
		return Nowhere
	case resourceClass == "SceneReplicationConfig":
		return SyncRoot
	case resourceClass == "ViewportTexture":
		return SceneRoot
	}
	return Holder
}

func isFilter(resourceClass, property string) bool {
	return property == "filters" && strings.HasPrefix(resourceClass, "AnimationNode")
}

// Map rewrites each path in the value of a property.
func Map(resourceClass string, field tscn.Field, change func(path string) string) tscn.Value {
	if !isFilter(resourceClass, field.Key) || strings.Contains(field.Value.String(), "NodePath(") {
		return variant.MapNodePaths(field.Value, change)
	}
	var items []tscn.Value // Godot saves these paths as strings
	changed := false
	for _, written := range variant.Strings(field.Value) {
		moved := change(written)
		items, changed = append(items, tscn.MakeString(moved)), changed || moved != written
	}
	if changed {
		return tscn.MakeArray(items...)
	}
	return field.Value
}

// All lists the paths in the value of a property.
func All(resourceClass string, field tscn.Field) (paths []string) {
	Map(resourceClass, field, func(path string) string {
		paths = append(paths, path)
		return path
	})
	return paths
}

// Implied names the property by which a node refers to its parent though its section has no line for it.
// It gives "" if there is none.
func Implied(section *tscn.Section) (property string) {
	switch section.Word("type") {
	case "AnimationPlayer":
		property = AnimationRoot.RootProperty()
	case "AnimationTree":
		if !section.Property("anim_player").Present() {
			property = AnimationRoot.RootProperty()
		}
	case "MultiplayerSynchronizer":
		property = SyncRoot.RootProperty()
	case "MeshInstance3D":
		if section.Property("skin").Present() { // up to Godot 4.5
			property = "skeleton"
		}
	}
	if section.Property(property).Present() {
		return ""
	}
	return property
}

// Split cuts a path into its nodes, and the properties or bones that follow from the first ":" on.
func Split(written string) (nodes, subnames string) {
	if i := strings.IndexByte(written, ':'); i >= 0 {
		return written[:i], written[i:]
	}
	return written, ""
}

// Relative is the path that leads from one node to another, given their paths from the same place. That place
// itself is ".".
func Relative(from, to string) string {
	up := ""
	for ; !Within(to, from); from = path.Dir(from) {
		up += "../"
	}
	if from != "." {
		to = "." + to[len(from):]
	}
	return path.Clean(up + to)
}

// Within reports whether a path is top or lies below it.
func Within(name, top string) bool {
	return top == "." || name == top || strings.HasPrefix(name, top) && name[len(top)] == '/'
}
