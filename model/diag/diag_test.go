package diag_test

import (
	"testing"

	"github.com/scenescope/scenescope/model/diag"
)

func TestLongShowsControlCharacters(t *testing.T) {
	d := diag.Diagnostic{
		Location: diag.Location{
			File: "a.tscn", Line: 3, Column: 2, Quote: "x\x1b[2J",
		}, Severity: diag.Warning, Code: "syntax",
		Path: "Root/\n", Message: "bad", Hint: "fix it", Chain: []diag.Location{{File: "b.tscn", Line: 7}},
	}
	const want = `a.tscn:3:2: warning: Root/\n: bad [syntax]
    3 | x\x1b[2J
    used by b.tscn:7
    hint: fix it`
	if got := d.Long(); got != want {
		t.Errorf("got\n%s", got)
	}
}
