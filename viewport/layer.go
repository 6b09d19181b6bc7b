package viewport

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"
)

// Layers is a set of things to draw. As text, and so in JSON, it is their names with commas between.
type Layers uint32

// The layers, in menu order.
const (
	Solids Layers = 1 << iota
	FieldBoxes
	FieldShells
	FieldTLAS
	GeometryBoxes
	GeometryTLAS
	CollisionShapes
	CSGBrushes
	SpreadAreas
	HashCells
	RefusedCandidates
	EntityRoots
	LightsCameras
	Labels

	layerCount = iota
)

const (
	// AllLayers has every layer.
	AllLayers Layers = 1<<layerCount - 1
	// DefaultLayers shows the scene as its author knows it, with its fields.
	DefaultLayers = Solids | FieldBoxes | FieldShells | CSGBrushes | SpreadAreas | EntityRoots | LightsCameras | Labels
)

func (l Layers) index() int { return bits.TrailingZeros32(uint32(l)) }

// words gives the stable name and the title of the first layer in l.
func (l Layers) words() (name, title string) {
	if l&AllLayers == 0 {
		return "", ""
	}
	words := [layerCount][2]string{
		{"solids", "Solids"},
		{"field-boxes", "Field boxes"},
		{"field-shells", "Field shells"},
		{"field-tlas", "Field TLAS"},
		{"geometry-boxes", "Geometry boxes"},
		{"geometry-tlas", "Geometry TLAS"},
		{"collision-shapes", "Collision shapes"},
		{"csg-brushes", "CSG brushes"},
		{"spread-areas", "Spread areas"},
		{"hash-cells", "Hash cells"},
		{"refused-candidates", "Refused candidates"},
		{"entity-roots", "Entity roots"},
		{"lights-cameras", "Lights and cameras"},
		{"labels", "Labels"},
	}[l.index()]
	return words[0], words[1]
}

// Title is what a menu calls a single layer.
func (l Layers) Title() string {
	_, title := l.words()
	return title
}

// Has reports whether l has any of the other layers.
func (l Layers) Has(other Layers) bool { return l&other != 0 }

// Each yields the single layers of l, in menu order.
func (l Layers) Each() iter.Seq[Layers] {
	return func(yield func(Layers) bool) {
		for layer := Layers(1); layer <= AllLayers; layer <<= 1 {
			if l.Has(layer) && !yield(layer) {
				return
			}
		}
	}
}

// String gives the names, with commas between.
func (l Layers) String() string {
	var names []string
	for layer := range l.Each() {
		name, _ := layer.words()
		names = append(names, name)
	}
	return strings.Join(names, ",")
}

// ParseLayers reads names with commas between. "all" and "default" stand for those sets.
func ParseLayers(text string) (Layers, error) {
	known := map[string]Layers{"": 0, "all": AllLayers, "default": DefaultLayers}
	for layer := range AllLayers.Each() {
		known[layer.String()] = layer
	}
	var layers Layers
	for name := range strings.SplitSeq(text, ",") {
		layer, found := known[strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "_", "-")]
		if !found {
			return 0, fmt.Errorf("unknown layer %q: choose from all, default, %s", name,
				strings.ReplaceAll(AllLayers.String(), ",", ", "))
		}
		layers |= layer
	}
	return layers, nil
}

// MarshalText is [Layers.String].
func (l Layers) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText is [ParseLayers].
func (l *Layers) UnmarshalText(text []byte) error {
	layers, err := ParseLayers(string(text))
	if err == nil {
		*l = layers
	}
	return err
}
