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
	// Provisional asks for a result at a cost that depends only on what has changed since the pipeline's last; see
	// [Result.Provisional].
	Provisional bool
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
	// Provisional is set if the scenes and solids are right, but the snapshot still waits for a request that is not
	// provisional: its trees are only refitted, or it is still that of the scene before nodes were added or removed.
	// The ids of the nodes may also change then; see [model.Scene.Update].
	Provisional bool
}

// Dump is the result as it is exported, which is never provisional.
func (r *Result) Dump() dump.Dump {
	if !r.Provisional {
		return dump.Dump{Scene: r.Res, Snapshot: r.Snapshot, Diagnostics: r.Diagnostics}
	}
	snapshot := r.Snapshot
	if snapshot.Scene != r.Scene {
		snapshot = extract.Build(r.Scene)
	}
	loading := r.Diagnostics[:len(r.Diagnostics)-len(r.Snapshot.Diagnostics)]
	return dump.Dump{
		Scene: r.Res, Snapshot: snapshot.Rebuilt(),
		Diagnostics: slices.Concat(loading, snapshot.Diagnostics),
	}
}

// Pipeline builds results. Keep one for a scene that is being edited, since it remembers what need
// not be done again. It runs one build at a time.
type Pipeline struct {
	solver *blockout.Solver
	cached cachedScene
	// snapshot is the last that was built, for cached.runtime.
	snapshot *extract.Snapshot
	entities *entity.Joiner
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
func NewPipeline() *Pipeline {
	return &Pipeline{solver: blockout.NewSolver(), entities: new(entity.Joiner)}
}

// Run builds a result. For a damaged file it gives what could be read together with the error.
func (p *Pipeline) Run(ctx context.Context, request Request) (*Result, error) {
	started := time.Now()
	enter := func(stage Stage) {
		if request.Progress != nil {
			request.Progress(stage)
		}
	}
	enter(Resolving)
	p.resolve(ctx, request)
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
	p.extract(request, result)
	result.Diagnostics = slices.Concat(result.Diagnostics, result.Blockout.Diagnostics, result.Snapshot.Diagnostics)
	result.Took = time.Since(started)
	return result, damage
}

func (p *Pipeline) resolve(ctx context.Context, request Request) {
	last := p.cached
	related := last.saved != nil && last.runtime == request.Runtime
	if related && last.project == request.Project && last.file == request.File &&
		(request.Provisional || !last.saved.Provisional()) {
		return
	}
	p.cached = cachedScene{project: request.Project, file: request.File, runtime: request.Runtime}
	if related && request.Provisional {
		p.cached.saved, p.cached.damage = last.saved.Reload(ctx, request.Project, request.File)
	} else {
		p.cached.saved, p.cached.damage = request.Project.Build(ctx, request.File)
	}
	if !related {
		p.snapshot = nil
	}
}

func (p *Pipeline) extract(request Request, result *Result) {
	switch {
	case p.snapshot == nil && request.Runtime:
		p.snapshot = extract.BuildRunning(result.Scene)
	case p.snapshot == nil:
		p.snapshot = extract.Build(result.Scene)
	case !request.Provisional:
		p.snapshot = p.snapshot.Update(result.Scene).Rebuilt()
	case request.Runtime || !p.snapshotCanWait(result):
		p.snapshot = p.snapshot.Update(result.Scene)
	}
	result.Snapshot, result.Provisional = p.snapshot, p.snapshot.Refitted() || result.Saved.Provisional()
	if request.Runtime {
		result.Scene = p.snapshot.Scene
	}
}

// snapshotCanWait reports whether nodes were added or removed, which takes a whole new snapshot, and the ids in the
// last one still mean the same nodes. Those of copies and entities do not, since they come after the saved nodes.
func (p *Pipeline) snapshotCanWait(result *Result) bool {
	before := p.snapshot.Scene
	if !result.Saved.Restructured() || before.Node(model.NodeID(before.Len()-1)).Added() {
		return false
	}
	_, related := result.Scene.ChangedSince(before)
	return related
}

// solve gives a result its blockout and its entities. Entities go through the solver only if they have
// something for it, so that as a rule moving one does not solve the level again.
func (p *Pipeline) solve(ctx context.Context, entities entity.Population, result *Result) (err error) {
	options, visuals := blockout.Options{Runtime: p.cached.runtime}, entities.Visuals()
	for _, visual := range visuals {
		result.Diagnostics = slices.Concat(result.Diagnostics, visual.Diagnostics())
	}
	if slices.ContainsFunc(visuals, hasCSG) {
		result.Scene, result.Entities, err = p.entities.Join(entities, result.Saved)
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
	result.Scene, result.Entities, err = p.entities.Join(entities, result.Blockout.Scene)
	return err
}

func hasCSG(scene *model.Scene) bool { return scene.MayHave(model.CSGShape) }
