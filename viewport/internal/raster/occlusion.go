package raster

import (
	"image"
	"math"

	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

// In a heavy frame the few solids that are large on screen are first drawn alone, for their depths. What lies wholly
// behind them is then never projected. They are sampled just as in the picture, so the picture does not change.

const (
	// costWorthOcclusion is the number of primitives from which the extra pass may pay.
	costWorthOcclusion = 50_000
	// An occluder spans a third of the screen's height, and has at most so many triangles, as has a set of bins.
	leastOccluder, mostOccluderTriangles = 1.0 / 3, 4096

	blockShift = 4
	blockSize  = 1 << blockShift
)

// occlusion holds the inverse depth of the farthest sample in each block of the screen.
type occlusion struct {
	farthest []float32
	blocks   image.Point
	// gathering is set while only occluders are binned, and ready once farthest can be used.
	gathering, ready bool
	// disabled lets a test draw the picture without it.
	disabled bool
}

func (r *Rasteriser) findOcclusion() {
	o, cost := &r.occlusion, 0
	o.ready = false
	for _, pass := range r.frame.Passes {
		if pass.Materials != nil {
			cost += pass.Batch.Cost()
		}
	}
	if cost < costWorthOcclusion || o.disabled {
		return
	}
	o.gathering = true
	r.run((*worker).fillBins, len(r.bins))
	o.gathering = false
	for i := range r.bins {
		o.ready = o.ready || len(r.bins[i].triangles) > 0
	}
	if o.ready {
		o.blocks = r.screen.tiles.Mul(tileSize / blockSize)
		o.farthest = resized(o.farthest, o.blocks.X*o.blocks.Y)
		r.run((*worker).drawOccluders, r.screen.tileCount())
	}
}

// isLarge reports whether a sphere, centred in view space, is large enough on screen to hide much.
func (s *screen) isLarge(centre vec, radius float64) bool {
	return 2*radius*s.samplesPerMetre(centre.z) > leastOccluder*s.height
}

func (w *worker) addOccluders(l *workerBins, passIndex int, g *drawlist.Group) {
	if w.frame.Passes[passIndex].Materials == nil {
		return
	}
	for i := 0; i < len(g.Items) && len(l.triangles) < mostOccluderTriangles; i++ {
		item := &g.Items[i]
		m := &w.shaders[passIndex].list[item.Style]
		if m.blended || m.cutOut || len(item.Shape.Triangles) > 3*mostOccluderTriangles {
			continue
		}
		centre, radius := sphereAround(&item.Bounds)
		if w.screen.isLarge(w.screen.viewFromWorld.point(centre), radius) {
			w.addItem(l, passIndex, g, i)
		}
	}
}

func (w *worker) drawOccluders(index int) {
	t, o := &w.tile, &w.occlusion
	t.origin, t.extent = w.screen.tileOrigin(index), tileSize
	w.findNearest(index)
	visible := w.screen.size.Sub(t.origin)
	for y := 0; y < tileSize; y += blockSize {
		for x := 0; x < tileSize; x += blockSize {
			// Depths are never negative, so their bits are in the same order as they are.
			least := math.Float32bits(math.MaxFloat32)
			for row := y; row < min(y+blockSize, visible.Y) && x < visible.X && least > 0; row++ {
				for _, depth := range t.depth[row*tileStride:][x:min(x+blockSize, visible.X)] {
					least = min(least, math.Float32bits(depth))
				}
			}
			o.farthest[(t.origin.Y+y)>>blockShift*o.blocks.X+(t.origin.X+x)>>blockShift] = math.Float32frombits(least)
		}
	}
}

// occluded reports whether a sphere, centred in view space, is wholly behind the occluders.
func (r *Rasteriser) occluded(centre vec, radius float64) bool {
	s, o := &r.screen, &r.occlusion
	near, far := centre.z-radius, centre.z+radius
	if !o.ready || !(near > s.near) {
		return false
	}
	// The margin holds the triangle that stands in for a tiny solid, and the samples that edges are found from.
	reach, margin := radius*s.focal, 2+2*s.detail
	blocks := func(at, middle, size float64) (first, last int) {
		low := min((at-reach)/s.divisor(near), (at-reach)/s.divisor(far))
		high := max((at+reach)/s.divisor(near), (at+reach)/s.divisor(far))
		return int(clamp(middle+low-margin, 0, size-1)) >> blockShift,
			int(clamp(middle+high+margin, 0, size-1)) >> blockShift
	}
	left, right := blocks(centre.x, s.centreX, s.width)
	top, bottom := blocks(centre.y, s.centreY, s.height)
	nearest := float32(s.lifted(s.project(vec{z: near}).z))
	for row := top; row <= bottom; row++ {
		for _, farthest := range o.farthest[row*o.blocks.X:][left : right+1] {
			if !(nearest < farthest) {
				return false
			}
		}
	}
	return true
}
