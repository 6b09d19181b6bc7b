package model

import (
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// definition is everything about a node but its place in the tree. All instances of a scene share
// their definitions, and an override works on a copy. What every pass over a scene needs is decoded
// here once; the rest stays text in the layers.
type definition struct {
	layer  layer // layer.src is nil for a node that no file describes
	name   string
	class  *class
	script *Script
	asset  *Resource // its mesh or shape
	// instanceOf is the scene whose root this is, if a node section asked for one.
	instanceOf *external
	local      geom.Transform

	hidden, topLevel, grouped bool
	// placeholder is set when instanceOf could not be read, or is only loaded by a script.
	placeholder bool
	// prepared is set if its newest layer was decoded by [resolver.prepare].
	prepared bool
}

func (d *definition) properties() Properties {
	if d.layer.src == nil {
		return Properties{nil, d.class.table, d.class}
	}
	return Properties{&d.layer, d.class.table, d.class}
}

// apply takes in the properties of the newest layer, and reports those that are at fault.
func (d *definition) apply(report func(diag.Diagnostic)) {
	section := d.layer.section()
	d.grouped = d.grouped || section.Attribute("groups").Present()
	spatial := d.class.kind&Node3D != 0
	for _, field := range section.Properties {
		setting := Setting{Field: field, layer: &d.layer}
		if spatial && d.place(setting, report) {
			continue
		}
		switch fault, bad := d.class.table.fault(setting); {
		case bad && field.Key != "script":
			report(fault)
		case field.Key == "visible":
			shown, _ := field.Value.Bool()
			d.hidden = !shown
		case field.Key == "top_level":
			d.topLevel, _ = field.Value.Bool()
		default:
			d.follow(setting, report)
		}
	}
}

// applyCached is apply for a node that the same section made, with no fault, in an earlier version of the file.
// Only references can have come to mean something else.
func (d *definition) applyCached(earlier *definition, report func(diag.Diagnostic)) {
	d.local, d.hidden, d.topLevel, d.grouped = earlier.local, earlier.hidden, earlier.topLevel, earlier.grouped
	for _, field := range d.layer.section().Properties {
		d.follow(Setting{Field: field, layer: &d.layer}, report)
	}
}

// follow applies a setting that refers to a script or a resource, and passes over any other.
func (d *definition) follow(setting Setting, report func(diag.Diagnostic)) {
	switch key := setting.Key; {
	case key == "script":
		d.script = setting.script()
	case key == "mesh" && d.class.kind&VisualInstance != 0, key == "shape" && d.class.kind&CollisionShape != 0:
		d.asset = setting.Resource(setting.Value)
		if d.asset != nil &&
			(key == "mesh" && d.asset.class.is("Shape3D") || key == "shape" && d.asset.class.is("Mesh")) {
			d.asset = nil // Godot refuses a shape for a mesh, and a mesh for a shape
		}
	case key == "texture" && d.class.name == "Sprite3D":
		if fault, bad := pictureFault(setting); bad {
			report(fault)
		}
	}
}

// place applies a setting that replaces the transform or a part of it, and reports false for others.
func (d *definition) place(setting Setting, report func(diag.Diagnostic)) bool {
	part, ok := transformPart(setting)
	if !ok {
		return false
	}
	if !part.Accepts(setting.Value) {
		report(wrongType(setting, part.Type))
		return true
	}
	wasFinite := d.local.Finite()
	if part.Name == "transform" || part.Name == "position" {
		d.local = PoseOf(d.local).With(part.Name, setting.Value).Transform()
	} else {
		d.local = d.poseUpTo(setting).Transform()
	}
	if wasFinite && !d.local.Finite() {
		report(notFinite(setting))
	}
	return true
}
