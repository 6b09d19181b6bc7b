package parity_test

// This file finds what Godot changed in a scene by opening and saving it.

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// treeChanges compares two scenes' nodes, their places and their boxes.
func treeChanges(before, after *model.Scene) []string {
	a, b := slices.Collect(before.Root().Subtree()), slices.Collect(after.Root().Subtree())
	if len(a) != len(b) {
		return []string{fmt.Sprintf("%d nodes become %d", len(a), len(b))}
	}
	measured := func(n model.Node) []float64 {
		world, box := n.World(), n.Bounds()
		return numbers(world.X, world.Y, world.Z, world.Origin, box.Min, box.Max)
	}
	for i, n := range a {
		if n.Path() != b[i].Path() || n.Class() != b[i].Class() || n.Visible() != b[i].Visible() ||
			!slices.EqualFunc(measured(n), measured(b[i]), func(x, y float64) bool { return max(x-y, y-x) < 1e-3 }) {
			return []string{fmt.Sprintf("%q %.5g becomes %q %.5g", n.Path(), measured(n), b[i].Path(), measured(b[i]))}
		}
	}
	return nil
}

// respelt lists the lines of a scene's file that Godot drops, spells otherwise or moves. The trees must be the same.
func respelt(ours, godots *model.Scene) (found []string) {
	theirs := slices.Collect(godots.Root().Subtree())
	for i, n := range slices.Collect(ours.Root().Subtree()) {
		var visit func(name string, a, b model.Properties)
		visit = func(name string, a, b model.Properties) {
			kept, place := ownLines(b, godots), 0
			for _, line := range ownLines(a, ours) {
				at := slices.IndexFunc(kept, func(s model.Setting) bool { return s.Key == line.Key })
				switch {
				case at < 0 && unused(n, line):
					continue
				case at < 0:
					found = append(found, fmt.Sprintf("%q loses %s", name, line.Key))
					continue
				case at < place:
					found = append(found, fmt.Sprintf("%q has %s above %s", name, line.Key, kept[place].Key))
				case !sameSpelling(line.Value, kept[at].Value):
					found = append(found,
						fmt.Sprintf("%q has %s = %s for %s", name, line.Key, kept[at].Value, line.Value))
				case line.Value.Type() == tscn.SubResource:
					visit(name+":"+line.Key, a.Resource(line.Key).Properties, b.Resource(line.Key).Properties)
				}
				place = at
			}
		}
		visit(n.Path(), n.Properties(), theirs[i].Properties())
	}
	return found
}

func ownLines(p model.Properties, scene *model.Scene) []model.Setting {
	return slices.DeleteFunc(slices.Collect(p.Settings()), func(s model.Setting) bool {
		return s.File() != scene.File()
	})
}

// ofAMode matches the properties that Godot saves only while another one puts them to use.
var ofAMode = regexp.MustCompile(`^(depth|spin_.*|path_.*)$`)

// unused reports whether a line has no effect, so that Godot may well drop it.
func unused(n model.Node, line model.Setting) bool {
	if line.Key == "template_node" {
		_, leadsSomewhere := n.Resolve(edit.NodeProperties(n).Text(line.Key))
		return !leadsSomewhere
	}
	return n.Class() == "CSGPolygon3D" && ofAMode.MatchString(line.Key)
}

// sameSpelling lets ids, escapes in text and the layout of a dictionary differ.
func sameSpelling(ours, godots tscn.Value) bool {
	switch kind := ours.Type(); {
	case kind != godots.Type():
		return false
	case kind == tscn.SubResource || kind == tscn.ExtResource:
		return true
	case kind == tscn.String || kind == tscn.NodePath:
		a, _ := ours.Text()
		b, _ := godots.Text()
		return a == b
	case kind == tscn.Array || kind == tscn.PackedStrings:
		return slices.EqualFunc(ours.Items(), godots.Items(), sameSpelling)
	case kind == tscn.Dictionary:
		return !slices.ContainsFunc(ours.Entries(), func(e tscn.Entry) bool {
			key, _ := e.Key.Text()
			return e.Value.Type() != tscn.Null && !sameSpelling(e.Value, godots.Map()[key])
		})
	}
	return ours.String() == godots.String()
}
