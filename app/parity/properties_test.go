package parity_test

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheListOfPropertiesLacksNoneOfGodots(t *testing.T) {
	const list = "../edit/internal/engine/properties.txt"
	p := newProject(t)
	p.script("list_properties.gd", p.file("properties.txt"))
	godots := readFile(t, p.file("properties.txt"))
	if *update {
		if err := os.WriteFile(list, godots, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	ours := map[string][]string{}
	for line := range strings.Lines(string(readFile(t, list))) {
		words := strings.Fields(line)
		ours[words[0]] = words
	}
	for line := range strings.Lines(string(godots)) {
		words := strings.Fields(line)
		for _, word := range words {
			if !slices.Contains(ours[words[0]], word) {
				t.Errorf("%s lacks %s; -update writes the list again", words[0], word)
			}
		}
	}
}
