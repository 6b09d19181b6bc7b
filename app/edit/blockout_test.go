package edit

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/internal/collision"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// bench is a scene that a test changes step by step, in a project in memory.
type bench struct {
	t     *testing.T
	files fstest.MapFS
	scene *model.Scene
	last  Outcome
}

func newBench(t *testing.T, sections string) *bench {
	b := &bench{t: t, files: fstest.MapFS{}}
	return b.open(tscn.Parse("res://level.tscn", "[gd_scene format=3]\n\n"+sections))
}

const emptyLevel = "[node name=\"Level\" type=\"CSGCombiner3D\"]\nuse_collision = true\n"

func (b *bench) open(file *tscn.File) *bench {
	b.t.Helper()
	reopened(b.t, file)
	var err error
	b.scene, err = model.NewProject(b.files).Build(b.t.Context(), file)
	if err != nil {
		b.t.Fatal(err)
	}
	return b
}

func (b *bench) do(edits ...Edit) *bench {
	b.t.Helper()
	for _, edit := range edits {
		var err error
		b.last, err = edit.Apply(b.scene)
		if err != nil {
			b.t.Fatal(err)
		}
		b.open(b.last.File)
	}
	return b
}

func (b *bench) node(path string) model.Node {
	b.t.Helper()
	n, ok := b.scene.Find(path)
	if !ok {
		b.t.Fatalf("no %s in:\n%s", path, b.text())
	}
	return n
}

func (b *bench) ref(path string) model.NodeRef { b.t.Helper(); return b.node(path).Ref() }
func (b *bench) text() string                  { return string(b.scene.File().Bytes()) }

func (b *bench) has(parts ...string) {
	b.t.Helper()
	for _, part := range parts {
		if notes := strings.Join(b.last.Notes, "\n"); !strings.Contains(b.text()+notes, part) {
			b.t.Errorf("no %s in:\n%s%s", part, b.text(), notes)
		}
	}
}

func (b *bench) solved() *blockout.Result {
	solved, err := blockout.NewSolver().Solve(b.t.Context(), b.scene, blockout.Options{})
	if err != nil {
		b.t.Fatal(err)
	}
	return solved
}

func (b *bench) hasVolume(want float64) {
	b.t.Helper()
	if got := b.solved().Solids[0].Volume; math.Abs(got-want) > 1e-3 {
		b.t.Errorf("the volume is %v, not %v, in:\n%s", got, want, b.text())
	}
}

func drawn(x, y, z float32, size geom.Vec3) Drawn {
	return Drawn{Frame: geom.Translation(geom.Vec3{x, y, z}), Size: size}
}

func TestACutterCutsWhatItWasDrawnOn(t *testing.T) {
	b := newBench(t, emptyLevel).do(AddRoom(drawn(0, 0, 0, geom.Vec3{4, 3, 4}), true))
	b.hasVolume(4*4*3.5 - 3.5*3.5*3)
	door := drawn(0, 0, 2, geom.Vec3{1, 2, 1})
	door.On, door.Operation = b.ref("Level/Room/Inside"), blockout.Subtraction
	b.do(AddBrush("CSGBox3D", door)).hasVolume(4*4*3.5 - 3.5*3.5*3 - 0.5)
	if b.last.Select != "Level/Cutter" {
		t.Error("selected", b.last.Select)
	}
}

func TestANewCSGRootHasCollision(t *testing.T) {
	b := newBench(t, "[node name=\"Level\" type=\"Node3D\"]\n").do(AddBrush("CSGCylinder3D",
		drawn(0, 0, 0, geom.Vec3{0.6, 2, 0.6})))
	b.has("use_collision = true", "radius = 0.3\n")
}

func TestResizingARoomKeepsItsWalls(t *testing.T) {
	b := newBench(t, emptyLevel).do(AddRoom(drawn(0, 0, 0, geom.Vec3{4, 3, 4}), true))
	b.do(ResizeBox(b.ref("Level/Room/Inside"),
		geom.Box{Min: geom.Vec3{-1.75, -1.5, -1.75}, Max: geom.Vec3{3.75, 1.5, 1.75}}))
	b.hasVolume(6*4*3.5 - 5.5*3.5*3)
	if box := collision.Physics(b.solved()).Bounds(); box.Min[0] != -2 || box.Max[0] != 4 {
		t.Error(box)
	}
}

