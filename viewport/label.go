package viewport

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strings"
	"unicode"

	"github.com/scenescope/scenescope/model/geom"
)

// Label is a name to be written over the picture.
type Label struct {
	Text string
	// Box is where it goes, in the view's pixels.
	Box image.Rectangle
	// Colour is that of the thing named.
	Colour  color.NRGBA
	Subject Subject
}

// anchor is a thing that can have a label.
type anchor struct {
	at geom.Vec3
	// radius is the thing's size. One too small to make out on screen is not named.
	radius float32
	// layers are those that show the thing.
	layers   Layers
	lineKind lineKind
	tag      int32
}

const (
	maxLabels = 16
	// maxLabelTries bounds the text that is measured for one frame.
	maxLabelTries = 4 * maxLabels
	maxLabelRunes = 32
	// leastLabelled is the smallest radius that earns a label, in device-independent pixels.
	leastLabelled = 14
	// A name stands clear of a thing up to this radius, and beside the centre of a larger one.
	mostCleared = 64
)

// Labels places the names of the selection, then of the entities, fields and placeholders
// that look largest. None overlaps another or leaves the pane. measure gives the size of a
// label's box, padding included.
func (c *Content) Labels(view View, measure func(text string) image.Point) []Label {
	if !view.Layers.Has(Labels) {
		return nil
	}
	lens, lineStyles, pane := view.lens(), view.Theme.lineStyles(), image.Rectangle{Max: view.Size}
	gap := int(9 * view.scale())
	var labels []Label
	for _, a := range c.anchorsInSight(&view) {
		subject := subjectOf(a.tag)
		if len(labels) == maxLabels {
			break
		}
		if slices.ContainsFunc(labels, func(l Label) bool { return l.Subject == subject }) {
			continue
		}
		text := labelText(c.name(subject))
		x, y, _ := lens.Project(a.at)
		size := measure(text)
		away := gap
		if a.radius < mostCleared {
			away = max(gap, int(a.radius*view.scale())+gap/3)
		}
		tops := [2]int{int(y) - away - size.Y, int(y) + away}
		if a.layers == EntityRoots { // A root is at the feet, so a name above it would cover the body.
			tops[0], tops[1] = tops[1], tops[0]
		}
		for _, top := range tops {
			box := image.Rectangle{Max: size}.Add(image.Pt(int(x)-size.X/2, top))
			if box.In(pane) &&
				!slices.ContainsFunc(labels, func(l Label) bool { return l.Box.Overlaps(box.Inset(-gap / 3)) }) {
				labels = append(labels, Label{text, box, withOpacity(lineStyles[a.lineKind].Colour, 255), subject})
				break
			}
		}
	}
	return labels
}

// anchors visits those of the entities, of the other nodes, and then of the fields.
func (c *Content) anchors(yield func(anchor) bool) {
	for _, root := range c.source.Entities {
		node, found := c.source.node(Node(root.Node))
		if found && !yield(anchor{node.World().Origin, 1, EntityRoots, entityLine, int32(root.Node)}) {
			return
		}
	}
	for _, a := range c.nodeAnchors {
		if !yield(a) {
			return
		}
	}
	for id, box := range c.source.Snapshot.Fields.Bounds {
		g := c.source.fieldGlyph(id)
		if !yield(anchor{g.at, diagonal(box) / 3.5, FieldBoxes | FieldShells, outerShellLine, g.tag}) {
			return
		}
	}
}

func (c *Content) anchorCount() int {
	return len(c.source.Entities) + len(c.nodeAnchors) + c.source.Snapshot.Fields.Len()
}

// anchorsInSight gives the best candidates for a label, best first.
func (c *Content) anchorsInSight(view *View) []anchor {
	lens := view.lens()
	inSight := func(p geom.Vec3) bool {
		x, y, inFront := lens.Project(p)
		return inFront && x >= 0 && y >= 0 && x <= float32(view.Size.X) && y <= float32(view.Size.Y)
	}
	var anchors []anchor
	hidden := c.hiddenIn(view)
	for a := range c.anchors {
		if !view.Layers.Has(a.layers) || hidden != nil && hidden(a.tag) || view.clip().Removes(a.at) {
			continue
		}
		a.radius /= lens.MetresPerPixel(a.at) * view.scale()
		if (a.radius >= leastLabelled || a.layers == EntityRoots || c.anchorCount() <= maxLabels) && inSight(a.at) {
			if a.layers == EntityRoots {
				a.radius += 1e3
			}
			anchors = append(anchors, a)
		}
	}
	slices.SortStableFunc(anchors, func(a, b anchor) int { return cmp.Compare(b.radius, a.radius) })
	anchors = anchors[:min(len(anchors), maxLabelTries)]
	if place, found := c.source.place(view.Selected); found && inSight(place.Origin) {
		anchors = slices.Insert(anchors, 0, anchor{at: place.Origin, lineKind: selectionLine, tag: view.Selected.tag()})
	}
	return anchors
}

// labelText keeps a name to one short line.
func labelText(name string) string {
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, name))
	if len(runes) > maxLabelRunes {
		runes = append(runes[:maxLabelRunes-1], '…')
	}
	return string(runes)
}
