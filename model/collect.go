package model

import (
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/model/diag"
)

// collector gathers the diagnostics of every file in a scene, once each, with the way there.
type collector struct {
	scene *Scene
	seen  map[*source]bool
}

func (s *Scene) collectDiagnostics(t *tree) {
	(&collector{s, map[*source]bool{}}).tree(t, 0, nil)
	if !slices.ContainsFunc(s.nodes, func(n link) bool { return n.def.class.kind&Node3D != 0 }) {
		s.diagnostics = append(s.diagnostics, diag.Diagnostic{
			Location: s.Root().Location(), Severity: diag.Note, Code: "nothing-3d",
			Message: "the scene has no 3D nodes, so its snapshot is empty",
			Hint:    "2D and interface scenes have nothing for a 3D renderer; open a scene with Node3D nodes",
		})
	}
}

func (c *collector) tree(t *tree, root NodeID, chain []diag.Location) {
	if !c.source(t.src, chain) {
		return
	}
	for _, f := range t.findings {
		f.Path, f.Chain = c.scene.Node(root+f.node).Path(), chain
		c.scene.diagnostics = append(c.scene.diagnostics, f.Diagnostic)
	}
	for _, inner := range t.instances {
		c.tree(inner.tree, root+inner.root, slices.Concat([]diag.Location{t.src.header(inner.section)}, chain))
	}
}

// source collects a file's own diagnostics, and reports false if that has been done before.
func (c *collector) source(src *source, chain []diag.Location) bool {
	if c.seen[src] || len(chain) > 2*MaxInstanceDepth {
		return false
	}
	c.seen[src] = true
	own := src.diagnostics
	if src.fault != nil {
		own = []diag.Diagnostic{*src.fault}
	}
	for _, d := range own {
		d.Chain = chain
		c.scene.diagnostics = append(c.scene.diagnostics, d)
	}
	for _, ext := range src.declared {
		if !ext.needsReading() {
			continue
		}
		used := src.project.source(ext.path)
		c.source(used, slices.Concat([]diag.Location{src.header(ext.section)}, chain))
		if used.isScene() && ext.shapesScene() {
			c.scene.diagnostics = append(c.scene.diagnostics, diag.Diagnostic{
				Location: src.header(ext.section), Severity: diag.Warning, Code: "wrong-type", Chain: chain,
				Message: fmt.Sprintf(
					"%s is read as a scene, and not as the %s that is needed here, so it was taken as empty",
					ext.path, ext.kind),
				Hint: "in Godot, save the " + ext.kind + " to a file of its own, and use that",
			})
		}
	}
	return true
}
