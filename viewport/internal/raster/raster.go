// Package raster draws triangles and lines into an image on every core, with no GPU.
//
// A frame has two stages. In the first, workers cull their share of the items, project
// them and sort the resulting screen primitives by tile. In the second, each tile is
// finished by one worker in buffers that stay in its cache: it finds the nearest
// triangle of each pixel, shades that one only, and blends transparent surfaces and lines on top.
// A tile replays the bins in order, so the image does not depend on the number of cores.
//
// A solid is shaded as clay, or as a surface with textures, a scene's light and the sun's shadows.
//
// Depth is stored as inverse depth, which is linear across the screen and grows towards
// the eye. Zero is the background.
package raster

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

const (
	tileShift = 6
	tileSize  = 1 << tileShift
	binSets   = 16
)

// Rasteriser keeps the buffers that frames reuse. The zero value is ready; it draws one frame at a time.
type Rasteriser struct {
	// Workers limits the goroutines used. Zero means one for each core.
	Workers int
	// Portable keeps to the Go loops on a processor that could run the vector ones.
	Portable bool

	frame  drawlist.Frame
	dst    *image.RGBA
	screen screen
	sky    []uint32
	fades  []depthFade
	// shaders has the materials of each pass.
	shaders []shaderList
	shadows shadowMaps
	// depths, if it is not nil, takes the depth of each sample in place of an image.
	depths []float32
	// The first bins hold the ground and the last the frame's loose primitives.
	bins      [binSets + 2]workerBins
	shares    [binSets + 1]cursor
	selection selection
	occlusion occlusion

	workers []*worker
	stage   func(*worker, int)
	jobs    int
	next    atomic.Int64
	running sync.WaitGroup
}

// Draw fills dst with the frame. Once its buffers have grown it allocates nothing.
func (r *Rasteriser) Draw(dst *image.RGBA, frame *drawlist.Frame) {
	if dst.Rect.Empty() {
		return
	}
	r.shaders = prepareShaders(r.shaders, frame.Passes)
	r.shadows.draw(r, frame, dst.Rect.Size())
	r.frame, r.dst = *frame, dst
	r.screen = newScreen(frame, dst.Rect.Size())
	r.sky = r.screen.skyRows(r.sky[:0], frame.Sky)
	r.fades = resized(r.fades, len(frame.Passes))
	for i := range frame.Passes {
		if pass := &frame.Passes[i]; pass.LineStyles != nil {
			r.fades[i] = r.screen.depthFadeOf(pass)
		}
	}
	r.share()
	r.selection.reset(&r.screen, frame.Selected != nil)

	r.findOcclusion()
	r.run((*worker).fillBins, len(r.bins))
	r.run((*worker).drawTile, r.screen.tileCount())
	if frame.Selected != nil {
		r.run((*worker).outlineTile, r.screen.tileCount())
	}
	r.frame, r.dst = drawlist.Frame{}, nil
}

// drawDepths fills a square of depths with the solids that cast shadows.
func (r *Rasteriser) drawDepths(depths []float32, side int, frame *drawlist.Frame) {
	r.frame, r.depths = *frame, depths
	r.screen = newScreen(frame, image.Pt(side, side))
	r.fades = resized(r.fades, len(frame.Passes))
	r.share()
	r.run((*worker).fillBins, len(r.bins))
	r.run((*worker).drawDepthTile, r.screen.tileCount())
	r.frame, r.depths = drawlist.Frame{}, nil
}

// draws reports whether the solids of a material are in the picture, or in the shadow map, that is being drawn.
func (r *Rasteriser) draws(m *shader) bool {
	if r.depths != nil {
		return !m.NoShadow && !m.discarded && (m.cutOut || !m.blended)
	}
	return !m.Invisible && !m.discarded
}

// cursor is a place in the frame's groups of items.
type cursor struct{ pass, group int }

// share cuts the groups, in order, into one run of about equal cost for each set of bins.
func (r *Rasteriser) share() {
	var total, done int
	for _, pass := range r.frame.Passes {
		total += pass.Batch.Cost()
	}
	workerBins := 0
	for p, pass := range r.frame.Passes {
		for g := range pass.Batch.Groups() {
			for ; workerBins < binSets && done*binSets >= total*workerBins; workerBins++ {
				r.shares[workerBins] = cursor{p, g}
			}
			done += pass.Batch.Groups()[g].Cost
		}
	}
	for ; workerBins <= binSets; workerBins++ {
		r.shares[workerBins] = cursor{pass: len(r.frame.Passes)}
	}
}

// worker is one goroutine's scratch space.
type worker struct {
	*Rasteriser
	// start is the method value of work, made once because making one allocates.
	start    func()
	vertices []vertex
	tile     tile
}

func (r *Rasteriser) run(stage func(*worker, int), jobs int) {
	count := r.Workers
	if count <= 0 {
		count = runtime.GOMAXPROCS(0)
	}
	for len(r.workers) < count {
		w := &worker{Rasteriser: r}
		w.start = w.work
		r.workers = append(r.workers, w)
	}
	r.stage, r.jobs = stage, jobs
	r.next.Store(0)
	r.running.Add(count)
	for _, w := range r.workers[1:count] {
		go w.start()
	}
	r.workers[0].work()
	r.running.Wait()
}

func (w *worker) work() {
	defer w.running.Done()
	for {
		job := int(w.next.Add(1)) - 1
		if job >= w.jobs || w.frame.Unwanted != nil && w.frame.Unwanted() {
			return
		}
		w.stage(w, job)
	}
}
