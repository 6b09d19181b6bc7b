// Package raster draws triangles and lines into an image on every core, with no GPU.
//
// A frame has two stages. In the first, workers cull their share of the items, project
// them and sort the resulting screen primitives by tile. In the second, each tile is
// finished by one worker in buffers that stay in its cache: it finds the nearest
// triangle of each pixel, shades that one only, and blends transparent surfaces and lines on top.
// A tile replays the bins in order, so the image does not depend on the number of cores.
//
// Depth is stored as inverse depth, which is linear across the screen and grows towards
// the eye. Zero is the background.
package raster

import (
	"image"
	"image/color"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/scenescope/scenescope/model/geom"
)

const (
	tileShift = 6
	tileSize  = 1 << tileShift
	binSets   = 16
)

// Frame is everything in one picture. Lengths in pixels are those of the destination image.
type Frame struct {
	View View
	// Smooth takes four samples for each pixel, and darkens the edges of solids.
	Smooth bool
	// Detail is the size in pixels of the smallest feature worth drawing exactly.
	Detail float32
	// LineScale multiplies the width of every line and dot.
	LineScale float32
	// Exposure multiplies the light on solids.
	Exposure float32
	// Halo is drawn along both sides of long lines, so that they show on a surface of any colour.
	Halo color.NRGBA
	Sky  Sky
	// Ground is drawn on the sky, behind every solid.
	Ground []Line
	Passes []Pass
	Cuts   []Cut
	// Patches, Lines and Dots are drawn in that order, on top of the passes.
	Patches []Patch
	Lines   []Line
	Dots    []Dot
	// Selected reports whether the items with a tag are highlighted. It may be nil, and is called from several
	// goroutines.
	Selected  func(tag int32) bool
	Highlight color.NRGBA
	// Unwanted, if set, is asked between tiles. Once it has said yes it must go on doing so, and the image is left
	// unfinished.
	Unwanted func() bool
}

// Sky is the background, by the elevation of the line of sight.
type Sky struct{ Zenith, Horizon, Nadir color.NRGBA }

// Pass draws a batch as solids when it has Materials, and as wires when it has Inks.
// An item's Style is an index into either.
type Pass struct {
	Batch      *Batch
	Materials  []Material
	LineStyles []LineStyle
}

// LineStyle is the look of a line. One whose colour is transparent draws nothing.
type LineStyle struct {
	Colour color.NRGBA
	// Width is in pixels.
	Width float32
	// Hidden multiplies the opacity where a solid is in front.
	Hidden float32
}

// Line is a segment in world space.
type Line struct {
	From, To  geom.Vec3
	LineStyle LineStyle
	// Fade is the share of the opacity lost at each end.
	Fade [2]float32
}

// Dot is a disc that faces the eye, as wide as its style says.
type Dot struct {
	At        geom.Vec3
	LineStyle LineStyle
}

// Patch is an unlit triangle of one colour, seen from both sides.
type Patch struct {
	Corners [3]geom.Vec3
	Colour  color.NRGBA
}

// Rasteriser keeps the buffers that frames reuse. The zero value is ready; it draws one frame at a time.
type Rasteriser struct {
	// Workers limits the goroutines used. Zero means one for each core.
	Workers int
	// Portable keeps to the Go loops on a processor that could run the vector ones.
	Portable bool

	frame  Frame
	dst    *image.RGBA
	screen screen
	sky    []uint32
	fades  []depthFade
	// The first bins hold the ground and the last the frame's loose primitives.
	bins      [binSets + 2]workerBins
	shares    [binSets + 1]cursor
	selection selection

	workers []*worker
	stage   func(*worker, int)
	jobs    int
	next    atomic.Int64
	running sync.WaitGroup
}

// Draw fills dst with the frame. Once its buffers have grown it allocates nothing.
func (r *Rasteriser) Draw(dst *image.RGBA, frame *Frame) {
	if dst.Rect.Empty() {
		return
	}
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

	r.run((*worker).fillBins, len(r.bins))
	r.run((*worker).drawTile, r.screen.tileCount())
	if frame.Selected != nil {
		r.run((*worker).outlineTile, r.screen.tileCount())
	}
	r.frame, r.dst = Frame{}, nil
}

// cursor is a place in the frame's groups of items.
type cursor struct{ pass, group int }

// share cuts the groups, in order, into one run of about equal cost for each set of bins.
func (r *Rasteriser) share() {
	var total, done int
	for _, pass := range r.frame.Passes {
		total += pass.Batch.cost
	}
	workerBins := 0
	for p, pass := range r.frame.Passes {
		for g := range pass.Batch.groups {
			for ; workerBins < binSets && done*binSets >= total*workerBins; workerBins++ {
				r.shares[workerBins] = cursor{p, g}
			}
			done += pass.Batch.groups[g].cost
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
