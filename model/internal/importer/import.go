package importer

import (
	"cmp"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// Settings are options from an .import file: those under [params], or those of one node.
type Settings map[string]tscn.Value

// SettingsOf gathers the properties of a section.
func SettingsOf(section *tscn.Section) Settings {
	settings := Settings{}
	for _, f := range section.Properties {
		settings[f.Key] = f.Value
	}
	return settings
}

// Bool is a switch, or fallback if it is not set.
func (s Settings) Bool(key string, fallback bool) bool {
	if b, ok := s[key].Bool(); ok {
		return b
	}
	return fallback
}

// Int is an integer, or fallback if it is not set.
func (s Settings) Int(key string, fallback int64) int64 {
	if n, ok := s[key].Int(); ok {
		return n
	}
	return fallback
}

// Vec3 is a Vector3, or fallback if it is not set.
func (s Settings) Vec3(key string, fallback geom.Vec3) geom.Vec3 {
	if v, ok := s[key].Vec3(); ok {
		return v
	}
	return fallback
}

func (s Settings) float(key string, fallback float32) float32 {
	if f, ok := s[key].Float(); ok {
		return float32(f)
	}
	return fallback
}

func (s Settings) text(key string) string {
	text, _ := s[key].Text()
	return text
}

// Job is the import of one model.
type Job struct {
	// Name is the model's res:// path.
	Name   string
	Params Settings
	// Godot3 selects the names that Godot 3 gave.
	Godot3 bool

	// ReadFile gives a file by its path from the model.
	ReadFile func(relative string) (string, error)
	// ReadResource gives the properties of the file that a Resource("path") stands for.
	ReadResource func(reference tscn.Value) Settings
	// IsNodeClass reports whether a name is one of Godot's node classes.
	IsNodeClass func(name string) bool
	// ScriptBase gives the class of Godot's that a script extends, by its class's name or its path, or "".
	ScriptBase func(script string) string

	problems  []diag.Diagnostic
	scale     float32 // that has been applied to vertices and positions
	madeUp    int     // automatic names so far
	shapes    map[*Mesh]*Shape
	occluders []placedMesh
	nodes     Settings // by "PATH:a/b"
}

type placedMesh struct {
	mesh          *Mesh
	rootFromLocal geom.Transform
}

// Warn records something that does not stop the import. With no place, it is about the whole model.
func (j *Job) Warn(d diag.Diagnostic) {
	d.File, d.Severity = cmp.Or(d.File, j.Name), diag.Warning
	j.problems = append(j.problems, d)
}

// Scene finishes the import of a tree, which it changes.
func (j *Job) Scene(root *Node) (*tscn.File, *diag.Diagnostic) {
	j.shapes, j.nodes = map[*Mesh]*Shape{}, j.subresources("nodes")
	j.applyRootScale(root)
	if j.Params.Bool("nodes/use_name_suffixes", true) {
		j.applySuffixes(root, geom.Identity())
		if root.Mesh != nil && j.Params.Bool("nodes/use_node_type_suffixes", true) {
			j.addCollision(root, map[string]bool{})
		}
	}
	if len(j.nodes) > 0 {
		j.applyOptions([]*Node{root}, geom.Identity())
	}
	if len(j.occluders) > 0 {
		root.addPlain("OccluderInstance3D").Shape = j.occluder()
	}
	if class := j.rootClass(); class != root.Class && j.IsNodeClass(class) {
		root.become(root.Name, class)
	}
	if name := j.Params.text("nodes/root_name"); name != "" && name != "Scene Root" {
		root.Name = name
	}
	if script := j.Params.text("import_script/path"); script != "" {
		j.Warn(diag.Diagnostic{
			Code: "import-script", Message: "Godot runs the script " + script + " on this model, and Scenescope shows it as it is before that",
			Hint: "to see the script's work, save the imported scene as a .tscn in Godot",
		})
	}
	return j.sceneFile(root)
}

// rootClass is the class that the options ask for, if need be by way of a script. It may be "".
func (j *Job) rootClass() string {
	class := j.Params.text("nodes/root_type")
	if !strings.Contains(class, "://") {
		class, _, _ = strings.Cut(class, " ")
	}
	if class != "" && !j.IsNodeClass(class) {
		return j.ScriptBase(class)
	}
	for _, argument := range j.Params["nodes/root_script"].Items() {
		if path, _ := argument.Text(); class == "" || class == "Node3D" {
			if base := j.ScriptBase(path); base != "Node" || class == "" {
				class = cmp.Or(base, class)
			}
		}
	}
	return class
}

func (j *Job) subresources(kind string) Settings { return j.Params["_subresources"].Map()[kind].Map() }

func (j *Job) applyRootScale(root *Node) {
	j.scale = j.Params.float("nodes/root_scale", 1)
	if j.scale == 1 {
		return
	}
	if !j.Params.Bool("nodes/apply_root_scale", !j.Godot3) {
		root.Local, j.scale = root.Local.ScaledLocal(geom.Vec3{j.scale, j.scale, j.scale}), 1
		return
	}
	scaled := map[*Mesh]bool{nil: true}
	root.walk(func(n *Node) {
		n.Local.Origin = geom.Scaled(n.Local.Origin, j.scale)
		for i := range n.Bones {
			bone := &n.Bones[i]
			bone.Rest.Origin, bone.Pose.Origin = geom.Scaled(bone.Rest.Origin, j.scale), geom.Scaled(bone.Pose.Origin, j.scale)
		}
		if !scaled[n.Mesh] {
			scaled[n.Mesh] = true
			n.Mesh.scale(j.scale)
		}
	})
}

// occluder gathers every mesh that was marked as one.
func (j *Job) occluder() *Shape {
	meshes := j.occluders
	return &Shape{"ArrayOccluder3D", []tscn.Field{field("vertices", tscn.MakeDeferred(tscn.PackedVector3s, func() tscn.Value {
		var floats []float32
		for _, placed := range meshes {
			for _, s := range placed.mesh.Surfaces {
				floats = s.appendPoints(floats, placed.rootFromLocal, false)
			}
		}
		return tscn.MakeNumbers(tscn.PackedVector3s, floats...)
	}))}}
}
