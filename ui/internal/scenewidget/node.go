// Package scenewidget has the controls and texts about scenes that more than one pane uses.
package scenewidget

import (
	"image/color"
	"path"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// ClassName is the class that the user knows a node by, which may be its script's.
func ClassName(n model.Node) string {
	if n.Script() != nil {
		if extract.IsField(n) {
			return "FieldSource3D"
		}
		if role := extract.RoleOf(n); role != "" {
			return string(role)
		}
		if class := blockout.ClassOf(n.Script()); class != "" {
			return string(class)
		}
	}
	return n.Class()
}

// NodeIcon is the icon and colour of a node's kind.
func NodeIcon(f widget.Frame, n model.Node) (widget.Icon, color.NRGBA) {
	switch class := ClassName(n); {
	case n.Placeholder():
		return icons.ImageBrokenImage, f.Error
	case extract.IsField(n):
		return icons.ActionTrackChanges, f.Good
	case extract.RoleOf(n) != "":
		return icons.ImageCameraRoll, f.Good
	case class == string(blockout.Repeater):
		return icons.NavigationApps, f.Warning
	case class == string(blockout.Spreader):
		return icons.ImageGrain, f.Warning
	case n.Is(model.CSGShape):
		return OperationIcon(n.Properties().Int("operation")), f.Warning
	case n.Is(model.CollisionObject):
		return icons.ActionDonutSmall, f.Axes[0]
	case n.Is(model.CollisionShape):
		return icons.ImageCropFree, f.Axes[0]
	case n.Is(model.Light):
		return icons.ImageWBSunny, f.Warning
	case n.Is(model.Camera):
		return icons.AVVideocam, f.Muted
	case n.Is(model.VisualInstance):
		return theme.Shapes().Box, f.Accent
	case n.InstanceOf() != "":
		return icons.AVMovie, f.Muted
	case n.Is(model.Node3D):
		return icons.ImageAdjust, f.Muted
	}
	return icons.ImagePanoramaFishEye, f.Faint
}

// ResourceName is a resource's file name, or its class if it is built in.
func ResourceName(r *model.Resource) string {
	if !strings.Contains(r.Path(), "::") {
		return path.Base(r.Path())
	}
	if class := blockout.ClassOf(r.Script()); class != "" {
		return string(class)
	}
	return r.Class()
}

// ValueText is a value on one line.
func ValueText(s *session.Session, value tscn.Value) string {
	const longest = 300
	if !value.Present() {
		return s.Tr("default")
	}
	if t, ok := value.Transform(); ok && value.Type() == tscn.Transform3D {
		return transformText(s, t)
	}
	text := value.String()
	return strings.Join(strings.Fields(strings.ToValidUTF8(text[:min(len(text), longest)], "")), " ")
}

// transformText is a position, with angles and a scale where it has them.
func transformText(s *session.Session, t geom.Transform) string {
	words := format.Vector(t.Origin)
	if angles := t.Rotation().Euler(geom.YXZ).Mul(1 / edit.RadiansPerDegree); geom.Length(angles) > 1e-3 {
		words += ", " + s.Trf("turned %s", format.Vector(angles)+"°")
	}
	if scale := t.Scale(); geom.Length(scale.Sub(geom.Vec3{1, 1, 1})) > 1e-4 {
		words += ", " + s.Trf("scaled %s", format.Vector(scale))
	}
	return words
}

// OperationTitles is by [blockout.Operation].
func OperationTitles(s *session.Session) []string {
	return []string{s.Tr("Union"), s.Tr("Intersection"), s.Tr("Subtraction")}
}

// OperationIcon is that of a CSG operation.
func OperationIcon(operation int64) widget.Icon {
	shapes := theme.Shapes()
	return [...][]byte{shapes.Union, shapes.Intersection, shapes.Subtraction}[min(uint64(operation), 2)]
}

// MaterialTitles is by [settings.MaterialPreset].
func MaterialTitles(s *session.Session) []string {
	return []string{s.Tr("None"), s.Tr("Light grid"), s.Tr("Dark grid"), s.Tr("Orange grid"), s.Tr("Custom material")}
}
