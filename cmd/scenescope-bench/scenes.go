package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/blockout"
)

// shape writes the sections of a scene that follow its header.
type shape func(*sceneText)

// shapes are the scenes to measure on, by file name.
func shapes() map[string]shape {
	return map[string]shape{
		"flat_10k": flatCity(100), "flat_100k": flatCity(1000),
		"instanced_100k": instancedCity(1000), "instanced_1m": instancedCity(10_000),
		"csg_500": rooms(100), "csg_5000": rooms(1000),
		"csg_rock":     heap(100, "CSGSphere3D", 1, 1, "radius = 1.0", "radial_segments = 32", "rings = 16"),
		"csg_slab":     heap(2000, "CSGBox3D", 4, 0, "size = Vector3(4, 1, 4)"),
		"triangles_1m": balls(240),

		"lit_100k": litCity(1000), "lamp": lamp,

		"district": district, "guard": guard, "fields_100k": fieldCloud(100_000),
		"repeater_200": repeater, "spreader_200": spreader("CSGSphere3D", 200, 14, 0.7),
		"spreader_100k": spreader("MeshInstance3D", 100_000, 600, 1),

		"siblings_10k": siblings(10_000), "siblings_100k": siblings(100_000),
		"chain_200": chain(200), "chain_2000": chain(2000),
		"pile_1k": fieldPile(1000), "pile_10k": fieldPile(10_000),
		"floor_100": cutFloor(100), "floor_1000": cutFloor(1000),
	}
}

// project is the folder that holds the scenes.
type project string

// sample is the bundled scene that has both textures and fields.
const sample = "samples/observatory"

// file takes a name with an extension to be a path outside the project.
func (p project) file(scene string) string {
	if filepath.Ext(scene) != "" {
		return scene
	}
	return filepath.Join(string(p), scene+".tscn")
}

// write fills the folder. The text is streamed, since on Linux a child's peak memory starts from its parent's.
func (p project) write() error {
	if err := os.MkdirAll(string(p), 0o755); err != nil {
		return err
	}
	for name, sections := range shapes() {
		file, err := os.Create(p.file(name))
		if err != nil {
			return err
		}
		out := bufio.NewWriter(file)
		fmt.Fprintln(out, "[gd_scene format=3]")
		sections(&sceneText{out, rand.New(rand.NewPCG(1, 2))})
		if err := errors.Join(out.Flush(), file.Close()); err != nil {
			return err
		}
	}
	in := func(name string) string { return filepath.Join(string(p), name) }
	// CopyFS replaces nothing, so the samples of an earlier run stay.
	if err := os.CopyFS(in("samples"), assets.Samples()); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return errors.Join(os.WriteFile(in("project.godot"), []byte("config_version=5\n"), 0o644),
		os.WriteFile(in(paintFile), []byte(paintText), 0o644), os.WriteFile(in(godotScriptName), godotScript, 0o644))
}

// sceneText is a scene being written, with its own seeded numbers.
type sceneText struct {
	out    io.Writer
	random *rand.Rand
}

func (s *sceneText) section(header string, lines ...string) {
	fmt.Fprintf(s.out, "\n[%s]\n", header)
	for _, line := range lines {
		fmt.Fprintln(s.out, line)
	}
}

func (s *sceneText) external(class, path, id string) {
	s.section(fmt.Sprintf("ext_resource type=%q path=%q id=%q", class, path, id))
}

func (s *sceneText) resource(class, id string, lines ...string) {
	s.section(fmt.Sprintf("sub_resource type=%q id=%q", class, id), lines...)
}

func (s *sceneText) root(name, class string, lines ...string) {
	s.section(fmt.Sprintf("node name=%q type=%q", name, class), lines...)
}

func (s *sceneText) node(name, class, parent string, lines ...string) {
	s.section(fmt.Sprintf("node name=%q type=%q parent=%q", name, class, parent), lines...)
}

func (s *sceneText) between(low, high float64) float64 { return low + (high-low)*s.random.Float64() }

// at is a transform line, with the six digits that Godot saves.
func at(x, y, z, yaw float64) string {
	sin, cos := math.Sincos(yaw)
	return fmt.Sprintf("transform = Transform3D(%.6g, 0, %.6g, 0, 1, 0, %.6g, 0, %.6g, %.6g, %.6g, %.6g)", cos, sin,
		0-sin, cos, x, y, z)
}

// onGrid places the i-th of count things on a square around the origin.
func onGrid(i, count int, pitch float64) string {
	side := int(math.Ceil(math.Sqrt(float64(count))))
	along := func(steps int) float64 { return (float64(steps) - float64(side)/2) * pitch }
	return at(along(i%side), 0, along(i/side), 0)
}

const (
	useMesh  = `mesh = SubResource("mesh")`
	useShape = `shape = SubResource("shape")`
	useField = `script = ExtResource("field")`
	subtract = "operation = 2"
)

// props declares what useMesh, useShape and useField refer to.
func (s *sceneText) props() {
	s.external("Script", "res://FieldSource3D.cs", "field")
	s.resource("BoxMesh", "mesh", "size = Vector3(1, 2, 1)")
	s.resource("BoxShape3D", "shape", "size = Vector3(1, 2, 1)")
}

func (s *sceneText) field(i int, parent, place string) {
	s.node(fmt.Sprint("Field", i), "Node3D", parent, place, useField, fmt.Sprintf("ROuter = %.3f", s.between(1, 5)))
}

