package viewport

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// Notice says that a part of the level is missing from the view, because code builds it and code is never run.
type Notice struct {
	// Node is the first such node, Name is its name, and Others counts the rest that have the same builder.
	Node   Subject
	Name   string
	Others int
	// Builder is the name of an addon, of an extension's class, or of a tool script's file.
	Builder string
}

// String is the notice in English.
func (n Notice) String() string {
	what := n.Name + " is"
	if n.Others > 0 {
		what = fmt.Sprintf("%s and %d more are", n.Name, n.Others)
	}
	return fmt.Sprintf("%s built by %s, which only Godot can run", what, n.Builder)
}

// Notices says why the view lacks what Godot's editor would show, with one entry for each builder.
func (c *Content) Notices() []Notice { return c.notices() }

func (c *Content) findNotices() (notices []Notice) {
	if c.source.Scene == nil {
		return nil
	}
	const mostNotices = 4
	drawn, hasSomething := sync.OnceValue(c.drawnSubtrees), c.solids.Len() >= 32
	for node := range c.source.Scene.Root().Subtree() {
		builder := builderOf(node, hasSomething)
		if builder == "" || drawn()[node.ID()] || !node.VisibleInTree() {
			continue
		}
		if i := slices.IndexFunc(notices, func(n Notice) bool { return n.Builder == builder }); i >= 0 {
			notices[i].Others++
		} else if len(notices) < mostNotices {
			notices = append(notices, Notice{Node: Node(node.ID()), Name: node.Name(), Builder: builder})
		}
	}
	return notices
}

// drawnSubtrees says for each node whether it, or any below it, shows as anything but a light.
func (c *Content) drawnSubtrees() []bool {
	scene := c.source.Scene
	drawn := make([]bool, scene.Len())
	mark := func(tag int32) {
		for node, ok := c.source.node(subjectOf(tag)); ok && !drawn[node.ID()]; node, ok = node.Parent() {
			drawn[node.ID()] = true
		}
	}
	for _, batch := range []*drawlist.Batch{&c.solids, &c.placeholders, c.wires(SpreadAreas)} {
		for item := range batch.Items() {
			mark(item.Tag)
		}
	}
	for g := range c.glyphs {
		if g.kind == fieldGlyph || g.kind == cameraGlyph || g.kind == roleGlyph {
			mark(g.tag)
		}
	}
	return drawn
}

// builderOf names the code that would give a node something to draw, or gives "". In a scene that has much else to
// show, a tool script counts only on a node that is made for drawing.
func builderOf(node model.Node, hasSomething bool) string {
	if class := node.UnknownClass(); class != "" {
		return class
	}
	script := node.Script()
	if script == nil || !node.Is(model.Node3D) {
		return ""
	}
	// These are known by their folders, since a repository often leaves its addons out.
	if inAddons, ok := strings.CutPrefix(script.Path(), "res://addons/"); ok {
		folder, _, _ := strings.Cut(inAddons, "/")
		if addon, known := map[string]string{
			"cyclops_level_builder": "Cyclops Level Builder", "proton_scatter": "ProtonScatter",
			"terrain_3d": "Terrain3D", "zylann.hterrain": "HTerrain",
		}[folder]; known {
			return addon
		}
	}
	madeForDrawing := node.Inherits("MeshInstance3D") || node.Class() == "MultiMeshInstance3D" ||
		node.Class() == "GridMap"
	if !script.IsTool() || hasSomething && !madeForDrawing || node.Is(model.Light|model.CollisionShape|model.CSGShape) {
		return ""
	}
	return path.Base(cmp.Or(script.Path(), "a built-in tool script"))
}
