package ui

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The manual's table of shortcuts is made from the commands. UPDATE_GOLDEN=1 rewrites it.
func TestTheManualListsEveryShortcut(t *testing.T) {
	const page, heading = "../docs/window.md", "| Command | Keys | Command | Keys |\n|---|---|---|---|\n"
	var cells []string
	for _, c := range testWindow(t).active.Registry {
		if c.Keys != "" {
			keys := "`" + strings.Join(strings.Fields(c.Keys), "` or `") + "`"
			cells = append(cells, strings.TrimSuffix(c.Title, "…")+" | "+keys)
		}
	}
	rows, want := (len(cells)+1)/2, ""
	cells = append(cells, "|")
	for row := range rows {
		want += fmt.Sprintf("| %s | %s |\n", cells[row], cells[row+rows])
	}
	text, err := os.ReadFile(page)
	before, table, found := strings.Cut(string(text), heading)
	if err != nil || !found {
		t.Fatalf("%s has no table of shortcuts: %v", page, err)
	}
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(page, []byte(before+heading+want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if differences := cmp.Diff(table, want); differences != "" {
		t.Errorf("the table at the end of %s is out of date; run `make pictures`:\n%s", page, differences)
	}
}
