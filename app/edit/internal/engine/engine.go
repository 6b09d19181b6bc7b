// Package engine lists all the properties that Godot saves for its 3D classes. Package model knows only those
// that decide where a node is and how large, but an edit may set any.
package engine

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// listing is written by a test in app/parity, from what Godot reports. A line has a class, its base, and
// its own properties as NAME or NAME=TYPE.
//
//go:embed properties.txt
var listing string

var rows = sync.OnceValue(func() map[string][]string {
	byClass := map[string][]string{}
	for line := range strings.Lines(listing) {
		words := strings.Fields(line)
		byClass[words[0]] = words[1:]
	}
	return byClass
})

// Table lists a class's properties in the order in which Godot writes them, with types but no defaults.
// It is empty for a class that is not listed.
func Table(class string) model.Table {
	row := rows()[class]
	if row == nil {
		return nil
	}
	table := slices.Grow(Table(row[0]), len(row))
	for _, word := range row[1:] {
		name, kind, _ := strings.Cut(word, "=")
		table = append(table, model.Property{Name: name, Type: tscn.Type(kind)})
	}
	return table
}
