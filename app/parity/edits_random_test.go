package parity_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// whim makes up edits such as the window and the command line make.
type whim struct{ *rand.Rand }

func anyOf[T any](d whim, options ...T) T { return options[d.IntN(len(options))] }

func (d whim) words() string {
	return anyOf(d, "A", "Room", "é [x]", `back\slash`, `say "hi"`, "it's", "a=b;c #d", "墙 🧱", "two\nlines",
		"tab\there", "cr\r\nlf", "1", "$x^&*", `\u0041\n`, `SubResource("pill")`, "a.b:c/d@e%f")
}

func (d whim) number(p model.Property) float64 {
	least, most := 0.25, 4.0
	if p.Min < p.Max {
		least, most = max(p.Min, least), max(p.Min, min(p.Max, max(most, p.Min+8)))
	}
	return max(least, min(most, math.Round((least+d.Float64()*(most-least))*100)/100))
}

func (d whim) vector(p model.Property) geom.Vec3 {
	return geom.Vec3{float32(d.number(p)), float32(d.number(p)), float32(d.number(p))}
}

// typedValue is one that somebody might give to --set.
func (d whim) typedValue() tscn.Value {
	value, _ := tscn.ParseValue(anyOf(d, "1", "-7", "9007199254740993", "2.0", "0.1", "1e-07", "true", `&"name"`,
		"Vector2(1, 2.5)", "Vector3i(1, 2, 3)",
		"Color(1, 0.5, 0, 1)", `[1, "a"]`, "Array[int]([1, 2])", "{\n\"a\": 1\n}", `PackedStringArray("a", "b")`,
		`NodePath("a/b:c")`, "PackedFloat32Array(1, 2.5)"))
	return anyOf(d, value, value, tscn.MakeString(d.words()),
		tscn.MakeFloat(anyOf(d, 1e-5, 0.0001, 1.0/3, 123456789, 1e15, 1e21, -2.5)))
}

func (d whim) content(n model.Node, p model.Property) edit.Content {
	value := p.Default
	switch {
	case d.IntN(8) == 0:
	case p.Type == tscn.SubResource:
		return d.resource(n, p)
	case p.Type == tscn.Bool:
		value = tscn.MakeBool(d.IntN(2) == 0)
	case p.Type == tscn.Int && p.Choices != nil:
		value = tscn.MakeInt(d.Int64N(int64(len(p.Choices))))
	case p.Type == tscn.Int:
		value = tscn.MakeInt(int64(math.Ceil(d.number(p))))
	case p.Type == tscn.Float:
		value = tscn.MakeFloat(d.number(p))
	case p.Type == tscn.String:
		value = tscn.MakeString(d.words())
	case p.Type == tscn.Vector3:
		value = tscn.MakeVec3(d.vector(p))
	case p.Type == tscn.Color:
		value = tscn.MakeNumbers(tscn.Color, d.Float32(), d.Float32(), d.Float32(), 1)
	case p.Type == tscn.Transform3D:
		value = tscn.MakeTransform(geom.FromEuler(d.vector(p), geom.YXZ).WithOrigin(d.vector(p)))
	case p.Type == tscn.PackedVector2s:
		value = tscn.MakeNumbers(p.Type, 0, 0, 0, float32(d.number(p)), float32(d.number(p)), 0)
	}
	return edit.Plain(value)
}

func (d whim) resource(n model.Node, p model.Property) edit.Content {
	if strings.HasPrefix(p.Name, "material") {
		return anyOf(d, edit.NewResource("StandardMaterial3D", ""), edit.FromFile("Material", "res://paint.tres"))
	}
	if p.Choices == nil {
		return edit.Plain(tscn.MakeNull())
	}
	switch class := anyOf(d, p.Choices...); {
	case class == "PackedScene":
		return edit.FromFile(class, anyOf(d, "res://hut.tscn", "res://wedge.gltf"))
	case blockout.Class(class).Table() != nil:
		return edit.NewResource("Resource", edit.ScriptFor(n.Scene(), blockout.Class(class)))
	default:
		return edit.NewResource(class, "")
	}
}

// setting changes a property of a node, or of a resource that it leads to.
func (d whim) setting(n model.Node) (string, edit.Edit) {
	properties, prefix := edit.NodeProperties(n), ""
	for d.IntN(3) > 0 {
		held := slices.DeleteFunc(slices.Clone(properties.Table()), func(p model.Property) bool {
			r := properties.Resource(p.Name)
			return r == nil || len(edit.ResourceProperties(r).Table()) == 0
		})
		if len(held) == 0 {
			break
		}
		name := anyOf(d, held...).Name
		properties, prefix = edit.ResourceProperties(properties.Resource(name)), prefix+name+":"
	}
	// A surface that is flipped only in part has no volume to compare.
	p := anyOf(d, slices.DeleteFunc(slices.Clone(properties.Table()), func(p model.Property) bool {
		return p.Name == "flip_faces"
	})...)
	content := d.content(n, p)
	return fmt.Sprintf("set %s%s to %v", prefix, p.Name, content),
		edit.Set(edit.Target{Node: n.Path(), Property: prefix + p.Name}, content)
}

// edit gives an edit, which may well be refused, and says what it is.
func (d whim) edit(ctx context.Context, scene *model.Scene) (string, edit.Edit) {
	nodes := slices.Collect(scene.Root().Subtree())
	n, roll := anyOf(d, nodes...), d.IntN(20)
	generators := slices.DeleteFunc(nodes, func(n model.Node) bool { return !isGenerator(n) && !edit.Baked(n) })
	if roll < 6 && len(generators) > 0 {
		n = anyOf(d, generators...)
	}
	at, words := n.Path(), d.words()
	set := func(name string, value tscn.Value) (string, edit.Edit) {
		return fmt.Sprintf("%q: set %s to %s", at, name, value), edit.Set(edit.Target{Node: at, Property: name},
			edit.Plain(value))
	}
	said := func(what string, made edit.Edit) (string, edit.Edit) { return fmt.Sprintf("%q: %s", at, what), made }
	switch roll {
	case 0, 1, 2:
		if edit.Baked(n) {
			return said("unbake", edit.Unbake(at))
		}
		return said("bake", edit.Bake(ctx, at))
	case 6, 7:
		return said("wrap", edit.Wrap(at, anyOf(d, blockout.Repeater, blockout.Spreader)))
	case 8:
		return said("delete", edit.Delete(at))
	case 9, 10:
		return said("duplicate", edit.Duplicate(at))
	case 11, 12:
		return said(fmt.Sprintf("rename to %q", words), edit.Rename(at, words))
	case 13, 14:
		node := edit.NewNode{
			Beside: at, Sibling: d.IntN(2) == 0, Name: words, Class: anyOf(d, "CSGBox3D", "CSGSphere3D", "CSGMesh3D"),
			Position: d.vector(model.Property{}),
		}
		return said(fmt.Sprintf("add %v", node),
			anyOf(d, edit.Add(node), edit.Add(node), edit.AddField(at, node.Position)))
	case 15:
		return set("metadata/"+anyOf(d, "note", "_hidden", "größe", "a b"), d.typedValue())
	case 16:
		return set(anyOf(d, "position", "rotation_degrees", "scale"), tscn.MakeVec3(d.vector(model.Property{})))
	}
	return said(d.setting(n))
}

func isGenerator(n model.Node) bool { return blockout.ClassOf(n.Script()) != "" }
