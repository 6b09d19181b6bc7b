// Package model loads a Godot scene without Godot, and gives the tree that Godot would build:
// instanced and inherited scenes joined, overrides applied, and every node placed in the world.
//
// A [Project] finds and caches files. [Project.Load] gives an immutable [Scene], which is safe to
// share between goroutines. Scripts are recognised by name and never run.
//
// Each file is parsed once and resolved once into a flat list of nodes; an instance is a copy of
// that list that shares every definition. Values stay text until a [Properties] method asks.
package model
