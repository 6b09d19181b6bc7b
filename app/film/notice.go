package film

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

func (f *Film) about(
	id model.NodeID, property string, severity diag.Severity, code, message, hint string,
) diag.Diagnostic {
	d := diag.Diagnostic{Severity: severity, Code: code, Message: message, Hint: hint}
	if id == model.NoNode {
		d.File = f.Snapshot.Scene.Path()
	} else {
		d.Location, d.Path = f.node(id).Properties().Where(property), f.node(id).Path()
	}
	return d
}

// unverified notes, once, that the scene uses something that no picture of the renderer's has been compared with.
func (f *Film) unverified(id model.NodeID, property, feature string) {
	message := "the film has " + feature +
		", which follows the renderer's source, but has not been compared with its pictures"
	if !slices.ContainsFunc(f.Notices, func(d diag.Diagnostic) bool { return d.Message == message }) {
		f.Notices = append(f.Notices, f.about(id, property, diag.Note, "film-unverified", message, ""))
	}
}

func (f *Film) notModelled(id model.NodeID, property, what string) {
	f.Notices = append(f.Notices, f.about(id, property, diag.Warning, "film-not-modelled",
		what+", so the renderer's picture may differ from the film", ""))
}

// noticeSettings lists what the scene asks of the renderer and the film does not do.
func (f *Film) noticeSettings() {
	for _, node := range []struct {
		id model.NodeID
		model.Properties
	}{{f.Settings, f.settings}, {f.Renderer, f.renderer}} {
		for _, property := range node.Table() {
			if usual, _ := property.Default.Int(); property.Group == "Not modelled" && node.Int(property.Name) > usual {
				f.notModelled(node.id, property.Name, property.Name+" is not modelled")
			}
		}
	}
	const sparseBroadphase, longestSafeStep = 2, 0.12
	s := f.stepping()
	if f.settings.Int("BroadphasePolicy") == sparseBroadphase &&
		min(s.Length*max(s.Boost, 1), s.Longest) > longestSafeStep {
		f.notModelled(f.Settings, "BroadphasePolicy", "with BroadphasePolicy 2, steps above 0.12 can lose hits")
	}
	var missing []string
	if f.Renderer == model.NoNode {
		missing = append(missing, "RayBeamRenderer")
	}
	if f.Settings == model.NoNode {
		missing = append(missing, "GrinFilmCamera")
	}
	if len(missing) > 0 {
		f.Notices = append(f.Notices, f.about(model.NoNode, "", diag.Note, "film-defaults", "the scene has no "+
			strings.Join(missing, " and no ")+", so the renderer would make no picture; the film uses the defaults",
			""))
	}
	for id := range model.NodeID(f.Snapshot.Scene.Len()) {
		n := f.node(id)
		if n.Script().Is("WormholeCheckpointSequencer") || n.Script().Is("RenderTestRunner") &&
			n.Properties().Bool("AutoStart") {
			f.notModelled(id, "script", "this script goes through several settings or cameras")
		}
		for _, o := range f.Snapshot.Overrides(id) {
			if by := f.node(o.By); o.Changes() && !by.Script().Is("GrinBasicVisualController") {
				f.unverified(o.By, "script", "the start-up rules of "+by.Name())
			}
		}
	}
}