// fillDistrict puts 99 nodes below a parent: 23 bodies with a shape and a mesh, 20 bare meshes and 10 fields.
func (s *sceneText) fillDistrict(parent string) {
	somewhere := func() string {
		return at(s.between(-18, 18), s.between(0, 4), s.between(-18, 18), s.between(0, 2*math.Pi))
	}
	for i := range 23 {
		name := fmt.Sprint("Body", i)
		s.node(name, "StaticBody3D", parent, somewhere())
		if parent != "." {
			name = parent + "/" + name
		}
		s.node("Shape", "CollisionShape3D", name, useShape)
		s.node("Mesh", "MeshInstance3D", name, useMesh)
	}
	for i := range 20 {
		s.node(fmt.Sprint("Prop", i), "MeshInstance3D", parent, somewhere(), useMesh)
	}
	for i := range 10 {
		s.field(i, parent, somewhere())
	}
}

func district(s *sceneText) {
	s.props()
	s.root("District", "Node3D")
	s.fillDistrict(".")
}

func flatCity(districts int) shape {
	return func(s *sceneText) {
		s.props()
		s.root("City", "Node3D")
		for i := range districts {
			name := fmt.Sprint("District", i)
			s.node(name, "Node3D", ".", onGrid(i, districts, 40))
			s.fillDistrict(name)
		}
	}
}

func instancedCity(districts int) shape {
	return func(s *sceneText) {
		s.external("PackedScene", "res://district.tscn", "district")
		s.root("City", "Node3D")
		for i := range districts {
			s.section(fmt.Sprintf(`node name="District%d" parent="." instance=ExtResource("district")`, i),
				onGrid(i, districts, 40))
		}
	}
}

// rooms have five brushes each, and share their walls' planes with their neighbours.
func rooms(count int) shape {
	return func(s *sceneText) {
		s.root("Level", "CSGCombiner3D")
		for i := range count {
			room := fmt.Sprint("Room", i)
			s.node(room, "CSGBox3D", ".", onGrid(i, count, 10), "size = Vector3(10, 4, 10)")
			s.node("Inside", "CSGBox3D", room, at(0, 0.25, 0, 0), subtract, "size = Vector3(9, 3.5, 9)")
			s.node("DoorX", "CSGBox3D", room, at(0, -0.4, 0, 0), subtract, "size = Vector3(11, 2.2, 1.4)")
			s.node("Window", "CSGSphere3D", room, at(2, 0.4, 4.75, 0), subtract, "radius = 0.9")
			s.node("Pillar", "CSGCylinder3D", room, at(-2, 0, 2, float64(i)/10), "height = 4.0", "sides = 16")
		}
	}
}

// balls have 4,224 triangles each.
func balls(count int) shape {
	return func(s *sceneText) {
		s.resource("SphereMesh", "mesh")
		s.root("Balls", "Node3D")
		for i := range count {
			s.node(fmt.Sprint("Ball", i), "MeshInstance3D", ".", onGrid(i, count, 1.2), useMesh)
		}
	}
}

// guard is an entity's visual.
func guard(s *sceneText) {
	s.props()
	s.root("Guard", "CharacterBody3D")
	s.node("Shape", "CollisionShape3D", ".", useShape)
	s.node("Mesh", "MeshInstance3D", ".", useMesh)
}

// cloudSide is the side of the cube that gives each of some fields 1,000 m³.
func cloudSide(fields int) float64 { return 10 * math.Cbrt(float64(fields)) }

func fieldCloud(count int) shape {
	return func(s *sceneText) {
		s.props()
		s.root("Cloud", "Node3D")
		side := cloudSide(count)
		for i := range count {
			s.field(i, ".", at(s.between(0, side), s.between(0, side), s.between(0, side), 0))
		}
	}
}

// repeater has 200 turned boxes, each of which cuts into its neighbours.
func repeater(s *sceneText) {
	s.external("Script", blockout.Repeater.ScriptPath(), "repeater")
	s.external("Script", blockout.GridPattern.ScriptPath(), "grid")
	s.resource("Resource", "pattern", `script = ExtResource("grid")`, "count_x = 20", "count_z = 10",
		"spacing = Vector3(-0.3, 0, -0.3)")
	s.root("Level", "Node3D")
	s.node("Template", "CSGBox3D", ".", "size = Vector3(2, 1, 1)")
	s.node("Generator", "CSGCombiner3D", ".", `script = ExtResource("repeater")`,
		`template_node = NodePath("../Template")`,
		`pattern = SubResource("pattern")`, "position_jitter = 0.1", "randomize_rotation = true",
		"randomize_rot_y = true")
}

// spreader scatters copies of a class over a square, at least a distance apart.
func spreader(class string, copies int, side, apart float64) shape {
	return func(s *sceneText) {
		s.external("Script", blockout.Spreader.ScriptPath(), "spreader")
		s.resource("BoxShape3D", "area", fmt.Sprintf("size = Vector3(%v, 0, %v)", side, side))
		s.root("Level", "Node3D")
		s.node("Template", class, ".")
		s.node("Generator", "CSGCombiner3D", ".", `script = ExtResource("spreader")`,
			`template_node = NodePath("../Template")`,
			`spread_area_3d = SubResource("area")`, fmt.Sprint("max_count = ", copies),
			fmt.Sprint("metadata/scenescope_cap = ", copies),
			"noise_threshold = 0.0", "avoid_overlaps = true", fmt.Sprint("min_distance = ", apart))
	}
}
