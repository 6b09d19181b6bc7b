package viewport

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/viewport/camera"
)

// city has side² districts of 100 nodes: bodies with a shape and a mesh, bare meshes, and fields.
func city(side int) string {
	var text strings.Builder
	text.WriteString(`[gd_scene format=3]
[ext_resource type="Script" path="res://FieldSource3D.cs" id="field"]
[sub_resource type="BoxMesh" id="mesh"]
size = Vector3(1, 2, 1)
[sub_resource type="BoxShape3D" id="shape"]
size = Vector3(1, 2, 1)
[node name="City" type="Node3D"]
`)
	random := rand.New(rand.NewPCG(1, 1))
	node := func(name, class, parent, property string) {
		fmt.Fprintf(&text, "[node name=%q type=%q parent=%q]\n%s\n", name, class, parent, property)
	}
	somewhere := func() string {
		return fmt.Sprintf("position = Vector3(%.2f, %.2f, %.2f)\nrotation = Vector3(0, %.2f, 0)\n",
			36*random.Float32(), 4*random.Float32(), 36*random.Float32(), 6*random.Float32())
	}
	for d := range side * side {
		district := fmt.Sprint("D", d)
		node(district, "Node3D", ".", fmt.Sprintf("position = Vector3(%d, 0, %d)", d%side*40, d/side*40))
		for i := range 23 {
			body := fmt.Sprint("Body", i)
			node(body, "StaticBody3D", district, somewhere())
			node("Shape", "CollisionShape3D", district+"/"+body, `shape = SubResource("shape")`)
			node("Mesh", "MeshInstance3D", district+"/"+body, `mesh = SubResource("mesh")`)
		}
		for i := range 20 {
			node(fmt.Sprint("Prop", i), "MeshInstance3D", district, somewhere()+`mesh = SubResource("mesh")`)
		}
		for i := range 10 {
			node(fmt.Sprint("Field", i), "Node3D", district, somewhere()+fmt.Sprintf("script = ExtResource(\"field\")\nROuter = %.2f", 1+4*random.Float32()))
		}
	}
	return text.String()
}

// balls has 240 spheres of 4,224 triangles.
func balls() string {
	text := "[gd_scene format=3]\n[sub_resource type=\"SphereMesh\" id=\"ball\"]\n[node name=\"Balls\" type=\"Node3D\"]\n"
	for i := range 240 {
		text += fmt.Sprintf("[node name=\"B%d\" type=\"MeshInstance3D\" parent=\".\"]\nposition = Vector3(%v, 0, %v)\nmesh = SubResource(\"ball\")\n",
			i, 1.2*float32(i%16), 1.2*float32(i/16))
	}
	return text
}

func orbit(b *testing.B, c *Content, view View, zoom float32) {
	view.Camera = c.Home(camera.Default(), view.Size)
	view.Camera.Distance *= zoom
	var r Renderer
	var picture *image.RGBA
	for range 6 { // Layers are built, buffers grow and the pace settles.
		picture = r.Render(c, view, picture)
	}
	b.ReportAllocs()
	for b.Loop() {
		view.Camera = view.Camera.Orbit(0.05, 0)
		picture = r.Render(c, view, picture)
	}
	b.ReportMetric(float64(picture.Rect.Dy()), "rows")
}

func BenchmarkFrame720p(b *testing.B) {
	view := View{Size: image.Pt(1280, 720), Layers: DefaultLayers}
	b.Run("yard", func(b *testing.B) { orbit(b, yard(b), view, 1) })
	b.Run("10k_nodes", func(b *testing.B) { orbit(b, NewContent(sourceOfText(b, city(10)), nil), view, 1) })
	b.Run("1m_triangles", func(b *testing.B) { orbit(b, NewContent(sourceOfText(b, balls()), nil), view, 1) })
}

func Benchmark100kNodes(b *testing.B) {
	source := sourceOfText(b, city(32))
	c := NewContent(source, nil)
	view := View{Size: image.Pt(3840, 2160), Scale: 2, Layers: AllLayers, Quality: Moving}
	for _, zoom := range []float32{1, 0.3, 0.05} {
		b.Run(fmt.Sprint("moving_4k_all_layers_zoom_", zoom), func(b *testing.B) { orbit(b, c, view, zoom) })
	}
	view.Camera = c.Home(camera.Default(), view.Size)
	b.Run("content", func(b *testing.B) {
		for b.Loop() {
			NewContent(source, c)
		}
	})
	b.Run("pick", func(b *testing.B) {
		for b.Loop() {
			c.Pick(view, 1920, 1080)
		}
	})
	b.Run("labels", func(b *testing.B) {
		for b.Loop() {
			c.Labels(view, func(string) image.Point { return image.Pt(90, 36) })
		}
	})
}
