package parity_test

import (
	"os"
	"strings"
	"testing"
)

func TestTheClassDatabaseIsGodots(t *testing.T) {
	const database = "../../model/internal/classdb/classes.tsv"
	p := newProject(t)
	p.script("list_classes.gd", p.file("classes.tsv"))
	godots := readFile(t, p.file("classes.tsv"))
	if *update {
		if err := os.WriteFile(database, godots, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	ours := rowsByClass(readFile(t, database))
	for row := range rowsByClass(godots) {
		if !ours[row] {
			t.Errorf("Godot has %q; -update writes the database again", row)
		}
	}
}

// rowsByClass has each line of the database, after the name of its class.
func rowsByClass(database []byte) map[string]bool {
	rows, class := map[string]bool{}, ""
	for line := range strings.Lines(string(database)) {
		if line[0] != '\t' {
			class, _, _ = strings.Cut(line, "\t")
		}
		rows[class+": "+strings.TrimSpace(line)] = true
	}
	return rows
}
