package importer

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/textfile"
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
	// Animated is set by a reader that has imported an animation.
	Animated bool

	// ReadFile gives a file by its path from the model.
	ReadFile func(relative string) (string, error)
	// Exists reports whether there is a file at a res:// path.
	Exists func(res string) bool
	// ReadResource gives the properties of the file that a Resource("path") stands for.
	ReadResource func(reference tscn.Value) Settings
	// Inherits reports whether one of Godot's classes is another, or descends from it.
	Inherits func(class, base string) bool
	// FindScript gives the path of the script that a Resource("path") stands for, and the class of
	// Godot's that it extends. FindClass does so for the name of a script's class. What is not found is "".
	FindScript func(reference tscn.Value) (path, base string)
	FindClass  func(name string) (path, base string)

	problems  []diag.Diagnostic
	scale     float32 // that has been applied to vertices and positions
	autoNames int     // automatic names so far
	shapes    map[*Mesh]*Shape
	occluders []placedSurface
	nodes     Settings // by "PATH:a/b"
}

type placedSurface struct {
	Surface
	place geom.Transform
}

// Warn records something that does not stop the import. With no place, it is about the whole model.
func (j *Job) Warn(d diag.Diagnostic) {
	d.File, d.Severity = cmp.Or(d.File, j.Name), diag.Warning
	j.problems = append(j.problems, d)
}

// Scene finishes the import of a tree, which it changes.
func (j *Job) Scene(root *Node) (*tscn.File, *diag.Diagnostic) {
	j.shapes, j.nodes = map[*Mesh]*Shape{}, j.subresources("nodes")
	root.walk(nameChildren)
	player := j.addPlayer(root)
	j.applyRootScale(root)
	if j.Params.Bool("nodes/use_name_suffixes", true) {
		j.applySuffixes(root)
	}
	if len(j.nodes) > 0 {
		j.applyOptions([]*Node{root})
	}
	j.retype(root, j.Params.text("nodes/root_type"), j.Params["nodes/root_script"])
	if len(j.occluders) > 0 {
		root.addPlain("OccluderInstance3D").Shape = j.occluder()
	}
	if slices.Contains(root.Children, player) {
		playReset(root, false)
	}
	if name := j.Params.text("nodes/root_name"); name != "" && name != "Scene Root" {
		root.Name = LegalName(name)
	}
	if script := j.Params.text("import_script/path"); script != "" {
		j.Warn(diag.Diagnostic{
			Code: "import-script", Message: "Godot runs the script " + script +
				" on this model, and Scenescope shows it as it is before that",
			Hint: "to see the script's work, save the imported scene as a .tscn in Godot",
		})
	}
	return j.sceneFile(root)
}

// addPlayer gives the AnimationPlayer, or nil if the model needs none.
func (j *Job) addPlayer(root *Node) *Node {
	const class = "AnimationPlayer"
	restAsReset := j.Params.Bool("animation/import_rest_as_RESET", false)
	if restAsReset {
		root.walk(func(n *Node) {
			for i := range n.Bones {
				n.Bones[i].resetToRest(true, true)
			}
		})
	}
	switch {
	case j.Animated:
		return root.addPlain(class)
	case restAsReset:
		return root.Add(NewNode(j.orAutoName(root.childNames(), class, class), class))
	}
	return nil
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
	scaled, move := map[*Mesh]bool{nil: true}, func(p *Pose) { p.Position = geom.Scaled(p.Position, j.scale) }
	root.walk(func(n *Node) {
		n.Local.Origin = geom.Scaled(n.Local.Origin, j.scale)
		if n.Reset != nil {
			move(&n.Reset.Pose)
		}
		for i := range n.Bones {
			n.Bones[i].Rest.Origin = geom.Scaled(n.Bones[i].Rest.Origin, j.scale)
			n.Bones[i].eachPose(move)
		}
		if len(n.Bones) > 0 {
			n.eachBind(func(b *Bind) { b.BoneFromMesh.Origin = geom.Scaled(b.BoneFromMesh.Origin, j.scale) })
		}
		if !scaled[n.Mesh] {
			scaled[n.Mesh] = true
			n.Mesh.scale(j.scale)
		}
	})
}

// addOccluder marks the opaque surfaces of a node's mesh as hiding what is behind them. Godot places
// them by the node's own transform alone, whatever its parents do.
func (j *Job) addOccluder(n *Node) {
	for _, s := range n.Mesh.Surfaces {
		if s.Material == nil || s.Material.Transparency == 0 {
			j.occluders = append(j.occluders, placedSurface{s, n.Local})
		}
	}
}

// occluder gathers all that was marked.
func (j *Job) occluder() *Shape {
	surfaces := j.occluders
	return &Shape{"ArrayOccluder3D",
		[]tscn.Field{field("vertices", tscn.MakeDeferred(tscn.PackedVector3s, func() tscn.Value {
			var floats []float32
			for _, s := range surfaces {
				positions, _ := s.Decode()
				for _, p := range positions {
					p = s.place.Point(p)
					floats = append(floats, p[:]...)
				}
			}
			return tscn.MakeNumbers(tscn.PackedVector3s, floats...)
		}))}}
}

// Beside is the res:// path of a file that the model names by its path from the model's folder.
func (j *Job) Beside(relative string) string {
	const root = "res://"
	return root + path.Join(path.Dir(strings.TrimPrefix(j.Name, root)), strings.ReplaceAll(relative, `\`, "/"))
}

// Text decodes a text file of the model's, and warns if Godot would misread it.
func (j *Job) Text(res, data string) string {
	text := textfile.Decode(data)
	if warning, bad := EncodingWarning(res, data, text); bad {
		j.Warn(warning)
	}
	return text
}

// EncodingWarning reports a file whose bytes, which decode to text, are not UTF-8.
func EncodingWarning(res, data, text string) (diag.Diagnostic, bool) {
	message, offset := textfile.Problem(textfile.EncodingOf(data), text)
	return diag.Diagnostic{
		Location: diag.Location{File: res, Line: 1 + strings.Count(text[:offset], "\n"), Column: 1},
		Severity: diag.Warning, Code: "encoding", Message: message, Hint: textfile.Hint,
	}, message != ""
}
