package document

import (
	"context"
	"slices"
	"time"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/extract/dump"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// Stage is a step of the pipeline.
type Stage int

// The stages, in order.
const (
	Reading Stage = iota
	Resolving
	Solving
	Extracting
	Stages // their number
)

// Request is what to build.
type Request struct {
	Project *model.Project
	File    *tscn.File
	// Runtime leaves out unbaked copies, as a running game does.
	Runtime bool
	// Progress, if set, is told of each stage as it starts.
	Progress func(Stage)
}

// Result is everything that is known about one version of a scene. It is never changed.
type Result struct {
	// Saved is the scene as its files describe it. Scene adds generators' copies and entities to that,
	// with the same node ids. Both are nil for a dump.
	Saved, Scene *model.Scene
	// Blockout holds the generators and solids. It is nil for a dump.
	Blockout    *blockout.Result
	Snapshot    *extract.Snapshot
	Diagnostics []diag.Diagnostic
	// Res is the scene's res:// path.
	Res  string
	Took time.Duration
}

// Dump is the result as it is exported.
func (r *Result) Dump() dump.Dump {
	return dump.Dump{Scene: r.Res, Snapshot: r.Snapshot, Diagnostics: r.Diagnostics}
}

// Pipeline builds results. Keep one for a scene that is being edited, since it remembers what need
// not be done again. It runs one build at a time.
type Pipeline struct {
	solver *blockout.Solver
}

// NewPipeline remembers nothing yet.
func NewPipeline() *Pipeline { return &Pipeline{solver: blockout.NewSolver()} }

// Run builds a result. For a damaged file it gives what could be read together with the error.
func (p *Pipeline) Run(ctx context.Context, request Request) (*Result, error) {
	started := time.Now()
	enter := func(stage Stage) {
		if request.Progress != nil {
			request.Progress(stage)
		}
	}
	enter(Resolving)
	saved, damage := request.Project.Build(ctx, request.File)
	if saved == nil {
		return nil, damage
	}
	result := &Result{Saved: saved, Scene: saved, Res: saved.Path(), Diagnostics: saved.Diagnostics()}

	enter(Solving)
	solved, err := p.solver.Solve(ctx, saved, blockout.Options{Runtime: request.Runtime})
	if err != nil {
		return nil, err
	}
	result.Blockout, result.Scene = solved, solved.Scene

	enter(Extracting)
	result.Snapshot = extract.Build(result.Scene)
	result.Diagnostics = slices.Concat(result.Diagnostics, solved.Diagnostics, result.Snapshot.Diagnostics)
	result.Took = time.Since(started)
	return result, damage
}
