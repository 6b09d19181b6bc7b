package document

import (
	"context"
	"time"

	"github.com/scenescope/scenescope/app/check"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

func isMissingAsset(d diag.Diagnostic) bool { return d.Code == "missing-asset" }

// checked is the result that the findings are of, and how long they took.
type checked struct {
	result *Result
	took   time.Duration
	// checker is that of project.
	project *model.Project
	checker *check.Project
}

// check brings the findings up to date, unless it is interrupted.
func (w *worker) check(ctx context.Context) {
	result, started := w.state.Result, time.Now()
	if result == nil || result.Scene == nil || result == w.checked.result || result.Provisional {
		return
	}
	if findings, err := w.checker().Findings(ctx, result.Snapshot, result.Blockout); err == nil {
		w.state.Findings, w.checked.result, w.checked.took = findings, result, time.Since(started)
		w.state.Problems = append(w.checker().Filter(result.Scene, result.Diagnostics), findings...)
	}
}

func (w *worker) checker() *check.Project {
	if w.checked.project != w.project {
		w.checked.project, w.checked.checker = w.project, check.ForProject(w.project)
	}
	return w.checked.checker
}

// Check lists all that is wrong with a result: its own diagnostics, and the findings.
func (r *Result) Check(ctx context.Context, checker *check.Project) ([]diag.Diagnostic, error) {
	if r.Scene == nil {
		return r.Diagnostics, nil
	}
	findings, err := checker.Findings(ctx, r.Snapshot, r.Blockout)
	return append(checker.Filter(r.Scene, r.Diagnostics), findings...), err
}
