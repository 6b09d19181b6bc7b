package ui

import (
	"image"
	"sync"
	"time"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/viewport"
)

const (
	// restTime is how long the view must stay still before it is drawn with smooth edges.
	restTime = 130 * time.Millisecond
	// A scene whose smooth picture takes longer than heavyTime answers every change with a coarse one first.
	heavyTime = 250 * time.Millisecond
)

// painter draws the viewport on a goroutine of its own. Only the newest request waits.
type painter struct {
	wake, quit chan struct{}
	notify     func()

	mu       sync.Mutex
	wanted   picture // without content or image
	asked    int     // the number of the newest request
	started  int     // the number of the one that was last taken up
	drawing  bool    // a request is on its way to the painter, or in its hands
	ready    *picture
	spare    *image.RGBA
	smoothed int // the number of the newest request that has been drawn to the end
}

// picture is a view of a result. It has content but no image if the view has no camera yet.
type picture struct {
	result  *document.Result
	view    viewport.View
	content *viewport.Content
	image   *image.RGBA
	legend  []viewport.Swatch
	took    time.Duration
}

func newPainter(notify func()) *painter {
	p := &painter{wake: make(chan struct{}, 1), quit: make(chan struct{}), notify: notify}
	go p.loop()
	return p
}

func (p *painter) stop() { close(p.quit) }

func (p *painter) request(result *document.Result, view viewport.View) {
	p.mu.Lock()
	p.wanted = picture{result: result, view: view}
	p.asked++
	p.mu.Unlock()
}

// resume sets the painter to work on the newest request, unless its last picture is still to be taken: a
// second one could not be shown any sooner, and would take the processor from the window.
func (p *painter) resume() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ready == nil && p.started != p.asked && !p.drawing {
		p.drawing = true
		p.wake <- struct{}{}
	}
}

// outdated reports whether a request is waiting.
func (p *painter) outdated() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.started != p.asked
}

// take gives a new picture, if there is one. The image that it replaces may then be drawn over.
func (p *painter) take(replaced *image.RGBA) (picture, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ready == nil {
		return picture{}, false
	}
	taken := *p.ready
	p.ready, p.spare = nil, replaced
	return taken, true
}

func (p *painter) settled() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.smoothed == p.asked && p.ready == nil
}

func (p *painter) loop() {
	var renderer viewport.Renderer
	var last picture
	var heavy bool
	var rested <-chan time.Time
	for {
		select {
		case <-p.quit:
			return
		case <-p.wake:
			p.mu.Lock()
			next := p.wanted
			p.started = p.asked
			p.mu.Unlock()
			next.content = last.content
			if next.result != last.result {
				next.content = viewport.NewContent(next.result.Source(), last.content)
			}
			next.legend = last.legend
			if next.content != last.content || next.view.Layers != last.view.Layers ||
				next.view.Theme != last.view.Theme {
				next.legend = next.content.Legend(next.view)
			}
			if heavy {
				next.view.Quality = viewport.Moving
			}
			renderer.Unwanted = nil // a drag must keep producing pictures
			next.image, next.took = p.draw(&renderer, next)
			p.publish(next, false)
			last, rested = next, time.After(restTime)
		case <-rested:
			var took time.Duration
			smooth := last
			smooth.view.Quality, renderer.Unwanted = viewport.Smooth, p.outdated
			smooth.image, took = p.draw(&renderer, smooth)
			if renderer.Unwanted() {
				heavy = heavy || took > heavyTime
			} else {
				heavy = took > heavyTime
				p.publish(smooth, true)
			}
		}
	}
}

func (p *painter) draw(renderer *viewport.Renderer, next picture) (*image.RGBA, time.Duration) {
	if !next.view.Camera.Valid() {
		return nil, 0
	}
	p.mu.Lock()
	spare := p.spare
	p.spare = nil
	p.mu.Unlock()
	started := time.Now()
	drawn := renderer.Render(next.content, next.view, spare)
	return drawn, time.Since(started)
}

// publish offers a picture to the window. A smooth one completes the request that was last taken up.
func (p *painter) publish(next picture, smooth bool) {
	p.mu.Lock()
	if p.ready != nil {
		p.spare = p.ready.image // it was never shown
	}
	p.ready = &next
	if smooth {
		p.smoothed = p.started
	} else {
		p.drawing = false
	}
	p.mu.Unlock()
	p.notify()
}
