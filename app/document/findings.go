package document

import (
	"context"
	"time"

	"github.com/scenescope/scenescope/model/diag"
)

func isMissingAsset(d diag.Diagnostic) bool { return d.Code == "missing-asset" }

// check brings the findings up to date, unless it is interrupted.
func (w *worker) check(ctx context.Context) {
	if result := w.state.Result; result != nil && result.Blockout != nil {
		if findings, err := result.Blockout.Findings(ctx); err == nil {
			w.state.Findings = findings
		}
	}
}

type checked struct{ took time.Duration }
