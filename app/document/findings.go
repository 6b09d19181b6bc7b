package document

import (
	"context"
	"time"

	"github.com/scenescope/scenescope/app/check"
	"github.com/scenescope/scenescope/model/diag"
)

func isMissingAsset(d diag.Diagnostic) bool { return d.Code == "missing-asset" }

// checked is the result that the findings are of, and how long they took.
type checked struct {
	result *Result
	took   time.Duration
}

// check brings the findings up to date, unless it is interrupted.
func (w *worker) check(ctx context.Context) {
	result, started := w.state.Result, time.Now()
	if result == nil || result.Scene == nil || result == w.checked.result {
		return
	}
	if findings, err := check.Findings(ctx, result.Snapshot, result.Blockout); err == nil {
		w.state.Findings, w.checked = findings, checked{result, time.Since(started)}
	}
}
