// Package rules holds the checks for what is broken in a Godot project: dead references, the configuration warnings of
// Godot's editor, and files that Godot refuses. Each rule is a value with its code, cause and cure.
package rules

import (
	"context"
	"slices"

	"github.com/scenescope/scenescope/app/internal/deps"
	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// Rule is one check. Its findings are warnings, unless they are lowered to notes.
type Rule struct {
	Code, Cause, Cure string
	// Node looks at each node that is, or derives from, one of Classes. With no classes it looks at every node.
	Classes []string
	Node    func(*Subject)
	// File looks at each scene and resource file that the scene is made of.
	File func(*FileSubject)
}

// Topic is some rules under a heading of the catalogue.
type Topic struct {
	Title string
	Rules []Rule
}

// Topics lists every rule.
func Topics() []Topic {
	return []Topic{
		{"References", slices.Concat(referenceRules(), connectionRules())},
		{"Scripts and resource files", slices.Concat(scriptRules(), fileRules())},
		{"Physics", physicsRules()},
		{"Rendering", slices.Concat(lightRules(), renderingRules(), particleRules())},
		{"Navigation and paths", navigationRules()},
		{"Skeletons and other nodes", slices.Concat(skeletonRules(), otherNodeRules())},
	}
}

// sceneRun is what the rules share while they look at one scene.
type sceneRun struct {
	project *Project
	solved  *blockout.Result
	finder  *references.Finder
	report  func(diag.Diagnostic)

	connected    map[connectionKey]diag.Location
	environments map[environmentKey]model.Node
	solids       map[model.NodeID]*blockout.Solid
}

// Run applies every rule to a scene. The only error is the context's.
func Run(ctx context.Context, project *Project, solved *blockout.Result, report func(diag.Diagnostic)) error {
	scene := solved.Scene
	if inGodot3Format(scene.File()) { // its classes, signals and methods are not those that the rules know
		return nil
	}
	run := &sceneRun{
		project: project, solved: solved, finder: references.In(scene), report: report,
		connected: map[connectionKey]diag.Location{}, environments: map[environmentKey]model.Node{},
	}
	byClass, subject := map[string][]*Rule{}, &Subject{sceneRun: run}
	for n := range scene.Root().Subtree() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if n.Added() || isUntouchedPartOfModel(n) {
			continue
		}
		if byClass[n.Class()] == nil {
			byClass[n.Class()] = project.rulesFor(n)
		}
		subject.Node, subject.Properties = n, n.Properties()
		for _, subject.rule = range byClass[n.Class()] {
			subject.rule.Node(subject)
		}
	}
	for _, found := range project.fileFindings(scene.File()) {
		report(found)
	}
	return ctx.Err()
}

func inGodot3Format(file *tscn.File) bool {
	format, known := file.Sections[0].Attribute("format").Int()
	return known && format < 3
}

// isUntouchedPartOfModel tells the nodes that Godot's importer makes, and that its editor does not show.
func isUntouchedPartOfModel(n model.Node) bool {
	for file := range n.Properties().Sections() {
		return file != n.Scene().File() && deps.IsModel(file.Name)
	}
	return false
}
