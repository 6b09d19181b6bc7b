// Package assets holds the files that are built into the program. It belongs to the application.
package assets

import (
	"embed"
	"io/fs"
)

//go:embed samples
var samples embed.FS

// Samples is a small Godot project. It names the scripts and materials of the CSG_Blockout addon and
// of the GD_xPRIMEray renderer, which it does not hold.
func Samples() fs.FS {
	project, _ := fs.Sub(samples, "samples") // the name is valid
	return project
}

// Sample is one of the scenes in [Samples].
type Sample struct {
	// Name is what --sample takes.
	Name         string
	Title, Blurb string
	// Scene is a res:// path, and so is Feed, if it has one.
	Scene, Feed string
}

// SampleList lists the samples, the one to show first at the start.
func SampleList() []Sample {
	return []Sample{
		{"observatory", "Observatory", "Fields of every kind around a lens bench", "res://observatory.tscn", ""},
		{"courtyard", "Courtyard", "Four repeater patterns, a spreader and real doors", "res://courtyard.tscn", ""},
		{"patrol", "Patrol", "Guards from a feed, one carrying a field", "res://patrol.tscn", "res://patrol.jsonl"},
	}
}
