package blockout

import (
	"fmt"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// templateSize is the size that the addon measures when the scene has just been opened. CSG nodes that
// Godot has not built by then have no box, which makes many a template a unit cube.
func (e *expansion) templateSize() geom.Vec3 {
	actual, assumed := e.measure(true), e.measure(false)
	built := e.Template != model.NoNode && isBuilt(e.template)
	// hide_template is saved with the scene, and a hidden child of a CSG node is never built.
	hiddenOnceSaved := built && !isRoot(e.template) && e.settings.Bool("hide_template")
	switch {
	case actual == assumed:
	case e.settings.Bool(trueSizeOption):
	case hiddenOnceSaved:
		e.notice("template_node", diag.Warning, "generator-spacing-changes",
			fmt.Sprintf(
				"the copies are spaced for a template of %s now, but for one of %s once Godot has saved and "+
					"reopened the scene", lengths(actual), lengths(assumed)),
			"move the template out from under its CSG parent, or give the pattern explicit spacing")
	case !built && e.Template != model.NoNode:
		e.notice("template_node", diag.Warning, "generator-spacing-changes",
			fmt.Sprintf(
				"the copies are spaced for a template of %s, not %s, because Godot never builds a hidden child "+
					"of a CSG node", lengths(assumed), lengths(actual)),
			"move the template out from under its CSG parent, or give the pattern explicit spacing")
	case !built:
		e.notice("template_node_scene", diag.Warning, "generator-assumed-size",
			fmt.Sprintf(
				"the copies are spaced for a template of %s, not %s, because the addon measures a scene before its "+
					"CSG is built", lengths(assumed), lengths(actual)),
			"use a template node, or give the pattern explicit spacing")
	}
	if built || e.settings.Bool(trueSizeOption) {
		return actual
	}
	return assumed
}

func lengths(size geom.Vec3) string {
	return fmt.Sprintf("%.4g × %.4g × %.4g", size[0], size[1], size[2])
}

// isBuilt is false for a CSG node that is hidden, or is below a hidden one, within a larger CSG tree.
func isBuilt(node model.Node) bool {
	for ; node.Is(model.CSGShape) && !isRoot(node); node, _ = node.Parent() {
		if !node.Visible() {
			return false
		}
	}
	return true
}

// measure gives the size of the template, with or without the CSG tree that it is part of having been built.
func (e *expansion) measure(built bool) geom.Vec3 {
	solved := map[model.NodeID]geom.Box{}
	for node := range e.template.Subtree() {
		top := node == e.template && node.Is(model.CSGShape)
		if top && built || !top && isRoot(node) && (built || e.Template != model.NoNode) {
			t := e.gather(node)
			solid, err := e.booleans.Solve(e.ctx, t.nodes)
			if err != nil {
				break
			}
			for i, m := range t.members {
				solved[m.id] = solid.Bounds[i]
			}
		}
	}
	size := e.boundsOf(e.template, solved).Size()
	for axis := range size {
		if !(size[axis] > 0.0001) {
			size[axis] = 1
		}
	}
	return size
}

// boundsOf is the addon's box for a node and everything below it, hidden children and cutters included.
func (e *expansion) boundsOf(node model.Node, solved map[model.NodeID]geom.Box) geom.Box {
	bounds := geom.EmptyBox()
	if node.Is(model.CSGShape) {
		bounds = solved[node.ID()]
	} else if node.Is(model.VisualInstance) {
		bounds = node.Bounds()
	}
	for child := range node.Children() {
		if !child.Is(model.Node3D) {
			continue
		}
		box := e.boundsOf(child, solved)
		if box.Empty() || box.Size() == (geom.Vec3{}) {
			continue
		}
		if !e.toolkit {
			box = child.Local().Box(box)
		}
		bounds = bounds.Union(box)
	}
	return bounds
}
