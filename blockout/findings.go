package blockout

import (
	"context"
	"fmt"
	"strings"

	"github.com/scenescope/scenescope/blockout/internal/csg"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// Findings lists the traps in a scene that solves well: every generator's notices, and the CSG nodes that
// change nothing. It does more booleans than the solve did. Its only error is the context's.
func (r *Result) Findings(ctx context.Context) ([]diag.Diagnostic, error) {
	found := run{result: &Result{}}
	for i := range r.Generators {
		for _, notice := range r.Generators[i].Notices {
			found.report(notice)
		}
	}
	for i := range r.Solids {
		solid := &r.Solids[i]
		for k, member := range solid.tree.members {
			switch node := r.Scene.Node(member.id); {
			case node.Added():
			case k > 0 && node.Local().Det() < 0:
				found.report(about(node, "transform", diag.Warning, "csg-mirrored",
					"this node is mirrored, which turns it inside out, so it neither joins nor cuts as it should",
					"turn it in place of scaling it by a negative number, or mirror the root of the CSG tree"))
			case len(solid.tree.members) > 1 && solid.tree.nodes[k].Shape.InsideOut():
				found.report(about(node, "", diag.Warning, "csg-inside-out",
					"this node's shape is inside out, so it neither joins nor cuts as it should",
					"make its sizes positive, keep a spun outline at x ≥ 0, or set flip_faces on the node and "+
						"not on its mesh"))
			}
		}
		// Copies that overlap by chance are no mistake, and an empty shape has been reported already.
		idle, err := csg.Idle(ctx, solid.tree.nodes, solid.solved, func(member int) bool {
			node := r.Scene.Node(solid.tree.members[member].id)
			return !node.Added() && !isGenerator(node) && (node.Bounds() != geom.Box{} || node.HasChildren())
		})
		if err != nil {
			return nil, err
		}
		for _, member := range idle {
			found.report(idleFinding(r.Scene.Node(solid.tree.members[member].id),
				Operation(solid.tree.nodes[member].Operation)))
		}
	}
	diag.Sort(found.result.Diagnostics)
	return found.result.Diagnostics, nil
}

func idleFinding(node model.Node, operation Operation) diag.Diagnostic {
	switch operation {
	case Subtraction:
		return about(node, "operation", diag.Warning, "csg-cuts-nothing",
			"this subtraction overlaps nothing that comes before it, so it cuts nothing",
			"a node cuts only its parent and its earlier siblings: move it into them, or after them in the tree")
	case Intersection:
		return about(node, "operation", diag.Note, "csg-cuts-nothing",
			"this intersection removes nothing from what comes before it",
			"shrink it, move it after what it should trim, or delete it")
	}
	return about(node, "", diag.Note, "csg-adds-nothing",
		"this node adds nothing: it is empty, or lies wholly within what comes before it",
		"if it is meant to cut, set its operation to Subtraction; otherwise move or delete it")
}

func (e *expansion) notice(property string, severity diag.Severity, code, message, hint string) {
	e.Notices = append(e.Notices, about(e.node, property, severity, code, message, hint))
}

// noticeTraps compares a completed generation with what Godot will show.
func (e *expansion) noticeTraps() {
	if over := e.Lost(OverCap); over > 0 {
		e.notice("max_count", diag.Warning, "generator-capped",
			fmt.Sprintf("%d of the %d asked for are over the cap of %d, and are not placed", over, e.Asked, e.limit),
			"split it into several generators, or raise "+capOption+" and bake")
	}
	if len(e.Instances) == 0 {
		return
	}
	if baked := e.bakedCopies(); baked > 0 {
		e.notice("script", diag.Warning, "generator-doubles-baked",
			fmt.Sprintf("%d of its children are baked copies, and it places a second set on top of them", baked),
			"detach the script to keep the baked copies, or delete them to keep the live ones")
	} else if !e.toolkit {
		message := fmt.Sprintf("its %d copies exist only in the editor: a running game has none of them",
			len(e.Instances))
		if len(e.Instances) == 1 {
			message = "its copy exists only in the editor: a running game does not have it"
		}
		e.notice("script", diag.Warning, "generator-unbaked", message, "bake the generator")
	}
	if e.Class == Repeater && !e.toolkit {
		e.notice("", diag.Note, "repeater-script-error",
			"the published CSGRepeater3D stops on a script error in Godot 4.7-dev; these are the copies that it is "+
				"written to place, and baking is the safe way to get them",
			"bake the generator, which needs no script")
	}
	if used := e.optionsInUse(); len(used) > 0 {
		e.notice(used[0], diag.Note, "generator-option",
			"Godot ignores "+strings.Join(used, " and ")+", and shows these copies only after baking",
			"bake the generator")
	}
}

func (e *expansion) optionsInUse() (used []string) {
	for _, name := range [...]string{capOption, insideOption, trueSizeOption} {
		known, applies := e.settings.Table().Find(name)
		if usual, _ := known.Default.Float(); applies && e.settings.Float64(name) != usual {
			used = append(used, name)
		}
	}
	return used
}

// bakedCopies counts the saved children that the addon's Bake left. They carry no mark, so they are known
// by being of the template's class, and either standing where a copy goes or having an automatic name.
func (e *expansion) bakedCopies() (count int) {
	// Millimetres are coarser than the rounding of a saved transform, and the odd offset keeps round
	// positions off the borders between them.
	spot := func(p geom.Vec3) [3]int64 {
		return [3]int64{int64(p[0]*1000 + 0.37), int64(p[1]*1000 + 0.37), int64(p[2]*1000 + 0.37)}
	}
	suspects := map[[3]int64]int{}
	for child := range e.node.Children() {
		switch {
		case child == e.template || child.Class() != e.template.Class():
		case strings.HasPrefix(child.Name(), "@") || strings.HasPrefix(child.Name(), "_"+child.Class()+"_"):
			count++
		default:
			suspects[spot(child.Local().Origin)]++
		}
	}
	for i := 0; i < len(e.Instances) && len(suspects) > 0; i++ {
		at := spot(e.Instances[i].Origin)
		count += suspects[at]
		delete(suspects, at)
	}
	return count
}
