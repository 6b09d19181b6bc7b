package workspace

// This file answers questions about a whole project.

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/scenescope/scenescope/app/check"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/internal/deps"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

// Check lists the errors and warnings of every scene as it is saved, each once, with res:// paths. The only error is
// the context's.
func (w *Workspace) Check(ctx context.Context) ([]diag.Diagnostic, error) {
	project := w.Project().Fork() // so that the workspace does not keep every scene in memory
	scenes, checker := deps.Scenes(project), check.ForProject(project)
	reports := make([]check.Report, len(scenes))
	var workers errgroup.Group
	workers.SetLimit(max(1, runtime.GOMAXPROCS(0)-1))
	for i, res := range scenes {
		workers.Go(func() error {
			found := checkScene(ctx, project, checker, res)
			isNote := func(d diag.Diagnostic) bool { return d.Severity == diag.Note }
			reports[i] = check.Report{File: res, Diagnostics: slices.DeleteFunc(found, isNote)}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return check.Merge(reports), nil
}

func checkScene(ctx context.Context, project *model.Project, checker *check.Project, res string) []diag.Diagnostic {
	if ctx.Err() != nil {
		return nil
	}
	var found []diag.Diagnostic
	var result *document.Result
	file, err := project.Read(res)
	if err == nil {
		result, err = document.NewPipeline().Run(ctx, document.Request{Project: project, File: file})
	}
	if result != nil {
		found, _ = result.Check(ctx, checker) // the caller looks at the context
	}
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		found = append(found, *fault)
	}
	return found
}

// Dependency is one file's use of another.
type Dependency struct {
	// Use names the file that is used, and the line that does it.
	model.Use
	User string
	// Depth is 1 if the file that was asked about is the user or the one used, 2 for one step further, and so on.
	Depth int
}

// Needs lists the files that one needs, through any number of others, nearest first.
func (w *Workspace) Needs(res string) []Dependency { return dependencies(deps.Needs(w.Project(), res)) }

// NeededBy lists the files of any kind that need one, through any number of others, nearest first.
func (w *Workspace) NeededBy(res string) []Dependency {
	project := w.Project()
	return dependencies(deps.NewIndex(project, project.Files()).NeededBy(res))
}

func dependencies(edges []deps.Edge) (list []Dependency) {
	for _, edge := range edges {
		list = append(list, Dependency(edge))
	}
	return list
}
