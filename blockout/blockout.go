// Package blockout solves the parts of a scene that Godot computes and does not save: the copies that
// CSGRepeater3D and CSGSpreader3D nodes place, and the solids that CSG nodes make.
//
// Placements are those of the CSG_Blockout addon and of its ancestor, CSG Toolkit, seed for seed.
// Keep one [Solver] across edits of a scene, and it redoes only the brushes that an edit touches.
package blockout

import (
	"context"
	"slices"
	"sync"

	"github.com/scenescope/scenescope/blockout/internal/csg"
	"github.com/scenescope/scenescope/blockout/internal/memo"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

// Options choose how a scene is solved. The zero value shows what Godot's editor shows.
type Options struct {
	// Runtime leaves out the copies that a running game would not have.
	Runtime bool
}

// Result is a solved scene. It is never changed, and is safe to share between goroutines.
type Result struct {
	// Scene has the copies added, the templates hidden, and the true box of every CSG node.
	// The nodes of the scene that was given keep their ids.
	Scene *model.Scene
	// Generators are the scene's repeaters and spreaders, in tree order.
	Generators []Generator
	// Solids has one entry for each CSG root, hidden ones too, in tree order.
	Solids []Solid
	// Diagnostics tell of what could not be solved. See also [Result.Findings].
	Diagnostics []diag.Diagnostic
}

// Solver solves scenes, and remembers shapes and cut brushes from its last few solves.
// Calls from several goroutines take turns.
type Solver struct {
	turn     sync.Mutex
	booleans csg.Solver
	shapes   memo.Table[shapeKey, made]
	// parsedBrushes are by section of the scene's file.
	parsedBrushes []parsedBrush
}

// NewSolver makes a Solver with nothing remembered.
func NewSolver() *Solver { return &Solver{} }

// Solve runs a scene's generators and then its booleans. Its only error is the context's.
func (s *Solver) Solve(ctx context.Context, scene *model.Scene, options Options) (*Result, error) {
	s.turn.Lock()
	defer s.turn.Unlock()
	r := &run{Solver: s, ctx: ctx, options: options, saved: scene, result: &Result{Scene: scene}}
	if scene.MayHave(model.CSGShape) {
		r.builder = scene.Derive()
		r.expand()
		r.solveRoots()
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.booleans.EndRound()
	s.shapes.EndRound()
	diag.Sort(r.result.Diagnostics)
	return r.result, nil
}

// run is one call of Solve. Once its context ends, every step gives up and the result is thrown away.
type run struct {
	*Solver
	ctx     context.Context
	options Options
	saved   *model.Scene
	builder *model.Builder
	result  *Result

	// outer is the run that copies this one's scene, if any.
	outer    *run
	added    int
	progress map[model.NodeID]*expansion
	reported map[reportKey]bool
}

type reportKey struct {
	diag.Location
	code, message string
}

// report adds a diagnostic, once for each place however many instances and copies share it.
func (r *run) report(d diag.Diagnostic) {
	if key := (reportKey{d.Location, d.Code, d.Message}); !r.reported[key] {
		if r.reported == nil {
			r.reported = map[reportKey]bool{}
		}
		r.reported[key] = true
		r.result.Diagnostics = append(r.result.Diagnostics, d)
	}
}

// about makes a diagnostic for a node, at the line of one of its properties or else at its header.
func about(node model.Node, property string, severity diag.Severity, code, message, hint string) diag.Diagnostic {
	return diag.Diagnostic{
		Location: node.Properties().Where(property), Path: node.Path(),
		Severity: severity, Code: code, Message: message, Hint: hint,
	}
}

// Generator finds the generator that is this node.
func (r *Result) Generator(node model.NodeID) (*Generator, bool) {
	if i := slices.IndexFunc(r.Generators, func(g Generator) bool { return g.Node == node }); i >= 0 {
		return &r.Generators[i], true
	}
	return nil, false
}
