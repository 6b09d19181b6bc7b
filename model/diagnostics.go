package model

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// collector gathers the diagnostics of every file in a scene, once each, with the way there.
type collector struct {
	scene          *Scene
	seen           map[*source]bool
	scriptProblems map[*diag.Diagnostic]bool
}

func (s *Scene) collectDiagnostics() {
	(&collector{s, map[*source]bool{}, map[*diag.Diagnostic]bool{}}).tree(s.tree, 0, nil)
	for n := range s.Root().Subtree() {
		if n.Is(Node3D) {
			return
		}
	}
	s.diagnostics = append(s.diagnostics, diag.Diagnostic{
		Location: s.Root().Location(), Severity: diag.Note, Code: "nothing-3d",
		Message: "the scene has no 3D nodes, so its snapshot is empty",
		Hint:    "2D and interface scenes have nothing for a 3D renderer; open a scene with Node3D nodes",
	})
}

func (c *collector) tree(t *tree, root NodeID, chain []diag.Location) {
	if !c.source(t.src, chain) {
		return
	}
	for _, f := range t.findings {
		f.Path, f.Chain = c.scene.Node(root+f.node).Path(), chain
		c.scene.diagnostics = append(c.scene.diagnostics, f.Diagnostic)
	}
	for _, inner := range t.instances {
		c.tree(inner.tree, root+inner.root, slices.Concat([]diag.Location{t.header(inner.section)}, chain))
	}
}

// source collects a file's own diagnostics, and reports false if that has been done before.
func (c *collector) source(src *source, chain []diag.Location) bool {
	if c.seen[src] || len(chain) > 2*MaxInstanceDepth {
		return false
	}
	c.seen[src] = true
	own := src.diagnostics
	if src.fault != nil {
		own = []diag.Diagnostic{*src.fault}
	}
	for _, d := range own {
		d.Chain = chain
		c.scene.diagnostics = append(c.scene.diagnostics, d)
	}
	for _, ext := range src.declared {
		if ext.found && strings.HasSuffix(ext.kind, "Script") {
			c.script(src, ext, chain)
		}
		if !ext.needsReading() {
			continue
		}
		used := ext.file.source()
		c.source(used, slices.Concat([]diag.Location{src.header(ext.section)}, chain))
		if used.fault == nil && !ext.accepts(used.main) {
			c.scene.diagnostics = append(c.scene.diagnostics, diag.Diagnostic{
				Location: src.header(ext.section), Severity: diag.Warning, Code: "wrong-type", Chain: chain,
				Message: fmt.Sprintf(
					"%s is a %s, and not the %s that is needed here, so it was taken as empty",
					ext.path, used.main.Class(), ext.kind),
				Hint: "in Godot, save the " + ext.kind + " to a file of its own, and use that",
			})
		}
	}
	return true
}

func (c *collector) script(src *source, ext *external, chain []diag.Location) {
	for _, problem := range src.project().scripts.script(ext.path).problems() {
		if !c.scriptProblems[problem] {
			c.scriptProblems[problem] = true
			d := *problem
			d.Chain = slices.Concat([]diag.Location{src.header(ext.section)}, chain)
			c.scene.diagnostics = append(c.scene.diagnostics, d)
		}
	}
}

// Faults lists the settings that [Properties.Table] knows but that cannot be used as written: those
// of the wrong type, and numbers that are not finite. Loading reports them for Godot's own classes.
func (p Properties) Faults() (faults []diag.Diagnostic) {
	for setting := range p.Settings() {
		if fault, bad := p.table.fault(setting); bad {
			faults = append(faults, fault)
		}
	}
	return faults
}

func (t Table) fault(setting Setting) (diag.Diagnostic, bool) {
	known := t.find(setting.Key)
	switch {
	case known == nil:
	case !known.Accepts(setting.Value):
		return wrongType(setting, known.Type), true
	case known.Type != tscn.SubResource && !finite(setting.Value):
		return notFinite(setting), true
	}
	return diag.Diagnostic{}, false
}

func wrongType(setting Setting, wanted tscn.Type) diag.Diagnostic {
	if wanted == tscn.SubResource {
		wanted = "resource"
	}
	return diag.Diagnostic{
		Location: setting.Location(), Severity: diag.Warning, Code: "wrong-type",
		Message: fmt.Sprintf("%s must be of type %s, but is of type %s, so this line was ignored", setting.Key, wanted,
			setting.Value.Type()),
		Hint: "write a value of the right type",
	}
}

func notFinite(setting Setting) diag.Diagnostic {
	return diag.Diagnostic{
		Location: setting.Location(), Severity: diag.Warning, Code: "not-finite",
		Message: setting.Key + " holds nan, inf or a number too large for 32 bits",
		Hint:    "write real numbers; a division by zero in a tool script is the usual cause",
	}
}

func finite(value tscn.Value) bool {
	return !slices.ContainsFunc(value.AppendFloats(make([]float32, 0, 12)), func(f float32) bool {
		return !(math.Abs(float64(f)) <= math.MaxFloat32)
	})
}