func TestStairsAndRampsRiseAway(t *testing.T) {
	for want, add := range map[float64]func(Drawn) Edit{4: AddRamp, 4.8: AddStairs} {
		b := newBench(t, emptyLevel).do(add(drawn(10, 0, 0, geom.Vec3{2, 1, 4})))
		b.hasVolume(want)
		world := collision.Physics(b.solved())
		near, _ := world.FloorAt(geom.Vec3{10.9, 5, 1.9})
		far, _ := world.FloorAt(geom.Vec3{9.1, 5, -1.9})
		if near.Top() <= 0 || near.Top() > 0.21 || far.Top() < 0.95 {
			t.Error(near.Top(), far.Top())
		}
	}
}

func TestDropToFloor(t *testing.T) {
	b := newBench(t, emptyLevel).do(AddBrush("CSGBox3D", drawn(0, 0, 0, geom.Vec3{10, 1, 10})))
	for x, y := range map[float32]float32{-3: 5, 3: 0.8, 20: 4} { // above, sunk in, and beside
		b.do(AddBrush("CSGBox3D", drawn(x, y, 0, geom.Vec3{1, 1, 1})))
		added := b.last.Select
		want := map[bool]float32{true: 0.5, false: 1.5}[x == 20]
		if got := b.do(DropToFloor(t.Context(), b.ref(added))).node(added).World().Origin; got != (geom.Vec3{
			x, want,
			0,
		}) {
			t.Error(got, "from", y)
		}
	}
}

func TestSpreadCopiesRestOnARampWhenBaked(t *testing.T) {
	level := func() *bench {
		b := newBench(t, emptyLevel).do(AddRamp(drawn(0, 0, 0, geom.Vec3{12, 6, 12})))
		return b.do(AddBrush("CSGBox3D", drawn(0, 0, 0, geom.Vec3{1, 1, 1})), Wrap("Level/Box", blockout.Spreader),
			set("Level/Spreader:"+blockout.RestOption+"=true"), set("Level/Spreader:"+blockout.TiltOption+"=true"))
	}
	b, slope, copies := level().do(Bake(t.Context(), "Level/Spreader")), geom.Unit(geom.Vec3{0, 2, 1}), 0
	for rock := range b.node("Level/Spreader").Children() {
		if world := rock.World(); rock.Visible() {
			copies++
			if clearance := world.Origin.Sub(geom.Vec3{0, 3, 0}).Dot(slope); math.Abs(float64(clearance-0.5)) > 1e-3 ||
				world.Y.Dot(slope) < 0.9999 {
				t.Error(rock.Name(), clearance, world)
			}
		}
	}
	steep := level().do(set("Level/Spreader:" + blockout.MaxSlopeOption + "=20"))
	if _, err := Bake(t.Context(), "Level/Spreader").Apply(steep.scene); copies == 0 || err == nil {
		t.Error(copies, "copies;", err)
	}
}

func TestBakeMeshKeepsShapeMaterialsAndOtherNodes(t *testing.T) {
	b := newBench(t, `[sub_resource type="StandardMaterial3D" id="red"]

[node name="Level" type="Node3D"]
metadata/lamp = NodePath("Wall/Hole/Lamp")

[node name="Wall" type="CSGBox3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 0, 0)
cast_shadow = 0
collision_layer = 4
size = Vector3(4, 2, 1)

[node name="Hole" type="CSGBox3D" parent="Wall"]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0)
operation = 2
material = SubResource("red")

[node name="Lamp" type="OmniLight3D" parent="Wall/Hole"]
`)
	wall := b.ref("Level/Wall")
	b.do(BakeMesh(t.Context(), "Level/Wall"))
	b.has(`NodePath("Wall/Lamp")`, "cast_shadow = 0", `"material": SubResource("red")`, "collision_layer = 4")
	baked := b.node("Level/Wall")
	if baked.Ref() != wall || strings.Contains(b.text(), "CSG") || strings.Contains(b.text(), "size =") ||
		b.node("Level/Wall/Lamp").World().Origin != (geom.Vec3{6, 0, 0}) {
		t.Error(b.text())
	}
	for _, mesh := range []*geom.Mesh{
		baked.Mesh().Mesh(),
		b.node("Level/Wall/StaticBody3D/CollisionShape3D").Collider(),
	} {
		volume := float32(0)
		for i := range mesh.TriangleCount() {
			p, q, r := mesh.Triangle(i)
			volume += p.Dot(q.Cross(r)) / 6
		}
		if math.Abs(float64(volume)-7) > 1e-4 {
			t.Error("the volume is", volume)
		}
	}
	mesh := baked.Mesh().Mesh().WithAttributes()
	for i := range mesh.TriangleCount() {
		if normal := mesh.Normals[mesh.Triangles[3*i]]; normal.Dot(mesh.Normal(i)) < 0.999 {
			t.Fatal(normal, "on a face towards", mesh.Normal(i))
		}
	}
}
