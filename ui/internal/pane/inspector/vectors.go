package inspector

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// vectorDrag holds a vector still while one component is dragged. Euler angles read back from the scene
// would otherwise jump on passing a pole.
type vectorDrag struct {
	id         string
	components []float32
}

func (c column) vector(id string, r widget.Rect, h holder, p model.Property) {
	whole := strings.HasSuffix(p.GodotType, "i") || strings.Contains(p.Default.String(), "i(")
	c.components(id, r, h, p, h.now.Value(p.Name).AppendFloats(nil), widget.Number{
		Min: p.Min, Max: p.Max, Whole: whole,
	})
}

// components draws a number for each component of a vector. A change leaves the other components of each selected
// node as they are.
func (c column) components(id string, r widget.Rect, h holder, p model.Property, shown []float32, spec widget.Number) {
	if c.draggedVector.id == id {
		shown = c.draggedVector.components
	}
	each := c.forEach(h, p.Name)
	for i, component := range shown {
		spec.Value, spec.Stripe = float64(component), c.f.Faint
		if i < len(c.f.Axes) {
			spec.Stripe = c.f.Axes[i]
		}
		c.f.Number(id+"."+strconv.Itoa(i), r.Column(i, len(shown), 2), spec, func(number float64, phase widget.Phase) {
			c.draggedVector = vectorDrag{}
			if phase == widget.Changing {
				c.draggedVector = vectorDrag{id, slices.Replace(slices.Clone(shown), i, i+1, float32(number))}
			}
			c.Drag(p.Name, phase, each(func(tx *edit.Tx, ref model.NodeRef, property string) error {
				components := withoutNoise(property, tx.Value(ref, property).AppendFloats(nil))
				if len(components) != len(shown) {
					components = slices.Clone(shown)
				}
				components[i] = float32(number)
				return tx.Set(ref, property, edit.Plain(vectorValue(p.Type, components, spec.Whole)))
			}))
		})
	}
}

func vectorValue(kind tscn.Type, components []float32, whole bool) tscn.Value {
	value := tscn.MakeNumbers(kind, components...)
	integers, err := tscn.ParseValue(strings.Replace(value.String(), "(", "i(", 1))
	if whole && err == nil {
		return integers
	}
	return value
}

// withoutNoise rounds away what taking a transform apart adds to its angles and its scale.
func withoutNoise(property string, components []float32) []float32 {
	step := map[string]float32{"rotation_degrees": 1e-3, "scale": 1e-5}[property]
	for i, component := range components {
		components[i] = gizmo.Snap(component, step)
	}
	return components
}

func transformPart(n model.Node, name string) []float32 {
	return withoutNoise(name, n.Pose().Value(name).AppendFloats(nil))
}

func (c column) transform(h holder) {
	for i, name := range []string{"position", "rotation_degrees", "scale"} {
		now := transformPart(h.node, name)
		differs := h.hasSaved && !slices.Equal(now, transformPart(h.baseline, name))
		part, _ := model.TransformPart(name)
		spec := widget.Number{Step: []float64{0.02, 0.5, 0.01}[i]}
		c.components("property."+name, c.control(h, name, narrowLabel, differs), h, part, now, spec)
	}
}

// restorePart restores a part of a transform, and exactly so if nothing else about the basis differs.
func restorePart(tx *edit.Tx, ref model.NodeRef, part string, saved model.Node) error {
	if err := tx.Set(ref, part, edit.Plain(saved.Pose().Value(part))); err != nil {
		return err
	}
	now, old := tx.Local(ref), saved.Local()
	if geom.Length(now.X.Sub(old.X))+geom.Length(now.Y.Sub(old.Y))+geom.Length(now.Z.Sub(old.Z)) < 1e-4 {
		return tx.SetLocal(ref, old.WithOrigin(now.Origin))
	}
	return nil
}
