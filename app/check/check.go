// Package check finds the traps in scenes that load well, and catalogues every diagnostic code.
// It belongs to the application: the codes are promised, but this API is not.
package check

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// Findings lists what is amiss beyond what loading, solving and extracting have reported. A line that
// many nodes share is reported for the first of them. The only error is the context's.
func Findings(ctx context.Context, snapshot *extract.Snapshot, solved *blockout.Result) ([]diag.Diagnostic, error) {
	c := checker{snapshot: snapshot, seen: map[place]int{}}
	for _, step := range []func(){c.checkFields, c.checkCandidates, c.checkShapes, c.checkLayers, c.checkUID} {
		step()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	for i, others := range c.repeats {
		if others > 0 {
			c.found[i].Message += fmt.Sprintf(" (and %d more like it)", others)
		}
	}
	more, err := solved.Findings(ctx)
	c.found = append(c.found, more...)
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
	case d.Code == "duplicate-uid": // every claimant would say the same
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
	d := diag.Diagnostic{Location: at, Code: code, Message: message, Path: n.Path()}
	if i, again := c.seen[placeOf(&d)]; again {
		c.repeats[i]++
		return
	}
	entry, _ := Lookup(code)
	d.Severity, d.Hint = entry.Severity, entry.Cure
	c.seen[placeOf(&d)], c.found, c.repeats = len(c.found), append(c.found, d), append(c.repeats, 0)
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

func (c *checker) checkUID() {
	scene := c.snapshot.Scene
	if others := scene.Project().SameUID(scene.Path()); len(others) > 0 {
		claimants := append(others, scene.Path())
		slices.Sort(claimants)
		c.report("duplicate-uid", scene.Root(), diag.Location{File: scene.Path(), Line: 1, Column: 1},
			strings.Join(claimants, ", ")+" all claim this uid; the last was taken")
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
