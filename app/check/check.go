// Package check finds the traps in scenes that load well, and catalogues every diagnostic code.
package check

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/app/check/internal/rules"
	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// Project checks the scenes of one project, and finds out only once what they share. It is safe for concurrent use.
type Project struct {
	files    *rules.Project
	settings func() settings
	// usesRenderer reports whether anything in the project is of xPRIMEray's.
	usesRenderer func() bool
}

// ForProject reads nothing yet.
func ForProject(project *model.Project) *Project {
	p := &Project{files: rules.NewProject(project)}
	p.settings = sync.OnceValue(func() settings { return readSettings(project) })
	p.usesRenderer = sync.OnceValue(func() bool {
		return p.files.InFolder() && (slices.ContainsFunc(project.Files(), isRendererScript) ||
			slices.ContainsFunc(slices.Collect(maps.Keys(p.files.Users())), isRendererScript))
	})
	return p
}

func isRendererScript(res string) bool {
	return slices.Contains([]string{"FieldSource3D.cs", "RayBeamRenderer.cs", "GrinFilmCamera.cs"}, path.Base(res))
}

// Findings is [Project.Findings] for one scene alone.
func Findings(ctx context.Context, snapshot *extract.Snapshot, solved *blockout.Result) ([]diag.Diagnostic, error) {
	return ForProject(snapshot.Scene.Project()).Findings(ctx, snapshot, solved)
}

// Findings lists what is amiss beyond what loading, solving and extracting have reported. A line that
// many nodes share is reported for the first of them. The only error is the context's.
func (p *Project) Findings(
	ctx context.Context, snapshot *extract.Snapshot, solved *blockout.Result,
) ([]diag.Diagnostic, error) {
	c := checker{project: p, filter: p.filterFor(snapshot.Scene), snapshot: snapshot, seen: map[place]int{}}
	for _, step := range []func(){c.checkFields, c.checkCandidates, c.checkShapes, c.checkLayers, c.checkUIDs} {
		step()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if err := rules.Run(ctx, p.files, solved, c.add); err != nil {
		return nil, err
	}
	for _, found := range film.Findings(ctx, snapshot, solved) {
		c.add(found)
	}
	for i, others := range c.repeats {
		if others > 0 {
			c.found[i].Message += fmt.Sprintf(" (and %d more like it)", others)
		}
	}
	more, err := solved.Findings(ctx)
	c.found = slices.Concat(c.found, slices.DeleteFunc(more, c.filter.isOff), c.filter.faults)
	lowerIfUnsure(snapshot.Scene, c.found)
	diag.Sort(c.found)
	return c.found, err
}

// TrueBox gives the box that a node really fills or acts in, if the snapshot's is smaller.
func TrueBox(snapshot *extract.Snapshot, n model.Node) (geom.Box, bool) {
	switch verdict := snapshot.Verdict(n.ID()); verdict.Rule {
	case extract.FieldTaken:
		return trueFieldBox(snapshot, verdict.Entity)
	case extract.CollisionTaken:
		box, culprit := trueObjectBox(n, snapshot.Geometry.Bounds[verdict.Entity])
		return box, culprit != model.Node{}
	}
	return geom.Box{}, false
}

type checker struct {
	project  *Project
	filter   filter
	snapshot *extract.Snapshot
	found    []diag.Diagnostic
	repeats  []int
	seen     map[place]int // the index in found
}

// place tells one fault from another.
type place struct {
	code, file, message string
	line, column        int
}

func placeOf(d *diag.Diagnostic) place {
	p := place{code: d.Code, file: d.File, line: d.Line, column: d.Column}
	switch {
	case d.Code == "duplicate-uid", d.Code == "reference-cycle": // each of the files would say the same
		return place{code: d.Code, message: d.Message}
	case d.Path == "":
		p.message = d.Message
	case d.Line == 0: // a model has no lines, and the start of a path depends on what instances it
		p.message = path.Join(path.Base(path.Dir(d.Path)), path.Base(d.Path))
	}
	return p
}

// report takes the severity and the hint from the catalogue.
func (c *checker) report(code string, n model.Node, at diag.Location, message string) {
	entry, _ := Lookup(code)
	c.add(diag.Diagnostic{
		Location: at, Code: code, Severity: entry.Severity, Message: message, Path: n.Path(), Hint: entry.Cure,
	})
}

// reportForRenderer reports a fault in what xPRIMEray's renderer makes of a scene, if that matters to the project.
func (c *checker) reportForRenderer(code string, n model.Node, at diag.Location, message string) {
	if c.snapshot.Fields.Len() > 0 || c.project.usesRenderer() {
		c.report(code, n, at, message)
	}
}

func (c *checker) add(d diag.Diagnostic) {
	if c.filter.isOff(d) { // it must not stand for other nodes
		return
	}
	i, again := c.seen[placeOf(&d)]
	if !again {
		c.seen[placeOf(&d)], c.found, c.repeats = len(c.found), append(c.found, d), append(c.repeats, 0)
		return
	}
	c.repeats[i]++
	if d.Severity > c.found[i].Severity {
		c.found[i] = d
	}
}

// where is the line that sets the first of some properties, or else the header that makes the node. Unlike
// the node's own location, that is the same line in every scene that instances it.
func where(n model.Node, properties ...string) diag.Location {
	for _, name := range append(properties, "script") {
		if setting, ok := n.Properties().Lookup(name); ok {
			return setting.Location()
		}
	}
	return n.Location()
}

// checkUIDs looks at the scene's own uid, and at those by which it names other files.
func (c *checker) checkUIDs() {
	scene := c.snapshot.Scene
	claimed := []model.Use{{Path: scene.Path(), Location: diag.Location{File: scene.Path(), Line: 1, Column: 1}}}
	if c.project.files.InFolder() {
		claimed = append(claimed, scene.Project().DeclaredIn(scene.File())...)
	}
	for _, use := range claimed {
		if others := scene.Project().SameUID(use.Path); len(others) > 0 {
			claimants := append(others, use.Path)
			slices.Sort(claimants)
			c.report("duplicate-uid", scene.Root(), use.Location,
				strings.Join(claimants, ", ")+" all claim this uid; the last was taken")
		}
	}
}

func boxText(b geom.Box) string {
	return fmt.Sprintf("(%.4g, %.4g, %.4g) to (%.4g, %.4g, %.4g)", b.Min[0]+0, b.Min[1]+0, b.Min[2]+0, b.Max[0]+0,
		b.Max[1]+0, b.Max[2]+0)
}

// sticksOut allows for rounding, which grows with the distance from the origin.
func sticksOut(inner, outer geom.Box) bool {
	grown := outer.Grown(1e-4 + 1e-5*max(geom.Length(outer.Min), geom.Length(outer.Max)))
	return !grown.Contains(inner.Min) || !grown.Contains(inner.Max)
}
