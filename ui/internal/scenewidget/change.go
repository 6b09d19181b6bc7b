package scenewidget

import (
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// DescribeChange gives the two columns of a pending change.
func DescribeChange(s *session.Session, c edit.Change) (subject, what string) {
	switch c.Kind {
	case edit.Added:
		return c.Subject, s.Tr("added")
	case edit.Removed:
		return c.Subject, s.Tr("deleted")
	case edit.Renamed:
		return c.Subject, s.Trf("renamed from %s", c.Old)
	case edit.Moved:
		from, _ := c.Old.Text()
		return c.Subject, s.Trf("moved from %s", from)
	case edit.Reordered:
		return c.Subject, s.Tr("reordered")
	case edit.Connected:
		return c.Subject + " : " + c.Property, s.Trf("connected to %s", c.New)
	case edit.Disconnected:
		return c.Subject + " : " + c.Property, s.Trf("disconnected from %s", c.Old)
	case edit.WasBaked:
		return c.Subject, s.Tr("baked")
	case edit.WasUnbaked:
		return c.Subject, s.Tr("unbaked")
	}
	before, after := ValueText(s, c.Old), ValueText(s, c.New)
	if c.Old.ID()+c.New.ID() != "" { // an id would tell the user nothing
		before, after = resourceOf(s.State().Baseline, c, before), resourceOf(s.Result().Saved, c, after)
	}
	if c.Property == "transform" && !c.Old.Present() {
		before = format.Vector(geom.Vec3{})
	}
	return c.Subject + " : " + c.Property, before + " → " + after
}

// resourceOf names the resource that a changed property of a node holds in a scene, if it does.
func resourceOf(scene *model.Scene, c edit.Change, otherwise string) string {
	if scene == nil {
		return otherwise
	}
	n, ok := scene.Lookup(c.Node)
	if !ok {
		return otherwise
	}
	var resource *model.Resource
	properties := n.Properties()
	for name := range strings.SplitSeq(c.Property, ":") {
		resource = properties.Resource(name)
		if resource == nil {
			return otherwise
		}
		properties = resource.Properties
	}
	name := ResourceName(resource)
	for setting := range resource.Settings() {
		_, known := edit.ResourceProperties(resource).Table().Find(setting.Key)
		if known && setting.Value.ID() == "" && len(name) < 60 {
			name += " " + setting.Key + "=" + setting.Value.String()
		}
	}
	return name
}
