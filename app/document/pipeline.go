package document

import (
	"context"
	"slices"
	"time"

	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/app/feed"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/entity"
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
	// Entities join the scene.
	Entities entity.Population
	// Progress, if set, is told of each stage as it starts.
	Progress func(Stage)
}

// Result is everything that is known about one version of a scene. It is never changed.
type Result struct {
	// Saved is the scene as its files describe it. Scene adds generators' copies and entities to that,
	// with the same node ids. Both are nil for a dump.
	Saved, Scene *model.Scene
	// Blockout holds the generators and solids. It is nil for a dump.
	Blockout *blockout.Result
	// Entities are the roots in Scene, in order of id.
	Entities    []entity.Root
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
	cached cachedScene
}

// cachedScene is the last scene without its entities, which serves again when only they have changed.
type cachedScene struct {
	project *model.Project
	file    *tscn.File
	runtime bool

	saved  *model.Scene
	damage error
	solved *blockout.Result // nil until it is needed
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
	last := p.cached
	if last.saved == nil || last.project != request.Project || last.file != request.File ||
		last.runtime != request.Runtime {
		p.cached = cachedScene{project: request.Project, file: request.File, runtime: request.Runtime}
		p.cached.saved, p.cached.damage = request.Project.Build(ctx, request.File)
	}
	saved, damage := p.cached.saved, p.cached.damage
	if saved == nil {
		return nil, damage
	}
	result := &Result{Saved: saved, Scene: saved, Res: saved.Path(), Diagnostics: saved.Diagnostics()}

	enter(Solving)
	if err := p.solve(ctx, request.Entities, result); err != nil {
		return nil, err
	}

	var refused []diag.Diagnostic
	result.Scene, refused = feed.Assign(result.Scene, result.Entities, request.Entities.Assignments())
	result.Diagnostics = append(result.Diagnostics, refused...)

	enter(Extracting)
	if request.Runtime {
		result.Snapshot = extract.BuildRunning(result.Scene)
		result.Scene = result.Snapshot.Scene
	} else {
		result.Snapshot = extract.Build(result.Scene)
	}
	result.Diagnostics = slices.Concat(result.Diagnostics, result.Blockout.Diagnostics, result.Snapshot.Diagnostics)
	result.Took = time.Since(started)
	return result, damage
}

// solve gives a result its blockout and its entities. Entities go through the solver only if they have
// something for it, so that as a rule moving one does not solve the level again.
func (p *Pipeline) solve(ctx context.Context, entities entity.Population, result *Result) (err error) {
	options, visuals := blockout.Options{Runtime: p.cached.runtime}, entities.Visuals()
	for _, visual := range visuals {
		result.Diagnostics = slices.Concat(result.Diagnostics, visual.Diagnostics())
	}
	if slices.ContainsFunc(visuals, hasCSG) {
		result.Scene, result.Entities, err = entities.AddTo(result.Saved)
		if err != nil {
			return err
		}
		result.Blockout, err = p.solver.Solve(ctx, result.Scene, options)
		if err == nil {
			result.Scene = result.Blockout.Scene
		}
		return err
	}
	if p.cached.solved == nil {
		p.cached.solved, err = p.solver.Solve(ctx, result.Saved, options)
		if err != nil {
			return err
		}
	}
	result.Blockout = p.cached.solved
	result.Scene, result.Entities, err = entities.AddTo(result.Blockout.Scene)
	return err
}

func hasCSG(scene *model.Scene) bool {
	for n := range scene.Root().Subtree() {
		if n.Is(model.CSGShape) {
			return true
		}
	}
	return false
}
