// Package references finds every place where a loaded scene names one of its nodes, through instances and inherited
// scenes: node paths in properties and resources, signal connections, and paths that scripts spell out.
package references

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/nodepath"
	"github.com/scenescope/scenescope/internal/variant"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// Path is one node path, as one node uses it.
type Path struct {
	Holder model.Node
	// Resource has the property. It is nil if the holder itself does.
	Resource *model.Resource
	Setting  model.Setting
	Start    nodepath.Start
	// Written may end in the names of properties or bones.
	Written string
}

// Location is the line that has the path.
func (p Path) Location() diag.Location { return p.Setting.Location() }

// Finder lists and follows the references of one scene. It is not safe for concurrent use.
type Finder struct {
	scene       *model.Scene
	children    map[model.Node]map[string]model.Node
	unique      map[uniqueName]Target
	inResource  map[*model.Resource][]Path
	declared    map[*tscn.File]map[string]string // the class of each ext_resource, by id
	connections map[*tscn.File][]int
}

// In starts to look at a scene.
func In(scene *model.Scene) *Finder {
	return &Finder{
		scene: scene, children: map[model.Node]map[string]model.Node{}, unique: map[uniqueName]Target{},
		inResource: map[*model.Resource][]Path{}, declared: map[*tscn.File]map[string]string{},
		connections: map[*tscn.File][]int{},
	}
}

// Paths lists those that are not empty, in a node's properties and in the resources that those lead to.
func (f *Finder) Paths(n model.Node) []Path {
	paths := f.pathsIn(n.Properties(), nil)
	for i := range paths {
		paths[i].Holder = n
	}
	return paths
}

func (f *Finder) pathsIn(properties model.Properties, resource *model.Resource) (paths []Path) {
	for setting := range properties.Settings() {
		if !mayRefer(setting) {
			continue
		}
		if deciding, _ := properties.Lookup(setting.Key); deciding != setting {
			continue
		}
		start := nodepath.StartOf(resource.Class(), setting.Key)
		if start == nodepath.Nowhere {
			continue
		}
		for _, written := range nodepath.All(resource.Class(), setting.Field) {
			if written != "" {
				paths = append(paths, Path{Resource: resource, Setting: setting, Start: start, Written: written})
			}
		}
		variant.MapResources(setting.Value, func(reference tscn.Value) tscn.Value {
			paths = append(paths, f.pathsOfResource(setting, reference)...)
			return reference
		})
	}
	return paths
}

func mayRefer(setting model.Setting) bool {
	switch setting.Value.Type() {
	case tscn.NodePath, tscn.Array, tscn.Dictionary, tscn.SubResource, tscn.ExtResource:
		return setting.Key != "script" && setting.Key != "_surfaces"
	}
	return false
}

func (f *Finder) pathsOfResource(setting model.Setting, reference tscn.Value) []Path {
	if reference.Type() == tscn.ExtResource && !mayHoldPaths(f.declaredClass(setting.File(), reference.ID())) {
		return nil
	}
	resource := setting.Resource(reference)
	paths, known := f.inResource[resource]
	if !known && resource.Class() != "" {
		f.inResource[resource] = nil // ends a loop of references
		paths = withoutRepeats(f.pathsIn(resource.Properties, resource))
		f.inResource[resource] = paths
	}
	return paths
}

// withoutRepeats keeps the list short where many resources share another.
func withoutRepeats(paths []Path) []Path {
	type place struct {
		resource          *model.Resource
		property, written string
	}
	seen := map[place]bool{}
	return slices.DeleteFunc(paths, func(p Path) (again bool) {
		at := place{p.Resource, p.Setting.Key, p.Written}
		again, seen[at] = seen[at], true
		return again
	})
}

// mayHoldPaths spares reading the files of meshes, pictures and scenes.
func mayHoldPaths(class string) bool {
	return strings.HasPrefix(class, "Animation") || class == "SceneReplicationConfig" || class == "Resource"
}

func (f *Finder) declaredClass(file *tscn.File, id string) string {
	if f.declared[file] == nil {
		f.declared[file] = map[string]string{}
		for _, section := range file.Sections {
			if section.Tag == "ext_resource" {
				f.declared[file][section.Word("id")] = section.Word("type")
			}
		}
	}
	return f.declared[file][id]
}

// Target follows a path.
func (f *Finder) Target(p Path) Target {
	from := Target{Node: p.Holder}
	switch p.Start {
	case nodepath.SceneRoot:
		from.Node = rootOf(p.Holder, p.Setting.File())
	case nodepath.AnimationRoot, nodepath.SyncRoot:
		if player := p.Holder.Properties().Text("anim_player"); player != "" {
			from = f.Follow(p.Holder, player)
		}
		if from.Status == Found {
			from = f.Follow(from.Node, from.Node.Properties().Text(p.Start.RootProperty()))
		}
	}
	if from.Status != Found {
		return Target{Node: p.Holder, Status: Unknown} // the fault is in the path that leads to the start
	}
	return f.Follow(from.Node, p.Written)
}

// rootOf is the nearest node at or above n that is the root of a file, or else the scene's root.
func rootOf(n model.Node, file *tscn.File) model.Node {
	for ok := true; ok; n, ok = n.Parent() {
		if slices.Contains(FilesRootedAt(n), file) {
			return n
		}
	}
	return n.Scene().Root()
}

// FilesRootedAt lists the scene files whose root a node is, those that inherit before their bases.
func FilesRootedAt(n model.Node) (files []*tscn.File) {
	if _, hasParent := n.Parent(); hasParent && n.InstanceOf() == "" {
		return nil
	}
	for file, section := range n.Properties().Sections() {
		if !section.Attribute("parent").Present() {
			files = append(files, file)
		}
	}
	return files
}

// Connection is a [connection] section, as one instance of its file has it.
type Connection struct {
	*tscn.Section
	File     *tscn.File
	From, To Target
	index    int
}

// Location is the connection's line.
func (c Connection) Location() diag.Location { return c.File.Locate(c.index, tscn.Field{}) }

// Connections lists those of the files whose root a node is, in the order in which Godot makes them.
func (f *Finder) Connections(root model.Node) (all []Connection) {
	for _, file := range slices.Backward(FilesRootedAt(root)) {
		indices, known := f.connections[file]
		if !known {
			for i, section := range file.Sections {
				if section.Tag == "connection" {
					indices = append(indices, i)
				}
			}
			f.connections[file] = indices
		}
		for _, i := range indices {
			s := file.Sections[i]
			all = append(all, Connection{s, file, f.Follow(root, s.Word("from")), f.Follow(root, s.Word("to")), i})
		}
	}
	return all
}
