package explain

import (
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
)

// ValuesIn is [Values] for a node of a snapshot's scene, with what scripts do to them when the game starts.
func ValuesIn(s *extract.Snapshot, n model.Node, solved *blockout.Result) []Value {
	values := Values(n, solved)
	for _, o := range s.Overrides(n.ID()) {
		i := slices.IndexFunc(values, func(v Value) bool { return v.Name == o.Property })
		if i < 0 {
			continue
		}
		values[i].AtStart = fmt.Sprintf("when the game starts, the script of %s sets it to %s",
			s.Scene.Node(o.By).Path(), brief(o.Value))
		if o.ByProperty != "" {
			values[i].AtStart += ", from its " + o.ByProperty
		}
	}
	return values
}

// describeRole says what the renderer does with a node that is not in the snapshot, or gives "".
func describeRole(n model.Node) string {
	p := extract.ScriptProperties(n)
	switch extract.RoleOf(n) {
	case extract.RendererRole:
		return fmt.Sprintf("It is the renderer: it scales every field by %g (BendScale times FieldStrength), and "+
			"gives each ray %d steps.", p.Float("BendScale")*p.Float("FieldStrength"), p.Int("StepsPerRay")+1)
	case extract.FilmRole:
		return fmt.Sprintf("It is the film: it sets the picture's size, and follows each ray for up to %g m.",
			p.Float("MaxDistance"))
	case extract.PortalRole:
		return "It is a portal's mouth, which does nothing to rays by itself: a BoundaryLayerVolume, usually its " +
			"child, carries them."
	case extract.LayerRole:
		return describeLayer(extract.ResolveLayer(n))
	}
	return ""
}

func describeLayer(l extract.Layer) string {
	const start = "It is a boundary layer "
	crossing := "enter or leave it"
	if !l.OnExit {
		crossing = "enter it"
	} else if !l.OnEntry {
		crossing = "leave it"
	}
	switch {
	case !l.Enabled:
		return start + "that is switched off."
	case l.Continuous && l.Behavior == extract.Bias:
		return start + "that turns rays toward its BiasDirection at every step inside it."
	case l.Continuous:
		return start + "that does nothing, since only a bias acts while ExecutionMode is continuous."
	case !l.OnEntry && !l.OnExit || l.Behavior < extract.Bias || l.Behavior > extract.Refraction:
		return start + "that does nothing, since its Behavior or its CrossingPolicy is unknown."
	case l.Behavior == extract.Portal && l.Linked == model.NoNode:
		return start + "that counts as a portal but moves no ray, since its LinkedBoundaryPath leads nowhere."
	case l.Behavior == extract.Portal:
		return start + "that carries the rays that " + crossing + " to " + l.Node.Scene().Node(l.Linked).Path() + "."
	}
	return start + "that " + [...]string{"turns", "", "reflects", "refracts"}[l.Behavior] + " the rays that " +
		crossing + "."
}
