package viewport

import (
	"cmp"
	"image"
	"slices"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/camera"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// Home aims a camera, from its present direction, at what matters in the scene. With
// [camera.Default] it gives the camera that a scene opens with.
func (c *Content) Home(from camera.Camera, size image.Point) camera.Camera {
	return from.Fit(c.focus(), size)
}

// focusSample is about how many boxes are looked at to tell the subject from the outliers.
const focusSample = 2048

// findFocus gives the boxes of what matters in the scene. It leaves out lights, a floor or backdrop that
// dwarfs the rest, and a few outliers far away.
func (c *Content) findFocus() []geom.Box {
	batches := []*drawlist.Batch{&c.solids, &c.ghosts, &c.placeholders, c.wires(FieldBoxes), c.wires(SpreadAreas)}
	if c.solids.Len() == 0 {
		batches = append(batches, c.wires(CollisionShapes))
		if c.source.Scene == nil {
			batches = append(batches, c.wires(GeometryBoxes))
		}
	}
	var sample []geom.Box
	for _, batch := range batches {
		for item := range batch.Every(batch.Len()/focusSample + 1) {
			sample = append(sample, item.Bounds)
		}
	}
	if len(sample) == 0 {
		for g := range c.glyphs {
			sample = append(sample, geom.Box{Min: g.at, Max: g.at}.Grown(2))
		}
	}
	return withoutOutliers(sample)
}

func diagonal(box geom.Box) float32 { return geom.Length(box.Size()) }

// withoutOutliers reorders boxes.
func withoutOutliers(boxes []geom.Box) []geom.Box {
	if len(boxes) == 0 {
		return nil
	}
	boxes = withoutDistant(boxes)
	slices.SortStableFunc(boxes, func(a, b geom.Box) int { return cmp.Compare(diagonal(a), diagonal(b)) })
	const mostBackdrops, dwarfs = 8, 2.2
	for kept := max(len(boxes)-mostBackdrops, (len(boxes)+1)/2); kept < len(boxes); kept++ {
		if rest := unionOf(boxes[:kept]); diagonal(boxes[kept]) > dwarfs*max(diagonal(rest), 4) {
			// Something small is shown with some of the backdrop, to give it a place.
			for i := range kept {
				boxes[i] = boxes[i].Grown(max(2-diagonal(rest)/10, 0))
			}
			return boxes[:kept]
		}
	}
	return boxes
}

// withoutDistant drops the boxes that lie far outside the nearest nine tenths.
func withoutDistant(boxes []geom.Box) []geom.Box {
	var middle geom.Vec3
	for axis := range 3 {
		slices.SortStableFunc(boxes, func(a, b geom.Box) int { return cmp.Compare(a.Centre()[axis], b.Centre()[axis]) })
		middle[axis] = boxes[len(boxes)/2].Centre()[axis]
	}
	away := func(b geom.Box) float32 { return geom.Length(b.Centre().Sub(middle)) }
	slices.SortStableFunc(boxes, func(a, b geom.Box) int { return cmp.Compare(away(a), away(b)) })
	core := unionOf(boxes[:len(boxes)-(len(boxes)+5)/10])
	core = core.Grown(max(diagonal(core), 10))
	return slices.DeleteFunc(boxes, func(b geom.Box) bool { return !core.Overlaps(b) })
}

func unionOf(boxes []geom.Box) geom.Box {
	union := geom.EmptyBox()
	for _, box := range boxes {
		union = union.Union(box)
	}
	return union
}
